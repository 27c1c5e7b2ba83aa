"""Where compiled kernels are kept."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path


@cache
def cache_folder() -> Path:
    """A folder named for the engine's sources, since numba misses a change in a kernel's callee.

    Where they lie is no part of the name, so an application that is moved keeps its kernels.
    """
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {version('numpy')}".encode())
    package = Path(__file__).parents[1]
    for source in sorted([*package.glob("core/*.py"), *package.glob("engine/**/*.py")]):
        digest.update(source.read_bytes())
    return user_cache_path("motifstudio", appauthor=False) / "kernels" / digest.hexdigest()[:16]
