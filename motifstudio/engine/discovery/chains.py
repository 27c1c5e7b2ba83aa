"""One chain: rounds of sweeps over the likely windows, with a change of shape after each."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from motifstudio.engine.arrays import Floats, Ints
from motifstudio.engine.discovery.candidates import Candidates, scan, score, strands_of, tally
from motifstudio.engine.discovery.columns import ColumnPrior, column_prior, fit_columns
from motifstudio.engine.discovery.model import Model, SitesPerSequence
from motifstudio.engine.discovery.placement import Placement, compete, compete_in_sequences
from motifstudio.engine.discovery.sampler import Entrant, sample
from motifstudio.engine.discovery.shape import as_palindrome, best_shape, frame_of, shape_bits
from motifstudio.engine.discovery.text import Text
from motifstudio.engine.progress import Progress

MARGIN = 14
"""How far either way a motif may grow or shift in one round."""
SWEEP_CELLS = 400_000
"""Letters of candidates that a round reads: many sweeps of a short list, or few of a long one."""
VAGUEST_MOTIF = 4.0
"""Bits. A matrix that says less than this describes composition, not sites."""


@dataclass(frozen=True, eq=False)
class Problem:
    """What is being searched, and what the user has fixed."""

    text: Text
    mode: SitesPerSequence
    width: int | None = None
    expected_sites: int | None = None

    @property
    def frequencies(self) -> Floats:
        return self.text.background.frequencies

    @cached_property
    def column_prior(self) -> ColumnPrior:
        return column_prior(self.text.sequences.alphabet, self.frequencies)

    @property
    def depth(self) -> float:
        """How unlikely a window can be, in bits, and still be worth sampling."""
        return float(np.interp(math.log10(len(self.text) + 1), [3, 4.5], [16, 7]))

    def placement(self, model: Model) -> Placement:
        strands = strands_of(model, self.text)
        return Placement.of(self.text, self.mode, model.width, strands, self.expected_sites)


class Assessment(NamedTuple):
    model: Model
    candidates: Candidates
    probability: Floats
    saved_bits: float


def assess(problem: Problem, model: Model, progress: Progress) -> Assessment:
    """Find the likely windows, and the bits that the motif saves against the background alone.

    The message states the shape, the sites' positions and their letters. It earns back the
    entropy of the sites, as any one of the plausible sets of sites would have served.
    """
    placement = problem.placement(model)
    candidates = scan(problem.text, model, placement.cutoff(model.sites, problem.depth), progress)
    start = candidates.start
    if not len(start):
        return Assessment(model, candidates, np.zeros(0), -np.inf)
    choice_bits = placement.choice_bits(start)
    log_weights = score(candidates, model, progress) - choice_bits
    log_weights += math.log2(placement.odds(model.sites))
    if problem.mode == "any":
        outcome = compete(np.exp2(log_weights), start, start + model.width, progress)
    else:
        sequence = problem.text.sequence_of(start)
        outcome = compete_in_sequences(np.exp2(log_weights), sequence, problem.mode != "one")

    counts = model.readings * tally(candidates, outcome.site, model, progress)
    letter_bits = fit_columns(counts, problem.column_prior).cost.sum() / model.readings
    per_site = candidates.surprise - choice_bits - log_weights
    saved = outcome.log_total + (outcome.site * per_site).sum() - letter_bits
    saved -= placement.number_bits(float(outcome.site.sum())) + shape_bits(model)
    return Assessment(model, candidates, outcome.site, float(saved))


@dataclass(eq=False)
class Walk:
    """A chain under way."""

    problem: Problem
    origin: str
    model: Model
    random: np.random.Generator
    best: Model = field(init=False)
    best_bits: float = -np.inf
    idle_rounds: int = 0
    """Rounds since the best improved by much."""
    saved_bits: list[Floats] = field(default_factory=list)
    site_counts: list[Ints] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.best = self.model

    def advance(self, rounds: int, patience: int, progress: Progress) -> None:
        """Go on for some rounds, or until `patience` of them in a row have gained little."""
        for done in range(rounds + 1):
            now = assess(self.problem, self.model, progress)
            if self.saved_bits and (done or self.best_bits == -np.inf):
                self._note(now)
            if done == rounds or self.idle_rounds >= patience or not self._step(now, progress):
                return

    def as_palindrome(self, progress: Progress) -> "Walk | None":
        """A fork that carries on from the best motif so far made symmetrical, if it nearly is."""
        problem, model = self.problem, self.best
        if model.palindromic or not problem.text.both_strands:
            return None
        _, candidates, probability, _ = assess(problem, model, progress)
        frame = frame_of(
            problem.text, model, candidates.start, candidates.reverse, probability, MARGIN, progress
        )
        folded = as_palindrome(frame, model, problem.frequencies)
        if folded is None or (problem.width and (len(folded.counts) - problem.width) % 2):
            return None
        return Walk(
            problem,
            self.origin,
            best_shape(folded, problem.column_prior, problem.width, 1.0),
            self.random,
            saved_bits=[*self.saved_bits],
            site_counts=[*self.site_counts],
        )

    def _note(self, now: Assessment) -> None:
        worthwhile = max(1.0, 0.005 * abs(now.saved_bits))
        gained = now.saved_bits > self.best_bits + worthwhile
        self.idle_rounds = 0 if gained else self.idle_rounds + 1
        if now.saved_bits > self.best_bits:
            self.best, self.best_bits = now.model, now.saved_bits

    def _step(self, now: Assessment, progress: Progress) -> bool:
        """Sweep and reshape. False if the chain has lost its sites."""
        problem, model, candidates = self.problem, self.model, now.candidates
        start, everywhere = candidates.start, np.ones(len(candidates.start), np.bool_)
        entrant = Entrant(
            model, problem.placement(model), candidates, start, start + model.width, everywhere
        )
        sweeps = int(np.clip(SWEEP_CELLS / max(candidates.letters.size, 1), 3, 20))
        opening = self.random.random(len(start)) < now.probability
        run = sample([entrant], [opening], sweeps, self.random, progress)
        self.saved_bits.append(run.saved_bits - shape_bits(model))
        self.site_counts.append(run.site_counts)

        held = np.flatnonzero(run.frequency[0])
        weights = run.frequency[0][held]
        if weights.sum() < 1.5:
            return False
        margin = max(MARGIN, (problem.width or 0) - model.width)
        frame = frame_of(
            problem.text, model, start[held], candidates.reverse[held], weights, margin, progress
        )
        site_bits = max(now.saved_bits / frame.sites, 1.0)
        shaped = best_shape(frame, problem.column_prior, problem.width, site_bits)
        if shaped.information(problem.frequencies).sum() < VAGUEST_MOTIF:
            return False
        self.model = shaped
        return True


def starting_model(problem: Problem, shares: Floats, sites: float, trust: float) -> Model:
    """A model that leans, by `trust`, towards the letter shares in each column."""
    frequencies = problem.frequencies
    active = shares.max(axis=1) - shares.min(axis=1) > 0.01
    counts = sites * (trust * shares + (1 - trust) * frequencies)
    model = Model(counts, np.tile(frequencies, (len(shares), 1)), active, False, sites)
    palindromic = problem.text.both_strands and np.array_equal(shares, shares[::-1, ::-1])
    if problem.width and (problem.width - model.width) % 2:
        return model
    return replace(model, palindromic=palindromic)
