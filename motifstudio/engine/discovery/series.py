"""Motif after motif, each sought in what the earlier ones left, for as long as they pay."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Flags
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.chains import GibbsChain, drawn_sites
from motifstudio.engine.discovery.control import with_telling_flanks
from motifstudio.engine.discovery.judging import is_higher_order_effect, is_piece_of_repeats
from motifstudio.engine.discovery.model import PwmModel, alike, default_name
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.results import ChainTrace, MotifPreview
from motifstudio.engine.discovery.search import MotifSearch, rank_bits
from motifstudio.engine.discovery.simple_repeats import common_repeats, for_repeats
from motifstudio.engine.discovery.starts import Start

SPARE_SEARCHES = 12
"""For when a search turns up only a piece of a repeat, or the leftovers of an earlier motif."""
FEWEST_SHOWN = 3
"""Where fewer motifs pay, the best candidates make up this number."""


class LearnedPwm(NamedTuple):
    model: PwmModel
    saved_bits: float
    enrichment_bits: float
    is_proven: bool
    chains: tuple[ChainTrace, ...]
    is_repeat: bool


def find_motifs(
    problem: SearchProblem,
    start: Start | None,
    most: int,
    chains: int,
    random: np.random.Generator,
    progress: Progress,
) -> tuple[list[LearnedPwm], Markov, Flags]:
    """Best first, and then the candidates. One that pays from the user's `start` leads.

    Also returns the background of the letters that they leave, and the letters of what turned out
    to be pieces of repeats.
    """
    series = _Series(problem, np.zeros(len(problem.text), np.bool_), chains, random, progress)
    search = MotifSearch(chains, random, series.show)
    if start is not None and (
        ranked := search.from_start(problem, start, chains, progress.part(0, 0))
    ):
        series.take(ranked, is_given=True)
    for run in common_repeats(series.problem.text):
        ranked = search.from_start(for_repeats(series.problem), run, 1, progress.part(0, 0))
        if ranked and ranked[0].best.is_simple and rank_bits(ranked[0]) > 0:
            series.take(ranked)

    seeding = True
    for number in range(most + SPARE_SEARCHES):
        # A repeat that ranks low keeps its place only if no other motif wants it.
        taken = sum(rank > 1 or not each.is_repeat for rank, each in series.found)
        if taken >= most or (not seeding and len(series.found) >= min(most, FEWEST_SHOWN)):
            break
        # Most searches end long before the most motifs that they could find.
        share = progress.part(*(max(1 - 0.7**n, min(n / most, 1)) for n in (number, number + 1)))
        share.report(0, f"Finding motif {len(series.found) + 1}")
        search.next_motif(series.problem, seeding, share)
        if not (ranked := search.pool):
            break
        seeding = rank_bits(ranked[0]) > 0
        if seeding or len(series.found) < min(most, FEWEST_SHOWN):
            search.drop(ranked[0].best)
            series.take(ranked)
    best_first = [each for _, each in sorted(series.found, key=lambda pair: -pair[0])]
    return best_first[:most], series.problem.null, series.pieces


@dataclass(eq=False)
class _Series:
    problem: SearchProblem
    """Without the sites of what has been taken."""
    pieces: Flags
    chains: int
    random: np.random.Generator
    progress: Progress
    found: list[tuple[float, LearnedPwm]] = field(default_factory=list)
    """Each with what it is ranked by."""

    def show(self, model: PwmModel) -> None:
        earlier = (_preview(self.problem, m.model, ()) for _, m in self.found if m.is_proven)
        self.progress.preview(_preview(self.problem, model, tuple(earlier)))

    def take(self, ranked: list[GibbsChain], is_given: bool = False) -> None:
        """Mask the best chain's sites, and keep its motif unless it is part of something else."""
        best, problem, progress = ranked[0], self.problem, self.progress
        model, pays, both = best.best, bool(rank_bits(best) > 0), problem.text.both_strands
        sites, reversed_share = drawn_sites(best.problem, model, self.random, progress)
        self.problem = problem.without(sites, progress)
        if pays and not is_given and is_piece_of_repeats(problem, model, progress):
            self.pieces |= sites
            return
        if any(alike(model, each.model, both) for _, each in self.found):
            return
        if pays and not is_given and is_higher_order_effect(best, progress):
            return
        if pays and problem.control is not None:
            model = with_telling_flanks(best.problem, problem.control, model, progress)
        if both and not is_given:
            model = model.on_usual_strand(reversed_share)
        traces = tuple(_trace(chain, model) for chain in ranked[: self.chains])
        is_repeat = best.best.is_simple
        learned = LearnedPwm(model, best.best_bits, best.enrichment_bits, pays, traces, is_repeat)
        self.found.append((np.inf if is_given and pays else rank_bits(best), learned))
        self.show(model)


def _preview(
    problem: SearchProblem, model: PwmModel, found: Sequence[MotifPreview]
) -> MotifPreview:
    text = problem.text
    counts = (model.on_usual_strand(0.5) if text.both_strands else model).counts
    return MotifPreview(text.sequences.alphabet, counts, round(model.sites), tuple(found))


def _trace(chain: GibbsChain, reported: PwmModel) -> ChainTrace:
    text = chain.problem.text
    return ChainTrace(
        chain.origin,
        np.concatenate(chain.saved_bits),
        np.concatenate(chain.site_counts),
        default_name(chain.best, text.sequences.alphabet),
        alike(chain.best, reported, text.both_strands),
    )
