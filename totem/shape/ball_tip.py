"""The ball that a mesh's tip was made from.

Facets sag below a ball by different depths, so their average is lumpy where a top rolls. Their
corners lie on it.
"""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from totem.arrays import Floats
from totem.shape.section import MESH_NOISE

EXACT, ROUGH = 1e-4, 5e-3  # rms misses, as shares of the height of the corners that are fitted
FEW, MANY = 4, 8  # heights of corners, for an exact fit and a rough one: any two fit some ball
STEP = 0.01  # radians


def with_its_ball(section: BaseGeometry, corners: Floats) -> BaseGeometry:
    """The lowest of the mesh's corners, as (r, y), may fit a ball. It then replaces their part."""
    _, low, width, high = section.bounds
    r, y = corners[np.argsort(corners[:, 1])].T
    levels = np.cumsum(np.diff(y, prepend=-np.inf) > MESH_NOISE * (high - low))
    centres, radii, misses = _balls_through(r, y)
    misses[misses >= np.select([levels >= MANY, levels >= FEW], [ROUGH, EXACT])] = np.inf
    if np.isinf(misses).all():
        return section
    last = np.flatnonzero(misses <= max(1.2 * misses.min(), EXACT))[-1]
    centre, radius, edge = centres[last], radii[last], y[last]
    turn = math.acos(max((centre - edge) / radius, -1))
    angles = np.linspace(0, turn, math.ceil(turn / STEP) + MANY)
    arc = np.column_stack([radius * np.sin(angles), centre - radius * np.cos(angles)])
    arc[-1, 1] = edge
    rest = section & shapely.box(0, edge, 2 * width, high + width)
    return rest | shapely.Polygon([*arc, (0, edge)])


def _balls_through(r: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """For the first point, the first two, and so on: a centre on the axis, a radius and a miss.

    On a ball centred at c, r² + y² = 2cy + R² − c², which is a straight line to fit.
    """

    def mean(values: Floats) -> Floats:
        return np.cumsum(values) / np.arange(1, len(values) + 1)

    s = r**2 + y**2
    mean_y, mean_s = mean(y), mean(s)
    covariance = mean(s * y) - mean_s * mean_y
    with np.errstate(all="ignore"):  # points at one height fit no ball
        centres = covariance / (mean(y * y) - mean_y**2) / 2
        radii = np.sqrt(mean_s - 2 * centres * mean_y + centres**2)
        scatter = np.sqrt(np.abs(mean(s * s) - mean_s**2 - 2 * centres * covariance))
        misses = scatter / (2 * radii) / (y - y[0])
    return centres, radii, np.where(centres > 0, np.nan_to_num(misses, nan=np.inf), np.inf)
