"""From a scene to the pivot model's constants and starting point."""

import math

from totem.physics.limits import greatest_tilt
from totem.physics.losses import air_drag, drilling_torque
from totem.physics.pivot import Phase, Pivot
from totem.physics.vectors import UP, Vector, axis_of, dot, plus, product, scaled
from totem.scene.schema import Launch, Scene
from totem.shape.body import body_of


def pivot_of(scene: Scene) -> Pivot:
    body, gravity = body_of(scene.top), scene.gravity_m_s2
    inertia, limit = body.inertia, greatest_tilt(scene)
    return Pivot(
        mass=inertia.mass,
        com_height=inertia.com_height,
        alpha=math.nan if body.alpha is None else body.alpha,
        transverse=inertia.transverse_at_tip,
        axial=inertia.axial,
        toppling=inertia.mass * gravity * inertia.com_height,
        air=scene.losses.air * air_drag(body.section),
        drilling=scene.losses.contact * drilling_torque(body, gravity, scene.surface.friction),
        driven=False,
        spin_rate=0.0,
        lowest_cos_tilt=-math.inf if limit is None else math.cos(limit),
    )


def momentum_of(top: Pivot, axis: Vector, omega: Vector) -> Vector:
    return plus(
        scaled(omega, top.transverse), (top.axial - top.transverse) * dot(omega, axis), axis
    )


def launched(top: Pivot, launch: Launch, spin: float) -> Phase:
    """Euler's z-x-z angles with ψ = 0: ω = θ̇ n + φ̇ ẑ + ψ̇ e, where n is the line of nodes."""
    theta, phi = math.radians(launch.tilt_deg), math.radians(launch.azimuth_deg + 90)
    frame = product(
        (math.cos(phi / 2), 0.0, 0.0, math.sin(phi / 2)),
        (math.cos(theta / 2), math.sin(theta / 2), 0.0, 0.0),
    )
    axis, nodes = axis_of(frame), (math.cos(phi), math.sin(phi), 0.0)
    swing = plus(scaled(nodes, launch.tilt_rate_rad_s), launch.azimuth_rate_rad_s, UP)
    omega = plus(swing, spin - dot(swing, axis), axis)
    return Phase(frame, momentum_of(top, axis, omega), 0.0, 0.0)
