"""Timed events: everything that can be done to a running top."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from totem.scene.fields import Number, Rate, Table

Component = Annotated[Number, Field(ge=-1e12, le=1e12)]


class Timed(Table):
    t_s: Annotated[Number, Field(ge=0)]


class Flick(Timed):
    """An impulse, in the table's axes, at a point given in the body's axes from its tip."""

    kind: Literal["flick"] = "flick"
    point_mm: tuple[Component, Component, Component]
    impulse_n_s: tuple[Component, Component, Component]


class Spin(Timed):
    """Bring ω₃ to a value: by an axial impulse, or by an axial torque that lasts `over_s`."""

    kind: Literal["spin"] = "spin"
    spin_rad_s: Rate
    over_s: Annotated[Number, Field(ge=1e-3, le=1e6)] | None = None


class Set(Timed):
    """Change keys of the scene. The top keeps its attitude and angular velocity."""

    kind: Literal["set"] = "set"
    values: dict[str, Any]

    @field_validator("values")
    @classmethod
    def _can_be_saved(cls, values: dict[str, Any]) -> dict[str, Any]:
        if None in values.values():
            raise ValueError("a set event cannot unset a key; give it a value")
        return values


class Relaunch(Timed):
    """Stand the top up again as at the launch, with another spin if one is given."""

    kind: Literal["relaunch"] = "relaunch"
    spin_rad_s: Rate | None = None


Event = Annotated[Flick | Spin | Set | Relaunch, Field(discriminator="kind")]
