"""The pair HMM, and each letter's odds given its population (Powell, Allison and Dix 2004)."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.background import background
from motifstudio.engine.models.priors import blosum62
from motifstudio.engine.pairwise import population
from motifstudio.engine.pairwise.experts import Experts
from motifstudio.engine.pairwise.strands import joined


class Moves(NamedTuple):
    """The weights of going from one column of an alignment to the next."""

    stay: float
    """From a pair to a pair."""
    open: float
    """From a pair to a gap in one given sequence."""
    extend: float
    close: float

    def in_bits(self) -> "Moves":
        return Moves(*np.log2(self).tolist())


class PairHmm(NamedTuple):
    """How relatives are expected to differ."""

    kept: Floats
    """(residue,): how often each is paired with itself."""
    changes: Floats
    """(residue, residue): the leaning of each towards each other one; 0 on the diagonal."""
    moves: Moves

    @classmethod
    def usual(cls, alphabet: Alphabet, identity: float | None) -> Self:
        others = 1 - np.eye(alphabet.size)
        if alphabet.is_nucleotide:
            kept = np.full(alphabet.size, identity or 0.74)
            return cls(kept, others, _gaps(opening=0.07, extension=0.25))
        # BLOSUM62 says which residues are kept more than others; the identity sets the level.
        frequencies, leaning = background(alphabet), np.exp2(blosum62() / 2)
        odds = frequencies * leaning.diagonal() / ((leaning * others) @ frequencies)
        level = identity or 0.28
        odds *= level / (1 - level) / np.exp(frequencies @ np.log(odds))
        return cls(odds / (1 + odds), leaning * others, _gaps(opening=0.02, extension=0.65))

    def odds(self, codes: Codes, expected: Floats) -> Floats:
        """(letter, partner): P(letter | partner) / P(letter). Changes follow the population too."""
        size = len(self.kept)
        odds = np.ones((len(codes), size + 1))
        known = np.flatnonzero(codes < size)
        residues = codes[known]
        changed = self.changes[residues] / (expected[known] @ self.changes)
        odds[known, :size] = (1 - self.kept) * changed
        odds[known, residues] = self.kept[residues] / expected[known, residues]
        return odds


def _gaps(opening: float, extension: float) -> Moves:
    return Moves(1 - 2 * opening, opening, extension, 1 - extension)


class Profiles(NamedTuple):
    """Sequences whose every letter has its own factor for each partner.

    The odds of pairing two letters are the product of their factors for each other, which is the
    geometric mean of the odds of each given the other.
    """

    codes: Codes
    """Every letter that is not a residue has the code after the last residue."""
    offsets: Ints
    factors: NDArray[np.float32]
    """(letter, partner)"""

    @classmethod
    def of(
        cls, parts: Sequence[tuple[Sequences, Experts]], hmm: PairHmm, progress: Progress
    ) -> Self:
        """Sets of sequences, one after another, each with its own population."""
        whole, size = joined([sequences for sequences, _ in parts]), len(hmm.kept)
        progress.check()
        codes = np.minimum(whole.codes, size)
        factors = np.empty((len(codes), size + 1), np.float32)
        done = 0
        for sequences, experts in parts:
            for expected in population.predict(experts, sequences):
                piece = slice(done, done := done + len(expected))
                factors[piece] = np.sqrt(hmm.odds(codes[piece], expected))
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
