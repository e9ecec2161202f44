"""A measured spin: times, and speeds in the unit that the header names."""

import math
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import median_filter

from totem.arrays import Floats
from totem.errors import TotemError, located
from totem.files.sheets import SPAN, Row, Sheet, mentions, read_sheet
from totem.scene.schema import RAD_S_PER_RPM

STOPPED = 0.02  # of the greatest speed: a slower reading is of a top that has stopped
NO_READING = r"\D*|#DIV/0!"  # as OL, or Err
HALF_A_DAY = 43_200
MAX_READINGS = 200_000
RPM = r"rpm|r\.p\.m|(revs?|r|u|tr|1) ?(/|per) ?min\w*|min\^?(-1|⁻¹)"
SPEEDS = {
    RPM: RAD_S_PER_RPM,
    r"rad(ians)? ?(/|per)? ?s\w*": 1.0,
    r"hz|rps|(revs?|r|u) ?(/|per) ?s\w*": math.tau,
}
CLOCK = r"(h+:)?m+(in)?:s+(ec)?(\.\w+)?"
TIMES = {
    f"{CLOCK}|s|secs?|seconds?|[ap]m|z|utc": 1.0,
    "ms|msec|millis(econds?)?": 1e-3,
    "mins?|minutes?": 60.0,
    "h|hours?": 3600.0,
}
COLUMNS = {
    "speed": "|".join([*SPEEDS, "speed|spin|omega|ω|freq(uency)?|drehzahl"]),
    "time": f"t|time|elapsed|timestamp|zeit|{CLOCK}|s|secs?|seconds?|ms|millis|mins?|minutes?",
}
PREFERRED = f"{RPM}|elapsed"  # beside rpm, Hz may count several marks to the turn


class Log(NamedTuple):
    """In order of time, while the top spun."""

    times: Floats  # s, from the launch
    spins: Floats  # rad/s
    lines: NDArray[np.intp]


def read_log(path: Path) -> Log:
    with located(path):
        sheet = read_sheet(path, MAX_READINGS, "readings")
        columns = sheet.columns(COLUMNS, PREFERRED)
        if not columns or (unit := sheet.unit(*columns["speed"], SPEEDS)) is None:
            raise TotemError("needs a header with time and the speed's unit: rpm, Hz or rad/s")
        times = _times(sheet, *columns["time"])
        spins = unit * np.abs(sheet.numbers(columns["speed"][0], unit == RAD_S_PER_RPM, NO_READING))
        lines = np.array([row.line for row in sheet.rows])
        greatest = median_filter(spins[spins > 0], 5).max(initial=0)  # of those that are not wild
        is_read = ~np.isnan(times) & (spins > STOPPED * greatest)
        waits = times[spins <= STOPPED * greatest]
        times, spins, lines = times[is_read], spins[is_read], lines[is_read]
        steps = np.sign(np.diff(times))
        if (backwards := np.flatnonzero(steps == -(np.sign(steps.sum()) or 1))).size:
            raise TotemError(
                f"line {lines[backwards[0] + 1]}: the time is out of order; keep one spin to a file"
            )
        order = np.argsort(times, kind="stable")
        times = times[order]
        # The clock starts at the launch, unless it tells the time of day or ran while the top lay.
        if len(times) and (not 0 <= times[0] <= np.ptp(times) or (waits < times[0]).sum() > 1):
            times -= times[0]
        return Log(times, spins[order], lines[order])


def _times(sheet: Sheet, index: int, heading: str) -> Floats:
    cells = [row.cell(index) for row in sheet.rows if row.cell(index)]
    if any(map(_has_several_units, cells)):
        return np.array([_seconds(row, index) for row in sheet.rows])
    if mentions(heading, r"m+(in)?[.,]s+(ec)?") and not any(":" in cell for cell in cells):
        raise TotemError(f"the column {heading!r} would be read as decimals; write 1:30 for 1.30")
    unit = sheet.unit(index, heading, TIMES) or 1.0
    times = sheet.numbers(index, unit < 1, NO_READING)
    if not any(":" in cell for cell in cells):
        return unit * times
    # A spreadsheet reads 1:30 as half past one, and saves it as 01:30:00.
    if all(re.fullmatch(r"\d+:\d\d:00", cell) for cell in cells) and not mentions(heading, "h+:m+"):
        if mentions(heading, CLOCK):
            return times / 60
        if np.nanmax(times) - np.nanmin(times) > 3600:
            raise TotemError("the times may be m:ss, saved as hours; head them m:ss or h:mm:ss")
    is_read = ~np.isnan(times)
    times[is_read] = np.unwrap(times[is_read], period=HALF_A_DAY)  # past midnight, or 1 pm
    return times


def _has_several_units(cell: str) -> bool:
    """As 1m30s has. 1'500 is Swiss for 1500."""
    span = SPAN.fullmatch(cell)
    return bool(span and span.groups().count(None) < 2 and not re.search(r"'\d{3}", cell))


def _seconds(row: Row, index: int) -> float:
    cell = row.cell(index)
    if re.fullmatch(NO_READING, cell):
        return math.nan
    if not (span := SPAN.fullmatch(cell)):
        raise TotemError(f"line {row.line}: {cell[:40]!r} is not a time; write it as 1m30s")
    hours, minutes, seconds = (float(each.replace(",", ".")) for each in span.groups("0"))
    return 3600 * hours + 60 * minutes + seconds
