"""Strip charts of the last few seconds, each with its present value."""

from dataclasses import dataclass

import numpy as np
from imgui_bundle import ImVec2, ImVec4, imgui

from totem.arrays import Floats
from totem.viewer import theme
from totem.viewer.history import RATE, SECONDS
from totem.viewer.playback import Playback
from totem.viewer.plotting import Range, line, note, plot
from totem.viewer.widgets import draw_text, label

HEIGHT = 2.5
PREFIXES = {-4: "p", -3: "n", -2: "µ", -1: "m", 0: "", 1: "k", 2: "M"}


@dataclass(frozen=True)
class Strip:
    title: str
    unit: str
    curves: tuple[tuple[str, ImVec4], ...]
    points: int  # across the chart: many for what oscillates, few for what drifts


STRIPS = (
    Strip("θ", "°", (("tilt_deg", theme.GOLD),), 600),
    Strip("ω_3", "rad/s", (("spin_rad_s", theme.CHAMPAGNE),), 100),
    Strip("Energy", "J", (("energy_j", theme.CHAMPAGNE),), 100),
    Strip("p_φ, p_ψ", "J s", (("p_phi_j_s", theme.STEEL), ("p_psi_j_s", theme.CHAMPAGNE)), 100),
)


def draw_charts(playback: Playback) -> None:
    seconds = max(SECONDS * playback.speed, 1.0)
    end = max(playback.t, seconds)
    for strip in STRIPS:
        every = max(round(seconds * RATE / strip.points), 1)
        times = playback.history.recent("t_s", seconds, every)
        curves = [playback.history.recent(column, seconds, every) for column, _ in strip.curves]
        _heading(strip, curves)
        critical = (
            np.copysign(playback.critical_spin, curves[0][0]) if strip.unit == "rad/s" else None
        )
        extremes = np.hstack([*curves, critical or curves[0][0]])
        # The least range is well above the integrator's error, so that what is conserved lies flat.
        pad = 0.12 * np.ptp(extremes) + 2e-3 * np.abs(extremes).max() + 1e-30
        y = extremes.min() - pad, extremes.max() + pad
        with plot(strip.title, (0, HEIGHT), (end - seconds, end), y) as shown:
            if not shown:
                continue
            line((end - seconds, end), (y[0] + 0.1 * pad,) * 2, theme.faded(theme.MUTED, 0.25))
            if critical:
                _mark_critical(critical, curves[0], (end - seconds, end), y)
            for values, (_, colour) in zip(curves, strip.curves, strict=True):
                line(times, values, colour, 1.2)
    label(f"the last {seconds:.3g} s", theme.MUTED, 0.87)


def _mark_critical(critical: float, spins: Floats, x: Range, y: Range) -> None:
    """A level line, named at the end that the curve is farther from, where there is room."""
    line(x, (critical, critical), theme.faded(theme.EMBER, 0.7))
    end = int(abs(spins[-1] - critical) > abs(spins[0] - critical))
    gap = (spins[-end] - critical) / (y[1] - y[0])
    above = (gap > 0) == (abs(gap) > 0.5)  # between line and curve if that fits, else beyond
    note(x[end], critical, "ω_crit", theme.EMBER, (end, 1.15 if above else 0))


def _heading(strip: Strip, curves: list[Floats]) -> None:
    """The title, the range that the chart has covered, and the present values."""
    unit, values = strip.unit, np.array(curves)
    if unit.startswith("J") and values.any():
        size = np.abs(values[:, -1]).max() or np.abs(values).max()
        power = int(np.clip(np.log10(size) // 3, min(PREFIXES), max(PREFIXES)))
        values, unit = values / 1000.0**power, PREFIXES[power] + unit
    at = imgui.get_cursor_screen_pos()
    right = at.x + imgui.get_content_region_avail().x
    right -= draw_text(ImVec2(right, at.y), unit if unit == "°" else f" {unit}", theme.MUTED, 1)
    for value, (_, colour) in zip(values[::-1, -1], reversed(strip.curves), strict=True):
        right -= draw_text(ImVec2(right, at.y), f"  {value:.2f}", colour, 1)
    label(strip.title, theme.CHAMPAGNE)
    if len(curves) == 1:
        imgui.same_line()
        low, high = f"{values.min():.1f}", f"{values.max():.1f}"
        label("steady" if low == high else f"{low} to {high}", theme.faded(theme.MUTED, 0.8))
