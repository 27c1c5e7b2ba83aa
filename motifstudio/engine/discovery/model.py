"""A motif while it is being learned."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Flags, Floats, Ints
from motifstudio.engine.discovery.results import Motif, Terms

SitesPerSequence = Literal["any", "zero-or-one", "one"]

ALIKE = 0.75
"""The likeness at which two matrices are taken for the same motif."""


@dataclass(frozen=True, eq=False)
class Model:
    counts: Floats
    """(width, residues). A palindrome's are the same on both strands."""
    pseudocounts: Floats
    active: Flags
    palindromic: bool
    sites: float

    @classmethod
    def of(cls, motif: Motif) -> Self:
        sites = float(motif.counts[motif.active][0].sum())
        return cls(
            motif.counts, terms_of(motif).pseudocounts, motif.active, motif.palindromic, sites
        )

    @property
    def width(self) -> int:
        return len(self.counts)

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

    def information(self, frequencies: Floats) -> Floats:
        """(width,): each column's relative entropy in bits; 0 for a spacer."""
        return np.asarray(_relative_entropy(self.probabilities, frequencies) * self.active)

    def contrast(self, frequencies: Floats) -> Floats:
        """(width, residues): how each active column departs from the background."""
        return np.asarray((self.probabilities - frequencies) * self.active[:, None])

    def flipped(self) -> Self:
        return replace(
            self,
            counts=self.counts[::-1, ::-1].copy(),
            pseudocounts=self.pseudocounts[::-1, ::-1].copy(),
            active=self.active[::-1].copy(),
        )

    def is_simple(self, frequencies: Floats) -> bool:
        """Whether a unit of up to three letters, repeated, says nearly all that the motif does."""
        information = self.information(frequencies).sum()
        for period in range(1, min(3, self.width // 3) + 1):
            phases = [
                self.probabilities[self.columns[self.columns % period == p]] for p in range(period)
            ]
            kept = sum(
                len(phase) * _relative_entropy(phase.mean(axis=0), frequencies)
                for phase in phases
                if len(phase)
            )
            if kept > 0.8 * information:
                return True
        return False

    def core(self, frequencies: Floats) -> tuple[int, int]:
        """The span of the strong columns. Two sites may share the weak flanks outside it."""
        information = self.information(frequencies)
        strong = np.flatnonzero(information >= 0.6 * information.max())
        held = np.cumsum(information) / max(information.sum(), 1e-9)
        first, last = int(strong[0]), int(strong[-1])
        if held[last] - (held[first - 1] if first else 0) < 0.5 or last - first < 6:
            return 0, self.width
        return first, last + 1


def terms_of(motif: Motif) -> Terms:
    if motif.terms is None:
        raise ValueError("the motif was not found by this sampler")
    return motif.terms


def best_overlay(first: Floats, second: Floats) -> tuple[int, float]:
    """Where `second` starts along `first` when two contrasts agree best, and their cosine."""
    products = first @ second.T
    shifts = np.subtract.outer(np.arange(len(first)), np.arange(len(second))) + len(second) - 1
    agreement = np.bincount(shifts.ravel(), products.ravel())
    scale = max(float(np.linalg.norm(first) * np.linalg.norm(second)), 1e-12)
    return int(agreement.argmax()) - len(second) + 1, float(agreement.max()) / scale


def alike(first: Model, second: Model, frequencies: Floats, both_strands: bool) -> bool:
    """Whether they are one motif, allowing for a shift or the other strand."""
    views = [second, second.flipped()] if both_strands else [second]
    contrast = first.contrast(frequencies)
    return any(best_overlay(contrast, view.contrast(frequencies))[1] >= ALIKE for view in views)


def consensus(model: Model, alphabet: Alphabet) -> str:
    """The symbol nearest to each column: an IUPAC code, or an amino acid, or N or X."""
    anything = "N" if alphabet.is_nucleotide else "X"
    shares = model.counts / np.maximum(model.counts.sum(axis=1, keepdims=True), 1e-12)
    if alphabet.is_nucleotide:
        distances = ((shares[:, None] - alphabet.shares) ** 2).sum(axis=2)
        distances[:, alphabet.gap] = np.inf
        best, telling = distances.argmin(axis=1), model.active
    else:
        best, telling = shares.argmax(axis=1), model.active & (shares.max(axis=1) >= 0.5)
    symbols = [alphabet.symbols[code] for code in best]
    return "".join(np.where(telling, symbols, anything))


def _relative_entropy(probabilities: Floats, frequencies: Floats) -> Floats:
    return np.asarray((probabilities * np.log2(probabilities / frequencies)).sum(axis=-1))
