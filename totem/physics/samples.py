"""What is read off the motion at each sample."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from totem.arrays import Floats
from totem.physics.compiled import kernel
from totem.physics.pivot import Cursor, Pivot, angular_velocity, attitude, kinetic_energy
from totem.physics.state import State
from totem.physics.vectors import axis_of, dot, scaled
from totem.shape.body import Body

Columns = dict[str, NDArray[Any]]

NUMERIC_COLUMNS = (
    *("t_s", "tilt_deg", "azimuth_deg", "spin_rad_s"),
    *("x_m", "y_m", "z_m"),
    *("qw", "qx", "qy", "qz"),
    *("energy_j", "dissipated_j", "p_phi_j_s", "p_psi_j_s", "jellett_j_s"),
)
POSITION, QUATERNION, ANGULAR_VELOCITY, PHASE = slice(4, 7), slice(7, 11), slice(16, 19), 19
ROW_LENGTH = PHASE + 1
PHASES = ("pivot", "rest")


@kernel
def observe(top: Pivot, cursor: Cursor, row: Floats) -> None:
    now = cursor.phase
    axis = axis_of(now.frame)
    omega = angular_velocity(top, axis, now.momentum)
    tilt = math.atan2(math.hypot(axis[0], axis[1]), axis[2])
    p_phi, p_psi = now.momentum[2], dot(now.momentum, axis)
    energy = kinetic_energy(top, now) + top.toppling * axis[2]
    # L_z about the centre of mass is p_φ less the orbital part, ml² φ̇ sin²θ.
    orbital = top.mass * top.com_height**2 * (p_phi - p_psi * axis[2]) / top.transverse
    jellett = p_phi - orbital - top.alpha * p_psi

    row[:4] = cursor.t, math.degrees(tilt), math.degrees(cursor.azimuth), p_psi / top.axial
    row[4:7] = scaled(axis, top.com_height)
    row[7:11] = attitude(now)
    row[11:16] = energy, now.dissipated, p_phi, p_psi, jellett
    row[16:19] = omega
    row[PHASE] = 1 if cursor.fallen else 0


@dataclass(frozen=True, eq=False)
class Samples:
    rows: Floats
    body: Body  # as it was at the last row

    def last_state(self) -> State:
        row = self.rows[-1]
        motion = row[POSITION], row[QUATERNION], row[ANGULAR_VELOCITY]
        return State(self.body, float(row[0]), *motion, PHASES[int(row[PHASE])])

    def columns(self) -> Columns:
        columns: Columns = dict(zip(NUMERIC_COLUMNS, self.rows.T, strict=False))
        return columns | {"phase": np.array(PHASES)[self.rows[:, PHASE].astype(int)]}
