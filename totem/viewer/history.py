"""The recent past of a run, for the charts and the radar."""

import numpy as np

from totem.arrays import Floats
from totem.physics.samples import NUMERIC_COLUMNS

RATE = 480  # rows for each simulated second, whatever the frame rate
SECONDS = 10


class History:
    def __init__(self) -> None:
        self._rows = np.empty((0, len(NUMERIC_COLUMNS)))
        self._ticks = 0  # the number of the next tick

    def claim_times(self, t: float) -> Floats:
        """The ticks up to t that are new and recent enough to keep, then t itself."""
        first = max(self._ticks, int((t - SECONDS) * RATE))
        ticks = np.arange(first, int(t * RATE) + 1) / RATE
        ticks = ticks[ticks <= t]
        self._ticks = first + len(ticks)
        return np.append(ticks, t)

    def record(self, rows: Floats) -> None:
        """Take the rows for the claimed times. The last is off the ticks and soon replaced."""
        kept = self._rows[-SECONDS * RATE :][:-1]
        self._rows = np.concatenate([kept, rows[:, : len(NUMERIC_COLUMNS)]])

    def recent(self, column: str, seconds: float, every: int = 1) -> Floats:
        """Thinned on fixed ticks, so that a curve does not shimmer as it scrolls."""
        values = self._rows[-int(seconds * RATE) - 1 :, NUMERIC_COLUMNS.index(column)]
        first = (len(values) - 1 - self._ticks) % every
        return np.append(values[first:-1:every], values[-1])
