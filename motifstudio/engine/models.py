"""What every model of an alignment can do, so that models can be compared and swapped."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Flags, Floats, Ints
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

ModelName = Literal["matrix", "profile"]


@dataclass(frozen=True, eq=False)
class Scores:
    """How each of some sequences fares under a model, and its best path through the positions."""

    bits: Floats
    """Log-odds against the background, summed over paths, with free flanks."""
    log2_probability: Floats
    """Of the whole sequence as one pass; NaN where the model cannot emit that length."""
    matched: Flags
    """(sequences, positions): whether the position takes a residue."""
    before: NDArray[np.int32]
    """(sequences, positions): how many residues come before the position."""

    @classmethod
    def blank(cls, count: int, length: int) -> "Scores":
        shape = (count, length)
        return cls(
            np.zeros(count), np.zeros(count), np.zeros(shape, np.bool_), np.zeros(shape, np.int32)
        )


class Model(Protocol):
    @property
    def columns(self) -> Ints:
        """The zero-based alignment column of each of the model's positions."""

    def score(self, sequences: Sequences, progress: Progress) -> Scores:
        """The sequences are in the model's alphabet and have no gaps."""


def meanings(alphabet: Alphabet) -> Floats:
    """(symbols, residues): 1 for each residue that a symbol may be. A stop may be any."""
    possible = alphabet.shares > 0
    return np.where(possible.any(axis=1, keepdims=True), possible, 1.0)


def emission_odds(alphabet: Alphabet, probabilities: Floats, background: Floats) -> Floats:
    """(symbols, positions): how much likelier each symbol is there than in the background."""
    possible = meanings(alphabet)
    odds: Floats = (possible @ probabilities.T) / (possible @ background)[:, None]
    return odds
