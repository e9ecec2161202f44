"""Where a top meets a flat surface, from the convex hull of its section."""

import math
from dataclasses import dataclass

import numpy as np

from totem.arrays import Floats
from totem.shape.section import Section, anticlockwise

# A hull edge longer than this share of the top's size bridges from the tip to something else.
BRIDGE = 0.1
# Points that turn by less than this sample a curve; a sharper turn is a corner.
GENTLE_TURN = math.radians(20)


@dataclass(frozen=True, eq=False)
class Contact:
    hull: Floats  # (r, y) corners, from the tip upwards
    tip_radius: float  # of a ball tip; 0 for a point or a flat
    rim_tilt: float | None  # where something other than the tip first touches; None if all round

    def depth_below_tip(self, cos_tilt: float) -> float:
        """How far the lowest point hangs below the tip: R(1 − cos θ) while a ball tip is lowest."""
        sin_tilt = math.sqrt(max(1 - cos_tilt**2, 0))
        return float(np.max(self.hull @ (sin_tilt, -cos_tilt)))


def contact_of(section: Section) -> Contact:
    ring = anticlockwise(section.solid.convex_hull)
    hull = np.roll(ring, -np.argmin(np.hypot(*ring.T)), axis=0)
    edges = np.diff(hull, axis=0)
    tilts = np.arctan2(edges[:, 1], edges[:, 0]) % math.tau  # at which each edge lies flat
    bridges = tilts[(np.hypot(*edges.T) > BRIDGE * section.size) & (tilts > 0) & (tilts < math.pi)]
    return Contact(hull, _tip_radius(hull, tilts), float(bridges[0]) if bridges.size else None)


def _tip_radius(hull: Floats, tilts: Floats) -> float:
    """A ball through the origin has R = (r² + y²)/2y at each of its points."""
    cap = hull[1 : 1 + np.searchsorted(tilts, GENTLE_TURN)]
    cap = cap[cap[:, 1] > 0]
    if len(cap) < 2:
        return 0.0
    radii = np.sum(cap**2, axis=1) / (2 * cap[:, 1])
    radius = float(np.median(radii))
    is_round = np.median(np.abs(radii - radius)) < 0.1 * radius
    return radius if is_round else 0.0
