"""The last word on each site: all the motifs sampled together, then every window scored."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sites import CALLED
from motifstudio.engine.discovery.candidates import scan, score, tally, tally_contexts
from motifstudio.engine.discovery.chains import Problem
from motifstudio.engine.discovery.columns import fit_columns
from motifstudio.engine.discovery.model import Model
from motifstudio.engine.discovery.neighbours import borrowed_bits, overlapping
from motifstudio.engine.discovery.placement import Outcome, compete, compete_in_sequences
from motifstudio.engine.discovery.sampler import Entrant, places
from motifstudio.engine.discovery.text import Text

SETTLED = 0.002
FLANK_DOUBT = 0.4


class Scored(NamedTuple):
    """One motif's candidates, with the terms of their log odds."""

    entrant: Entrant
    held_out_bits: Floats
    """The score with the window's own letters left out of the matrix."""
    prior_bits: Floats
    borrowed_bits: Floats
    outcome: Outcome

    @property
    def called(self) -> Flags:
        return self.outcome.site >= CALLED

    @property
    def is_motif(self) -> bool:
        """Whether it has a site to call, and more than that one to learn from."""
        return bool(self.called.any() and self.lessons.sum() >= 1.5)

    @property
    def weights(self) -> Floats:
        """The odds of each candidate if it had no rivals."""
        return np.exp2(self.held_out_bits + self.prior_bits - self.borrowed_bits)

    @property
    def lessons(self) -> Floats:
        """The weight that each candidate has in the counts."""
        return self.outcome.site * self.entrant.teaches


def enter(
    problem: Problem, whole: Text, model: Model, earlier: Sequence[Scored], progress: Progress
) -> Entrant:
    """The motif's likely windows in the `whole` text, of which the problem's own teach it.

    Sites of `earlier` motifs do not, or two like motifs would share out the sites of the first.
    """
    placement = problem.placement(model)
    if problem.mode != "any":
        placement = replace(problem, text=whole).placement(model)
    candidates = scan(whole, model, placement.cutoff(model.sites, problem.depth + 3), progress)
    start, reverse = candidates.start, candidates.reverse
    progress.check()
    first, end = model.core
    begin = start + np.where(reverse, model.width - end, first)
    teaches = problem.text.tracks.room[start] >= model.width
    teaches &= sites_over(start, start + model.width, earlier) < 0.5
    return Entrant(model, placement, candidates, begin, begin + (end - first), teaches)


def settle(entrants: Sequence[Entrant], most_refits: int, progress: Progress) -> list[Scored]:
    """Bring the matrices and the probabilities of their sites into agreement."""
    probabilities = [np.zeros(len(entrant.begin)) for entrant in entrants]
    scored = _score_together(entrants, probabilities, progress)
    for _ in range(most_refits):
        probabilities = [each.outcome.site for each in scored]
        entrants = [_refitted(each, progress) for each in scored]
        scored = _score_together(entrants, probabilities, progress)
        changes = [abs(now.outcome.site - p) for now, p in zip(scored, probabilities, strict=True)]
        if max(change.max(initial=0) for change in changes) < SETTLED:
            break
    return scored


def outcomes(
    entrants: Sequence[Entrant], weights: Sequence[Floats], progress: Progress
) -> list[Outcome]:
    """Let the candidates of all the motifs compete."""
    if entrants[0].placement.mode == "any":
        begin = np.concatenate([entrant.begin for entrant in entrants])
        end = np.concatenate([entrant.end for entrant in entrants])
        progress.check()
        order = np.argsort(begin, kind="stable")
        site, other, total = compete(
            np.concatenate(weights)[order], begin[order], end[order], progress
        )
        return [Outcome(site[own], other[own], total) for own in places(order, entrants)]

    # With a limit for each sequence the exact sum is out of reach, so better motifs go first.
    results: list[Outcome] = []
    for n, (_, placement, _, begin, end, _) in enumerate(entrants):
        taken = overlapping(begin, end, entrants[:n], [result.site for result in results])
        free = weights[n] * np.maximum(1 - taken, 1e-30)
        sequence = placement.text.sequence_of(begin)
        results.append(compete_in_sequences(free, sequence, placement.mode != "one"))
    return results


def sites_over(begin: Ints, end: Ints, scored: Sequence[Scored]) -> Floats:
    """For each span, the expected number of these motifs' sites that overlap it."""
    entrants = [each.entrant for each in scored]
    return overlapping(begin, end, entrants, [each.outcome.site for each in scored])


def relearned(problem: Problem, scored: Sequence[Scored], progress: Progress) -> list[Model]:
    """The models with fresh priors, and one background fitted to what all their sites leave."""
    in_sites = np.zeros_like(problem.text.census.counts)
    for each in scored:
        model, _, candidates, *_ = each.entrant
        in_sites += tally_contexts(problem.text, candidates, each.lessons, model, progress)
    background = problem.text.fit_background(in_sites).background
    models = [each.entrant.model for each in scored]
    fits = [fit_columns(model.readings * model.counts, problem.column_prior) for model in models]
    return [
        _tempered(replace(model, background=background, pseudocounts=fit.pseudocounts))
        for model, fit in zip(models, fits, strict=True)
    ]


def _tempered(model: Model) -> Model:
    """The model with its flanks drawn towards the background, the more so the longer they are.

    A site that lacks a flank lacks all of it, and a matrix would charge for that column by column.
    """
    first, end = model.core
    share = FLANK_DOUBT * (1 - (end - first) / model.width)
    extra = np.tile(share * model.readings * model.sites * model.frequencies, (model.width, 1))
    extra[first:end] = 0
    return replace(model, pseudocounts=model.pseudocounts + extra)


def _refitted(scored: Scored, progress: Progress) -> Entrant:
    model, _, candidates, *_ = scored.entrant
    counts, lessons = model.counts.copy(), scored.lessons
    counts[model.columns] = tally(candidates, lessons, model, progress)
    return scored.entrant._replace(model=replace(model, counts=counts, sites=float(lessons.sum())))


def _score_together(
    entrants: Sequence[Entrant], probabilities: Sequence[Floats], progress: Progress
) -> list[Scored]:
    """Score the candidates, given the `probabilities` that the counts were made with."""
    borrowed = borrowed_bits(entrants, probabilities, progress)
    bits = progress.share(
        lambda n: score(
            entrants[n].candidates,
            entrants[n].model,
            progress,
            probabilities[n] * entrants[n].teaches,
        ),
        range(len(entrants)),
    )
    priors = []
    for model, placement, candidates, *_ in entrants:
        # The half allows for the site's own share in the count of sites.
        odds = placement.odds(model.sites - 0.5)
        priors.append(math.log2(odds) - placement.choice_bits(candidates.start))
    weights = [np.exp2(b + p - lent) for b, p, lent in zip(bits, priors, borrowed, strict=True)]
    return list(
        map(Scored, entrants, bits, priors, borrowed, outcomes(entrants, weights, progress))
    )
