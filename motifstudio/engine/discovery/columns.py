"""What a column of letters costs to state, under a mixture of Dirichlet priors."""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Floats
from motifstudio.engine.kernels import kernel


class Kind(NamedTuple):
    """A kind of column: how common it is, and the letters that it leans towards."""

    weight: float
    strength: float
    """The total pseudocount. A small one expects a column that is nearly all one letter."""
    favoured: str = ""


NUCLEOTIDE_KINDS = (Kind(0.3, 0.7), Kind(0.45, 3.0), Kind(0.25, 16.0))
AMINO_ACID_KINDS = (
    Kind(0.16, 0.6),
    Kind(0.14, 5.0),
    Kind(0.10, 30.0),
    Kind(0.10, 5.0, "ILVM"),
    Kind(0.11, 8.0, "ILVMFACYW"),
    Kind(0.06, 3.0, "FYW"),
    Kind(0.06, 4.0, "AGSC"),
    Kind(0.04, 4.0, "ST"),
    Kind(0.06, 4.0, "DEN"),
    Kind(0.05, 5.0, "KRQ"),
    Kind(0.12, 12.0, "DEKRNQSTGAP"),
)
FAVOURED_SHARE = 0.8


class ColumnPrior(NamedTuple):
    log_weights: Floats
    """(kinds,)"""
    pseudocounts: Floats
    """(kinds, residues)"""


class ColumnFit(NamedTuple):
    cost: Floats
    """(columns,): the bits that state the letters, the column's own probabilities included."""
    pseudocounts: Floats
    """(columns, residues): those of each kind, weighted by how well it fits."""


def column_prior(alphabet: Alphabet, frequencies: Floats) -> ColumnPrior:
    kinds = NUCLEOTIDE_KINDS if alphabet.is_nucleotide else AMINO_ACID_KINDS
    rows = []
    for kind in kinds:
        favoured = frequencies * [r in (kind.favoured or r) for r in alphabet.residues]
        mean = FAVOURED_SHARE * favoured / favoured.sum() + (1 - FAVOURED_SHARE) * frequencies
        rows.append(kind.strength * mean)
    return ColumnPrior(np.log([kind.weight for kind in kinds]), np.array(rows))


def fit_columns(counts: Floats, prior: ColumnPrior) -> ColumnFit:
    joint = np.empty((len(counts), len(prior.log_weights)))
    _log_likelihoods(np.ascontiguousarray(counts), prior.pseudocounts, joint)
    joint += prior.log_weights
    total = np.logaddexp.reduce(joint, axis=1)
    # Averaging the logs stops a barely plausible, very strong prior from swamping the rest.
    pseudocounts = np.exp(np.exp(joint - total[:, None]) @ np.log(prior.pseudocounts))
    return ColumnFit(-total / math.log(2), pseudocounts)


@kernel
def _log_likelihoods(counts: Floats, pseudocounts: Floats, result: Floats) -> None:
    """The Dirichlet-multinomial probability of each column under each kind."""
    for column in range(len(counts)):
        for kind in range(len(pseudocounts)):
            log_p = strength = letters = 0.0
            for residue in range(counts.shape[1]):
                count, pseudocount = counts[column, residue], pseudocounts[kind, residue]
                if count > 0:
                    log_p += math.lgamma(count + pseudocount) - math.lgamma(pseudocount)
                strength += pseudocount
                letters += count
            result[column, kind] = log_p + math.lgamma(strength) - math.lgamma(letters + strength)
