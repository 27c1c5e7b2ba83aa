"""Short names for the array types that the engine passes around."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint8]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Singles = NDArray[np.float32]

Element = TypeVar("Element", bound=np.generic)


def for_kernel(array: NDArray[Element]) -> NDArray[Element]:
    """Contiguous and writable, since numba would compile the kernel again for any other layout."""
    return np.require(array, requirements=["C", "W"])
