"""The scene itself. `docs/scenes.md` describes each key."""

import math
from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator

from totem.scene.events import Event
from totem.scene.fields import MAX_SPIN_RAD_S, Angle, Number, Rate, Table
from totem.scene.picture import Camera, Look
from totem.scene.top import Top

FORMAT = 1
STANDARD_GRAVITY = 9.80665
RAD_S_PER_RPM = math.tau / 60
MAX_SPIN_RPM = round(MAX_SPIN_RAD_S / RAD_S_PER_RPM)

Multiplier = Annotated[Number, Field(ge=0, le=1000)]


class Launch(Table):
    alternatives = (("spin_rad_s", "spin_rpm"),)

    spin_rad_s: Rate | None = None
    spin_rpm: Annotated[Number, Field(ge=-MAX_SPIN_RPM, le=MAX_SPIN_RPM)] | None = None
    tilt_deg: Annotated[Number, Field(ge=0, le=180)] = 0.0
    azimuth_deg: Angle = 0.0
    tilt_rate_rad_s: Rate = 0.0
    azimuth_rate_rad_s: Rate = 0.0

    @property
    def spin(self) -> float:
        """ω₃ in rad/s, whichever way it was given."""
        return self.spin_rad_s or (self.spin_rpm or 0.0) * RAD_S_PER_RPM

    @model_validator(mode="after")
    def _has_a_spin(self) -> Self:
        if self.spin_rad_s is None and self.spin_rpm is None:
            raise ValueError("needs spin_rad_s or spin_rpm")
        return self


class Surface(Table):
    kind: Literal["table", "stand"] = "table"
    friction: Annotated[Number, Field(ge=0, le=5)] = 0.2
    slip_scale_m_s: Annotated[Number, Field(ge=1e-5, le=1)] = 0.01
    knock_deg: Annotated[Number, Field(ge=0, le=5)] = 0.0
    knock_seed: Annotated[StrictInt, Field(ge=0, lt=2**63)] = 0


class Losses(Table):
    air: Multiplier = 1.0
    contact: Multiplier = 1.0


class Playback(Table):
    """How the viewer shows the run. Nothing here affects the motion."""

    speed: Annotated[Number, Field(ge=0.01, le=1)] = 1.0
    cut_to_black_s: Annotated[Number, Field(gt=0)] | None = None


class Scene(Table):
    format: Literal[1] = 1
    description: str = ""
    model: Literal["pivot"] = "pivot"
    gravity_m_s2: Annotated[Number, Field(ge=0, le=1000)] = STANDARD_GRAVITY
    top: Top
    launch: Launch
    surface: Surface = Surface()
    losses: Losses = Losses()
    camera: Camera = Camera()
    look: Look = Look()
    playback: Playback = Playback()
    events: tuple[Event, ...] = ()
