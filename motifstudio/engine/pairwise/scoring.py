"""The model of descent, and what it makes of each letter given its population's prediction."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Codes, Floats, Ints
from motifstudio.engine.models.background import background
from motifstudio.engine.models.priors import blosum62
from motifstudio.engine.pairwise import population
from motifstudio.engine.pairwise.experts import Experts
from motifstudio.engine.pairwise.strands import joined
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences


class Moves(NamedTuple):
    """The weights of going from one column of an alignment to the next."""

    stay: float
    """From a pair to a pair."""
    open: float
    """From a pair to a gap in one given sequence."""
    extend: float
    close: float

    @classmethod
    def with_gaps(cls, opening: float, extension: float) -> Self:
        return cls(1 - 2 * opening, opening, extension, 1 - extension)

    def in_bits(self) -> "Moves":
        return Moves(*np.log2(self).tolist())


class Profiles(NamedTuple):
    """Sequences whose every letter has its own factor for each partner.

    The odds of pairing two letters are the product of their factors for each other.
    """

    codes: Codes
    """Every letter that is not a residue has the code after the last residue."""
    offsets: Ints
    factors: NDArray[np.float32]
    """(letter, partner)"""

    @classmethod
    def of(
        cls, parts: Sequence[tuple[Sequences, Experts]], identity: float, progress: Progress
    ) -> Self:
        """Sets of sequences, one after another, each with its own population."""
        alphabet = parts[0][0].alphabet
        whole, size = joined([sequences for sequences, _ in parts]), alphabet.size
        codes = np.minimum(whole.codes, size)
        factors = np.empty((len(codes), size + 1), np.float32)
        kept, changes = _substitutions(alphabet, identity)
        done = 0
        for sequences, experts in parts:
            for expected in population.predict(experts, sequences):
                piece = slice(done, done := done + len(expected))
                factors[piece] = np.sqrt(_descent_odds(codes[piece], expected, kept, changes))
                progress.report(done / len(codes))
        return cls(codes, whole.offsets, factors)

    def one(self, index: int, step: int = 1) -> "Profiles":
        """One of the sequences, backwards for a step of -1."""
        letters = slice(self.offsets[index], self.offsets[index + 1])
        codes, factors = self.codes[letters][::step].copy(), self.factors[letters][::step].copy()
        return Profiles(codes, np.array([0, len(codes)]), factors)

    def in_bits(self, progress: Progress) -> "Profiles":
        bits = np.empty_like(self.factors)
        for start, end in progress.chunks(len(bits), 100_000):
            bits[start:end] = np.log2(self.factors[start:end])
        return self._replace(factors=bits)


def _substitutions(alphabet: Alphabet, identity: float) -> tuple[Floats, Floats]:
    """How often each residue is kept, and (from, to) its leaning towards each other residue."""
    others = 1 - np.eye(alphabet.size)
    if alphabet.is_nucleotide:
        return np.full(alphabet.size, identity), others
    frequencies, leaning = background(alphabet), np.exp2(blosum62() / 2)
    # BLOSUM62 says which residues are kept more than others; `identity` sets the level.
    keeping_odds = frequencies * leaning.diagonal() / ((leaning * others) @ frequencies)
    keeping_odds *= identity / (1 - identity) / np.exp(frequencies @ np.log(keeping_odds))
    return keeping_odds / (1 + keeping_odds), leaning * others


def _descent_odds(codes: Codes, expected: Floats, kept: Floats, changes: Floats) -> Floats:
    """(letter, partner): P(letter | partner) / P(letter). Changes follow the population too."""
    size = len(kept)
    odds = np.ones((len(codes), size + 1))
    known = np.flatnonzero(codes < size)
    residues = codes[known]
    odds[known, :size] = (1 - kept) * changes[residues] / (expected[known] @ changes)
    odds[known, residues] = kept[residues] / expected[known, residues]
    return odds
