"""Classical Runge–Kutta for the pivot model, resumable at any step.

A step's length depends only on the state, and a sample is a side step that is thrown away. So
neither the sample rate nor the frame rate changes the motion.
"""

import math

from totem.arrays import Floats
from totem.physics.compiled import kernel
from totem.physics.pivot import (
    Cursor,
    Phase,
    Pivot,
    fastest_frequency,
    kinetic_energy,
    rates,
    shifted,
)
from totem.physics.samples import observe
from totem.physics.vectors import axis_of, normalised

# Radians of the fastest oscillation per step: keeps the invariants to 1e-8 over ten minutes.
PHASE_PER_STEP = 0.025
LONGEST_STEP = 0.01
STEPS_PER_CALL = 500_000  # Python hears Ctrl-C only between calls


@kernel
def rk4(top: Pivot, now: Phase, h: float) -> Phase:
    k1 = rates(top, now)
    k2 = rates(top, shifted(now, h / 2, k1))
    k3 = rates(top, shifted(now, h / 2, k2))
    k4 = rates(top, shifted(now, h, k3))
    new = shifted(shifted(shifted(shifted(now, h / 6, k1), h / 3, k2), h / 3, k3), h / 6, k4)
    return Phase(normalised(new.frame), new.momentum, new.roll, new.dissipated)


@kernel
def step_to(top: Pivot, cursor: Cursor, t: float) -> Cursor:
    """One step that lands on t. A fallen top stays as it is."""
    if cursor.fallen or t == cursor.t:
        return Cursor(t, cursor.phase, cursor.azimuth, cursor.fallen)
    phase = rk4(top, cursor.phase, t - cursor.t)
    x, y, _ = axis_of(phase.frame)
    azimuth = cursor.azimuth
    if x * x + y * y > 1e-24:  # an upright axis leans nowhere
        turn = math.atan2(y, x) - azimuth
        azimuth += turn - math.tau * math.floor(turn / math.tau + 0.5)
    return Cursor(t, phase, azimuth, False)


@kernel
def next_step(top: Pivot, cursor: Cursor, phase_per_step: float) -> Cursor:
    """A full step, cut short by bisection if the rim lands within it."""
    if cursor.fallen:
        return Cursor(math.inf, cursor.phase, cursor.azimuth, True)
    h = min(phase_per_step / fastest_frequency(top, cursor.phase), LONGEST_STEP)
    ahead = step_to(top, cursor, cursor.t + h)
    if axis_of(ahead.phase.frame)[2] >= top.lowest_cos_tilt:
        return ahead
    clear = cursor
    for _ in range(40):
        h /= 2
        ahead = step_to(top, cursor, clear.t + h)
        if axis_of(ahead.phase.frame)[2] >= top.lowest_cos_tilt:
            clear = ahead
    # The model ends at the rim: the top stops, and what motion it had counts as dissipated.
    frame, _, roll, dissipated = clear.phase
    stopped = Phase(frame, (0.0, 0.0, 0.0), roll, dissipated + kinetic_energy(top, clear.phase))
    return Cursor(clear.t, stopped, clear.azimuth, True)


@kernel
def advance(
    top: Pivot, cursor: Cursor, times: Floats, rows: Floats, phase_per_step: float
) -> tuple[Cursor, int]:
    """Fill a row for each of the rising `times`. Returns how many were reached."""
    ahead = next_step(top, cursor, phase_per_step)
    steps = 0
    for index, t in enumerate(times):
        while ahead.t <= t:
            cursor = ahead
            steps += 1
            if steps == STEPS_PER_CALL:
                return cursor, index
            ahead = next_step(top, cursor, phase_per_step)
        observe(top, step_to(top, cursor, t), rows[index])
    return cursor, len(times)
