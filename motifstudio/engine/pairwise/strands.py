"""Sets of sequences put together and turned round, without their names."""

from collections.abc import Sequence

import numpy as np

from motifstudio.core.sequences import Sequences


def joined(sets: Sequence[Sequences]) -> Sequences:
    codes = np.concatenate([each.codes for each in sets])
    offsets = np.concatenate([[0], *(each.lengths for each in sets)]).cumsum()
    return Sequences(sets[0].alphabet, codes, offsets, [""] * (len(offsets) - 1))


def only(sequences: Sequences, index: int) -> Sequences:
    codes = sequences[index]
    return Sequences(sequences.alphabet, codes, np.array([0, len(codes)]), [""])


def other_strand(sequences: Sequences) -> Sequences:
    """The reverse complements, last sequence first."""
    codes = sequences.alphabet.complement[sequences.codes[::-1]]
    offsets = len(codes) - sequences.offsets[::-1]
    return Sequences(sequences.alphabet, codes, offsets, [""] * len(sequences))
