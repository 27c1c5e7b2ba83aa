"""A position weight matrix (PWM) while it is being learned."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.markov import Markov
from motifstudio.core.motif import consensus
from motifstudio.engine.discovery.results import MotifFit, ScoreTerms
from motifstudio.engine.discovery.site_prior import SitePrior
from motifstudio.engine.information import relative_entropy
from motifstudio.engine.overlay import best_overlay

STRONG_COLUMN = 0.6
"""Of the information in the strongest."""
SHORTEST_CORE = 6
"""A shorter core would let one site be called twice, shifted along itself."""
VAGUE_COLUMN = 0.7
"""Bits. Higher would refuse loose motifs, and lower admit patches of biased composition."""
NEAR_PALINDROME = 0.4
"""The self-agreement at which a palindrome is tried. Lower only costs time."""
CONTAINED = 0.65
"""Of a k-mer. Lower skips more starts, and risks skipping another motif's."""
ALIKE = 0.75
"""The scoring at which two matrices are taken for the same motif."""
CONFLICT = 0.6
"""The share of their letters in which two columns must differ to contradict each other."""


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
    site_prior: SitePrior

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
            SitePrior.of(motif),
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

    @cached_property
    def information(self) -> Floats:
        """(width,): each column's relative entropy in bits; 0 for a spacer."""
        return np.asarray(relative_entropy(self.probabilities, self.frequencies) * self.active)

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

    def on_usual_strand(self, reversed_share: float) -> Self:
        """The strand that most sites lie on, as in transcripts, or else that with more A and G."""
        a, c, g, t = self.counts[self.active].sum(axis=0)
        is_clear = abs(reversed_share - 0.5) > 0.05 + 1.5 / np.sqrt(self.sites)
        keeps = reversed_share < 0.5 if is_clear else a + g >= c + t
        return self if keeps or self.palindromic else self.flipped()

    @property
    def is_vague(self) -> bool:
        """Whether even its best columns say so little that it describes composition, not sites."""
        return bool(np.sort(self.information[self.active])[-6:].mean() < VAGUE_COLUMN)

    @property
    def telling(self) -> tuple[int, int]:
        """Its columns without the faint ones at either end."""
        telling = np.flatnonzero(self.information >= self.information.max() / 4)
        return int(telling[0]), int(telling[-1]) + 1

    @cached_property
    def is_simple(self) -> bool:
        """Whether a unit of up to three letters, repeated, says nearly all that the motif does."""
        kept = slice(*self.telling)
        columns = np.where(self.active[:, None], self.probabilities, self.frequencies)[kept]
        for period in range(1, min(3, len(columns) // 4) + 1):
            phases = [columns[phase::period] for phase in range(period)]
            said = sum(len(p) * relative_entropy(p.mean(axis=0), self.frequencies) for p in phases)
            if said > 0.86 * self.information[kept].sum():
                return True
        return False

    @cached_property
    def core(self) -> tuple[int, int]:
        """The columns that a site keeps to itself. Weak flanks may overlap a neighbouring site."""
        information = self.information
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


def alike(first: PwmModel, second: PwmModel, both_strands: bool, least: float = ALIKE) -> bool:
    """Whether they are one motif, allowing for a shift or the other strand."""
    sizes = np.linalg.norm(first.contrast) * np.linalg.norm(second.contrast)
    overlay = best_overlay(first.contrast, second.contrast, both_strands)
    if overlay.agreement < least * sizes:
        return False
    # TGACGTCA and TCACGTGA agree in most columns, but flatly contradict each other in two.
    other = (second.flipped() if overlay.reverse else second).contrast
    ours = first.contrast[max(overlay.offset, 0) :][: len(other) + min(overlay.offset, 0)]
    theirs = other[max(-overlay.offset, 0) :][: len(ours)]
    conflicts = np.minimum(ours, -theirs).clip(0).sum(axis=1) > 0.1
    conflicts &= np.abs(ours - theirs).sum(axis=1) > 2 * CONFLICT
    return bool(conflicts.sum() < max(2, len(ours) // 6))


def contains(motif: PwmModel, word: PwmModel, both_strands: bool) -> bool:
    """Whether most of the word is found somewhere along the motif."""
    overlay = best_overlay(motif.contrast, word.contrast, both_strands)
    return bool(overlay.agreement >= CONTAINED * (word.contrast**2).sum())


def default_name(model: PwmModel, alphabet: Alphabet) -> str:
    """Its degenerate consensus, with N or X for the spacer columns."""
    letters = alphabet.decode(consensus(model.counts, alphabet, degenerate=True))
    return "".join(np.where(model.active, list(letters), "N" if alphabet.is_nucleotide else "X"))
