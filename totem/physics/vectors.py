"""Vectors and quaternions as tuples, which compile to plain registers."""

import math

from totem.physics.compiled import kernel

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]  # w, x, y, z

UP = (0.0, 0.0, 1.0)


@kernel
def scaled(a: Vector, k: float) -> Vector:
    return k * a[0], k * a[1], k * a[2]


@kernel
def plus(a: Vector, k: float, b: Vector) -> Vector:
    """a + k b"""
    return a[0] + k * b[0], a[1] + k * b[1], a[2] + k * b[2]


@kernel
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def quaternion_plus(p: Quaternion, k: float, q: Quaternion) -> Quaternion:
    """p + k q"""
    return p[0] + k * q[0], p[1] + k * q[1], p[2] + k * q[2], p[3] + k * q[3]


@kernel
def product(p: Quaternion, q: Quaternion) -> Quaternion:
    """The rotation q, then p."""
    u, v = p[1:], q[1:]
    x, y, z = plus(plus(cross(u, v), p[0], v), q[0], u)
    return p[0] * q[0] - dot(u, v), x, y, z


@kernel
def normalised(q: Quaternion) -> Quaternion:
    k = 1 / math.sqrt(q[0] * q[0] + dot(q[1:], q[1:]))
    return k * q[0], k * q[1], k * q[2], k * q[3]


@kernel
def axis_of(q: Quaternion) -> Vector:
    """Where the rotation sends ẑ."""
    w, x, y, z = q
    return 2 * (x * z + w * y), 2 * (y * z - w * x), w * w - x * x - y * y + z * z
