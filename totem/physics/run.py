"""A whole run, as columns."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from totem.arrays import Floats
from totem.errors import TotemError
from totem.physics.limits import check_duration
from totem.physics.motion import Motion
from totem.physics.samples import Columns
from totem.physics.state import State
from totem.scene.schema import Scene

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_ROWS = 10_000_000
ROWS_AT_A_TIME = 4096


class Run(dict[str, NDArray[Any]]):
    """The columns of a run by name, and its exact state at any time within it.

    It is a real dictionary, since that is what `pandas.DataFrame` takes.
    """

    def __init__(self, scene: Scene, columns: Columns) -> None:
        super().__init__(columns)
        self.scene = scene
        self._replay: Motion | None = None
        self._replayed_to = 0.0

    def __repr__(self) -> str:
        return f"<Run of {self.duration:g} s in {len(self['t_s'])} rows>"

    def _repr_html_(self) -> str:
        from totem.studies.notebook import run_as_html

        return run_as_html(self)

    def plot(self, *columns: str) -> "Figure":
        """Tilt, spin, energy and momenta against time; or the columns that are named."""
        from totem.studies.plots import figure_of

        return figure_of(self, columns)

    @property
    def duration(self) -> float:
        return float(self["t_s"][-1])

    def state_at(self, t: float) -> State:
        """Replayed rather than interpolated: a top turns many times between two rows."""
        if not 0 <= t <= self.duration * (1 + 1e-12):
            raise TotemError(f"{t:g} s is outside this run, which lasts {self.duration:g} s")
        if self._replay is None or t < self._replayed_to:
            self._replay = Motion(self.scene)
        self._replayed_to = t
        return self._replay.state_at(t)


def simulate(scene: Scene, duration: float = 10.0, rate: float = 240.0) -> Run:
    """Sample the scene `rate` times a second, from 0 to `duration` seconds inclusive."""
    motion, rows = motion_lasting(scene, duration), range(row_count(duration, rate))
    return Run(scene, motion.sample(_times(rows, duration, rate)).columns())


def streamed(scene: Scene, duration: float = 10.0, rate: float = 240.0) -> Iterator[Columns]:
    """The same rows as `simulate` gives, a block at a time."""
    motion, rows = motion_lasting(scene, duration), range(row_count(duration, rate))
    blocks = (rows[start : start + ROWS_AT_A_TIME] for start in rows[::ROWS_AT_A_TIME])
    return (motion.sample(_times(block, duration, rate)).columns() for block in blocks)


def row_count(duration: float, rate: float) -> int:
    if not 0 < rate < math.inf:
        raise TotemError(f"rate: should be a positive number of samples a second, not {rate:g}")
    if duration * rate > MAX_ROWS:
        raise TotemError(f"rate: that is over {MAX_ROWS:,} rows; lower the rate or the duration")
    return math.ceil(duration * rate * (1 - 1e-12)) + 1


def _times(rows: range, duration: float, rate: float) -> Floats:
    times = np.arange(rows.start, rows.stop) / rate
    if rows.stop == row_count(duration, rate):
        times[-1] = duration
    return times


def motion_lasting(scene: Scene, duration: float, name: str = "duration") -> Motion:
    """A motion at its start, or a quick refusal if it would take too long to follow."""
    motion = Motion(scene)
    check_duration(duration, motion.model.work_per_second, name)
    return motion
