"""Loading a scene through its layers, and saving one whole."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from totem.errors import TotemError, located, suggestion
from totem.files.output import replacing
from totem.files.presets import presets, read_toml
from totem.physics.limits import check
from totem.scene.layers import Layer, defaults, merged, nested
from totem.scene.schema import FORMAT, Scene
from totem.scene.top import SHAPES
from totem.scene.validation import validate


def load(source: str | Path | Scene, overrides: Mapping[str, Any] | None = None) -> Scene:
    """A preset by name, a TOML file or another scene, with dotted keys set. None unsets a key."""
    if isinstance(source, Scene):
        return _finished(source.as_dict(), overrides)
    with located(source):
        data = defaults()
        for _, layer in reversed(_lineage(source)):
            data = _stacked(data, layer)
        return _finished(data, overrides)


def save(scene: Scene, path: str | Path) -> None:
    """Write presets and defaults inline, so that retuning them never changes a saved scene."""
    with replacing(Path(path)) as draft:
        draft.write_text(tomli_w.dumps(scene.as_dict()), encoding="utf-8")


def files_behind(source: str | Path) -> list[Path]:
    """Every file that loading this scene reads."""
    return [path for path, _ in _lineage(source)]


def _finished(data: Layer, overrides: Mapping[str, Any] | None) -> Scene:
    if overrides and "extends" in overrides:
        raise TotemError("extends: works only inside a file; name that scene instead")
    scene = validate(merged(defaults(), _stacked(data, nested(overrides or {}))))
    check(scene)
    return scene


def _lineage(source: str | Path, children: tuple[Path, ...] = ()) -> list[tuple[Path, Layer]]:
    """The scene's own layer, then each one that it extends."""
    path = _find(source, children[-1].parent if children else Path())
    if path.resolve() in {child.resolve() for child in children}:
        raise TotemError("a scene cannot extend itself; remove one of the `extends` keys")
    layer = read_toml(path)
    if isinstance(version := layer.get("format"), int) and version > FORMAT:
        raise TotemError(f"format: {version} is newer than this version reads; upgrade Totem")
    parent = layer.pop("extends", None)
    if parent is None:
        return [(path, layer)]
    with located(f"extends {parent}"):
        return [(path, layer), *_lineage(str(parent), (*children, path))]


def _find(source: str | Path, folder: Path) -> Path:
    scenes = presets("scenes")
    if isinstance(source, str) and source in scenes:
        return scenes[source]
    path = folder / source
    if path.suffix or path.exists():
        return path
    raise TotemError(f"no such preset or file; {suggestion(str(source), scenes)}")


def _stacked(base: Layer, layer: Layer) -> Layer:
    """Merge a layer, first expanding its `top.preset`, which its own keys then override."""
    top = layer.get("top")
    if not isinstance(top, dict) or "preset" not in top:
        return merged(base, layer)
    own = {key: value for key, value in top.items() if key != "preset"}
    if top["preset"] is not None:
        preset = _top_preset(str(top["preset"]))
        for shape in SHAPES:
            if own.get(shape) is not None and shape not in preset:
                raise TotemError(f"top: preset and {shape} are alternatives; keep one")
        base = base | {"top": preset}
    return merged(base, layer | {"top": own})


def _top_preset(name: str) -> Layer:
    tops = presets("tops")
    if name not in tops:
        raise TotemError(f"top.preset: unknown top {name!r}; {suggestion(name, tops)}")
    return read_toml(tops[name])
