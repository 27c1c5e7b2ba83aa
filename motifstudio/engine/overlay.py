"""The ungapped alignment of two matrices at which they agree best."""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats


class Overlay(NamedTuple):
    offset: int
    """The first's column under the second's first, after any reversal."""
    reverse: bool
    agreement: float
    """The dot product of the columns that overlap."""


def best_overlay(first: Floats, second: Floats, both_strands: bool = False) -> Overlay:
    """Both are (columns, residues) of probabilities less the background's.

    All offsets are scored at once, as a cross-correlation by the Fourier transform.

    >>> best_overlay(np.eye(4)[[1, 0, 0, 2, 1]] - 0.25, np.eye(4)[[1, 3, 3]] - 0.25, True)
    Overlay(offset=1, reverse=True, agreement=2.25)
    """
    length = len(first) + len(second) - 1
    padded = 1 << length.bit_length()
    backwards = [second[::-1], second[:, ::-1]][: 1 + both_strands]
    products = np.fft.rfft(first, padded, axis=0) * np.fft.rfft(backwards, padded, axis=1)
    agreement = np.fft.irfft(products.sum(axis=2), padded)[:, :length].round(9)
    # Among equals, the plus strand wins, and then the smallest shift.
    best = agreement.max()
    strands, shifts = np.nonzero(agreement == best)
    offsets = (shifts - len(second) + 1)[strands == strands[0]]
    return Overlay(int(offsets[np.abs(offsets).argmin()]), bool(strands[0]), float(best))
