"""Two tests of a motif besides the bits that it saves."""

import math

import numpy as np

from motifstudio.core.arrays import Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.dirichlet import log_evidence
from motifstudio.engine.discovery.candidates import scan
from motifstudio.engine.discovery.chains import SearchProblem, assess
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.text import SearchText

SITES_APART = 0.4
"""Lone copies for each whole site. Lower would break true long motifs into halves."""


def enrichment_bits(
    problem: SearchProblem, control: SearchText, model: PwmModel, progress: Progress
) -> float:
    """The evidence that good matches are commoner in the text than in the control."""
    text, cutoff = problem.text, problem.even_odds(model)
    matches = np.array([len(scan(each, model, cutoff, progress).start) for each in (text, control)])
    windows = np.array([each.windows(model.width).total + 1 for each in (text, control)])
    if matches[0] * windows[1] <= matches[1] * windows[0]:
        return -np.inf
    even = windows / windows.sum()
    any_split = log_evidence(matches[None], 2 * even[None])
    return float(any_split.item() - matches @ np.log(even)) / math.log(2)


def has_sites_apart(
    problem: SearchProblem, part: PwmModel, whole: PwmModel, progress: Progress
) -> bool:
    """Whether many sure sites of the part lie outside every site of the whole."""

    def sure_sites(model: PwmModel, probability: float) -> Ints:
        found = assess(problem, model, progress)
        return found.candidates.start[found.probability >= probability]

    parts, wholes = sure_sites(part, 0.7), sure_sites(whole, 0.5)
    after = np.searchsorted(wholes, parts - whole.width, side="right")
    apart = after == np.searchsorted(wholes, parts + part.width)
    return bool(apart.sum() > SITES_APART * len(wholes))
