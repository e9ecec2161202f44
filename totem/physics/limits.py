"""What the pivot model can be asked to do."""

import math

from totem.errors import TotemError
from totem.scene.events import Set
from totem.scene.layers import after
from totem.scene.schema import Scene
from totem.shape.body import body_of


def greatest_tilt(scene: Scene) -> float | None:
    """Where the top lands on the table; an all-round one lands on its side. None on a stand."""
    if scene.surface.kind == "stand":
        return None
    return min(body_of(scene.top).contact.rim_tilt or math.pi, math.pi / 2)


def check_launch(scene: Scene) -> None:
    body_of(scene.top)
    limit = greatest_tilt(scene)
    if limit is not None and math.radians(scene.launch.tilt_deg) > limit:
        raise TotemError(
            f"launch.tilt_deg: this top lies on the table at {math.degrees(limit):.1f}°; "
            'lean it less, or set surface.kind = "stand"'
        )


def check(scene: Scene) -> None:
    """Raise now what the run would raise later."""
    check_launch(scene)
    for event in sorted(scene.events, key=lambda event: event.t_s):
        if isinstance(event, Set):
            scene = after(scene, event)
            check_launch(scene)
