"""Where things stand in the picture, with the table at z = 0."""

from dataclasses import dataclass

import numpy as np
import shapely

from totem.arrays import Floats
from totem.physics.state import State
from totem.scene.schema import Scene
from totem.scene.top import Top
from totem.shape.body import Body, body_of
from totem.shape.section import MM

TABLE_HALF_SIZE = np.array([0.8, 0.36])  # m; larger under a top that would dwarf it

# (r, y) of the pedestal, in units of its height.
PEDESTAL = (
    (0, 0),
    (0.3, 0),
    (0.3, 0.03),
    (0.06, 0.07),
    (0.03, 0.12),
    (0.014, 0.98),
    (0.02, 1),
    (0, 1),
)


@dataclass(frozen=True, eq=False)
class Placed:
    """A solid of revolution, as it is drawn."""

    body: Body
    tip: Floats
    rotation: Floats
    spin: float

    @property
    def centre(self) -> Floats:
        return self.tip + self.rotation[:, 2] * self.body.section.height / 2

    def hit_by(self, origin: Floats, direction: Floats, slack: float) -> Floats | None:
        """The first point, in the body's axes, where a ray comes within `slack` of the solid."""
        section = self.body.section
        start, ray = (origin - self.tip) @ self.rotation, direction @ self.rotation
        t, end = 0.0, float(np.linalg.norm(start)) + 2 * section.size
        while t < end:
            x, y, z = point = start + t * ray
            gap = section.solid.distance(shapely.Point(np.hypot(x, y), z))
            if gap < slack:
                return np.asarray(point)
            t += gap
        return None


@dataclass(frozen=True)
class Subject:
    """What the camera frames."""

    height: float  # of its centre
    size: float

    def towards(self, goal: "Subject", share: float) -> "Subject":
        if abs(goal.size - self.size) < 1e-3 * goal.size:
            return goal
        height = self.height + share * (goal.height - self.height)
        return Subject(height, self.size + share * (goal.size - self.size))


class Stage:
    def __init__(self, scene: Scene) -> None:
        section = body_of(scene.top).section
        self.props: list[Placed] = []
        self._on_stand = scene.surface.kind == "stand"
        self._floor = 0.0
        self.subject = Subject(0.45 * section.height, section.size)
        if self._on_stand:
            reach = float(np.hypot(*section.boundary.T).max())
            self._floor = 1.1 * reach  # the top clears the table even when it hangs
            self.subject = Subject(self._floor, 1.5 * reach)
            pedestal = Top(outline_mm=PEDESTAL, material="brass", height_mm=self._floor / MM)
            self.props.append(Placed(body_of(pedestal), np.zeros(3), np.eye(3), 0.0))
        self.table_half_size = TABLE_HALF_SIZE * max(1, self.subject.size / 0.07)

    def place(self, state: State) -> Placed:
        """A held ball tip would sink into the table as it leans, so it is raised to rest on it."""
        x, y, z = state.tip
        lowest = 0 if self._on_stand else state.body.contact.depth_below_tip(state.axis[2])
        tip = np.array([x, y, self._floor + max(z, lowest)])
        return Placed(state.body, tip, state.rotation, state.spin)
