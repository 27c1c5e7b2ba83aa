"""Motif after motif, each sought in what the earlier ones left, for as long as they pay."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from motifstudio.engine.arrays import Flags
from motifstudio.engine.discovery.chains import Problem
from motifstudio.engine.discovery.scoring import enter, settle
from motifstudio.engine.discovery.search import Finding, Start, find_motif
from motifstudio.engine.discovery.text import Text, without
from motifstudio.engine.progress import Progress


def find_motifs(
    problem: Problem,
    control: Text | None,
    start: Start | None,
    most: int,
    chains: int,
    random: np.random.Generator,
    progress: Progress,
) -> list[Finding]:
    findings: list[Finding] = []
    for number in range(most):
        share = progress.part(number / most, (number + 1) / most)
        label = f"Finding motif {number + 1}"
        found = find_motif(
            problem, control, None if number else start, chains, random, label, share
        )
        if found is None or found.saved_bits <= 0:
            break
        findings.append(found)
        if number + 1 < most:
            usable = outside_sites(problem, [found], random, progress)
            problem = replace(problem, text=problem.text.restricted(usable, progress))
    return sorted(findings, key=lambda f: (f.model.is_simple(problem.frequencies), -f.saved_bits))


def outside_sites(
    problem: Problem, findings: Sequence[Finding], random: np.random.Generator, progress: Progress
) -> Flags:
    """The usable letters less those of sites.

    The sites are drawn by their probabilities. Taking out every good match would leave the rest
    poorer in matches than the background is, and richer in the motif's weak sites.
    """
    usable = problem.text.usable
    for finding in findings:
        entrant = enter(problem, problem.text, finding.model, problem.depth, progress)
        (scored,) = settle([entrant], progress, refit=False)
        drawn = entrant.candidates.start[random.random(len(entrant.begin)) < scored.outcome.site]
        usable = without(usable, drawn, drawn + finding.model.width)
    return usable
