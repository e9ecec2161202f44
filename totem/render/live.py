"""The passes of a live frame, in order: the maps of light, the table, the dish, the tops."""

import math
from collections.abc import Sequence
from typing import Any

import moderngl
import numpy as np

from totem.render.bounds import SQUARE, around_hull, box_around
from totem.render.canvas import Canvas
from totem.render.dish import SIDES, DishPass, prism_around
from totem.render.finish import mark_block
from totem.render.hoops import HoopPass
from totem.render.lathe import FIELD_MARGIN, Lathe
from totem.render.light_maps import LightMaps
from totem.render.lines import LinePass
from totem.render.pool import Pool
from totem.render.shader import Shader
from totem.render.shot import Shot
from totem.render.stage import Placed, Stage
from totem.render.table import TablePasses
from totem.render.tiers import Tier
from totem.render.view import View

WIDEST_SPOT = 0.008  # sizes: a softer edge than this would eat into a thin stem
WIDEST_BLUR = 0.3  # sizes: the radius of a top's defocus, with the pass that spreads it
LAYER_LEVELS = 6
FAR = 1e9

Values = dict[str, Any]


class LivePasses:
    """The programs for one tier, one number of tops and one kind of surface."""

    def __init__(self, pool: Pool, tier: Tier, kind: dict[str, int], lines: LinePass) -> None:
        defines, count = tier.defines() | kind | {"SIDES": SIDES}, kind["TOPS"]
        self._ctx, self._count, self._lines = pool.ctx, count, lines
        self._dish = DishPass(pool, defines) if "DISH" in kind else None
        self._maps = LightMaps(pool, tier, kind)
        self._table = TablePasses(pool, defines)
        self._hoops = HoopPass(pool, defines)
        self._contact = Shader(pool, "contact.frag", defines)
        self._hull = Shader(pool, "hull.frag", defines, "hull.vert")
        self._top = Shader(pool, "top.frag", defines)
        self._defocus = Shader(pool, "defocus.frag", defines)

    def draw(
        self, canvas: Canvas, shot: Shot, tops: Sequence[tuple[Placed, Lathe]], shared: Values
    ) -> None:
        stage, view, shutter = shot.stage, shot.view, shot.shutter
        tops = sorted(tops, key=lambda top: -top[0].centre @ view.forward)  # far to near
        own = [
            self._uniforms(index, stage, *top, shared, shutter) for index, top in enumerate(tops)
        ]
        shared = shared | self._maps.textures
        shared |= {
            "sites": np.array([values["site"] for values in own]),
            "balls": np.array([values["ball"] for values in own]),
            "backdrop": canvas.backdrop,
            "beyond": canvas.beyond,
            "body": canvas.body,
            "coat": canvas.coat,
            "spans": canvas.spans,
            "drawnDepth": canvas.drawn_depth,
        }
        self._maps.draw([shared | values for values in own])
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA  # premultiplied
        self._draw_ground(canvas, shot, shared)
        self._ctx.enable(moderngl.BLEND)
        self._hoops.draw(canvas.whole, shot.hoops, shared)
        self._lines.draw(canvas.whole, view, shot.lines, on_tops=False)
        for (placed, _), values in zip(tops, own, strict=True):
            self._draw_contact(canvas, stage, view, placed, shared | values)
        self._ctx.enable(moderngl.DEPTH_TEST)
        if self._count > 1:
            canvas.depths.clear(FAR)
        for (placed, lathe), values in zip(tops, own, strict=True):
            self._draw_top(canvas, view, placed, lathe, shared | values)
        self._ctx.disable(moderngl.DEPTH_TEST)
        self._lines.draw(canvas.whole, view, shot.lines, on_tops=True)
        self._ctx.disable(moderngl.BLEND)

    def _draw_ground(self, canvas: Canvas, shot: Shot, shared: Values) -> None:
        dish = shot.stage.dish
        prism = prism_around(dish, shot.view) if dish else None
        self._table.draw(canvas, shot.view, shared, (prism.middle, prism.top) if prism else (0, 0))
        if self._dish and prism:
            self._dish.draw(canvas, prism, shared)

    def _draw_contact(
        self, canvas: Canvas, stage: Stage, view: View, placed: Placed, values: Values
    ) -> None:
        r, y = placed.body.contact.hull.T
        axis, margin = placed.rotation[:, 2], FIELD_MARGIN * placed.body.section.size
        lowest = placed.tip[2] + y * axis[2] - r * math.hypot(axis[0], axis[1])
        ground = stage.on_the_ground(placed.centre)[2]
        low = lowest < ground + margin * (4 if stage.dish else 1)  # a dish slopes
        if low.any():  # the table under the rings that come near it
            ends = placed.tip + np.outer([y[low].min(), y[low].max()], axis)
            squares = stage.on_the_ground(ends[:, None] + (r[low].max() + margin) * SQUARE)
            self._contact.draw(canvas.whole, values, box_around(view, squares.reshape(-1, 3)))

    def _draw_top(
        self, canvas: Canvas, view: View, placed: Placed, lathe: Lathe, values: Values
    ) -> None:
        size, ctx = placed.body.section.size, self._ctx
        offset = placed.centre - view.eye
        depth = float(offset @ view.forward)
        blur = view.aperture * (abs(depth - view.focus) + size / 2) / view.focus / 2
        # The pass is dear, so it comes in gradually once the soft edges fall well short.
        spread = min(blur / values["widestSpot"] - 1.8, 1.0) if depth > size + blur else 0.0
        is_soft = spread > 0
        margin = min(blur, WIDEST_BLUR * size if is_soft else values["widestSpot"])
        margin += 0.5 * view.pixel_angle * abs(depth + size)
        box = box_around(view, around_hull(view, placed, lathe.hull_rings, margin))
        near = math.hypot(*offset) < 0.75 * size + 2 * margin
        values |= {"margin": margin, "eyeInHull": near}

        canvas.hull.clear(FAR, FAR, viewport=box)
        canvas.hull.use()
        ctx.blend_equation, ctx.depth_func = (moderngl.MIN,) * 2, "<="
        self._hull.bind(values)
        mesh = ctx.vertex_array(self._hull.program, lathe.hull, "position", "outward")
        mesh.render()
        mesh.release()

        ctx.blend_equation, ctx.depth_func = (moderngl.FUNC_ADD,) * 2, ">="
        if not is_soft:
            self._top.draw(canvas.many_tops if self._count > 1 else canvas.one_top, values, box)
            return
        layer = canvas.layer
        layer.plain.clear()
        self._top.draw(layer.many_tops if self._count > 1 else layer.one_top, values, box)
        layer.picture.build_mipmaps(max_level=LAYER_LEVELS)
        self._defocus.draw(canvas.one_top, values | {"layer": layer.picture, "spread": spread}, box)

    def _uniforms(
        self, index: int, stage: Stage, placed: Placed, lathe: Lathe, shared: Values, shutter: float
    ) -> Values:
        size = placed.body.section.size
        foot = placed.foot
        eye = (shared["eye"] - placed.tip) @ placed.rotation
        return (
            lathe.uniforms
            | {
                "tip": placed.tip,
                "rotation": placed.rotation.T,  # GL reads columns
                "bodyEye": eye,
                "bodyKey": shared["key.direction"] @ placed.rotation,
                "bodyFill": shared["fill.direction"] @ placed.rotation,
                "eyeTurn": math.atan2(eye[1], eye[0]) / math.tau,
                "site": (*foot[:2], 0.7 * size + max(foot[2] - stage.on_the_ground(foot)[2], 0)),
                "ball": (*placed.centre.tolist(), lathe.ball_radius),
                "markBlock": mark_block(placed.spin * shutter),
                "glowBlock": self._maps.glow_block(index),
                "widestSpot": WIDEST_SPOT * size,
            }
        )
