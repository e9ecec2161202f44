"""Hoops of round section that lie on felt, such as a rail. Only live frames show them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import moderngl

from totem.render.pool import Pool
from totem.render.shader import Shader, Uniforms
from totem.shape.materials import Material

SEGMENTS = 64


class Hoop(NamedTuple):
    """It is drawn under every top, so it must be too low or too far away to hide one."""

    centre: tuple[float, float]
    radius: float  # to the middle of its section
    thickness: float  # that section's radius
    material: Material
    glow: tuple[float, float, float] = (0.0, 0.0, 0.0)  # added to what the screen shows
    opacity: float = 1.0


class HoopPass:
    def __init__(self, pool: Pool, defines: Mapping[str, int]) -> None:
        self._pool, self._defines = pool, {**defines, "SEGMENTS": SEGMENTS}
        self._programs: dict[str, Shader] = {}

    def draw(self, target: moderngl.Framebuffer, hoops: Sequence[Hoop], shared: Uniforms) -> None:
        if not hoops:
            return
        shadow = {"source": (*shared["key.direction"], 0), "width": 1.9}
        self._draw_bands(target, "hoop_shadow.frag", hoops, {**shared, **shadow})
        body = {"source": (*shared["eye"], 1), "width": 1.2}
        self._draw_bands(target, "hoop.frag", hoops, {**shared, **body})

    def _draw_bands(
        self, target: moderngl.Framebuffer, fragment: str, hoops: Sequence[Hoop], values: Uniforms
    ) -> None:
        if fragment not in self._programs:  # on first use, since most pictures have no hoop
            self._programs[fragment] = Shader(self._pool, fragment, self._defines, "hoop.vert")
        for hoop in hoops:
            material, shape = hoop.material, (*hoop.centre, hoop.radius, hoop.thickness)
            own = {
                "hoop": shape,
                "outline": shape,
                "pigment": (*material.colour, float(material.metallic)),
                "roughness": (material.roughness_around, material.roughness_along),
                "tint": (*hoop.glow, hoop.opacity),
            }
            self._programs[fragment].draw_strip(target, {**values, **own}, 2 * SEGMENTS + 2)
