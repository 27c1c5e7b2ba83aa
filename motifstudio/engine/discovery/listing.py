"""From learned models to motifs with their lists of sites."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Flags, Floats
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.sites import Sites
from motifstudio.engine.discovery.candidates import score
from motifstudio.engine.discovery.chains import SearchProblem
from motifstudio.engine.discovery.chance import Listing, chance
from motifstudio.engine.discovery.model import default_name
from motifstudio.engine.discovery.neighbours import strand_pairs
from motifstudio.engine.discovery.results import MotifFit, ScoreTerms
from motifstudio.engine.discovery.sampler import MotifCandidates, sample
from motifstudio.engine.discovery.scoring import (
    Scored,
    candidates_of,
    fit_by_em,
    posteriors,
    relearned,
    sites_over,
)
from motifstudio.engine.discovery.search import LearnedPwm
from motifstudio.engine.discovery.shape import flanked_counts
from motifstudio.engine.discovery.text import SearchText

LISTED = 0.01
"""Every window with this probability is listed."""
FEWEST_SWEEPS, MOST_SWEEPS = 50, 1000
SWEEP_CELLS = 4_000_000
"""Letters read in estimating frequencies. More make them less noisy, and take longer."""
GREEDY_SWEEPS = 4


class _FinalSites(NamedTuple):
    """What is known of each of a motif's candidates, once a site's two strands are one."""

    scored: Scored
    other_strand_bits: Floats
    frequency: Floats
    in_map: Flags


def list_motifs(
    problem: SearchProblem,
    whole: SearchText,
    findings: Sequence[LearnedPwm],
    random: np.random.Generator,
    progress: Progress,
) -> tuple[Markov, tuple[MotifFit, ...]]:
    """Sample the motifs together over the `whole` text, learning only from the problem's part.

    Returns the background too. A motif that is left with no sites to call is dropped.
    """
    if not findings:
        return problem.text.null.background, ()
    # Many sites make for a good estimate at once, and for slow refits.
    refits = 30 if sum(finding.model.sites for finding in findings) < 2000 else 8
    alone: list[Scored] = []
    for finding in findings:
        motif = candidates_of(problem, whole, finding.model, alone, progress)
        alone += fit_by_em([motif], refits // 4, progress)
    models = relearned(problem, alone, progress)
    motifs = [candidates_of(problem, whole, m, alone[:n], progress) for n, m in enumerate(models)]
    scored = fit_by_em(motifs, refits, progress)
    lasting = [f for f, each in zip(findings, scored, strict=True) if each.is_motif]
    if len(lasting) < len(findings):
        return list_motifs(problem, whole, lasting, random, progress)
    progress.report(0.3)

    finals = _final_sites(scored, random, progress)
    everyone = [final.scored for final in finals]
    fits = progress.share(
        lambda pair: _motif(problem, whole, *pair, everyone, progress),
        zip(findings, finals, strict=True),
    )
    return models[0].background, tuple(fits)


def _final_sites(
    scored: Sequence[Scored], random: np.random.Generator, progress: Progress
) -> list[_FinalSites]:
    motifs = [_without_shared_flanks(each) for each in scored]
    cells = sum(motif.candidates.letters.size for motif in motifs)
    sweeps = int(np.clip(SWEEP_CELLS / max(cells, 1), FEWEST_SWEEPS, MOST_SWEEPS))

    def frequencies_of(own: np.random.Generator) -> list[Floats]:
        drawn = [own.random(len(each.posterior.site)) < each.posterior.site for each in scored]
        return sample(motifs, drawn, sweeps // 2, own, progress).frequency

    halves = progress.part(0.3, 0.8).map(frequencies_of, random.spawn(2))
    frequencies = [(first + second) / 2 for first, second in zip(*halves, strict=True)]
    called = [each.called for each in scored]
    solutions = sample(motifs, called, GREEDY_SWEEPS, random, progress, greedy=True).held

    weights, gains = [each.weights for each in scored], []
    for each, weight, frequency, in_map in zip(
        scored, weights, frequencies, solutions, strict=True
    ):
        better, worse = strand_pairs(each.motif, each.posterior.site)
        gains.append(np.zeros(len(weight)))
        gains[-1][better] = np.log2(1 + weight[worse] / weight[better])
        for column in (weight, frequency, in_map):
            column[better] += column[worse]
            column[worse] = 0
    merged = posteriors(motifs, weights, progress)
    final = [
        each._replace(posterior=posterior) for each, posterior in zip(scored, merged, strict=True)
    ]
    return list(map(_FinalSites, final, gains, frequencies, solutions))


def _without_shared_flanks(scored: Scored) -> MotifCandidates:
    """The motif, with no credit for the letters that its neighbours explain."""
    candidates = scored.motif.candidates
    surprise = candidates.surprise - scored.borrowed_bits
    return scored.motif._replace(candidates=candidates._replace(surprise=surprise))


def _motif(
    problem: SearchProblem,
    whole: SearchText,
    finding: LearnedPwm,
    final: _FinalSites,
    everyone: Sequence[Scored],
    progress: Progress,
) -> MotifFit:
    scored = final.scored
    model, site_prior, candidates, begin, end, _ = scored.motif
    spacers = flanked_counts(whole, model, candidates, scored.training_weights, 0, progress).counts
    counts = np.where(model.active[:, None], model.counts, spacers)

    bits, probability = score(candidates, model, progress), scored.posterior.site
    overlap_share = np.clip(sites_over(begin, end, everyone) - probability, 0, 1 - probability)
    progress.check()
    lowest = site_prior.cutoff(model.sites, -np.log2(LISTED)).bits
    stands_alone = (bits >= lowest) & (overlap_share < 0.5) & (probability > 0)
    listed = np.flatnonzero((probability >= LISTED) | final.in_map | stands_alone)
    sequence = whole.sequence_of(candidates.start[listed])
    sites = Sites(
        width=model.width,
        sequence=sequence,
        start=candidates.start[listed] - whole.sequences.offsets[sequence],
        reverse=candidates.reverse[listed],
        bits=bits[listed],
        probability=np.minimum(probability[listed], 1),
        log_odds=scored.posterior.log_odds[listed],
        frequency=final.frequency[listed],
        in_map=final.in_map[listed],
    )

    first, last = scored.motif.core
    terms = ScoreTerms(
        model.pseudocounts,
        scored.motif.core,
        own_letters_bits=scored.held_out_bits[listed] - sites.bits,
        prior_bits=scored.prior_bits[listed] - model.palindromic,
        other_strand_bits=final.other_strand_bits[listed] + model.palindromic,
    )
    windows = whole.windows(model.width)
    all_sites = sum(each.posterior.site.sum() for each in everyone)
    covered = all_sites * windows.overlaps * (last - first) / model.width / windows.total
    listing = Listing(
        sites.bits, scored.held_out_bits[listed], overlap_share[listed], lowest, finding.saved_bits
    )
    return MotifFit(
        name=default_name(replace(model, counts=counts), whole.sequences.alphabet),
        counts=counts,
        active=model.active,
        palindromic=model.palindromic,
        rate=model.sites / problem.text.windows(model.width).total,
        saved_bits=finding.saved_bits,
        sites=sites,
        chains=finding.chains,
        chance=chance(
            model, whole.both_strands, windows.total * np.exp(-covered), listing, progress
        ),
        terms=terms,
    )
