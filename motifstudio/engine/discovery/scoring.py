"""Each site's final probability: the PWM is refitted by leave-one-out expectation-maximisation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Flags, Floats
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.sites import CALLED
from motifstudio.engine.discovery.candidates import (
    Candidates,
    count_letters,
    scan,
    score,
    strands_of,
)
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.neighbours import Claims, overlapping, shared_flank_bits
from motifstudio.engine.discovery.posterior import SitePosterior, Spans, site_posterior
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.site_prior import fit_site_prior
from motifstudio.engine.discovery.text import SearchText, WindowPlaces

HURDLE_SHARE = 2.0**-12
"""Assuming a site in most sequences helps to find a motif. But it hides second sites, so it decides
which sites are called only where the data leave no doubt."""
SETTLED = 0.005
"""The change in any probability at which refitting stops. Smaller only costs time."""
FLANK_SHRINKAGE = 0.4
"""Pseudocounts a site. More spares sites that lack a flank, and tells sites apart less well."""
EXTRA_DEPTH = 3.0
"""Bits beyond the search's cutoff, for windows that their place or surroundings may lift."""


@dataclass(frozen=True, eq=False)
class ListedWindows:
    """One motif's likely windows in a text, in order of their cores."""

    text: SearchText
    found: Candidates
    places: WindowPlaces
    spans: Spans
    core: tuple[int, int]
    free: Floats
    """The probability that no site of a better motif is in the way."""
    in_training: Flags


class Scored(NamedTuple):
    """The terms of each window's odds, and what they come to."""

    model: PwmModel
    held_out_bits: Floats
    """The score with the window's own letters left out of the PWM."""
    other_bits: Floats
    """All the rest of its weight: its surroundings, its place, and its neighbours' claims."""
    posterior: SitePosterior


def against(model: PwmModel, background: Markov) -> PwmModel:
    """With its flanks drawn towards this background, the more so the longer they are.

    A site that lacks a flank lacks all of it, and a PWM would charge for that column by column.
    """
    model = replace(model, background=background)
    first, end = model.core
    share = FLANK_SHRINKAGE * (1 - (end - first) / model.width)
    extra = np.tile(share * model.readings * model.sites * model.frequencies, (model.width, 1))
    extra[first:end] = 0
    return replace(model, pseudocounts=model.pseudocounts + extra)


def likely_windows(
    problem: SearchProblem,
    text: SearchText,
    model: PwmModel,
    core: tuple[int, int],
    claims: Sequence[Claims],
    progress: Progress,
) -> ListedWindows:
    """Better motifs have the first claim on letters, or two like ones would share their sites."""
    cutoff = problem.cutoff(model, problem.depth + EXTRA_DEPTH)
    found = scan(text, model, cutoff, progress, local=False)
    begin = found.start + np.where(found.reverse, model.width - core[1], core[0])
    order = np.argsort(begin, kind="stable")
    found, begin = found.take(order), begin[order]
    # A repeat's sites are the very runs that the local background explains. And in a small set,
    # composition keeps patches from passing for a motif, but is too uncertain to call sites by.
    if model.is_simple or problem.is_small:
        found.local_bits[:] = 0
    places = text.places(model.width, found.start)
    spans = Spans(begin, begin + core[1] - core[0], places.sequence)
    free = np.maximum(1 - overlapping(spans.begin, spans.end, claims), 1e-30)
    in_training = np.zeros(len(begin), np.bool_)
    if text is problem.whole:
        in_training = (problem.text.tracks.max_width[found.start] >= model.width) & (free > 0.5)
    return ListedWindows(text, found, places, spans, core, free, in_training)


def scored(windows: ListedWindows, model: PwmModel, before: Floats, progress: Progress) -> Scored:
    """Given the probabilities `before`, which the counts were made with."""
    text, found = windows.text, windows.found
    held_out = score(found, model, progress, before * windows.in_training)
    other = model.site_prior.window_bits(windows.places, strands_of(model, text))
    other += np.log2(windows.free) - found.local_bits
    other -= shared_flank_bits(text, model, found, windows.spans, before, progress)
    posterior = site_posterior(held_out + other, windows.spans, model.site_prior, progress)
    return Scored(model, held_out, other, posterior)


def fit_by_em(
    problem: SearchProblem, windows: ListedWindows, model: PwmModel, progress: Progress
) -> Scored:
    """Bring the PWM and the probabilities of its sites into agreement.

    Sites that may not vote for themselves can all fade from a weak motif. Then it is left as the
    search found it.
    """
    now = scored(windows, model, np.zeros(len(windows.free)), progress)
    now = first = _refitted(problem, windows, now, progress)
    # Many sites make for a good estimate at once, and for slow refits.
    for _ in range(20 if model.sites < 500 else 3):
        before, now = now, _refitted(problem, windows, now, progress)
        if abs(now.posterior.site - before.posterior.site).max(initial=0) < SETTLED:
            break
    called = [np.count_nonzero(each.posterior.site >= CALLED) for each in (now, first)]
    return now if called[0] >= max(2, 0.75 * called[1]) else first


def _refitted(
    problem: SearchProblem, windows: ListedWindows, now: Scored, progress: Progress
) -> Scored:
    model, (site, _, occupied, _) = now.model, now.posterior
    counts, weights = model.counts.copy(), site * windows.in_training
    counts[model.columns] = count_letters(windows.found, weights, model, progress)
    strands = strands_of(model, windows.text)
    fit = fit_site_prior(
        problem.mode, problem.expected_sites, windows.places, strands, site, occupied, HURDLE_SHARE
    )
    model = replace(model, counts=counts, sites=float(weights.sum()), site_prior=fit.prior)
    return scored(windows, model, site, progress)
