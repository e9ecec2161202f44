"""Time the pivot model beside SciPy's DOP853: python benchmarks/pivot.py"""

import math
import timeit

import numpy as np
from scipy.integrate import solve_ivp

import totem
from totem.arrays import Floats

DURATION = 10.0
SCENE = totem.load("cusp-nutation")
START = totem.simulate(SCENE, 0).state_at(0)
INERTIA = START.body.inertia
TOPPLING = INERTIA.mass * SCENE.gravity_m_s2 * INERTIA.com_height


def rates(_: float, y: Floats) -> list[float]:
    """ė = L × e / I₁ and L̇ = mgl ẑ × e, with L in units of I₁."""
    ex, ey, ez, lx, ly, lz = y
    k = TOPPLING / INERTIA.transverse_at_tip
    return [ly * ez - lz * ey, lz * ex - lx * ez, lx * ey - ly * ex, -k * ey, k * ex, 0]


def scipy_axis(tolerance: float) -> Floats:
    start = np.r_[START.axis, START.angular_velocity * INERTIA.axial / INERTIA.transverse_at_tip]
    solution = solve_ivp(rates, (0, DURATION), start, "DOP853", rtol=tolerance, atol=tolerance)
    return np.asarray(solution.y[:3, -1])


def our_axis() -> Floats:
    run = totem.simulate(SCENE, DURATION, rate=1)
    return np.array([run[name][-1] / INERTIA.com_height for name in ("x_m", "y_m", "z_m")])


if __name__ == "__main__":
    exact = scipy_axis(1e-13)
    # SciPy gets the loosest tolerance that keeps it within 1e-6.
    loosest = next(
        tolerance
        for tolerance in np.logspace(-5, -12, 15)
        if math.dist(scipy_axis(tolerance), exact) < 1e-6
    )
    for name, solve in (("Totem", our_axis), ("SciPy DOP853", lambda: scipy_axis(loosest))):
        seconds = min(timeit.repeat(solve, number=1, repeat=7))
        print(f"{name:14}{1e3 * seconds:7.1f} ms, error {math.dist(solve(), exact):.0e}")
