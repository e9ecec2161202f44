"""The passes of a live frame, in order: shadows, the blurred backdrop, the table in focus, tops."""

import itertools
from collections.abc import Sequence
from typing import Any

import moderngl
import numpy as np

from totem.render.canvas import Canvas
from totem.render.finish import marks_layer
from totem.render.gpu import Pool, Shader
from totem.render.lathe import Lathe
from totem.render.stage import Placed
from totem.render.tiers import Tier
from totem.render.view import View

CLIP_DISTANCES = (0x3000, 0x3001)  # GL_CLIP_DISTANCE0 and 1
SHARP_UP_TO = 1.7  # backdrop pixels of blur, past which the backdrop loses nothing
WIDEST_SPOT = 0.012  # sizes: a softer edge than this would eat into a thin stem
FAR = 1e9
BOX_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))

Values = dict[str, Any]


class LivePasses:
    """The programs for one tier and one number of tops."""

    def __init__(self, pool: Pool, tier: Tier, count: int) -> None:
        defines = tier.defines() | {"TOPS": count}
        self._ctx, self._tier, self._count = pool.ctx, tier, count
        self._ground = Shader(pool, "ground.frag", **defines)
        self._blurred = Shader(pool, "table.frag", SHARP=0, **defines)
        self._sharp = Shader(pool, "table.frag", "strip.vert", SHARP=1, **defines)
        self._enlarged = Shader(pool, "backdrop.frag", "strip.vert")
        self._hull = Shader(pool, "hull.frag", "hull.vert", **defines)
        self._top = Shader(pool, "top.frag", **defines)
        self._atlas = pool.texture((count * tier.ground_size, tier.ground_size), 4)
        self._atlas_target = pool.target(self._atlas)

    def draw(
        self,
        canvas: Canvas,
        view: View,
        tops: Sequence[tuple[Placed, Lathe]],
        shared: Values,
        shutter: float,
    ) -> None:
        tops = sorted(tops, key=lambda top: -top[0].centre @ view.forward)  # far to near
        own = [_top_uniforms(placed, lathe, shutter) for placed, lathe in tops]
        shared = shared | {
            "ground": self._atlas,
            "sites": np.array([values["site"] for values in own]),
            "undersides": tops[-1][1].reflectance,
            "backdrop": canvas.backdrop,
            "spans": canvas.spans,
            "drawnDepth": canvas.drawn_depth,
        }
        self._draw_ground(shared, own)
        self._draw_table(canvas, view, shared)
        if self._count > 1:
            canvas.depths.clear(FAR)
        for (placed, lathe), values in zip(tops, own, strict=True):
            self._draw_top(canvas, view, placed, lathe, shared | values)

    def _draw_ground(self, shared: Values, own: list[Values]) -> None:
        side = self._tier.ground_size
        for index, values in enumerate(own):
            self._atlas_target.viewport = (index * side, 0, side, side)
            self._ground.draw(self._atlas_target, shared | values)

    def _draw_table(self, canvas: Canvas, view: View, shared: Values) -> None:
        limit = SHARP_UP_TO * self._tier.backdrop_scale
        values = shared | {"sharpUpTo": limit, "stripPlane": view.table_blur()}
        self._blurred.draw(canvas.small, values)
        for flag in CLIP_DISTANCES:
            self._ctx.enable_direct(flag)
        # The strips overlap a little, so that rounding leaves no pixel between them.
        self._enlarged.draw(canvas.whole, values | {"stripRange": (-FAR, -0.98 * limit)})
        self._enlarged.draw(canvas.whole, values | {"stripRange": (0.98 * limit, FAR)})
        self._sharp.draw(canvas.whole, values | {"stripRange": (-limit, limit)})
        for flag in CLIP_DISTANCES:
            self._ctx.disable_direct(flag)

    def _draw_top(
        self, canvas: Canvas, view: View, placed: Placed, lathe: Lathe, values: Values
    ) -> None:
        section, ctx = placed.body.section, self._ctx
        half_box = np.array([section.radius, section.radius, section.height / 2])
        reach = float(np.linalg.norm(half_box))
        depth = float((placed.centre - view.eye) @ view.forward)
        blur = view.aperture * (abs(depth - view.focus) + section.size / 2) / view.focus / 2
        margin = min(blur, values["widestSpot"]) + view.pixel_angle * max(depth + reach, 0)
        half_box = 1.03 * half_box + 2 * margin + 0.01 * section.size
        bounds = _pixel_bounds(view, placed.centre + (BOX_CORNERS * half_box) @ placed.rotation.T)
        if bounds is None:
            return
        near = bool(np.all(np.abs((view.eye - placed.centre) @ placed.rotation) < half_box))
        values |= {"margin": margin, "eyeInHull": near}

        target = canvas.many_tops if self._count > 1 else canvas.one_top
        canvas.hull.scissor = target.scissor = bounds
        canvas.hull.clear(FAR, FAR, viewport=bounds)
        canvas.hull.use()
        ctx.enable(moderngl.BLEND | moderngl.DEPTH_TEST)
        ctx.blend_equation, ctx.depth_func = moderngl.MIN, "<="
        self._hull.bind(values)
        mesh = ctx.vertex_array(self._hull.program, lathe.hull, "position", "outward")
        mesh.render()
        mesh.release()

        ctx.blend_equation, ctx.depth_func = moderngl.FUNC_ADD, ">"
        ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._top.draw(target, values)
        ctx.disable(moderngl.BLEND | moderngl.DEPTH_TEST)


def _top_uniforms(placed: Placed, lathe: Lathe, shutter: float) -> Values:
    size = placed.body.section.size
    return lathe.uniforms | {
        "tip": placed.tip,
        "rotation": placed.rotation.T,  # GL reads columns
        "site": (placed.tip[0], placed.tip[1], 0.45 * size + placed.tip[2]),
        "spinBlur": marks_layer(placed.spin * shutter),
        "widestSpot": WIDEST_SPOT * size,
    }


def _pixel_bounds(view: View, corners: Any) -> tuple[int, int, int, int] | None:
    """The rectangle that holds a box, or None if the box is out of sight."""
    ahead = (corners - view.eye) @ view.forward > 0
    if not ahead.all():
        return (0, 0, *view.size) if ahead.any() else None
    pixels = view.project(corners)[0].clip(0, 1) * view.size
    left, bottom = np.floor(pixels.min(axis=0)).astype(int).tolist()
    right, top = np.ceil(pixels.max(axis=0)).astype(int).tolist()
    return (left, bottom, right - left, top - bottom) if right > left and top > bottom else None
