"""Whether a motif is only a piece of something: a repeat, the background or a pair of sites."""

from dataclasses import replace

import numpy as np

from motifstudio.core.arrays import Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.candidates import scan, score
from motifstudio.engine.discovery.chains import GibbsChain, assess
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.shape import flanked_counts
from motifstudio.engine.information import relative_entropy, sampling_bias

SITES_APART = 0.4
"""Lone copies for each whole site. Lower would break true long motifs into halves."""
FAINT = 9.5
"""Bits. A high order learns short motifs too, so only those that say less are tried against it."""
FLANK, CONSERVED = 12, 0.6
"""Columns, and the bits that each has on average in a repeat."""
MOST_BINDING, RARE = 35.0, 0.1
"""No factor's sites say more bits. Such an element in so small a share of sequences is a repeat."""
IN_REPEATS = 3.0
"""How much denser in repeats than elsewhere a motif is, if it is only a piece of them."""


def is_piece_of_repeats(problem: SearchProblem, model: PwmModel, progress: Progress) -> bool:
    """Whether most of its best matches lie in repeats that were set aside, or are alike beyond it.

    A true motif would have grown over such columns. A piece is stopped by the ends of sequences.
    """
    if problem.repeats is None or model.is_simple:
        return False
    if model.information.sum() > MOST_BINDING and model.sites < RARE * len(problem.text.sequences):
        return True
    found = scan(problem.whole, model, problem.cutoff(model, 0)._replace(slack=-np.inf), progress)
    order = np.argsort(-score(found, model, progress), kind="stable")
    best = found.take(order[: max(round(model.sites), 4)])
    share = problem.repeats.mean()
    inside = np.count_nonzero(problem.repeats[best.start + model.width // 2])
    outside = len(best.start) - inside
    if inside > outside and inside * (1 - share) > IN_REPEATS * outside * share:
        return True
    if not inside or len(problem.widths) == 1:
        return False
    weights = np.ones(len(best.start))
    counts = flanked_counts(problem.whole, model, best, weights, FLANK, progress).counts
    reached = np.maximum(counts.sum(axis=1), 1e-9)
    bits = relative_entropy(counts / reached[:, None], model.frequencies) - sampling_bias(
        reached, 4
    )
    return bool(max(bits[:FLANK].mean(), bits[-FLANK:].mean()) > CONSERVED)


def is_higher_order_effect(chain: GibbsChain, progress: Progress) -> bool:
    """Whether a faint motif of double-stranded DNA saves nothing against the highest order."""
    problem, model = chain.problem, chain.best
    if not problem.text.both_strands or model.information.sum() >= FAINT or model.is_simple:
        return False
    richer = chain.moved_to(replace(problem, order=problem.order or problem.text.kmers.depth))
    for _ in richer.rounds(2, progress):
        pass
    return richer.best_bits <= 0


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
