"""Torques that drain the spin, estimated from shape, size and materials."""

import math

import numpy as np

from totem.shape.body import Body
from totem.shape.materials import TABLE
from totem.shape.section import Section

AIR_DENSITY = 1.204  # kg/m³ at 20 °C and sea level
AIR_VISCOSITY = 1.81e-5  # Pa s
KARMAN_SHEAR = 0.6159  # −G′(0) of von Kármán's rotating disc
SHARPEST_TIP = 0.25e-3  # m: a drawn point wears to about this radius


def air_drag(section: Section) -> float:
    """C in τ = C ω^1.5: the laminar disc's wall shear, 0.616 √(ρμ) ω^1.5 r, over the surface."""
    r = section.boundary[:, 0]
    lengths = np.hypot(*np.diff(section.boundary, axis=0).T)
    r_cubed_ds = lengths @ ((r[:-1] + r[1:]) * (r[:-1] ** 2 + r[1:] ** 2)) / 4
    return math.tau * KARMAN_SHEAR * math.sqrt(AIR_DENSITY * AIR_VISCOSITY) * float(r_cubed_ds)


def patch_radius(body: Body, load: float) -> float:
    """Hertz (1882): a³ = 3NR/4E*. A flat tip bears on all of its face."""
    modulus = 1 / (1 / body.tip_material.modulus + 1 / TABLE.modulus)
    hertz = math.cbrt(3 * load * max(body.contact.tip_radius, SHARPEST_TIP) / (4 * modulus))
    r, y = body.section.boundary.T
    return max(hertz, float(r[np.argmax(y > 0) - 1]))


def drilling_torque(body: Body, gravity: float, friction: float) -> float:
    """Coulomb friction under Hertz's pressure: (3π/16) μNa."""
    load = body.inertia.mass * gravity
    return 3 * math.pi / 16 * friction * load * patch_radius(body, load)
