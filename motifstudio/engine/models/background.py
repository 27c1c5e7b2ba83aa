"""The letter frequencies that a model's scores are measured against."""

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats

# Henikoff and Henikoff 1992: the residues behind BLOSUM62, per thousand.
_FREQUENCIES = (74, 25, 54, 54, 47, 74, 26, 68, 58, 99, 25, 45, 39, 34, 52, 57, 51, 73, 13, 32)


def background(alphabet: Alphabet) -> Floats:
    frequencies = np.ones(alphabet.size) if alphabet.is_nucleotide else np.array(_FREQUENCIES)
    shares: Floats = frequencies / frequencies.sum()
    return shares
