"""A render held against a frame."""

from dataclasses import dataclass

import flip_evaluator
import numpy as np

from totem.arrays import Pixels
from totem.scene.schema import Scene
from totem.studies.stills import still

DIVIDER = (226, 216, 189)


@dataclass(frozen=True)
class Comparison:
    frame: Pixels
    render: Pixels
    difference: Pixels  # FLIP's map: black where the eye sees no difference, pale where it is plain
    flip: float  # that map's mean, from 0 to 1

    def sheet(self, wipe: float) -> Pixels:
        """The wipe, with the frame on its left, above the difference map."""
        width = self.frame.shape[1]
        split, half_line = round(wipe * width), max(width // 1280, 1)
        wiped = np.hstack([self.frame[:, :split], self.render[:, split:]])
        if 0 < split < width:
            wiped[:, max(split - half_line, 0) : split + half_line] = DIVIDER
        return np.vstack([wiped, self.difference])


def compare(frame: Pixels, scene: Scene, t: float) -> Comparison:
    """The scene is rendered at the frame's own size, so neither is stretched."""
    render = still(scene, t, (frame.shape[1], frame.shape[0]))
    reference, test = (pixels.astype(np.float32) / 255 for pixels in (frame, render))
    colours, mean, _ = flip_evaluator.evaluate(reference, test, "LDR")
    return Comparison(frame, render, np.rint(255 * colours).astype(np.uint8), float(mean))
