"""Getting the solvers ready. What is not in the cache is compiled by processes of its own.

They have a core each, and the compiler's 250 MB go when they do.
"""

import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from totem.games.precession import Precession
from totem.games.precession.equations import stepped
from totem.physics.outcomes import compile_model
from totem.physics.pivot.integrator import advance as held
from totem.physics.sliding.integrator import advance as sliding
from totem.viewer.background import in_background

KERNELS: dict[str, Any] = {"sliding": sliding, "pivot": held, "precession": stepped}
SHARES = ("sliding",), ("pivot", "precession")  # of two processes; the first is the longer


def ready(*solvers: str) -> None:
    """Compile them, or load them from the cache."""
    for solver in solvers:
        if solver == "precession":
            Precession().play(seconds=0.01)
        else:
            compile_model(solver)


@contextmanager
def solvers_coming() -> Iterator[Future[None]]:
    """All of them, or the picture would freeze when the top falls."""
    compilers = [
        subprocess.Popen([sys.executable, "-P", "-m", __name__, *share], stderr=subprocess.DEVNULL)
        for share in SHARES
        if any(KERNELS[solver].is_yet_to_be_cached() for solver in share)
    ]

    def load() -> None:
        for compiler in compilers:
            compiler.wait()
        ready(*KERNELS)  # what a compiler failed at is tried again here, where an error is heard

    try:
        yield in_background(load)
    finally:
        for compiler in compilers:
            compiler.kill()


if __name__ == "__main__":
    ready(*sys.argv[1:])
