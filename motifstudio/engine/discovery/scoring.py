"""Each site's final probability: the PWMs are refitted together by expectation-maximisation."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sites import CALLED
from motifstudio.engine.discovery.candidates import count_contexts, count_letters, scan, score
from motifstudio.engine.discovery.chains import SearchProblem
from motifstudio.engine.discovery.columns import fit_columns
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.neighbours import borrowed_bits, overlapping
from motifstudio.engine.discovery.sampler import MotifCandidates, sorted_positions
from motifstudio.engine.discovery.site_prior import SitePosterior, posterior_anr, posterior_zoops
from motifstudio.engine.discovery.text import SearchText

SETTLED = 0.002
"""The change in any probability at which refitting stops. Smaller only costs time."""
FLANK_SHRINKAGE = 0.4
"""Pseudocounts a site. More spares sites that lack a flank, and tells sites apart less well."""


class Scored(NamedTuple):
    """One motif's candidates, with the terms of their log odds."""

    motif: MotifCandidates
    held_out_bits: Floats
    """The score with the window's own letters left out of the matrix."""
    prior_bits: Floats
    borrowed_bits: Floats
    posterior: SitePosterior

    @property
    def called(self) -> Flags:
        return self.posterior.site >= CALLED

    @property
    def is_motif(self) -> bool:
        """Whether it has a site to call, and more than that one to learn from."""
        return bool(self.called.any() and self.training_weights.sum() >= 1.5)

    @property
    def weights(self) -> Floats:
        """The odds of each candidate if it had no rivals."""
        return np.exp2(self.held_out_bits + self.prior_bits - self.borrowed_bits)

    @property
    def training_weights(self) -> Floats:
        """The weight that each candidate has in the counts."""
        return self.posterior.site * self.motif.in_training


def candidates_of(
    problem: SearchProblem,
    whole: SearchText,
    model: PwmModel,
    earlier: Sequence[Scored],
    progress: Progress,
) -> MotifCandidates:
    """The motif's likely windows in the `whole` text, of which the problem's own teach it.

    Sites of `earlier` motifs do not, or two like motifs would share out the sites of the first.
    """
    site_prior = problem.site_prior(model)
    if problem.mode != "any":
        site_prior = replace(problem, text=whole).site_prior(model)
    candidates = scan(whole, model, site_prior.cutoff(model.sites, problem.depth + 3), progress)
    start, reverse = candidates.start, candidates.reverse
    progress.check()
    first, end = model.core
    begin = start + np.where(reverse, model.width - end, first)
    in_training = problem.text.tracks.max_width[start] >= model.width
    in_training &= sites_over(start, start + model.width, earlier) < 0.5
    return MotifCandidates(model, site_prior, candidates, begin, begin + (end - first), in_training)


def fit_by_em(
    motifs: Sequence[MotifCandidates], most_refits: int, progress: Progress
) -> list[Scored]:
    """Bring the matrices and the probabilities of their sites into agreement."""
    probabilities = [np.zeros(len(motif.begin)) for motif in motifs]
    scored = _score_together(motifs, probabilities, progress)
    for _ in range(most_refits):
        probabilities = [each.posterior.site for each in scored]
        motifs = [_refitted(each, progress) for each in scored]
        scored = _score_together(motifs, probabilities, progress)
        changes = [
            abs(now.posterior.site - p) for now, p in zip(scored, probabilities, strict=True)
        ]
        if max(change.max(initial=0) for change in changes) < SETTLED:
            break
    return scored


def posteriors(
    motifs: Sequence[MotifCandidates], weights: Sequence[Floats], progress: Progress
) -> list[SitePosterior]:
    """Let the candidates of all the motifs compete."""
    if motifs[0].site_prior.mode == "any":
        begin = np.concatenate([motif.begin for motif in motifs])
        end = np.concatenate([motif.end for motif in motifs])
        progress.check()
        order = np.argsort(begin, kind="stable")
        site, other, total = posterior_anr(
            np.concatenate(weights)[order], begin[order], end[order], progress
        )
        return [
            SitePosterior(site[own], other[own], total) for own in sorted_positions(order, motifs)
        ]

    # With a limit for each sequence the exact sum is out of reach, so better motifs go first.
    results: list[SitePosterior] = []
    for n, (_, site_prior, _, begin, end, _) in enumerate(motifs):
        taken = overlapping(begin, end, motifs[:n], [result.site for result in results])
        free = weights[n] * np.maximum(1 - taken, 1e-30)
        sequence = site_prior.text.sequence_of(begin)
        results.append(posterior_zoops(free, sequence, site_prior.mode != "one"))
    return results


def sites_over(begin: Ints, end: Ints, scored: Sequence[Scored]) -> Floats:
    """For each span, the expected number of these motifs' sites that overlap it."""
    motifs = [each.motif for each in scored]
    return overlapping(begin, end, motifs, [each.posterior.site for each in scored])


def relearned(
    problem: SearchProblem, scored: Sequence[Scored], progress: Progress
) -> list[PwmModel]:
    """The models with fresh priors, and one background fitted to what all their sites leave."""
    in_sites = np.zeros_like(problem.text.census.counts)
    for each in scored:
        model, _, candidates, *_ = each.motif
        in_sites += count_contexts(problem.text, candidates, each.training_weights, model, progress)
    background = problem.text.fit_background(in_sites).background
    models = [each.motif.model for each in scored]
    fits = [fit_columns(model.readings * model.counts, problem.column_prior) for model in models]
    return [
        _tempered(replace(model, background=background, pseudocounts=fit.pseudocounts))
        for model, fit in zip(models, fits, strict=True)
    ]


def _tempered(model: PwmModel) -> PwmModel:
    """The model with its flanks drawn towards the background, the more so the longer they are.

    A site that lacks a flank lacks all of it, and a matrix would charge for that column by column.
    """
    first, end = model.core
    share = FLANK_SHRINKAGE * (1 - (end - first) / model.width)
    extra = np.tile(share * model.readings * model.sites * model.frequencies, (model.width, 1))
    extra[first:end] = 0
    return replace(model, pseudocounts=model.pseudocounts + extra)


def _refitted(scored: Scored, progress: Progress) -> MotifCandidates:
    model, _, candidates, *_ = scored.motif
    counts, training_weights = model.counts.copy(), scored.training_weights
    counts[model.columns] = count_letters(candidates, training_weights, model, progress)
    return scored.motif._replace(
        model=replace(model, counts=counts, sites=float(training_weights.sum()))
    )


def _score_together(
    motifs: Sequence[MotifCandidates], probabilities: Sequence[Floats], progress: Progress
) -> list[Scored]:
    """Score the candidates, given the `probabilities` that the counts were made with."""
    borrowed = borrowed_bits(motifs, probabilities, progress)
    bits = progress.share(
        lambda n: score(
            motifs[n].candidates,
            motifs[n].model,
            progress,
            probabilities[n] * motifs[n].in_training,
        ),
        range(len(motifs)),
    )
    priors = []
    for model, site_prior, candidates, *_ in motifs:
        # The half allows for the site's own share in the count of sites.
        odds = site_prior.odds(model.sites - 0.5)
        priors.append(math.log2(odds) - site_prior.choice_bits(candidates.start))
    weights = [np.exp2(b + p - lent) for b, p, lent in zip(bits, priors, borrowed, strict=True)]
    return list(map(Scored, motifs, bits, priors, borrowed, posteriors(motifs, weights, progress)))
