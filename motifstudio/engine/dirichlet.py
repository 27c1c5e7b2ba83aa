"""The probability of counted letters when their probabilities have a Dirichlet prior."""

import math

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.engine.kernels import lean_kernel


def log_evidence(counts: Floats, pseudocounts: Floats) -> Floats:
    """(rows of counts, rows of pseudocounts): the natural log probability of those letters."""
    result = np.empty((len(counts), len(pseudocounts)))
    _fill(np.ascontiguousarray(counts, np.float64), pseudocounts, result)
    return result


@lean_kernel
def _fill(counts: Floats, pseudocounts: Floats, result: Floats) -> None:
    """log P = log Γ(A) − log Γ(N + A) + Σ [log Γ(n + a) − log Γ(a)], where N = Σ n and A = Σ a.

    `counts` n is (rows, residues), `pseudocounts` a (priors, residues), `result` (rows, priors).
    """
    for row in range(len(counts)):
        for prior in range(len(pseudocounts)):
            log_p = strength = letters = 0.0
            for residue in range(counts.shape[1]):
                count, pseudocount = counts[row, residue], pseudocounts[prior, residue]
                if count > 0:
                    log_p += math.lgamma(count + pseudocount) - math.lgamma(pseudocount)
                strength += pseudocount
                letters += count
            if letters > 0:
                log_p += math.lgamma(strength) - math.lgamma(letters + strength)
            result[row, prior] = log_p
