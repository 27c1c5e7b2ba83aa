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

    numba also files kernels by their source's location, so that is part of the name too.
    """
    engine = Path(__file__).parent
    digest = hashlib.sha256(f"{engine} {sys.version} {version('numba')}".encode())
    for source in sorted(engine.rglob("*.py")):
        digest.update(source.read_bytes())
    return user_cache_path("motifstudio") / "kernels" / digest.hexdigest()[:16]
