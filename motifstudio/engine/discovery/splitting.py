"""Whether a motif is really two: different sites that one PWM has been stretched over."""

from collections.abc import Iterator

import numpy as np

from motifstudio.core.arrays import Codes, Flags
from motifstudio.core.progress import Progress
from motifstudio.core.sites import CALLED
from motifstudio.engine.discovery.chains import GibbsChain, assess
from motifstudio.engine.discovery.model import PwmModel, alike
from motifstudio.engine.discovery.shape import best_shape, flanked_counts

NARROWEST = 8
FEWEST_SITES, SMALLEST_SHARE = 4, 0.1
"""Of either half."""
SURELY_ALIKE = 0.8
"""Halves draw apart once they are on their own, so more are tried than will be kept."""
FITTED_SITES, TRIES, ROUNDS = 300, 12, 20


def halves(chain: GibbsChain, progress: Progress) -> list[GibbsChain]:
    """Chains from two clusters of its sites, the larger first, unless those are alike.

    Neither sees the other's sites, or it would soon stretch over them again.
    """
    problem, model, text = chain.problem, chain.best, chain.problem.text
    if model.width < NARROWEST or model.sites < 2 * FEWEST_SITES or model.is_simple:
        return []
    now = assess(problem, model, progress)
    sites = now.candidates.take(np.flatnonzero(now.probability >= CALLED))
    if len(sites.start) < 2 * FEWEST_SITES:
        return []
    for second in _smaller_clusters(sites.letters, model, chain.random):
        if second.sum() < max(FEWEST_SITES, SMALLEST_SHARE * len(second)):
            continue
        clusters = ~second, second
        weights = np.array(clusters, np.float64)
        flanked = [flanked_counts(text, model, sites, own, 0, progress) for own in weights]
        parts = [best_shape(model, each, problem.pwm_prior, problem.widths, 1) for each in flanked]
        if not alike(parts[0], parts[1], text.both_strands, SURELY_ALIKE):
            break
    else:
        return []
    return [
        GibbsChain(
            problem.without(text.covered(sites.start[~own], model.width), progress),
            chain.origin,
            part,
            chain.random.spawn(1)[0],
        )
        for own, part in zip(clusters, parts, strict=True)
    ]


def _smaller_clusters(
    letters: Codes, model: PwmModel, random: np.random.Generator
) -> Iterator[Flags]:
    """Fit a mixture of two PWMs to (sites, columns) by EM from several starts; best first."""
    size, columns = len(model.frequencies), letters.shape[1]
    one_hot = np.eye(size)[letters[:: len(letters) // FITTED_SITES + 1]].reshape(-1, columns * size)
    if model.palindromic:
        one_hot = (one_hot + one_hot[:, ::-1]) / 2
    strength = np.sqrt(size)
    prior = strength * np.tile(model.frequencies, columns)
    shares = random.dirichlet([1, 1], (TRIES, len(one_hot))).transpose(0, 2, 1)
    for _ in range(ROUNDS):
        sizes = shares.sum(axis=2, keepdims=True)
        pwms = np.log((shares @ one_hot + prior) / (sizes + strength))
        joint = pwms @ one_hot.T + np.log(sizes + 1)
        totals = np.logaddexp.reduce(joint, axis=1, keepdims=True)
        shares = np.exp(joint - totals)
    for fit in np.unique(-totals.sum(axis=(1, 2)).round(), return_index=True)[1]:
        odds = (pwms[fit, 1] - pwms[fit, 0]).reshape(columns, size)[np.arange(columns), letters]
        second = odds.sum(axis=1) > np.log((sizes[fit, 0] + 1) / (sizes[fit, 1] + 1))
        yield second if second.mean() <= 0.5 else ~second
