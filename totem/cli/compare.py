import json
from pathlib import Path
from typing import Annotated

import typer

from totem.cli.options import Json, Output, SceneName, Settings, Time, check_destination, scene_from
from totem.errors import TotemError
from totem.files.presets import OPENING_SCENE


def compare(
    frame: Annotated[Path, typer.Argument(metavar="FRAME", help="A PNG, JPEG or WebP image.")],
    output: Output,
    scene: SceneName = OPENING_SCENE,
    wipe: Annotated[
        float, typer.Option(metavar="FRACTION", help="How much of the width shows the frame.")
    ] = 0.5,
    time: Time = 0.0,
    as_json: Json = False,
    settings: Settings = None,
) -> None:
    """Hold a render against a frame: a wipe, a difference map and the FLIP score."""
    from totem.files.images import IMAGE_SUFFIXES, read_image, write_image
    from totem.studies import compare as study

    loaded = scene_from(scene, settings)
    check_destination(output, IMAGE_SUFFIXES, scene, frame)
    if not 0 <= wipe <= 1:
        raise TotemError(f"--wipe: should be a fraction from 0 to 1, not {wipe:g}")
    comparison = study.compare(read_image(frame), loaded, time)
    write_image(comparison.sheet(wipe), output)
    height, width, _ = comparison.frame.shape
    if as_json:
        print(json.dumps({"flip": comparison.flip, "width": width, "height": height}))
    else:
        print(f"Mean FLIP {comparison.flip:.4f} (0 is identical). Wrote {output}")
