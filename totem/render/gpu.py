"""GL objects that are released together, and programs that take plain values."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from totem.render.context import is_software
from totem.render.glsl import FORWARDED, source, with_uniforms_forwarded

Box = tuple[int, int, int, int]  # left, bottom, width, height
Uniforms = Mapping[str, Any]


class Releasable(Protocol):
    def release(self) -> None: ...


Owned = TypeVar("Owned", bound=Releasable)


class Pool:
    """Owns whatever is made through it."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self._owned = ExitStack()

    def keep(self, thing: Owned) -> Owned:
        self._owned.callback(thing.release)
        return thing

    def release(self) -> None:
        self._owned.close()

    def texture(self, size: tuple[int, int], channels: int, dtype: str = "f4") -> moderngl.Texture:
        texture = self.keep(self.ctx.texture(size, channels, dtype=dtype))
        texture.repeat_x = texture.repeat_y = False
        return texture

    def table(self, values: NDArray[Any]) -> moderngl.Texture:
        """A float texture from an array of (rows, columns, channels)."""
        rows, columns, channels = values.shape
        texture = self.texture((columns, rows), channels)
        texture.write(np.ascontiguousarray(values, np.float32))
        return texture

    def volume(self, values: NDArray[Any]) -> moderngl.Texture3D:
        """A float texture from an array of (layers, rows, columns, channels)."""
        layers, rows, columns, channels = values.shape
        data = np.ascontiguousarray(values, np.float32)
        volume = self.keep(self.ctx.texture3d((columns, rows, layers), channels, data, dtype="f4"))
        volume.repeat_x = volume.repeat_y = volume.repeat_z = False
        return volume

    def target(
        self, *textures: moderngl.Texture, depth: moderngl.Renderbuffer | None = None
    ) -> moderngl.Framebuffer:
        return self.keep(self.ctx.framebuffer(textures, depth))


class Shader:
    """A program. It takes, from the values that it is offered, the ones that it declares."""

    def __init__(
        self, pool: Pool, fragment: str, vertex: str = "screen.vert", **defines: int
    ) -> None:
        header = "#version 330 core\n" + "".join(f"#define {k} {v}\n" for k, v in defines.items())
        stages = source(vertex), source(fragment)
        if is_software(pool.ctx):
            stages = with_uniforms_forwarded(*stages)
        self.program = pool.keep(pool.ctx.program(*(header + stage for stage in stages)))
        self._uniforms = {
            name.replace(FORWARDED, ""): member
            for name in self.program
            if isinstance(member := self.program[name], moderngl.Uniform)
        }
        self._triangle = pool.keep(pool.ctx.vertex_array(self.program, []))

    def bind(self, values: Uniforms) -> None:
        unit = 0
        for name, uniform in self._uniforms.items():
            value = values[name]
            if isinstance(value, moderngl.Texture | moderngl.Texture3D):
                value.use(unit)
                uniform.value = unit
                unit += 1
            elif isinstance(value, np.ndarray):
                uniform.write(value.astype(np.float32).tobytes())
            else:
                uniform.value = value

    def draw(
        self, target: moderngl.Framebuffer, values: Uniforms, within: Sequence[Box] | None = None
    ) -> None:
        """Shade the target's whole viewport, or some boxes of it."""
        target.use()
        self.bind(values)
        for box in [target.viewport] if within is None else within:
            target.scissor = box
            self._triangle.render(vertices=3)
        target.scissor = target.viewport
