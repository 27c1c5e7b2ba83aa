"""From learned models to motifs with their lists of sites."""

from collections.abc import Sequence

import numpy as np

from motifstudio.engine.arrays import Flags, Floats
from motifstudio.engine.discovery.candidates import score
from motifstudio.engine.discovery.chains import Problem
from motifstudio.engine.discovery.chance import chance
from motifstudio.engine.discovery.model import consensus
from motifstudio.engine.discovery.results import Motif, Terms
from motifstudio.engine.discovery.sampler import sample
from motifstudio.engine.discovery.scoring import (
    Scored,
    enter,
    overlapping,
    settle,
    with_spacers_counted,
)
from motifstudio.engine.discovery.search import Finding
from motifstudio.engine.discovery.text import Text
from motifstudio.engine.progress import Progress
from motifstudio.engine.sites import CALLED, Sites

LISTED = 0.01
"""Every window with this probability is listed."""
FEWEST_SWEEPS, MOST_SWEEPS = 100, 1000
SWEEP_CELLS = 20_000_000
GREEDY_SWEEPS = 4


def list_motifs(
    problem: Problem,
    whole: Text,
    findings: Sequence[Finding],
    random: np.random.Generator,
    progress: Progress,
) -> tuple[Motif, ...]:
    """Sample the motifs together over the `whole` text, learning only from the problem's part."""
    depth = problem.depth + 2
    entrants = [enter(problem, whole, finding.model, depth, progress) for finding in findings]
    scored = settle(entrants, progress)
    # The matrices have moved, so the lists of likely windows are made again.
    entrants = [enter(problem, whole, each.entrant.model, depth, progress) for each in scored]
    scored = settle(entrants, progress)
    entrants = [each.entrant for each in scored]
    progress.report(0.2)

    cells = sum(entrant.candidates.letters.size for entrant in entrants)
    sweeps = int(np.clip(SWEEP_CELLS / max(cells, 1), FEWEST_SWEEPS, MOST_SWEEPS))
    drawn = [random.random(len(each.outcome.site)) < each.outcome.site for each in scored]
    frequencies = sample(entrants, drawn, sweeps, random, progress).frequency
    progress.report(0.8)
    called = [each.outcome.site >= CALLED for each in scored]
    in_map = sample(entrants, called, GREEDY_SWEEPS, random, progress, greedy=True).held
    return tuple(
        _motif(problem, whole, *parts, scored, progress)
        for parts in zip(findings, scored, frequencies, in_map, strict=True)
    )


def _motif(
    problem: Problem,
    whole: Text,
    finding: Finding,
    scored: Scored,
    frequency: Floats,
    in_map: Flags,
    everyone: Sequence[Scored],
    progress: Progress,
) -> Motif:
    _, placement, candidates, begin, end, _ = scored.entrant
    model = with_spacers_counted(scored, whole, progress)
    bits = score(candidates, model, progress)
    probability = scored.outcome.site
    echoes = np.clip(overlapping(begin, end, everyone) - probability, 0, 1 - probability)
    lowest = placement.cutoff(model.sites, -np.log2(LISTED)).bits
    listed = np.flatnonzero((probability >= LISTED) | in_map | ((bits >= lowest) & (echoes < 0.5)))

    sequence = whole.sequence_of(candidates.start[listed])
    sites = Sites(
        width=model.width,
        sequence=sequence,
        start=candidates.start[listed] - whole.sequences.offsets[sequence],
        reverse=candidates.reverse[listed],
        bits=bits[listed],
        probability=probability[listed],
        log_odds=scored.outcome.log_odds[listed],
        frequency=frequency[listed],
        in_map=in_map[listed],
    )
    windows = whole.windows(model.width)
    crowding = windows.overlaps / model.width * (end - begin).max(initial=0) / max(windows.total, 1)
    free = windows.total * np.exp(-crowding * sum(each.outcome.site.sum() for each in everyone))
    held_out = scored.held_out_bits[listed]
    return Motif(
        name=consensus(model, whole.sequences.alphabet),
        counts=model.counts,
        active=model.active,
        palindromic=model.palindromic,
        rate=model.sites / max(problem.text.windows(model.width).total, 1),
        saved_bits=finding.saved_bits,
        sites=sites,
        chains=finding.chains,
        chance=chance(
            model,
            whole.background,
            whole.both_strands,
            free,
            sites.bits,
            held_out,
            echoes[listed],
            lowest,
            progress,
        ),
        terms=Terms(
            model.pseudocounts,
            model.core(problem.frequencies),
            held_out - sites.bits,
            scored.prior_bits[listed] - model.palindromic,
        ),
    )
