"""The frame that the render is held against."""

from pathlib import Path

import moderngl
import numpy as np

from totem.files.images import OUR_FRAME, read_image


class Film:
    def __init__(self, ctx: moderngl.Context, path: Path) -> None:
        pixels = read_image(path)
        self.path = path
        self.is_ours = path.resolve() == OUR_FRAME.resolve()
        self.texture = ctx.texture(pixels.shape[1::-1], 3, np.ascontiguousarray(pixels))
        self.texture.repeat_x = self.texture.repeat_y = False
        self.texture.build_mipmaps()

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        """Its largest size within a window, never stretched."""
        scale = min(width / self.texture.width, height / self.texture.height)
        return scale * self.texture.width, scale * self.texture.height

    def release(self) -> None:
        self.texture.release()
