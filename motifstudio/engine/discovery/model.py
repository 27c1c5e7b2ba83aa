"""A position weight matrix (PWM) while it is being learned."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.markov import Markov
from motifstudio.core.motif import consensus
from motifstudio.engine.discovery.results import MotifFit, ScoreTerms
from motifstudio.engine.overlay import best_overlay

SitesPerSequence = Literal["any", "zero-or-one", "one"]

STRONG_COLUMN = 0.6
"""Of the information in the strongest."""
SHORTEST_CORE = 6
"""A shorter core would let one site be called twice, shifted along itself."""
VAGUE_COLUMN = 0.7
"""Bits."""
NEAR_PALINDROME = 0.4
"""The self-agreement at which a palindrome is tried. Lower only costs time."""
CONTAINED = 0.55
"""Of a k-mer. Lower skips more starts, and risks skipping another motif's."""
ALIKE = 0.75
"""The scoring at which two matrices are taken for the same motif."""


@dataclass(frozen=True, eq=False)
class PwmModel:
    counts: Floats
    """(width, residues). A palindrome's are the same on both strands."""
    pseudocounts: Floats
    active: Flags
    palindromic: bool
    sites: float
    background: Markov
    """Of the letters outside its sites."""

    @classmethod
    def of(cls, motif: MotifFit, background: Markov) -> Self:
        sites = float(motif.counts[motif.active][0].sum())
        return cls(
            motif.counts,
            terms_of(motif).pseudocounts,
            motif.active,
            motif.palindromic,
            sites,
            background,
        )

    @property
    def width(self) -> int:
        return len(self.counts)

    @property
    def frequencies(self) -> Floats:
        return self.background.frequencies

    @cached_property
    def columns(self) -> Ints:
        return np.flatnonzero(self.active)

    @property
    def readings(self) -> int:
        """How often each site is counted: a palindrome learns from both of its strands."""
        return 2 if self.palindromic else 1

    @cached_property
    def evidence(self) -> Floats:
        """(width, residues): everything that the matrix is estimated from."""
        return self.readings * self.counts + self.pseudocounts

    @cached_property
    def probabilities(self) -> Floats:
        return np.asarray(self.evidence / self.evidence.sum(axis=1, keepdims=True))

    def information(self) -> Floats:
        """(width,): each column's relative entropy in bits; 0 for a spacer."""
        return np.asarray(_relative_entropy(self.probabilities, self.frequencies) * self.active)

    @cached_property
    def contrast(self) -> Floats:
        """(width, residues): how each active column departs from the background."""
        return np.asarray((self.probabilities - self.frequencies) * self.active[:, None])

    def flipped(self) -> Self:
        return replace(
            self,
            counts=self.counts[::-1, ::-1].copy(),
            pseudocounts=self.pseudocounts[::-1, ::-1].copy(),
            active=self.active[::-1].copy(),
        )

    def cut(self, first: int, end: int) -> Self:
        """Only these columns, with no symmetry."""
        return replace(
            self,
            counts=self.counts[first:end],
            pseudocounts=self.pseudocounts[first:end],
            active=self.active[first:end],
            palindromic=False,
        )

    def purine_rich(self) -> Self:
        """A nucleotide motif read on its strand with more A and G, so that runs agree."""
        a, c, g, t = self.counts[self.active].sum(axis=0)
        return self if a + g >= c + t else self.flipped()

    @property
    def is_vague(self) -> bool:
        """Whether even its best columns say so little that it describes composition, not sites."""
        return bool(np.sort(self.information()[self.active])[-6:].mean() < VAGUE_COLUMN)

    @cached_property
    def is_simple(self) -> bool:
        """Whether a unit of up to three letters, repeated, says nearly all that the motif does."""
        information = self.information().sum()
        for period in range(1, min(3, self.width // 3) + 1):
            phases = [
                self.probabilities[self.columns[self.columns % period == p]] for p in range(period)
            ]
            kept = sum(
                len(phase) * _relative_entropy(phase.mean(axis=0), self.frequencies)
                for phase in phases
                if len(phase)
            )
            if kept > 0.8 * information:
                return True
        return False

    @cached_property
    def core(self) -> tuple[int, int]:
        """The columns that a site keeps to itself. Weak flanks may overlap a neighbouring site."""
        information = self.information()
        strong = np.flatnonzero(information >= STRONG_COLUMN * information.max())
        first, end = int(strong[0]), int(strong[-1]) + 1
        is_telling = information[first:end].sum() >= information.sum() / 2
        has_flanks = self.background.size == 4 and end - first >= SHORTEST_CORE and is_telling
        if not has_flanks:
            return 0, self.width
        # Rounding must not break a palindrome's symmetry.
        return (first, self.width - first) if self.palindromic else (first, end)

    @cached_property
    def mirror_shift(self) -> int | None:
        """Where its reverse complement starts along it, if the two are anything alike."""
        shift, _, agreement = best_overlay(self.contrast, self.contrast[::-1, ::-1])
        return shift if agreement >= NEAR_PALINDROME * (self.contrast**2).sum() else None


def terms_of(motif: MotifFit) -> ScoreTerms:
    if motif.terms is None:
        raise ValueError("the motif was not found by this sampler")
    return motif.terms


def alike(first: PwmModel, second: PwmModel, both_strands: bool) -> bool:
    """Whether they are one motif, allowing for a shift or the other strand."""
    sizes = np.linalg.norm(first.contrast) * np.linalg.norm(second.contrast)
    overlay = best_overlay(first.contrast, second.contrast, both_strands)
    return bool(overlay.agreement >= ALIKE * sizes)


def contains(motif: PwmModel, word: PwmModel, both_strands: bool) -> bool:
    """Whether most of the word is found somewhere along the motif."""
    overlay = best_overlay(motif.contrast, word.contrast, both_strands)
    return bool(overlay.agreement >= CONTAINED * (word.contrast**2).sum())


def default_name(model: PwmModel, alphabet: Alphabet) -> str:
    """Its degenerate consensus, with N or X for the spacer columns."""
    letters = alphabet.decode(consensus(model.counts, alphabet, degenerate=True))
    return "".join(np.where(model.active, list(letters), "N" if alphabet.is_nucleotide else "X"))


def _relative_entropy(probabilities: Floats, frequencies: Floats) -> Floats:
    return np.asarray((probabilities * np.log2(probabilities / frequencies)).sum(axis=-1))
