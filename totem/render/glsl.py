"""Shader source, as the driver gets it."""

import re

from totem.resources import resource

FORWARDED = "_forwarded"  # marks the vertex shader's copy of a fragment shader's uniform

_PLAIN_UNIFORM = re.compile(r"uniform (float|vec\d|mat3|Light) (\w+);")
_STRUCT = re.compile(r"struct \w+ \{.*?\};", re.DOTALL)


def source(name: str) -> str:
    """A shader's text with its `#include`s in place, less the comments: GLSL 3.30 is ASCII."""
    text = re.sub(r"//.*", "", (resource("shaders") / name).read_text(encoding="utf-8"))
    return re.sub(r'#include "(.+)"', lambda match: source(match[1]), text)


def with_uniforms_forwarded(vertex: str, fragment: str) -> tuple[str, str]:
    """Hand the fragment shader its uniforms as flat inputs.

    Mesa's software renderer bounds-checks each uniform for each group of pixels, at the price of
    six multiplications; a flat input is nearly free. This takes a fifth off a frame.
    """
    uniforms = _PLAIN_UNIFORM.findall(fragment)
    declared = _STRUCT.findall(fragment) + [
        f"uniform {kind} {name}{FORWARDED}; flat out {kind} {name};" for kind, name in uniforms
    ]
    copied = [f"{name} = {name}{FORWARDED};" for _, name in uniforms]
    vertex = vertex.replace("void main() {", " ".join([*declared, "void main() {", *copied]))
    return vertex, _PLAIN_UNIFORM.sub(r"flat in \1 \2;", fragment)
