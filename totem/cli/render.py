import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from totem.cli.options import Output, SceneName, Settings, Time, check_destination, scene_from
from totem.errors import TotemError

MAX_SAMPLES = 64


def render(
    scene: SceneName,
    output: Output,
    time: Time = 0.0,
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1920x1080",
    quality: Annotated[str, typer.Option(help="Only live, so far.")] = "live",
    samples: Annotated[int, typer.Option(metavar="N", help="Rays a pixel on the top.")] = 4,
    panels: Annotated[bool, typer.Option("--panels", help="Include the instruments.")] = False,
    settings: Settings = None,
) -> None:
    """Render a still. Needs no display."""
    from totem.files.images import IMAGE_SUFFIXES, write_image
    from totem.render.tiers import RICH, check_quality
    from totem.studies.stills import still

    loaded = scene_from(scene, settings)
    check_destination(output, IMAGE_SUFFIXES, scene)
    check_quality(quality)
    if not 1 <= samples <= MAX_SAMPLES:
        raise TotemError(f"--samples: should be from 1 to {MAX_SAMPLES}, not {samples}")
    tier = replace(RICH, samples=samples)
    if panels:
        from totem.viewer.offscreen import still_with_panels

        pixels = still_with_panels(loaded, Path(scene).stem, time, _pixels(size), tier)
    else:
        pixels = still(loaded, time, _pixels(size), tier)
    write_image(pixels, output)
    print(f"Wrote {output}")


def _pixels(size: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9})\s*[xX×]\s*(\d{1,9})", size.strip()):
        return int(match[1]), int(match[2])
    raise TotemError(f"--size {size}: write WIDTHxHEIGHT, as in 1920x1080")
