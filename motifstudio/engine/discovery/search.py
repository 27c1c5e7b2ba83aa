"""Finding the best motif in a text: many short trials, of which the best go on as chains."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.chains import Problem, Walk
from motifstudio.engine.discovery.decoys import Decoys
from motifstudio.engine.discovery.judging import enrichment_bits, has_sites_apart
from motifstudio.engine.discovery.model import Model, alike, consensus, contains
from motifstudio.engine.discovery.results import Chain, Preview
from motifstudio.engine.discovery.starts import (
    LONG_WIDTHS,
    SMALL_TEXT,
    Start,
    given_starts,
    own_starts,
    random_starts,
)

TRIALS_PER_CHAIN = 3
TRIAL_ROUNDS = 2
MOST_ROUNDS = 15
MARGIN_BITS = 3.0
"""What a motif must save. By chance, one run in 2^3 at the very most could save as much."""
PLAIN_BITS = 100
"""A motif that saves this much is found from any of its words, so more of them add nothing."""
PART_WIDTHS = range(6, 13)


class Finding(NamedTuple):
    model: Model
    saved_bits: float
    chains: tuple[Chain, ...]
    merit: float = 0.0
    """What motifs are ranked by."""


@dataclass(eq=False)
class Search:
    problem: Problem
    chains: int
    number: int
    """How many motifs came before."""
    progress: Progress
    _shown: float = -np.inf
    _decoys: Decoys | None = None

    @property
    def label(self) -> str:
        return f"Finding motif {self.number + 1}"

    def run(self, start: Start | None, random: np.random.Generator) -> Finding | None:
        """The best motif, if it pays for itself."""
        self.progress.report(0, f"{self.label}: counting words")
        text = self.problem.text
        if not len(text.stretch_starts):
            return None
        if start is None and text.sequences.alphabet.is_nucleotide:
            self._decoys = Decoys.of(text, random, self.progress)
        count = self.chains * TRIALS_PER_CHAIN
        if start is None:
            walks = own_starts(self.problem, count, random, self.progress.part(0, 0.1))
        else:
            walks = given_starts(self.problem, start, self.chains, random)
        finished = self._finish_all(self._try_all(walks))
        if not _pays(finished) and start is None and self._could_be_long:
            walks = random_starts(self.problem, LONG_WIDTHS, count, random)
            finished = self._finish_all(self._try_all(walks))
        if not _pays(finished):
            return None

        winner = finished[0]
        if start is None and (part := self._free_part(winner)):
            winner, finished = part, [part, *finished[:-1]]
        model = winner.best
        if start is None and self.problem.text.both_strands:
            model = model.purine_rich()
        chains = tuple(_summary(walk, model) for walk in finished)
        return Finding(model, winner.best_bits, chains, _merit(winner) if start is None else np.inf)

    def _try_all(self, waiting: list[Walk]) -> list[Walk]:
        """Give the starts a few rounds each, a batch at a time; best first."""

        def try_out(walk: Walk) -> Walk:
            self.progress.report(0, f"{self.label}: starting from {walk.origin}")
            self._advance(walk, TRIAL_ROUNDS)
            return walk

        tried: list[Walk] = []
        for batch in range(2 * TRIALS_PER_CHAIN):
            share = self.progress.part(0.6 - 0.5 / (batch + 1), 0.6 - 0.5 / (batch + 2))
            tried += share.map(try_out, waiting[: self.chains])
            plain = [walk.best for walk in tried if _merit(walk) > PLAIN_BITS]
            waiting = [
                walk
                for walk in waiting[self.chains :]
                if not any(contains(model, walk.model, walk.both_strands) for model in plain)
            ]
        return sorted((walk for walk in tried if walk.is_alive), key=_merit, reverse=True)

    def _finish_all(self, ranked: list[Walk]) -> list[Walk]:
        """Run the best trials on until they settle; best first."""
        fresh: list[Walk] = []
        for walk in ranked:
            like_it = sum(alike(walk.best, other.best, walk.both_strands) for other in fresh)
            if like_it < self._tries_per_motif:
                fresh.append(walk)
        hopeless = min(_merit(ranked[0]) / 10, _merit(ranked[0]) - PLAIN_BITS) if ranked else 0
        running = [walk for walk in fresh if _merit(walk) > hopeless][: self.chains]

        def finish(number: int) -> Walk:
            self.progress.report(0, f"{self.label}: chain {number + 1} of {len(running)}")
            walk = running[number]
            self._advance(walk, MOST_ROUNDS)
            fork = walk.as_palindrome(self.progress)
            if fork is None:
                return walk
            self._advance(fork, MOST_ROUNDS)
            return max(walk, fork, key=_merit)

        finished = self.progress.part(0.6, 1).map(finish, range(len(running)))
        finished += [walk for walk in ranked if walk not in running][: self.chains - len(running)]
        return sorted(finished, key=_merit, reverse=True)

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

    def _free_part(self, whole: Walk) -> Walk | None:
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
        part = Walk(problem, whole.origin, model.cut(first, first + 8), whole.random)
        self._advance(part, TRIAL_ROUNDS + 1)
        if _merit(part) < _merit(whole) / 4:
            return None
        return part if has_sites_apart(self.problem, part.best, model, self.progress) else None

    def _advance(self, walk: Walk, rounds: int) -> None:
        for _ in walk.rounds(rounds, self.progress):
            if walk.best_bits > self._shown:
                self._shown = walk.best_bits
                alphabet = self.problem.text.sequences.alphabet
                model = walk.best.purine_rich() if walk.both_strands else walk.best
                self.progress.preview(Preview(alphabet, model.counts, round(model.sites)))
        if walk.best_bits > 0:
            walk.ceiling = self._ceiling(walk.best)

    def _ceiling(self, model: Model) -> float:
        problem, progress = self.problem, self.progress
        if problem.control is not None:
            return enrichment_bits(problem, problem.control, model, progress)
        if self._decoys and self._decoys.explain(model, problem.even_odds(model), progress):
            return -np.inf
        return np.inf


def _merit(walk: Walk) -> float:
    """The bits saved, except that a simple repeat comes after every other motif that pays."""
    bits = min(walk.best_bits, walk.ceiling) - MARGIN_BITS
    return bits / (1 + bits) if bits > 0 and walk.best.is_simple else bits


def _pays(ranked: list[Walk]) -> bool:
    return bool(ranked) and _merit(ranked[0]) > 0


def _summary(walk: Walk, reported: Model) -> Chain:
    return Chain(
        walk.origin,
        np.concatenate(walk.saved_bits),
        np.concatenate(walk.site_counts),
        consensus(walk.best, walk.problem.text.sequences.alphabet),
        alike(walk.best, reported, walk.both_strands),
    )
