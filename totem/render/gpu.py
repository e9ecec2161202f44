"""GL objects that are released together, and programs that take plain values."""

import re
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from totem.resources import resource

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
        self.program = pool.keep(pool.ctx.program(header + source(vertex), header + source(fragment)))
        members = {name: self.program[name] for name in self.program}
        self._uniforms = {k: v for k, v in members.items() if isinstance(v, moderngl.Uniform)}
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

    def draw(self, target: moderngl.Framebuffer, values: Uniforms) -> None:
        """Shade the target's whole viewport."""
        target.use()
        self.bind(values)
        self._triangle.render(vertices=3)


def source(name: str) -> str:
    """A shader's text with its `#include`s in place, less the comments: GLSL 3.30 is ASCII."""
    text = re.sub(r"//.*", "", (resource("shaders") / name).read_text(encoding="utf-8"))
    return re.sub(r'#include "(.+)"', lambda match: source(match[1]), text)
