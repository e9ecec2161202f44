"""The picture, and the buffers of its size that a frame works in."""

import moderngl
import numpy as np

from totem.arrays import Pixels
from totem.errors import TotemError
from totem.render.pool import Pool

MAX_SIDE = 8192


class Canvas(Pool):
    def __init__(self, ctx: moderngl.Context, size: tuple[int, int], backdrop_scale: int) -> None:
        super().__init__(ctx)
        check_size(ctx, size)
        self.size = size
        self.picture = self.texture(size, 4, "f1")
        self.spans = self.texture(size, 2)
        self.drawn_depth = self.texture(size, 1)
        self.backdrop = self.texture(
            (-(-size[0] // backdrop_scale), -(-size[1] // backdrop_scale)), 4
        )

        # The hull marks its pixels here, and the early depth test keeps the marcher to them.
        mask = self.keep(ctx.depth_renderbuffer(size))
        self.whole = self.target(self.picture)
        self.small = self.target(self.backdrop)
        self.hull = self.target(self.spans, depth=mask)
        self.depths = self.target(self.drawn_depth)
        self.one_top = self.target(self.picture, depth=mask)
        self.many_tops = self.target(self.picture, self.drawn_depth, depth=mask)


def longest_side(ctx: moderngl.Context) -> int:
    return min(MAX_SIDE, int(ctx.info["GL_MAX_TEXTURE_SIZE"]))


def check_size(ctx: moderngl.Context, size: tuple[int, int]) -> None:
    limit = longest_side(ctx)
    if not 1 <= min(size) <= max(size) <= limit:
        raise TotemError(f"size: each side takes 1 to {limit} pixels, not {size[0]}x{size[1]}")


def pixels_of(target: moderngl.Framebuffer, size: tuple[int, int]) -> Pixels:
    rgba = np.frombuffer(target.read((0, 0, *size), components=4), np.uint8)
    return np.ascontiguousarray(rgba.reshape(size[1], size[0], 4)[::-1, :, :3])
