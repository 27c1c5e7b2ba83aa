"""What a column of letters costs to state, under a mixture of Dirichlet priors."""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.engine.dirichlet import log_evidence
from motifstudio.engine.models.priors import DirichletMixture, residue_prior

NUCLEOTIDE_SHARES = (0.3, 0.45, 0.25)
NUCLEOTIDE_STRENGTHS = (0.7, 3.0, 16.0)
"""Total pseudocounts for columns that are nearly one letter, mixed, or close to the background."""


class ColumnFit(NamedTuple):
    cost: Floats
    """(columns,): the bits that state the letters, the column's own probabilities included."""
    pseudocounts: Floats
    """(columns, residues): those of each kind of column, weighted by how well it fits."""


def column_prior(alphabet: Alphabet, frequencies: Floats) -> DirichletMixture:
    if not alphabet.is_nucleotide:
        return residue_prior(alphabet)
    pseudocounts = np.array([strength * frequencies for strength in NUCLEOTIDE_STRENGTHS])
    return DirichletMixture(np.array(NUCLEOTIDE_SHARES), pseudocounts)


def fit_columns(counts: Floats, prior: DirichletMixture) -> ColumnFit:
    joint = log_evidence(counts, prior.pseudocounts) + np.log(prior.shares)
    total = np.logaddexp.reduce(joint, axis=1)
    # Averaging the logs stops a barely plausible, very strong prior from swamping the rest.
    pseudocounts = np.exp(np.exp(joint - total[:, None]) @ np.log(prior.pseudocounts))
    return ColumnFit(-total / math.log(2), pseudocounts)
