"""From learned PWMs to motifs with their lists of sites, in every sequence."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress
from motifstudio.core.sites import CALLED, Sites
from motifstudio.engine.discovery.candidates import score, strands_of
from motifstudio.engine.discovery.chance import Listing, chance
from motifstudio.engine.discovery.model import PwmModel, default_name
from motifstudio.engine.discovery.neighbours import Claims, overlapping, same_sites
from motifstudio.engine.discovery.positions import GATHERS_BITS, fit_positions, position_bits
from motifstudio.engine.discovery.posterior import Spans, site_posterior
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.results import MotifFit, ScoreTerms
from motifstudio.engine.discovery.sampler import MotifCandidates, sample
from motifstudio.engine.discovery.scoring import (
    ListedWindows,
    Scored,
    fit_by_em,
    likely_windows,
    scored,
)
from motifstudio.engine.discovery.series import LearnedPwm
from motifstudio.engine.discovery.shape import flanked_counts
from motifstudio.engine.discovery.text import SearchText

LISTED = 0.01
"""Every window with this probability is listed."""
FEWEST_SWEEPS, MOST_SWEEPS = 50, 1000
SWEEP_CELLS = 2_000_000
"""Letters read in estimating frequencies. More make them less noisy, and take longer."""
GREEDY_SWEEPS = 2


class _Listed(NamedTuple):
    """One motif's sites in one text."""

    sites: Sites
    terms: Floats
    """(5, sites): the arrays of `ScoreTerms`, in its order."""
    overlap_share: Floats
    free_windows: float
    """Those of one strand that are clear of real sites."""


def list_motifs(
    problem: SearchProblem,
    learned: Sequence[LearnedPwm],
    batches: Iterable[tuple[int, SearchText]] | None,
    random: np.random.Generator,
    progress: Progress,
) -> tuple[MotifFit, ...]:
    """Refit each motif to the problem, and list its sites.

    Where the problem is only a sample, they are listed in `batches` of all the sequences, each
    with the number of its first.
    """
    claims: list[Claims] = []
    fitted: list[tuple[ListedWindows, Scored]] = []
    for model, *_ in learned:
        windows = likely_windows(problem, problem.whole, model, model.core, claims, progress)
        fitted.append((windows, now := fit_by_em(problem, windows, model, progress)))
        claims.append(Claims(*windows.spans[:2], now.posterior.site))
        progress.report(0.1 * len(fitted) / len(learned))

    def list_all(motifs: list[tuple[ListedWindows, Scored]], first: int) -> list[_Listed]:
        claims = [Claims(*windows.spans[:2], now.posterior.site) for windows, now in motifs]
        randoms = random.spawn(len(motifs))
        return progress.share(
            lambda n: _listed(problem, *motifs[n], claims[:n], first, randoms[n], progress),
            range(len(motifs)),
        )

    def in_batch(text: SearchText) -> list[tuple[ListedWindows, Scored]]:
        claims, motifs = list[Claims](), []
        for own, (model, *_) in fitted:
            windows = likely_windows(problem, text, model, own.core, claims, progress)
            now = scored(windows, model, np.zeros(len(windows.free)), progress)
            motifs.append((windows, now := scored(windows, model, now.posterior.site, progress)))
            claims.append(Claims(*windows.spans[:2], now.posterior.site))
        return motifs

    if batches is None or not learned:
        parts = [list_all(fitted, 0)]
    else:
        parts = [list_all(in_batch(text), first) for first, text in batches]
    return tuple(
        progress.share(
            lambda n: _motif(problem, learned[n], *fitted[n], [p[n] for p in parts], progress),
            range(len(learned)),
        )
    )


def _lowest_bits(problem: SearchProblem, model: PwmModel) -> float:
    """Every window that scores this much is listed, unless it overlaps a likely site."""
    return problem.cutoff(model, -np.log2(LISTED)).bits


def _listed(
    problem: SearchProblem,
    windows: ListedWindows,
    now: Scored,
    better: Sequence[Claims],
    first_sequence: int,
    random: np.random.Generator,
    progress: Progress,
) -> _Listed:
    model, prior, text = now.model, now.model.site_prior, windows.text
    found, spans, places = windows.found, windows.spans, windows.places
    # The likeliest reading of a site takes the weight of the others.
    best = same_sites(model, found, spans, now.posterior.site)
    weights = np.exp2(now.held_out_bits + now.other_bits)
    gain = np.log2(np.maximum(np.bincount(best, weights / weights[best], len(best)), 1e-200))
    log_weights = now.held_out_bits + now.other_bits + gain
    posterior = site_posterior(log_weights, spans, prior, progress)
    probability = np.minimum(posterior.site, 1)

    # The rest would hardly ever be drawn.
    likely = np.flatnonzero(probability >= LISTED / 50)
    choices = MotifCandidates(
        Spans._make(column[likely] for column in spans),
        found.letters[likely],
        np.exp2(found.background_bits + now.other_bits + gain)[likely],
        windows.in_training[likely],
    )
    # Sites that the PWM was not learned from are drawn under it as it stands.
    drawing = model if text is problem.whole else replace(model, pseudocounts=model.evidence)
    sweeps = int(np.clip(SWEEP_CELLS / max(choices.letters.size, 1), FEWEST_SWEEPS, MOST_SWEEPS))
    frequency, in_map = np.zeros(len(best)), np.zeros(len(best), np.bool_)
    if len(likely):
        called = probability[likely] >= CALLED
        frequency[likely] = sample(drawing, choices, called, sweeps, random, progress).frequency
        in_map[likely] = sample(
            drawing, choices, called, GREEDY_SWEEPS, random, progress, True
        ).held

    bits, claims = score(found, model, progress), [*better, Claims(*spans[:2], probability)]
    overlap = np.clip(overlapping(spans.begin, spans.end, claims) - probability, 0, 1 - probability)
    stands_alone = (bits >= _lowest_bits(problem, model)) & (overlap < 0.5) & (gain >= 0)
    kept = np.flatnonzero((probability >= LISTED) | in_map | stands_alone)
    kept = kept[np.argsort(found.start[kept], kind="stable")]
    sites = Sites(
        width=model.width,
        sequence=spans.sequence[kept] + first_sequence,
        start=found.start[kept] - text.sequences.offsets[spans.sequence[kept]],
        reverse=found.reverse[kept],
        bits=bits[kept],
        probability=probability[kept],
        log_odds=posterior.log_odds[kept],
        frequency=frequency[kept],
        in_map=in_map[kept],
    )
    terms = (
        now.held_out_bits - bits,
        prior.usual_bits(places, strands_of(model, text)) - model.palindromic,
        gain + model.palindromic,
        -found.local_bits,
        position_bits(prior.density, places),
    )
    covered = sum(claim.probability.sum() for claim in claims) * places.overlaps
    covered *= (windows.core[1] - windows.core[0]) / model.width / max(places.total, 1)
    free_windows = places.total * float(np.exp(-covered))
    return _Listed(sites, np.array([term[kept] for term in terms]), overlap[kept], free_windows)


def _motif(
    problem: SearchProblem,
    learned: LearnedPwm,
    windows: ListedWindows,
    now: Scored,
    parts: Sequence[_Listed],
    progress: Progress,
) -> MotifFit:
    model, text, prior = now.model, windows.text, now.model.site_prior
    weights = now.posterior.site * windows.in_training
    spacers = flanked_counts(text, model, windows.found, weights, 0, progress).counts
    counts = np.where(model.active[:, None], model.counts, spacers)
    columns = {
        field.name: np.concatenate([getattr(part.sites, field.name) for part in parts])
        for field in fields(Sites)
        if field.name != "width"
    }
    sites = Sites(width=model.width, **columns)
    terms = ScoreTerms(model.pseudocounts, windows.core, *np.hstack([p.terms for p in parts]))
    listing = Listing(
        sites.bits,
        sites.bits + terms.own_letters_bits,
        np.concatenate([part.overlap_share for part in parts]),
        _lowest_bits(problem, model),
        min(learned.saved_bits, learned.enrichment_bits),
    )
    free_windows = sum(part.free_windows for part in parts)
    gathers = fit_positions(windows.places, now.posterior.site).bits >= GATHERS_BITS
    return MotifFit(
        name=default_name(replace(model, counts=counts), text.sequences.alphabet),
        counts=counts,
        active=model.active,
        palindromic=model.palindromic,
        rate=max(model.sites, 1) / max(problem.text.places(model.width).total, 1),
        saved_bits=learned.saved_bits,
        sites=sites,
        chains=learned.chains,
        chance=chance(model, text.both_strands, free_windows, listing, progress),
        terms=terms,
        is_proven=learned.is_proven,
        is_repeat=learned.is_repeat,
        enrichment_bits=learned.enrichment_bits,
        occupancy=prior.occupancy,
        sites_if_any=1.0 if prior.occupancy is None else prior.sites_if_any,
        position_density=prior.density if gathers else None,
    )
