"""The `[camera]` and `[look]` tables: lens and lights, in physical terms."""

from typing import Annotated

from pydantic import Field

from totem.scene.fields import Angle, Fraction, Number, Table

Distance = Annotated[Number, Field(ge=1, le=1e6)]
Luminance = Annotated[Number, Field(ge=0, le=1e6)]
Colour = tuple[Fraction, Fraction, Fraction]  # linear sRGB


class Camera(Table):
    """A thin lens whose 36 mm gate spans the picture's longer side."""

    focal_length_mm: Annotated[Number, Field(ge=12, le=600)] = 85.0
    f_number: Annotated[Number, Field(ge=1, le=128)] = 13.0
    focus_distance_mm: Distance | None = None  # left out: on the top
    distance_mm: Distance | None = None  # left out: what frames the top at 85 mm
    azimuth_deg: Angle = -90.0
    elevation_deg: Annotated[Number, Field(ge=0, le=90)] = 10.0
    roll_deg: Angle = 0.0
    pan: tuple[Annotated[Number, Field(ge=-1, le=1)], Annotated[Number, Field(ge=-1, le=1)]] = (
        0.0,
        0.0,
    )  # slides the picture right and up, in units of its longer side
    shutter_s: Annotated[Number, Field(ge=0, le=1)] = 1 / 48


class Light(Table):
    """A distant round softbox."""

    azimuth_deg: Angle
    elevation_deg: Annotated[Number, Field(ge=5, le=90)]
    diameter_deg: Annotated[Number, Field(ge=2, le=90)]
    luminance_cd_m2: Luminance
    colour: Colour


class Look(Table):
    exposure_ev: Annotated[Number, Field(ge=-10, le=10)] = 0.0
    vignette: Fraction = 0.5
    room_luminance_cd_m2: Luminance = 20.0
    key: Light = Light(
        azimuth_deg=12,
        elevation_deg=40,
        diameter_deg=34,
        luminance_cd_m2=1150,
        colour=(1.0, 0.85, 0.6),
    )
    fill: Light = Light(
        azimuth_deg=178,
        elevation_deg=28,
        diameter_deg=36,
        luminance_cd_m2=190,
        colour=(0.76, 0.87, 1.0),
    )
