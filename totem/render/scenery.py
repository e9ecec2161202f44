"""The textures that every top shares: the wood, the room and the marks."""

from typing import Any

import moderngl

from totem.render import finish
from totem.render.lighting import light_uniforms
from totem.render.pool import Pool
from totem.render.shader import Shader
from totem.render.tiers import Tier
from totem.render.view import View
from totem.scene.picture import Look

WALNUT_SIZE = 2048

# The maps of the room, and the radius of each one's mirror lobe in radians: twice the roughness.
# The room is too dim to be worth an `ambience` for each material.
LOBES = {"farRoom": 0.0, "sheen": 0.10, "ambience": 0.24}


class Scenery:
    def __init__(self, pool: Pool, tier: Tier) -> None:
        walnut = pool.keep(pool.ctx.texture((WALNUT_SIZE, WALNUT_SIZE), 4))
        scratch = Pool(pool.ctx)
        Shader(scratch, "bake_walnut.frag").draw(scratch.target(walnut), {})
        scratch.release()
        walnut.build_mipmaps()
        walnut.filter = (moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR)

        marks = pool.keep(pool.ctx.texture(finish.marks().shape[1::-1], 4, finish.marks()))
        sides = {"farRoom": tier.room_size, "sheen": 384, "ambience": 96}
        maps = {name: pool.texture((side, side), 4) for name, side in sides.items()}
        self._targets = {name: pool.target(texture) for name, texture in maps.items()}
        self._room = Shader(pool, "bake_room.frag")
        self._uniforms: dict[str, Any] = {"walnut": walnut, "marks": marks, **maps}
        self._uniforms["varnishLobe"] = LOBES["sheen"]
        self._baked_for: object = None

    def uniforms(self, look: Look, view: View) -> dict[str, Any]:
        """Bakes the room again if the lights or the lens have changed it."""
        lights = look.key, look.fill, look.room_luminance_cd_m2
        blur = view.aperture / view.focus / 2
        if (lights, blur) != self._baked_for:
            self._baked_for = lights, blur
            self._uniforms |= light_uniforms(look)
            for name, lobe in LOBES.items():
                blurs = {"lensBlur": blur, "lobe": lobe, "onTable": name == "sheen"}
                self._room.draw(self._targets[name], self._uniforms | blurs)
        return self._uniforms
