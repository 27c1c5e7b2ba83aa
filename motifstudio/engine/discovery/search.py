"""Finding the best motif in a text: many short trials, of which the best go on as chains."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.chains import GibbsChain, SearchProblem
from motifstudio.engine.discovery.decoys import Decoys
from motifstudio.engine.discovery.judging import enrichment_bits, has_sites_apart
from motifstudio.engine.discovery.model import PwmModel, alike, contains, default_name
from motifstudio.engine.discovery.results import ChainTrace, MotifPreview
from motifstudio.engine.discovery.starts import (
    LONG_WIDTHS,
    SMALL_TEXT,
    Start,
    given_starts,
    own_starts,
    random_starts,
)

TRIALS_PER_CHAIN = 3
"""Starts that are tried for each chain that runs on. More miss fewer motifs, and take longer."""
TRIAL_ROUNDS = 2
"""Fewer would judge a start before it has grown to its width."""
MOST_ROUNDS = 15
MARGIN_BITS = 3.0
"""What a motif must save. By chance, one run in 2^3 at the very most could save as much."""
PLAIN_BITS = 100
"""A motif that saves this much is found from any of its words, so more of them add nothing."""
PART_WIDTHS = range(6, 13)
"""Those of a single factor's site, as against a pair of them."""


class LearnedPwm(NamedTuple):
    model: PwmModel
    saved_bits: float
    chains: tuple[ChainTrace, ...]
    rank_bits: float = 0.0
    """What motifs are ranked by."""


@dataclass(eq=False)
class MotifSearch:
    problem: SearchProblem
    chains: int
    number: int
    """How many motifs came before."""
    progress: Progress
    _shown: float = -np.inf
    _decoys: Decoys | None = None

    @property
    def label(self) -> str:
        return f"Finding motif {self.number + 1}"

    def run(self, start: Start | None, random: np.random.Generator) -> LearnedPwm | None:
        """The best motif, if it pays for itself."""
        self.progress.report(0, f"{self.label}: counting words")
        text = self.problem.text
        if not len(text.stretch_starts):
            return None
        if start is None and text.sequences.alphabet.is_nucleotide:
            self._decoys = Decoys.of(text, random, self.progress)
        count = self.chains * TRIALS_PER_CHAIN
        if start is None:
            started = own_starts(self.problem, count, random, self.progress.part(0, 0.1))
        else:
            started = given_starts(self.problem, start, self.chains, random)
        finished = self._finish_all(self._try_all(started))
        if not _pays(finished) and start is None and self._could_be_long:
            started = random_starts(self.problem, LONG_WIDTHS, count, random)
            finished = self._finish_all(self._try_all(started))
        if not _pays(finished):
            return None

        winner = finished[0]
        if start is None and (part := self._free_part(winner)):
            winner, finished = part, [part, *finished[:-1]]
        model = winner.best
        if start is None and self.problem.text.both_strands:
            model = model.purine_rich()
        chains = tuple(_summary(chain, model) for chain in finished)
        return LearnedPwm(
            model, winner.best_bits, chains, _rank_bits(winner) if start is None else np.inf
        )

    def _try_all(self, waiting: list[GibbsChain]) -> list[GibbsChain]:
        """Give the starts a few rounds each, a batch at a time; best first."""

        def try_out(chain: GibbsChain) -> GibbsChain:
            self.progress.report(0, f"{self.label}: starting from {chain.origin}")
            self._advance(chain, TRIAL_ROUNDS)
            return chain

        tried: list[GibbsChain] = []
        for batch in range(2 * TRIALS_PER_CHAIN):
            share = self.progress.part(0.6 - 0.5 / (batch + 1), 0.6 - 0.5 / (batch + 2))
            tried += share.map(try_out, waiting[: self.chains])
            plain = [chain.best for chain in tried if _rank_bits(chain) > PLAIN_BITS]
            waiting = [
                chain
                for chain in waiting[self.chains :]
                if not any(contains(model, chain.model, chain.both_strands) for model in plain)
            ]
        return sorted((chain for chain in tried if chain.is_alive), key=_rank_bits, reverse=True)

    def _finish_all(self, ranked: list[GibbsChain]) -> list[GibbsChain]:
        """Run the best trials on until they settle; best first."""
        fresh: list[GibbsChain] = []
        for chain in ranked:
            like_it = sum(alike(chain.best, other.best, chain.both_strands) for other in fresh)
            if like_it < self._tries_per_motif:
                fresh.append(chain)
        hopeless = (
            min(_rank_bits(ranked[0]) / 10, _rank_bits(ranked[0]) - PLAIN_BITS) if ranked else 0
        )
        running = [chain for chain in fresh if _rank_bits(chain) > hopeless][: self.chains]

        def finish(number: int) -> GibbsChain:
            self.progress.report(0, f"{self.label}: chain {number + 1} of {len(running)}")
            chain = running[number]
            self._advance(chain, MOST_ROUNDS)
            fork = chain.as_palindrome(self.progress)
            if fork is None:
                return chain
            self._advance(fork, MOST_ROUNDS)
            return max(chain, fork, key=_rank_bits)

        finished = self.progress.part(0.6, 1).map(finish, range(len(running)))
        finished += [chain for chain in ranked if chain not in running][
            : self.chains - len(running)
        ]
        return sorted(finished, key=_rank_bits, reverse=True)

    @property
    def _could_be_long(self) -> bool:
        """Whether to try long starts before answering "no motif".

        No short piece of a long, weak motif stands out, so the usual starts can all miss it.
        """
        is_open = len(self.problem.widths) > 1 or self.problem.widths[0] >= LONG_WIDTHS[0]
        return self.number == 0 and is_open and len(self.problem.text) < SMALL_TEXT

    @property
    def _tries_per_motif(self) -> int:
        """With few sites, chains on one motif settle on different shapes, so more are run on."""
        return 5 if len(self.problem.text) < SMALL_TEXT else 2

    def _free_part(self, whole: GibbsChain) -> GibbsChain | None:
        """The motif's strongest part, if that is a motif in its own right.

        Where the sites of one protein often come in pairs, the pair can save more bits than the
        single site, while missing all the sites that stand alone.
        """
        model, narrow = whole.best, PART_WIDTHS[-1]
        is_nucleotide = self.problem.text.sequences.alphabet.is_nucleotide
        if model.width <= narrow or len(self.problem.widths) == 1 or not is_nucleotide:
            return None
        first = int(np.convolve(model.information(), np.ones(8), "valid").argmax())
        problem = replace(self.problem, widths=PART_WIDTHS)
        part = GibbsChain(problem, whole.origin, model.cut(first, first + 8), whole.random)
        self._advance(part, TRIAL_ROUNDS + 1)
        if _rank_bits(part) < _rank_bits(whole) / 4:
            return None
        return part if has_sites_apart(self.problem, part.best, model, self.progress) else None

    def _advance(self, chain: GibbsChain, rounds: int) -> None:
        for _ in chain.rounds(rounds, self.progress):
            if chain.best_bits > self._shown:
                self._shown = chain.best_bits
                alphabet = self.problem.text.sequences.alphabet
                model = chain.best.purine_rich() if chain.both_strands else chain.best
                self.progress.preview(MotifPreview(alphabet, model.counts, round(model.sites)))
        if chain.best_bits > 0:
            chain.ceiling = self._ceiling(chain.best)

    def _ceiling(self, model: PwmModel) -> float:
        problem, progress = self.problem, self.progress
        if problem.control is not None:
            return enrichment_bits(problem, problem.control, model, progress)
        if self._decoys and self._decoys.explain(model, problem.even_odds(model), progress):
            return -np.inf
        return np.inf


def _rank_bits(chain: GibbsChain) -> float:
    """The bits saved, except that a simple repeat comes after every other motif that pays."""
    bits = min(chain.best_bits, chain.ceiling) - MARGIN_BITS
    return bits / (1 + bits) if bits > 0 and chain.best.is_simple else bits


def _pays(ranked: list[GibbsChain]) -> bool:
    return bool(ranked) and _rank_bits(ranked[0]) > 0


def _summary(chain: GibbsChain, reported: PwmModel) -> ChainTrace:
    return ChainTrace(
        chain.origin,
        np.concatenate(chain.saved_bits),
        np.concatenate(chain.site_counts),
        default_name(chain.best, chain.problem.text.sequences.alphabet),
        alike(chain.best, reported, chain.both_strands),
    )
