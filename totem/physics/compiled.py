"""The decorator that compiles kernels, and caches them safely."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

# numba's cache misses a change to a callee in another file, so the folder names all the sources.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_CACHE = platformdirs.user_cache_path("totem") / hashlib.sha256(_SOURCES).hexdigest()[:16]

# No fastmath: a step must round the same way wherever it is inlined, or replays would differ.
_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "error_model": "numpy",
    "forceinline": True,
}


def kernel(function: Function) -> Function:
    """Compile to machine code that releases the GIL."""
    config: Any = numba.config
    theirs, config.CACHE_DIR = config.CACHE_DIR, str(_CACHE)
    try:
        return cast(Function, numba.njit(**_OPTIONS)(function))
    finally:
        config.CACHE_DIR = theirs
