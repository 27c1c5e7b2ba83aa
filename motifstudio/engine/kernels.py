"""How kernels are compiled: serial, free of the GIL, and cached on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from motifstudio.engine.kernel_cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

numba.config.CACHE_DIR = str(cache_folder())


def kernel(function: Function) -> Function:
    """Keep each call under about 20 ms: Cancel is only noticed between calls."""
    return cast(Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


def vector_kernel(function: Function) -> Function:
    """A kernel whose sums may be reordered, so that they fill the vector registers."""
    compiler = numba.njit(
        nogil=True, cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"}
    )
    return cast(Function, compiler(function))


def lean_kernel(function: Function) -> Function:
    """A kernel that makes no arrays, and so need not count references to the ones it is lent.

    Counting them at each call of a helper can take longer than the helper's own work.
    """
    compiler = numba.njit(nogil=True, cache=True, error_model="numpy", forceinline=True, _nrt=False)
    return cast(Function, compiler(function))
