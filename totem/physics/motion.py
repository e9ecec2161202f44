"""A scene in motion: the one resumable stepper behind the command line and the viewer."""

import math
from collections import deque

import numpy as np

from totem.arrays import Floats
from totem.errors import TotemError
from totem.physics.impulses import next_knock
from totem.physics.integrator import PHASE_PER_STEP, advance, step_to
from totem.physics.limits import check_launch
from totem.physics.pivot import Cursor, Pivot, angular_velocity, fastest_frequency
from totem.physics.samples import ROW_LENGTH, Samples, observe
from totem.physics.setup import launched, momentum_of, pivot_of
from totem.physics.state import State
from totem.physics.vectors import axis_of
from totem.scene.events import Event, Flick, Relaunch, Set, Spin
from totem.scene.layers import after
from totem.scene.schema import Scene
from totem.shape.body import body_of
from totem.shape.section import MM

MAX_FREQUENCY = 1e5  # rad/s; past it, the steps could not keep up with real time


class Motion:
    """Steps land on events and knocks, never on samples, so any replay gives the same motion."""

    _cursor: Cursor

    def __init__(self, scene: Scene, phase_per_step: float = PHASE_PER_STEP) -> None:
        check_launch(scene)
        self.settings = scene  # as the `set` events so far have left it
        self.body = body_of(scene.top)
        self.past: list[Event] = []
        self.future = deque(sorted(scene.events, key=lambda event: event.t_s))
        self._phase_per_step = phase_per_step
        self._ramp_end = math.inf
        self._knock = next_knock(scene.surface.knock_seed, after=0.0)
        self._top = pivot_of(scene)
        self._commit(self._top, self._launch(0.0, scene.launch.spin, dissipated=0.0))

    @property
    def ramping(self) -> bool:
        """Whether a `spin` event's torque is still acting."""
        return self._top.driven and not self._cursor.fallen

    @property
    def steps_per_second(self) -> float:
        return fastest_frequency(self._top, self._cursor.phase) / self._phase_per_step

    def sample(self, times: Floats) -> Samples:
        """Move on through rising `times`, none of them earlier than the last one sampled."""
        rows = np.empty((len(times), ROW_LENGTH))
        done = 0
        while (stop := self._next_stop()) <= times[-1]:
            before = int(np.searchsorted(times, stop))
            self._advance(times[done:before], rows[done:before])
            done = before
            self._land(stop)
            self._handle(stop)
        self._advance(times[done:], rows[done:])
        return Samples(rows, self.body)

    def state_at(self, t: float) -> State:
        return self.sample(np.array([t], dtype=float)).last_state()

    def act(self, event: Event) -> None:
        """Apply an event at the present. It replaces whatever the scene had in store."""
        self.state_at(event.t_s)
        self._apply(event, step_to(self._top, self._cursor, event.t_s))
        self.future.clear()

    def _next_stop(self) -> float:
        knocking = self.settings.surface.knock_deg > 0 and not self._cursor.fallen
        next_event = self.future[0].t_s if self.future else math.inf
        return min(next_event, self._ramp_end, self._knock[0] if knocking else math.inf)

    def _advance(self, times: Floats, rows: Floats) -> None:
        done = 0
        while done < len(times):
            self._cursor, reached = advance(
                self._top, self._cursor, times[done:], rows[done:], self._phase_per_step
            )
            done += reached

    def _land(self, t: float) -> None:
        self._advance(np.array([t]), np.empty((1, ROW_LENGTH)))
        self._cursor = step_to(self._top, self._cursor, t)

    def _handle(self, t: float) -> None:
        if t == self._ramp_end:
            self._drive(self._cursor)
        elif self.future and t == self.future[0].t_s:
            self._apply(self.future.popleft(), self._cursor)
        else:
            self._commit(self._top, self._knocked(self._cursor))
            self._knock = next_knock(self.settings.surface.knock_seed, after=t)

    def _apply(self, event: Event, cursor: Cursor) -> None:
        match event:
            case Flick():
                arm = self._state(cursor).rotation @ event.point_mm * MM
                self._commit(self._top, _kicked(cursor, np.cross(arm, event.impulse_n_s)))
            case Spin() if not cursor.fallen:
                self._spin(event, cursor)
            case Spin() | Relaunch():
                spin = self.settings.launch.spin if event.spin_rad_s is None else event.spin_rad_s
                self._drive(self._launch(event.t_s, spin, cursor.phase.dissipated))
            case Set():
                self._change(after(self.settings, event), cursor)
        self.past.append(event)
        if self._knock[0] < event.t_s:  # knocks were off for a while
            self._knock = next_knock(self.settings.surface.knock_seed, after=event.t_s)

    def _launch(self, t: float, spin: float, dissipated: float) -> Cursor:
        launch = self.settings.launch
        phase = launched(self._top, launch, spin)._replace(dissipated=dissipated)
        return Cursor(t, phase, math.radians(launch.azimuth_deg), False)

    def _spin(self, event: Spin, cursor: Cursor) -> None:
        state = self._state(cursor)
        gain = event.spin_rad_s - state.spin
        if event.over_s is None:
            self._drive(_kicked(cursor, self._top.axial * gain * state.axis))
        else:
            self._drive(cursor, gain / event.over_s, until=event.t_s + event.over_s)

    def _drive(self, cursor: Cursor, spin_rate: float = 0.0, until: float = math.inf) -> None:
        """Start a ramp of the spin or, by default, end any that is under way."""
        self._commit(self._top._replace(driven=until < math.inf, spin_rate=spin_rate), cursor)
        self._ramp_end = until

    def _change(self, settings: Scene, cursor: Cursor) -> None:
        check_launch(settings)
        top = pivot_of(settings)._replace(driven=self._top.driven, spin_rate=self._top.spin_rate)
        axis = axis_of(cursor.phase.frame)
        omega = angular_velocity(self._top, axis, cursor.phase.momentum)
        phase = cursor.phase._replace(momentum=momentum_of(top, axis, omega))
        self._commit(top, cursor._replace(phase=phase))
        self.settings, self.body = settings, body_of(settings.top)

    def _knocked(self, cursor: Cursor) -> Cursor:
        """A knock tips L by `knock_deg` rms and leaves the spin alone."""
        axis = np.array(axis_of(cursor.phase.frame))
        size = math.radians(self.settings.surface.knock_deg) * abs(axis @ cursor.phase.momentum)
        direction = self._knock[1]
        return _kicked(cursor, size * (direction - (direction @ axis) * axis))

    def _commit(self, top: Pivot, cursor: Cursor) -> None:
        frequency = fastest_frequency(top, cursor.phase)
        if not frequency <= MAX_FREQUENCY:
            raise TotemError(
                f"at {cursor.t:g} s the top would move at {frequency:.3g} rad/s, past the limit "
                f"of {MAX_FREQUENCY:g}; check its inertia, and use smaller impulses and losses"
            )
        self._top, self._cursor = top, cursor

    def _state(self, cursor: Cursor) -> State:
        rows = np.empty((1, ROW_LENGTH))
        observe(self._top, cursor, rows[0])
        return Samples(rows, self.body).last_state()


def _kicked(cursor: Cursor, angular_impulse: Floats) -> Cursor:
    if cursor.fallen:
        return cursor
    momentum = tuple((cursor.phase.momentum + angular_impulse).tolist())
    return cursor._replace(phase=cursor.phase._replace(momentum=momentum))
