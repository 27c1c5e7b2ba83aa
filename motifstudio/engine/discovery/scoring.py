"""The last word on each site: all the motifs sampled together, then every window scored."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.engine.arrays import Floats, Ints
from motifstudio.engine.discovery.candidates import scan, score, tally
from motifstudio.engine.discovery.chains import Problem
from motifstudio.engine.discovery.model import Model
from motifstudio.engine.discovery.placement import Outcome, compete, compete_in_sequences
from motifstudio.engine.discovery.sampler import Entrant, places
from motifstudio.engine.discovery.shape import frame_of
from motifstudio.engine.discovery.text import Text
from motifstudio.engine.progress import Progress

MOST_REFITS = 30


class Scored(NamedTuple):
    """One motif's candidates, with the terms of their log odds."""

    entrant: Entrant
    held_out_bits: Floats
    """The score with the window's own letters left out of the matrix."""
    prior_bits: Floats
    outcome: Outcome


def enter(problem: Problem, whole: Text, model: Model, depth: float, progress: Progress) -> Entrant:
    """The motif's likely windows in the `whole` text, of which the problem's own teach it."""
    placement = problem.placement(model)
    if problem.mode != "any":
        placement = replace(problem, text=whole).placement(model)
    candidates = scan(whole, model, placement.cutoff(model.sites, depth), progress)
    start, reverse = candidates.start, candidates.reverse
    first, end = model.core(problem.frequencies)
    begin = start + np.where(reverse, model.width - end, first)
    teaches = problem.text.tracks.room[start] >= model.width
    return Entrant(model, placement, candidates, begin, begin + (end - first), teaches)


def settle(entrants: Sequence[Entrant], progress: Progress, refit: bool = True) -> list[Scored]:
    """Bring the matrices and the probabilities of their sites into agreement."""
    shares: Sequence[Floats | None] = [None] * len(entrants)
    scored = _score_together(entrants, shares, progress)
    for _ in range(MOST_REFITS if refit else 0):
        shares = [each.outcome.site * each.entrant.teaches for each in scored]
        entrants = [_refitted(e, own, progress) for e, own in zip(entrants, shares, strict=True)]
        earlier, scored = scored, _score_together(entrants, shares, progress)
        change = max(
            np.abs(now.outcome.site - before.outcome.site).max(initial=0)
            for now, before in zip(scored, earlier, strict=True)
        )
        if change < 0.002:
            break
    return scored


def with_spacers_counted(scored: Scored, whole: Text, progress: Progress) -> Model:
    """The model, with the letters of its spacers brought up to date too."""
    model, _, candidates, _, _, teaches = scored.entrant
    weights = scored.outcome.site * teaches
    frame = frame_of(whole, model, candidates.start, candidates.reverse, weights, 0, progress)
    return replace(model, counts=np.where(model.active[:, None], model.counts, frame.counts))


def overlapping(begin: Ints, end: Ints, others: Sequence[Scored]) -> Floats:
    """For each span, the expected number of these motifs' sites that overlap it."""
    total = np.zeros(len(begin))
    for other in others:
        order = np.argsort(other.entrant.begin, kind="stable")
        before = np.concatenate([[0], other.outcome.site[order].cumsum()])
        total += before[np.searchsorted(other.entrant.begin[order], end)]
        total -= before[np.searchsorted(other.entrant.end[order], begin, side="right")]
    return total


def _refitted(entrant: Entrant, shares: Floats, progress: Progress) -> Entrant:
    counts = entrant.model.counts.copy()
    counts[entrant.model.columns] = tally(entrant.candidates, shares, entrant.model, progress)
    return entrant._replace(model=replace(entrant.model, counts=counts, sites=float(shares.sum())))


def _score_together(
    entrants: Sequence[Entrant], shares: Sequence[Floats | None], progress: Progress
) -> list[Scored]:
    bits, priors = [], []
    for (model, placement, candidates, *_), own in zip(entrants, shares, strict=True):
        bits.append(score(candidates, model, progress, own))
        # A site is no more its own evidence for the rate of sites than for the matrix.
        odds = placement.odds(model.sites - 0.5)
        priors.append(math.log2(odds) - placement.choice_bits(candidates.start))
    weights = [np.exp2(own + prior) for own, prior in zip(bits, priors, strict=True)]
    if entrants[0].placement.mode == "any":
        outcomes = _compete_for_letters(entrants, weights, progress)
        return list(map(Scored, entrants, bits, priors, outcomes))

    scored: list[Scored] = []
    for entrant, own, prior, weight in zip(entrants, bits, priors, weights, strict=True):
        # With a limit for each sequence the exact sum is out of reach, so better motifs go first.
        free = np.maximum(1 - overlapping(entrant.begin, entrant.end, scored), 1e-30)
        sequence = entrant.placement.text.sequence_of(entrant.begin)
        outcome = compete_in_sequences(weight * free, sequence, entrant.placement.mode != "one")
        scored.append(Scored(entrant, own, prior, outcome))
    return scored


def _compete_for_letters(
    entrants: Sequence[Entrant], weights: Sequence[Floats], progress: Progress
) -> list[Outcome]:
    begin = np.concatenate([entrant.begin for entrant in entrants])
    end = np.concatenate([entrant.end for entrant in entrants])
    order = np.argsort(begin, kind="stable")
    joint = compete(np.concatenate(weights)[order], begin[order], end[order], progress)
    return [
        Outcome(joint.site[own], joint.other[own], joint.log_total)
        for own in places(order, entrants)
    ]
