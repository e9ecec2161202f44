"""The textures that every top shares: the wood, the room's reflections and the marks."""

from typing import Any

import moderngl

from totem.render import finish
from totem.render.gpu import Pool, Shader
from totem.render.lighting import light_uniforms
from totem.scene.picture import Look

WALNUT_SIZE = 2048
VARNISH_ROUGHNESS = 0.075
METAL_ROUGHNESS = 0.18  # the room is too dim to be worth a map for each material


class Scenery:
    def __init__(self, pool: Pool) -> None:
        walnut = pool.keep(pool.ctx.texture((WALNUT_SIZE, WALNUT_SIZE), 4))
        scratch = Pool(pool.ctx)
        Shader(scratch, "bake_walnut.frag").draw(scratch.target(walnut), {})
        scratch.release()
        walnut.build_mipmaps()
        walnut.filter = (moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR)

        marks = pool.volume(finish.marks())
        marks.repeat_x = True
        sheen, ambience = pool.texture((384, 384), 4), pool.texture((64, 64), 4)
        self._room = Shader(pool, "bake_room.frag")
        self._sheen, self._ambience = pool.target(sheen), pool.target(ambience)
        self._lit_by: object = None
        self._uniforms: dict[str, Any] = {
            "walnut": walnut,
            "marks": marks,
            "sheen": sheen,
            "ambience": ambience,
            "varnishRoughness": VARNISH_ROUGHNESS,
        }

    def uniforms(self, look: Look) -> dict[str, Any]:
        lights = look.key, look.fill, look.room_luminance_cd_m2
        if lights != self._lit_by:
            self._lit_by = lights
            values = self._uniforms = self._uniforms | light_uniforms(look)
            self._room.draw(self._sheen, values | {"roughness": VARNISH_ROUGHNESS, "onTable": True})
            self._room.draw(self._ambience, values | {"roughness": METAL_ROUGHNESS, "onTable": False})
        return self._uniforms
