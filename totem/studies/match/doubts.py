"""Why a fit may be wrong, in words for its user."""

import numpy as np
from scipy import ndimage

from totem.studies.match.contour import Lathe, Pose
from totem.studies.match.edges import Patch
from totem.studies.match.snap import Fit

UNSEEN = "no clear outline is near the points, so the fit rests on them alone"
ACCURACY = 2.0  # pixels, in a frame up to FULL_HD long
FULL_HD = 1920
UNCLEAR = 0.3  # the clarity below which a point is on no edge
LONGEST_GAP = 0.08  # of the outline: right fits have gaps of up to 0.05
NEAR_TIE = 0.015  # in score
LIKE_SUPPORT = 0.85  # of the best place's: two copies of one top can differ by a tenth


def doubt_about(
    fits: list[Fit], places: list[Fit], patch: Patch, lathe: Lathe, size: tuple[int, int]
) -> str | None:
    """`fits` are at the best of the `places`, whose scores are supports. Each is best first."""
    best = fits[0]
    rivals = [pose for score, pose in places if score > LIKE_SUPPORT * places[0].score]
    if any(pose.is_apart_from(best.pose) for pose in rivals):
        return "something else in the frame looks as much like the top"
    if _longest_gap(patch, lathe, best.pose) > LONGEST_GAP:
        return "part of the outline lies on no edge of the frame"
    # Many starts end at the same fit, so one of each score is enough.
    ties = {round(score, 3): pose for score, pose in fits if score > best.score - NEAR_TIE}
    apart = lathe.distances(best.pose, ties.values()).max()
    if apart > ACCURACY * max(max(size) / FULL_HD, 1):
        return f"another outline, up to {apart:.0f} pixels from it, fits almost as well"
    return None


def _longest_gap(patch: Patch, lathe: Lathe, pose: Pose) -> float:
    """The share of the outline in its longest stretch with no edge."""
    contour = lathe.contour(pose, 240)
    clarity = patch.edges(contour, 1).clarity.max(axis=1)
    gaps, _ = ndimage.label(ndimage.median_filter(clarity, 9) < UNCLEAR)
    return float(np.bincount(gaps, contour.weights)[1:].max(initial=0))
