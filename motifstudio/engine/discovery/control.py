"""What tells the sequences from a control set."""

import math

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress
from motifstudio.engine.dirichlet import log_evidence
from motifstudio.engine.discovery.background import shrunk_markov
from motifstudio.engine.discovery.candidates import scan, score
from motifstudio.engine.discovery.chains import assess
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.shape import cut_shape, flanked_counts
from motifstudio.engine.discovery.text import SearchText
from motifstudio.engine.information import relative_entropy, sampling_bias

THRESHOLDS = np.arange(-3, 9, 1.5)
"""Bits above even odds, at each of which a motif's matches are counted."""
MOST_FLANK = 10
TELLING_FLANK = 0.03
"""Bits a column. With less, a control that merely differs in GC would give every motif flanks."""


def enrichment_bits(
    problem: SearchProblem, control: SearchText, model: PwmModel, progress: Progress
) -> float:
    """The log Bayes factor for its matches being commoner in the text than in the control."""
    texts, even_odds = (problem.text, control), problem.cutoff(model, 0).bits
    scores = [_match_bits(problem, text, model, progress) for text in texts]
    matches = np.array([(bits >= even_odds + THRESHOLDS[:, None]).sum(axis=1) for bits in scores]).T
    windows = np.array([text.places(model.width).total + 1 for text in texts])
    even = windows / windows.sum()
    nats = log_evidence(matches, 2 * even[None])[:, 0] - matches @ np.log(even)
    commoner = matches[:, 0] * windows[1] > matches[:, 1] * windows[0]
    if not commoner.any():
        return -np.inf
    return float(np.logaddexp.reduce(nats[commoner]) - math.log(len(nats))) / math.log(2)


def with_telling_flanks(
    problem: SearchProblem, control: SearchText, model: PwmModel, progress: Progress
) -> PwmModel:
    """Widened by the columns round its sites that differ from the control and from the rest.

    The search leaves those to the local background, but a U-rich tract is part of what is bound.
    """
    margin = min(MOST_FLANK, (problem.widths[-1] - model.width) // 2)
    now = assess(problem, model, progress)
    flanked = flanked_counts(problem.text, model, now.candidates, now.probability, margin, progress)
    reached = flanked.counts.sum(axis=1)
    shares = flanked.counts / np.maximum(reached, 1e-9)[:, None]
    usual = shrunk_markov(control.kmers, (), control.both_strands), problem.null
    bits = np.mean([relative_entropy(shares, each.frequencies) for each in usual], axis=0)
    bits -= 2 * sampling_bias(reached, shares.shape[1]) + TELLING_FLANK
    bits[reached < 0.8 * flanked.sites] = -np.inf
    outwards = bits[:margin][::-1], bits[len(bits) - margin :]
    left, right = (int(np.append(0, side.cumsum()).argmax()) for side in outwards)
    if not left + right:
        return model
    left = right if model.palindromic else left
    kept = slice(margin - left, margin + model.width + right)
    return cut_shape(model, flanked, problem.pwm_prior, kept)


def _match_bits(
    problem: SearchProblem, text: SearchText, model: PwmModel, progress: Progress
) -> Floats:
    """The best score in each run of overlapping matches."""
    cutoff = problem.cutoff(model, -THRESHOLDS[0])._replace(slack=-np.inf)
    found = scan(text, model, cutoff, progress)
    firsts = np.flatnonzero(np.diff(found.start, prepend=-model.width) >= model.width)
    bits = score(found, model, progress) - found.local_bits
    return np.maximum.reduceat(bits, firsts) if len(firsts) else bits
