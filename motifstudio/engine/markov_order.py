"""Choosing a Markov model's order by minimum message length (Wallace and Boulton 1968)."""

import math

import numpy as np

from motifstudio.core.arrays import Flags
from motifstudio.core.markov import KmerCounts, Markov
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.dirichlet import log_evidence

ROUNDING_BITS = 0.2546
"""What each free parameter adds to the adaptive code when the model is stated beforehand."""


def message_length(model: Markov) -> Message:
    """The cost of stating the model, and of the counted letters given the model."""
    size, used = model.size, model.counts.any(axis=1)
    seen = model.counts[used]
    parameters = len(seen) * (size - 1)
    adaptive_code = -float(log_evidence(seen, np.ones((1, size))).sum()) / math.log(2)
    data = -float((seen * np.log2(model.transitions[used])).sum())
    data += parameters / 2 * math.log2(math.e)
    stated = adaptive_code + ROUNDING_BITS * parameters - data
    return Message("Markov", stated, data + float(model.openers.sum()) * math.log2(size))


def best_markov(counts: KmerCounts) -> Markov:
    """The model whose order gives the shortest message."""
    best = counts.markov(0)
    least = message_length(best).total_bits
    for order in range(1, counts.depth + 1):
        model = counts.markov(order)
        if (bits := message_length(model).total_bits) < least:
            best, least = model, bits
        elif order > best.order + 1:  # one order may fail and the next pay, as in codons
            break
    return best


def fit_best_markov(
    sequences: Sequences, max_order: int, progress: Progress, usable: Flags | None = None
) -> Markov:
    return best_markov(KmerCounts.of(sequences, max_order, progress, usable))
