"""How many windows the background alone would lift over each score."""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.results import ChanceCurve
from motifstudio.engine.word_graph import context_graph

SCORE_STEPS = 1000
"""More round the scores less, and take longer in proportion."""
THRESHOLD_STEP = 0.1
"""Bits."""


def tail_probabilities(model: PwmModel, thresholds: Floats, progress: Progress) -> Floats:
    """The chance that a window of background scores at least each threshold, on its own strand.

    This sums over all windows and their contexts, with each letter's score rounded to a step.
    """
    background = model.background
    transitions = background.transitions
    scores = np.log2(model.probabilities[:, None] / transitions) * model.active[:, None, None]
    # Counting down from each column's best lets a path be dropped once it cannot recover.
    best = scores.max(axis=(1, 2))
    step = max(best.sum() - thresholds.min(), 1) / (SCORE_STEPS - 1)
    deficits = np.rint((best[:, None, None] - scores) / step).astype(np.int64)
    mass = context_graph(model.width, background).distribution(deficits, SCORE_STEPS - 1, progress)
    reached = np.floor((best.sum() - thresholds) / step + 0.5).astype(np.int64)
    tails = np.concatenate([[0], mass.cumsum()])
    return np.asarray(tails[np.clip(reached + 1, 0, SCORE_STEPS)])


class Listing(NamedTuple):
    bits: Floats
    held_out_bits: Floats
    overlap_share: Floats
    """The probability that each site merely overlaps a real one."""
    lowest: float
    """Every window that scores this much is listed, unless it overlaps a likely site."""
    saved_bits: float


def chance(
    model: PwmModel, both_strands: bool, free_windows: float, listing: Listing, progress: Progress
) -> ChanceCurve:
    """Seen against expected, given how many windows of one strand are clear of real sites."""
    bits, held_out_bits, overlap_share, lowest, saved_bits = listing
    first, last = np.ceil(np.array([lowest, bits.max(initial=lowest)]) / THRESHOLD_STEP)
    thresholds = np.arange(first, last + 1) * THRESHOLD_STEP
    order = np.argsort(bits)
    below = np.searchsorted(bits[order], thresholds)
    overlapping = np.append(overlap_share[order][::-1].cumsum()[::-1], 0)[below]

    # A chance match helps to make the matrix and so raises its own score. The background predicts
    # scores without that help, so each threshold is lowered by the help at that rank.
    if not len(bits):
        return ChanceCurve(thresholds, np.zeros(1), np.zeros(1))
    help_given = bits[order] - np.sort(held_out_bits)
    unaided = thresholds - np.interp(thresholds, bits[order], help_given)
    views = [model, model.flipped()] if both_strands and not model.palindromic else [model]
    each_strand = progress.share(lambda m: tail_probabilities(m, unaided, progress), views)
    tails = np.sum(each_strand, axis=0)
    seen, expected = (len(bits) - below).astype(np.float64), free_windows * tails + overlapping
    # If the motif itself is the luck of a search, so is all of its excess.
    lucky = np.exp2(-np.logaddexp2(0, saved_bits))
    return ChanceCurve(thresholds, seen, expected + lucky * np.maximum(seen - expected, 0))
