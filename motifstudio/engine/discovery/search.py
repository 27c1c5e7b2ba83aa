"""Finding the best motif in a text: many short trials, of which the best go on as chains.

The chains are kept from one motif to the next. Taking a motif's sites away can only lower what
another saves, so only the leaders need to be looked at again.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.chains import GibbsChain
from motifstudio.engine.discovery.control import enrichment_bits
from motifstudio.engine.discovery.judging import has_sites_apart
from motifstudio.engine.discovery.model import PwmModel, alike, contains
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.splitting import halves
from motifstudio.engine.discovery.starts import Start, given_starts, kmer_starts, random_starts

SIGNIFICANT = 0.05
MARGIN_BITS = -math.log2(SIGNIFICANT)
"""What a motif must save for its E-value to be significant."""
TRIALS_PER_CHAIN = 8
"""Starts of each sort for each chain. More miss fewer motifs, and take longer."""
TRIAL_ROUNDS = 2
"""Fewer would judge a start before it has grown to its width."""
MOST_ROUNDS = 15
PLAIN_BITS = 60
"""A motif that saves this much is found from any of its k-mers, so more of them add nothing."""
RIVAL_SHARE = 0.08
"""The surprise that a k-mer needs, for each bit that the leader saves. Less only costs time."""
SYMMETRY_SHARE = 0.1
"""What a palindrome may fall short by. The lopsided rival has often borrowed a relative's sites."""
PART_WIDTHS = range(6, 13)
"""Those of a single factor's site, as against a pair of them."""


def rank_bits(chain: GibbsChain) -> float:
    """What chains are ranked by. It is positive for a motif that pays.

    Genomes are full of simple repeats, so their mere number puts them after every other motif
    that pays. Only a position, or a control, can lift one higher.
    """
    bits = min(chain.best_bits, chain.enrichment_bits) - MARGIN_BITS
    if bits > 0 and chain.best.is_simple and chain.problem.control is None:
        return max(bits / (1 + bits), min(bits, chain.position_bits - PLAIN_BITS))
    return bits


@dataclass(eq=False)
class MotifSearch:
    chains: int
    random: np.random.Generator
    show: Callable[[PwmModel], None]
    """Is told of the best motif so far."""
    pool: list[GibbsChain] = field(default_factory=list)
    """Best first."""
    _tried: set[str] = field(default_factory=set)
    _is_seeded: bool = False
    _shown: float = -np.inf

    def from_start(
        self, problem: SearchProblem, start: Start, count: int, progress: Progress
    ) -> list[GibbsChain]:
        chains = given_starts(problem, start, count, self.random)
        return _ranked(progress.map(lambda c: self._finished(c, problem, progress), chains))

    def next_motif(self, problem: SearchProblem, seeding: bool, progress: Progress) -> None:
        """Bring the best motif that is left to the head of the pool, if there is any."""
        self._shown = -np.inf
        if not len(problem.text.stretches.start):
            self.pool = []
            return
        self._settle(problem, progress.part(0, 0.2))
        if seeding or not self.pool:
            self._seed(problem, progress.part(0.2, 1))
        if self._pays:
            self.pool = [*self._parts(self.pool[0], progress), *self.pool[1:]]

    def drop(self, model: PwmModel) -> None:
        """Forget the chains that came to this motif. Their k-mers may now lead elsewhere."""
        ended = [c for c in self.pool if alike(c.best, model, c.problem.text.both_strands)]
        self.pool = [chain for chain in self.pool if chain not in ended]
        self._tried -= {chain.origin for chain in ended}

    @property
    def _pays(self) -> bool:
        return bool(self.pool) and rank_bits(self.pool[0]) > 0

    def _seed(self, problem: SearchProblem, progress: Progress) -> None:
        count = self.chains * TRIALS_PER_CHAIN
        is_thorough = problem.is_small and not self._is_seeded
        starts = kmer_starts(problem, count, self.random, progress.part(0, 0.1))
        self._is_seeded = True
        failures = 0 if is_thorough else count - self.chains * (1 if self._pays else 3)
        while failures < count and (batch := self._promising(starts, problem)):
            self._tried.update(chain.origin for chain in batch)
            self._try(batch, progress.part(0, 0))
            failures += sum(rank_bits(chain) <= 0 for chain in batch)
            progress.report(0.1 + 0.4 * failures / count * is_thorough)
        if is_thorough:
            is_plain = self.pool and rank_bits(self.pool[0]) > PLAIN_BITS
            starts = random_starts(problem, count // (4 if is_plain else 1), self.random)
            self._try(starts, progress.part(0.5, 0.8))
        self._settle(problem, progress.part(0.8, 1))

    def _promising(self, starts: list[GibbsChain], problem: SearchProblem) -> list[GibbsChain]:
        """Take the next few k-mers that could lead to a better motif than the leader."""
        leader = self.pool[0] if self.pool and rank_bits(self.pool[0]) > PLAIN_BITS else None
        least = RIVAL_SHARE * rank_bits(leader) if leader and not problem.is_small else -np.inf
        plain = [c.best for c in self.pool if min(c.best_bits, c.enrichment_bits) > PLAIN_BITS]
        batch: list[GibbsChain] = []
        while starts and len(batch) < (self.chains if problem.is_small else 2):
            start = starts.pop(0)
            if start.surprise >= least and start.origin not in self._tried:
                both = problem.text.both_strands
                batch += [start] * (not any(contains(m, start.model, both) for m in plain))
        return batch

    def _try(self, chains: list[GibbsChain], progress: Progress) -> None:
        def trial(chain: GibbsChain) -> GibbsChain:
            return self._advanced(chain, TRIAL_ROUNDS - chain.idle_rounds, progress)

        self.pool = _ranked([*self.pool, *progress.map(trial, chains)])

    def _settle(self, problem: SearchProblem, progress: Progress) -> None:
        """Run the leaders on, until the best is a finished chain of this problem."""
        while self.pool and not (self.pool[0].is_finished and self.pool[0].problem is problem):
            leaders = self._leaders(problem)
            finished = progress.map(lambda c: self._finished(c, problem, progress), leaders)
            self.pool = _ranked([*finished, *(c for c in self.pool if c not in leaders)])

    def _leaders(self, problem: SearchProblem) -> list[GibbsChain]:
        """With few sites, chains on one motif settle on different shapes, so more are run on."""
        top, both = rank_bits(self.pool[0]), problem.text.both_strands
        most, each = (self.chains, 3) if problem.is_small else (min(self.chains, 4), 1)
        leaders: list[GibbsChain] = []
        for chain in self.pool:
            if len(leaders) == most or rank_bits(chain) < min(0.6 * top, top - PLAIN_BITS / 2):
                break
            is_done = chain.is_finished and chain.problem is problem
            if not is_done and sum(alike(chain.best, c.best, both) for c in leaders) < each:
                leaders.append(chain)
        return leaders

    def _finished(
        self, chain: GibbsChain, problem: SearchProblem, progress: Progress
    ) -> GibbsChain:
        was_finished = chain.is_finished
        if chain.problem is not problem:
            chain = chain.moved_to(problem)
        self._advanced(chain, TRIAL_ROUNDS if was_finished else MOST_ROUNDS, progress)
        for move in () if was_finished else (GibbsChain.as_palindrome, GibbsChain.widened):
            if fork := move(chain, progress):
                self._advanced(fork, 1, progress)
                if fork.best_bits > min(0.8 * chain.best_bits, chain.best_bits - PLAIN_BITS / 2):
                    self._advanced(fork, MOST_ROUNDS, progress)
                    is_folded = fork.best.palindromic and not chain.best.palindromic
                    allowance = (
                        np.clip(SYMMETRY_SHARE * rank_bits(chain), 0, PLAIN_BITS / 4) * is_folded
                    )
                    chain = fork if rank_bits(fork) > rank_bits(chain) - allowance else chain
        chain.is_finished = True
        return chain

    def _parts(self, whole: GibbsChain, progress: Progress) -> list[GibbsChain]:
        """The motif, or what it is made of if that describes the sites better."""
        problem, model = whole.problem, whole.best
        parts = [self._advanced(c, MOST_ROUNDS, progress) for c in halves(whole, progress)]
        if parts and not alike(parts[0].best, parts[1].best, problem.text.both_strands):
            bits = sum(part.best_bits for part in parts)
            if min(map(rank_bits, parts)) > 0 and bits > whole.best_bits:
                return _ranked(parts)
        # Where a factor's sites often come in pairs, the pair can save more bits than the single
        # site, while missing all the sites that stand alone.
        is_open = len(problem.widths) > 1 and problem.text.sequences.alphabet.is_nucleotide
        if model.width <= PART_WIDTHS[-1] or not is_open or model.is_simple:
            return [whole]
        start = int(np.convolve(model.information, np.ones(8), "valid").argmax())
        narrow = replace(problem, widths=PART_WIDTHS)
        part = GibbsChain(narrow, whole.origin, model.cut(start, start + 8), whole.random)
        self._advanced(part, TRIAL_ROUNDS + 1, progress)
        if rank_bits(part) < rank_bits(whole) / 4:
            return [whole]
        # Its faint flanks are the other halves of the pairs.
        part.best = part.best.cut(*part.best.telling)
        return [part if has_sites_apart(problem, part.best, model, progress) else whole]

    def _advanced(self, chain: GibbsChain, rounds: int, progress: Progress) -> GibbsChain:
        problem = chain.problem
        for _ in chain.rounds(rounds, progress):
            if chain.best_bits > self._shown:
                self._shown = chain.best_bits
                self.show(chain.best)
        if problem.control is not None and chain.is_alive:
            chain.enrichment_bits = enrichment_bits(problem, problem.control, chain.best, progress)
        return chain


def _ranked(chains: list[GibbsChain]) -> list[GibbsChain]:
    return sorted((c for c in chains if rank_bits(c) > -np.inf), key=rank_bits, reverse=True)
