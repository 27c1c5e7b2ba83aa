"""The prior over PWMs: what kinds of column they have, and how many.

A column's letters come from a mixture of Dirichlet priors, or else it is a spacer, whose letters
are background. Nucleotide motifs are of two kinds, which mix those differently: short words of
strong columns, as eukaryotic factors bind, and long, looser ones, as bacterial dimers do.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.engine.dirichlet import log_evidence
from motifstudio.engine.discovery.text import MAX_WIDTH
from motifstudio.engine.models.priors import residue_prior


class MotifKind(NamedTuple):
    columns: tuple[float, ...]
    """The shares of the column priors, and last that of spacers."""
    width: float
    spread: float
    """The median of a log-normal prior on the width, and its standard deviation."""
    shares: tuple[float, float]
    """Of all motifs: those of this kind that are not palindromes, and those that are."""


NUCLEOTIDE_STRENGTHS = (0.5, 2.5, 12.0)
"""Total pseudocounts for columns that are nearly one letter, mixed, or close to the background."""
NUCLEOTIDE_KINDS = (
    MotifKind((0.62, 0.25, 0.07, 0.06), 8.5, 0.3, (0.5, 0.06)),
    MotifKind((0.2, 0.35, 0.1, 0.35), 17, 0.35, (0.16, 0.28)),
)
PROTEIN_SPACERS = 0.35


class PwmPrior(NamedTuple):
    pseudocounts: Floats
    """(column priors, residues)"""
    shares: Floats
    """(kinds, column priors + 1)"""
    width_bits: Floats
    """(2, kinds, MAX_WIDTH + 1): log2 of the prior of a symmetry, a kind and a width."""


class ColumnFit(NamedTuple):
    """For each kind of motif and each column."""

    worth: Floats
    """The bits that it saves, whether it is active or a spacer."""
    active_bits: Floats
    """The log odds that it is active."""
    pseudocounts: Floats
    """(kinds, columns, residues): those of each column prior, weighted by how well it fits."""


def pwm_prior(alphabet: Alphabet, frequencies: Floats) -> PwmPrior:
    kinds: tuple[MotifKind, ...] = NUCLEOTIDE_KINDS
    pseudocounts: Floats = np.array([strength * frequencies for strength in NUCLEOTIDE_STRENGTHS])
    if not alphabet.is_nucleotide:
        mixture = residue_prior(alphabet)
        columns = (*mixture.shares * (1 - PROTEIN_SPACERS), PROTEIN_SPACERS)
        kinds, pseudocounts = (MotifKind(columns, 14, 0.6, (1, 1)),), mixture.pseudocounts
    return PwmPrior(pseudocounts, np.array([kind.columns for kind in kinds]), _width_bits(kinds))


def fit_columns(counts: Floats, background_bits: Floats, prior: PwmPrior) -> ColumnFit:
    """`counts` is (columns, residues), and `background_bits` what those letters would cost."""
    evidence = log_evidence(counts, prior.pseudocounts)
    best = evidence.max(axis=1)
    weights = np.exp(evidence - best[:, None]) * prior.shares[:, None, :-1]
    totals = weights.sum(axis=2)
    active = np.log2(totals) + best / math.log(2) + background_bits
    spacer = np.log2(prior.shares[:, -1:])
    # Averaging the logs stops a barely plausible, very strong prior from swamping the rest.
    pseudocounts = np.exp(weights @ np.log(prior.pseudocounts) / totals[..., None])
    return ColumnFit(np.logaddexp2(active, spacer), active - spacer, pseudocounts)


@cache
def _width_bits(kinds: tuple[MotifKind, ...]) -> Floats:
    widths = np.arange(MAX_WIDTH + 1).clip(1)
    bits = np.array(
        [np.exp(-0.5 * (np.log(widths / k.width) / k.spread) ** 2) / widths for k in kinds]
    )
    shares = np.array([kind.shares for kind in kinds]).T[..., None]
    return np.asarray(np.log2(shares * bits / bits.sum(axis=1, keepdims=True)))
