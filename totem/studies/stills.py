"""One picture of a scene at one time."""

from totem.arrays import Pixels
from totem.physics.run import motion_lasting
from totem.render.renderer import Renderer
from totem.render.tiers import RICH, Tier
from totem.scene.schema import Scene


def still(scene: Scene, t: float, size: tuple[int, int], tier: Tier = RICH) -> Pixels:
    """A still can wait, so even a software renderer gets the rich tier."""
    motion = motion_lasting(scene, t, "time")
    with Renderer(scene, size, tier=tier) as renderer:
        state = motion.state_at(t)
        renderer.scene = motion.settings
        renderer.draw(state)
        return renderer.image()
