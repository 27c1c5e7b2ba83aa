"""One chain: rounds of sweeps over the likely windows, with a change of shape after each."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.sites import CALLED
from motifstudio.engine.discovery.candidates import (
    Candidates,
    Cutoff,
    count_contexts,
    count_letters,
    scan,
    score,
    strands_of,
)
from motifstudio.engine.discovery.columns import column_prior, fit_columns
from motifstudio.engine.discovery.model import PwmModel, SitesPerSequence
from motifstudio.engine.discovery.sampler import MotifCandidates, sample
from motifstudio.engine.discovery.shape import as_palindrome, best_shape, flanked_counts, shape_bits
from motifstudio.engine.discovery.site_prior import SitePrior, posterior_anr, posterior_zoops
from motifstudio.engine.discovery.text import SearchText
from motifstudio.engine.models.priors import DirichletMixture

WIDTHS = range(4, 51)
"""Those that the search infers."""
MARGIN = 14
"""How far either way a motif may grow or shift in one round."""
SWEEP_CELLS = 150_000
"""Letters of candidates that a round reads: many sweeps of a short list, or few of a long one."""
PATIENCE = 2
"""Rounds without a gain before a chain stops. More find a little more, and take longer."""
FAINTEST_MOTIF = 4.0
"""Bits. A chain whose matrix says less has lost its way."""


@dataclass(frozen=True, eq=False)
class SearchProblem:
    """What is being searched, and what the user has fixed."""

    text: SearchText
    mode: SitesPerSequence
    widths: range = WIDTHS
    expected_sites: int | None = None
    control: SearchText | None = None

    @property
    def frequencies(self) -> Floats:
        return self.text.null.background.frequencies

    @cached_property
    def column_prior(self) -> DirichletMixture:
        return column_prior(self.text.sequences.alphabet, self.frequencies)

    @property
    def depth(self) -> float:
        """How unlikely a window can be, in bits, and still be worth sampling."""
        return float(np.interp(math.log10(len(self.text) + 1), [3, 4.5], [16, 7]))

    def allows_axis(self, width: int) -> bool:
        """Whether a palindrome of this width can reach an allowed one, two columns at a time."""
        return len(self.widths) > 1 or (self.widths[0] - width) % 2 == 0

    def even_odds(self, model: PwmModel) -> Cutoff:
        """The score of a good match: one that is as likely to be a site as not."""
        return replace(self, mode="any").site_prior(model).cutoff(model.sites, depth=0)

    def site_prior(self, model: PwmModel) -> SitePrior:
        strands = strands_of(model, self.text)
        return SitePrior.of(self.text, self.mode, model.width, strands, self.expected_sites)


class Assessment(NamedTuple):
    model: PwmModel
    candidates: Candidates
    probability: Floats
    saved_bits: float
    background: Markov
    """Fitted to the letters that these sites leave."""


def assess(problem: SearchProblem, model: PwmModel, progress: Progress) -> Assessment:
    """Find the likely windows, and the bits that the motif saves against the background alone.

    The message states the shape, the sites' positions, their letters, and the other letters. It
    earns back the entropy of the sites, as any of the plausible sets of sites would have served.
    """
    site_prior = problem.site_prior(model)
    candidates = scan(problem.text, model, site_prior.cutoff(model.sites, problem.depth), progress)
    start = candidates.start
    if not len(start):
        return Assessment(model, candidates, np.zeros(0), -np.inf, model.background)
    choice_bits = site_prior.choice_bits(start)
    log_weights = score(candidates, model, progress) - choice_bits
    log_weights += math.log2(site_prior.odds(model.sites))
    if problem.mode == "any":
        posterior = posterior_anr(np.exp2(log_weights), start, start + model.width, progress)
    else:
        sequence = problem.text.sequence_of(start)
        posterior = posterior_zoops(np.exp2(log_weights), sequence, problem.mode != "one")

    counts = model.readings * count_letters(candidates, posterior.site, model, progress)
    letter_bits = fit_columns(counts, problem.column_prior).cost.sum() / model.readings
    rest = problem.text.fit_background(
        count_contexts(problem.text, candidates, posterior.site, model, progress)
    )
    position_bits = (posterior.site * choice_bits).sum() + site_prior.number_bits(
        posterior.site.sum()
    )
    entropy = posterior.log_total - (posterior.site * log_weights).sum()
    total = shape_bits(model) + position_bits + letter_bits + rest.bits - entropy
    saved = float(problem.text.null.bits - total)
    return Assessment(model, candidates, posterior.site, saved, rest.background)


def has_sure_sites(probability: Floats) -> bool:
    """Whether enough sites can be called for them to be sites, and not a tint of the background."""
    return bool(np.count_nonzero(probability >= CALLED) >= max(2, probability.sum() / 5))


@dataclass(eq=False)
class GibbsChain:
    """A chain under way."""

    problem: SearchProblem
    origin: str
    model: PwmModel
    random: np.random.Generator
    best: PwmModel = field(init=False)
    best_bits: float = -np.inf
    ceiling: float = np.inf
    """The most that the best is worth, going by the control or the decoys."""
    idle_rounds: int = 0
    """Rounds since the best improved by much."""
    saved_bits: list[Floats] = field(default_factory=list)
    site_counts: list[Ints] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.best = self.model

    @property
    def is_alive(self) -> bool:
        """Whether it has ever come to a motif."""
        return self.best_bits > -np.inf

    @property
    def both_strands(self) -> bool:
        return self.problem.text.both_strands

    def rounds(self, most: int, progress: Progress) -> Iterator[None]:
        """Go on, yielding after each round, until a few in a row have gained little."""
        now = assess(self.problem, self.model, progress)
        for _ in range(most):
            if self.idle_rounds >= PATIENCE or not self._step(now, progress):
                return
            now = assess(self.problem, self.model, progress)
            self._note(now)
            yield

    def as_palindrome(self, progress: Progress) -> "GibbsChain | None":
        """A fork that carries on from the best motif so far made symmetrical, if it nearly is."""
        problem, model = self.problem, self.best
        if model.palindromic or not self.both_strands or model.mirror_shift is None:
            return None
        if not problem.allows_axis(model.width + model.mirror_shift):
            return None
        _, candidates, probability, *_ = assess(problem, model, progress)
        frame = flanked_counts(problem.text, model, candidates, probability, MARGIN, progress)
        folded = as_palindrome(frame, model.mirror_shift)
        return GibbsChain(
            problem,
            self.origin,
            best_shape(folded, problem.column_prior, problem.widths, 1.0),
            self.random,
            saved_bits=[*self.saved_bits],
            site_counts=[*self.site_counts],
        )

    def _note(self, now: Assessment) -> None:
        if now.model.is_vague or not has_sure_sites(now.probability):
            self.idle_rounds += 1
            return
        worthwhile = max(1.0, 0.005 * abs(now.saved_bits))
        gained = now.saved_bits > self.best_bits + worthwhile
        self.idle_rounds = 0 if gained else self.idle_rounds + 1
        if now.saved_bits > self.best_bits:
            self.best, self.best_bits = now.model, now.saved_bits

    def _step(self, now: Assessment, progress: Progress) -> bool:
        """Sweep and reshape. False if the chain has lost its sites."""
        problem, model, candidates = self.problem, self.model, now.candidates
        start, everywhere = candidates.start, np.ones(len(candidates.start), np.bool_)
        motif = MotifCandidates(
            model, problem.site_prior(model), candidates, start, start + model.width, everywhere
        )
        sweeps = int(np.clip(SWEEP_CELLS / max(candidates.letters.size, 1), 3, 20))
        opening = self.random.random(len(start)) < now.probability
        run = sample([motif], [opening], sweeps, self.random, progress)
        self.saved_bits.append(run.saved_bits - shape_bits(model))
        self.site_counts.append(run.site_counts)

        (weights,) = run.frequency
        if weights.sum() < 1.5:
            return False
        model = replace(model, background=now.background)
        margin = max(MARGIN, problem.widths[0] - model.width)
        frame = flanked_counts(problem.text, model, candidates, weights, margin, progress)
        site_bits = max(now.saved_bits / frame.sites, 1.0)
        shaped = best_shape(frame, problem.column_prior, problem.widths, site_bits)
        if shaped.information().sum() < FAINTEST_MOTIF:
            return False
        self.model = shaped
        return True
