"""How a letter changes when it is copied. Each table is (source's letter, letter)."""

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.engine.compression.packed_bases import BASES, TRANSITION
from motifstudio.engine.models.priors import blosum62_substitutes


def similar(size: int) -> Floats:
    """The chances in a conservative change: a transition, or a draw from BLOSUM62."""
    if size == BASES:
        return np.eye(BASES).take(np.arange(BASES) ^ TRANSITION, axis=0)
    return blosum62_substitutes()


def typical_bits(size: int) -> Floats:
    """log2 of the chances in a typical copy, by which gapless matches are judged."""
    if size == BASES:
        chances = np.where(np.eye(BASES), 0.8, 0.2 / 3)
    else:
        chances = 0.1 * np.eye(size) + 0.9 * similar(size)
    bits: Floats = np.log2(chances)
    return bits
