"""Motif after motif, each sought in what the earlier ones left, for as long as they pay."""

from dataclasses import replace

import numpy as np

from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.chains import SearchProblem, assess
from motifstudio.engine.discovery.model import PwmModel, alike
from motifstudio.engine.discovery.search import LearnedPwm, MotifSearch
from motifstudio.engine.discovery.starts import Start
from motifstudio.engine.discovery.text import without

SPARE_SEARCHES = 2
"""For when a search turns up only the leftovers of an earlier motif."""


def find_motifs(
    problem: SearchProblem,
    start: Start | None,
    most: int,
    chains: int,
    random: np.random.Generator,
    progress: Progress,
) -> list[LearnedPwm]:
    """Best first, except that the motif from the user's `start` leads."""
    findings: list[LearnedPwm] = []
    found = None
    for _ in range(most + SPARE_SEARCHES):
        if found is not None:
            problem = _outside_sites(problem, found.model, random, progress)
        number = len(findings)
        share = progress.part(number / most, (number + 1) / most)
        found = MotifSearch(problem, chains, number, share).run(start, random)
        if found is None:
            break
        start, both_strands = None, problem.text.both_strands
        if not any(alike(found.model, earlier.model, both_strands) for earlier in findings):
            findings.append(found)
        if len(findings) == most:
            break
    return sorted(findings, key=lambda finding: -finding.rank_bits)


def _outside_sites(
    problem: SearchProblem, model: PwmModel, random: np.random.Generator, progress: Progress
) -> SearchProblem:
    """The problem without the motif's sites, which are drawn by their probabilities.

    Taking out just the good matches would leave the weak sites to be found as another motif.
    """
    found = assess(replace(problem, mode="any"), model, progress)
    drawn = found.candidates.start[random.random(len(found.probability)) < found.probability]
    usable = without(problem.text.usable, drawn, model.width, progress)
    return replace(problem, text=problem.text.restricted(usable, progress))
