"""What the searched sequences are made of, so that a bias alone does not make a hit."""

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.background import background
from motifstudio.engine.models.hmm.locating import Locations

_NEIGHBOURS = 150  # On each side of a hit. More is steadier, but misses short biased stretches.
_OVERALL_PSEUDOCOUNTS, _LOCAL_PSEUDOCOUNTS = 500, 30  # More is steadier, but corrects less.
_LOCAL_PRIOR = 1 / 3  # The odds of a local bias. Higher drops more false hits, and true ones.


def overall(sequences: Sequences, both_strands: bool, progress: Progress) -> Floats:
    alphabet = sequences.alphabet
    counts = _OVERALL_PSEUDOCOUNTS * background(alphabet)
    for first, last in progress.chunks(len(sequences.codes), 1 << 20):
        counts += np.bincount(sequences.codes[first:last], minlength=alphabet.size)[: alphabet.size]
    if both_strands:
        counts = counts + counts[::-1]
    shares: Floats = counts / counts.sum()
    return shares


def local_bits(hits: Locations, sequences: Sequences, usual: Floats, progress: Progress) -> Floats:
    """How much of each hit's score is explained by the letters around it."""
    bits = np.empty(len(hits.bits))
    for first, last in progress.chunks(len(bits), 1000):
        some = hits.take(slice(first, last))
        own, wide = (_counts(some.letters(sequences, n, progress)) for n in (0, _NEIGHBOURS))
        around = wide - own + _LOCAL_PSEUDOCOUNTS * usual
        odds = around / around.sum(axis=1, keepdims=True) / usual
        bits[first:last] = (own * np.log2(odds)).sum(axis=1)
    mixed: Floats = np.logaddexp2(0, bits + np.log2(_LOCAL_PRIOR)) - np.log2(1 + _LOCAL_PRIOR)
    return mixed.clip(min=0)


def _counts(pieces: Sequences) -> Floats:
    """(pieces, residues): how many of each residue each piece has."""
    count, symbols = len(pieces), len(pieces.alphabet.symbols)
    cells = (np.arange(count) * symbols).repeat(pieces.lengths) + pieces.codes
    counts = np.bincount(cells, minlength=count * symbols).reshape(count, symbols)
    return counts[:, : pieces.alphabet.size].astype(float)
