"""How kernels are compiled: serial, free of the GIL, and cached on disk."""

import hashlib
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from motifstudio.engine.kernel_cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

numba.config.CACHE_DIR = str(cache_folder())


def kernel(function: Function) -> Function:
    """Keep each call under about 20 ms: Cancel is only noticed between calls."""
    return _compiled(function)


def vector_kernel(function: Function) -> Function:
    """A kernel whose sums may be reordered, so that they fill the vector registers."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz"})


def lean_kernel(function: Function) -> Function:
    """A kernel that makes no arrays, and so need not count references to the ones it is lent.

    Counting them at each call of a helper can take longer than the helper's own work.
    """
    return _compiled(function, forceinline=True, _nrt=False)


def processor() -> str:
    """A short name for what numba compiles for: the platform, the CPU and its features."""
    return _digest(cpu_target.target_context.codegen().magic_tuple())


def _digest(key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:16]


def _compiled(function: Function, **options: object) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


class _Locator(caching.UserProvidedCacheLocator):
    """Our folder even if it is read-only. In numba's other places, stale kernels would survive."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._source = Path(function.__globals__["__file__"])
        # numba would name it for the source's location, which changes when a bundle is moved.
        self._cache_path = str(Path(numba.config.CACHE_DIR, function.__module__))

    def get_source_stamp(self) -> int:
        """In a bundle numba would stamp the executable, and on Windows there are two."""
        return zlib.crc32(self._source.read_bytes())

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        return cls(function, file)


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class _Files(caching.IndexDataCacheFile):
    """One file for each signature and CPU, named by their hash and swapped in whole.

    numba numbers its files in an index without a lock, so two processes can take one number and
    leave one's machine code under the other's signature.
    """

    def __init__(self, storage: _Storage) -> None:
        locator, self._stem = storage.locator, storage.filename_base
        super().__init__(locator.get_cache_path(), self._stem, locator.get_source_stamp())

    def save(self, key: object, code: object) -> None:
        self._save_data(self._name(key), (key, code))

    def load(self, key: object) -> object:
        # Two types can print alike, so the name alone is no proof.
        saved_key, code = self._load_data(self._name(key))
        return code if saved_key == key else None

    def _name(self, key: object) -> str:
        return f"{self._stem}.{_digest((self._version, self._source_stamp, key))}.nbc"


class _Cache(caching.FunctionCache):
    """A damaged or unwritable cache costs a compilation, and never the job."""

    _impl_class = _Storage

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _Files(self._impl)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            # numba would first import everything that it can compile, which outweighs a small job.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:  # The file is missing, or damaged and can fail to load in any way.
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)
