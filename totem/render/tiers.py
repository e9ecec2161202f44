"""How much work a live picture gets. Each field is a `#define` of the same name in the shaders."""

from dataclasses import asdict, dataclass

import moderngl

from totem.errors import TotemError
from totem.render.software import is_software


@dataclass(frozen=True)
class Tier:
    samples: int  # rays a pixel, on the tops
    march_steps: int
    backdrop_scale: int  # how many times smaller the out-of-focus picture is drawn
    room_size: int
    wood_taps: int
    ground_size: int  # of each top's map of shadows
    shadow_strips: int
    glow_columns: int  # of each top's map of slowly changing light
    glow_rows: int

    def defines(self) -> dict[str, int]:
        return {name.upper(): value for name, value in asdict(self).items()}


FAST = Tier(
    samples=1,
    march_steps=96,
    backdrop_scale=6,
    room_size=768,
    wood_taps=1,
    ground_size=72,
    shadow_strips=5,
    glow_columns=36,
    glow_rows=208,
)
RICH = Tier(
    samples=4,
    march_steps=192,
    backdrop_scale=2,
    room_size=1536,
    wood_taps=4,
    ground_size=384,
    shadow_strips=17,
    glow_columns=160,
    glow_rows=768,
)


def check_quality(quality: str) -> None:
    if quality != "live":
        raise TotemError(f"quality: this version has only live, not {quality}")


def tier_for(ctx: moderngl.Context) -> Tier:
    return FAST if is_software(ctx) else RICH
