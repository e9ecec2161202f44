"""Time the whole viewer offscreen, with its panels: python benchmarks/viewer_frame.py"""

import statistics
import time
from collections.abc import Callable

import totem
from totem.viewer.offscreen import Offscreen, offscreen
from totem.viewer.session import Session

CASES: dict[str, Callable[[Session, int], None]] = {
    "playing": lambda session, frame: None,
    "dragging the spin": lambda session, frame: session.playback.spin_to(200 + frame),
    "zooming": lambda session, frame: session.zoom(0.999),
    "dragging the height": lambda session, frame: session.playback.set(
        {"top.height_mm": 41 + frame / 9}
    ),
    "dragging the fillets": lambda session, frame: session.playback.set(
        {"top.fillet_scale": frame / 60}
    ),
}


def median_frame_ms(viewer: Offscreen, action: Callable[[Session, int], None]) -> float:
    costs = []
    for frame in range(60):
        start = time.perf_counter()
        action(viewer.session, frame)
        viewer.frame(1 / 60)
        viewer.session.ctx.finish()
        costs.append(time.perf_counter() - start)
    return 1e3 * statistics.median(costs)


if __name__ == "__main__":
    with offscreen(totem.load("limbo-dream"), "limbo-dream", (1280, 720)) as viewer:
        viewer.session.playback.seek(10)
        for name, action in CASES.items():
            print(f"{name:24}{median_frame_ms(viewer, action):6.1f} ms")
