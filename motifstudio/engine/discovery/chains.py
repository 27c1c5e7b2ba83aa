"""One chain: rounds of sweeps over the likely windows, with a change of shape after each."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sites import CALLED
from motifstudio.engine.discovery.candidates import (
    Candidates,
    count_contexts,
    scan,
    score,
    strands_of,
)
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.posterior import Spans, site_posterior
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.sampler import MotifCandidates, sample
from motifstudio.engine.discovery.shape import (
    FlankedCounts,
    as_palindrome,
    best_shape,
    flanked_counts,
    letter_bits,
    reading_frame_bits,
)
from motifstudio.engine.discovery.site_prior import SitePriorFit, fit_site_prior
from motifstudio.engine.discovery.text import WindowPlaces

MARGIN = 12
"""How far either way a motif may grow or shift in one round."""
SWEEP_CELLS = 100_000
"""Letters of candidates that a round reads: many sweeps of a short list, or few of a long one."""
PATIENCE = 2
"""Rounds without a gain before a chain stops. More find a little more, and take longer."""
LONG = 24
"""Columns. A few sites as long as this are copies of one another, such as two tRNA genes."""
CODONS, FEWEST_IN_FRAME, IN_FRAME_BITS = 30, 40, 0.01
"""Sites with codons in one frame on both sides are a pattern of amino acids, and are given up.
Those say about 0.03 bits a letter, and a signal that merely lies in genes 0.003."""
FAINTEST_MOTIF = 4.0
"""Bits. A chain whose PWM says less has lost its way."""
FAINTEST_CANDIDATE = 8.0


class Assessment(NamedTuple):
    model: PwmModel
    candidates: Candidates
    places: WindowPlaces
    probability: Floats
    saved_bits: float
    site_prior: SitePriorFit

    @property
    def spans(self) -> Spans:
        start = self.candidates.start
        return Spans(start, start + self.model.width, self.places.sequence)

    @property
    def is_motif(self) -> bool:
        """Whether it has sites that can be called, and is not a tint of the background."""
        sure = np.count_nonzero(self.probability >= CALLED)
        has_sites = sure >= max(2, self.probability.sum() / 5)
        if self.saved_bits > 0:  # In a simple repeat, a site's probability is shared by its shifts.
            has_sites |= self.model.is_simple
        else:  # Where nothing pays, the PWM that says least would lose least.
            has_sites &= self.model.information.sum() >= FAINTEST_CANDIDATE
        is_copy = self.model.width >= LONG and sure < np.clip(0.6 * self.places.sequences, 3, 5)
        return bool(has_sites and not self.model.is_vague and not is_copy)


def assess(problem: SearchProblem, model: PwmModel, progress: Progress) -> Assessment:
    """Find the likely windows, and the bits that the motif saves against the background alone.

    The message states the shape, the sites' positions, their letters, and the other letters. It
    earns back the entropy of the sites, as any of the plausible sets of sites would have served.
    That makes it a variational lower bound on the log of the Bayes factor.
    """
    text, strands = problem.text, strands_of(model, problem.text)
    candidates = scan(text, model, problem.cutoff(model, problem.depth), progress)
    places = text.places(model.width, candidates.start)
    spans = Spans(candidates.start, candidates.start + model.width, places.sequence)
    log_weights = score(candidates, model, progress) - candidates.local_bits
    log_weights += model.site_prior.window_bits(places, strands)
    site, _, occupied, entropy = site_posterior(log_weights, spans, model.site_prior, progress)
    fit = fit_site_prior(problem.mode, problem.expected_sites, places, strands, site, occupied)
    letters = letter_bits(
        flanked_counts(text, model, candidates, site, 0, progress), problem.pwm_prior
    )
    saved = letters + fit.bits + entropy - problem.excess_bits(model.background)
    return Assessment(model, candidates, places, site, saved, fit)


def drawn_sites(
    problem: SearchProblem, model: PwmModel, random: np.random.Generator, progress: Progress
) -> tuple[Flags, float]:
    """The letters of sites drawn by their probabilities, and the share on the reverse strand.

    Taking out just the good matches would leave the weak sites to be found as another motif.
    """
    now = assess(replace(problem, text=problem.whole), model, progress)
    drawn = random.random(len(now.probability)) < now.probability
    reversed_share = now.probability @ now.candidates.reverse / max(now.probability.sum(), 1)
    return problem.text.covered(now.candidates.start[drawn], model.width), float(reversed_share)


@dataclass(eq=False)
class GibbsChain:
    """A chain under way."""

    problem: SearchProblem
    origin: str
    model: PwmModel
    random: np.random.Generator
    surprise: float = 0.0
    """That of the k-mer which it began from."""
    best: PwmModel = field(init=False)
    best_bits: float = -np.inf
    position_bits: float = 0.0
    """The part of those that come from where its sites lie."""
    enrichment_bits: float = np.inf
    """The evidence that its matches are commoner here than in the control."""
    idle_rounds: int = 0
    """Rounds since the best improved by much."""
    is_finished: bool = False
    saved_bits: list[Floats] = field(default_factory=list)
    site_counts: list[Ints] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.best = self.model

    @property
    def is_alive(self) -> bool:
        """Whether it has ever come to a motif."""
        return self.best_bits > -np.inf

    def rounds(self, most: int, progress: Progress) -> Iterator[None]:
        """Go on, yielding after each round, until a few in a row have gained little."""
        now = assess(self.problem, self.model, progress)
        for _ in range(most):
            if self.idle_rounds >= PATIENCE or not self._step(now, progress):
                return
            now = assess(self.problem, self.model, progress)
            self._note(now)
            yield

    def moved_to(self, problem: SearchProblem) -> "GibbsChain":
        """A fork that carries on from the best so far, in what other motifs have left."""
        return self._fork(problem, self.best)

    def as_palindrome(self, progress: Progress) -> "GibbsChain | None":
        """A fork that carries on from the best motif so far made symmetrical, if it nearly is."""
        problem, model = self.problem, self.best
        if model.palindromic or not problem.text.both_strands or model.mirror_shift is None:
            return None
        if not problem.allows_axis(model.width + model.mirror_shift):
            return None
        folded = as_palindrome(self._flanked(progress), model.mirror_shift)
        return self._fork(problem, best_shape(model, folded, problem.pwm_prior, problem.widths, 1))

    def widened(self, progress: Progress) -> "GibbsChain | None":
        """A fork with more columns. Among few sites, flanks pay only once they help pick them."""
        problem, model = self.problem, self.best
        wider = range(model.width + 4, min(model.width + 8, problem.widths[-1]) + 1)
        if not problem.is_small or len(wider) < 2:
            return None
        shaped = best_shape(model, self._flanked(progress), problem.pwm_prior, wider, 1)
        return self._fork(problem, replace(shaped, active=np.ones(shaped.width, np.bool_)))

    def _flanked(self, progress: Progress) -> FlankedCounts:
        text, now = self.problem.text, assess(self.problem, self.best, progress)
        return flanked_counts(text, self.best, now.candidates, now.probability, MARGIN, progress)

    def _fork(self, problem: SearchProblem, model: PwmModel) -> "GibbsChain":
        fork = GibbsChain(problem, self.origin, model, self.random)
        fork.saved_bits, fork.site_counts = [*self.saved_bits], [*self.site_counts]
        return fork

    def _note(self, now: Assessment) -> None:
        if not now.is_motif:
            self.idle_rounds += 1
            return
        worthwhile = max(1.0, 0.005 * abs(now.saved_bits))
        gained = now.saved_bits > self.best_bits + worthwhile
        self.idle_rounds = 0 if gained else self.idle_rounds + 1
        if now.saved_bits > self.best_bits:
            self.best, self.best_bits = now.model, now.saved_bits
            self.position_bits = now.site_prior.position_bits

    def _step(self, now: Assessment, progress: Progress) -> bool:
        """Sweep and reshape. False if the chain has lost its sites."""
        problem, text, found = self.problem, self.problem.text, now.candidates
        prior, count = now.site_prior.prior, len(found.start)
        model = replace(self.model, site_prior=prior)
        bits = found.background_bits - found.local_bits
        bits += prior.window_bits(now.places, strands_of(model, text))
        choices = MotifCandidates(now.spans, found.letters, np.exp2(bits), np.ones(count, np.bool_))
        sweeps = min(max(SWEEP_CELLS // max(found.letters.size, 1), 2), 16)
        opening = self.random.random(count) < now.probability
        run = sample(model, choices, opening, sweeps, self.random, progress)
        weights = run.frequency
        if weights.sum() < 1.5:
            return False
        unpaid = prior.no_site_bits(now.places) - problem.excess_bits(model.background)
        self.saved_bits.append(run.saved_bits + unpaid)
        self.site_counts.append(run.site_counts)

        # The flanks go too, or the background would go on predicting what the motif could.
        reach = problem.null.order
        in_sites = count_contexts(
            text, found.start - reach, weights, model.width + 2 * reach, progress
        )
        model = replace(model, background=problem.background_without(in_sites))
        if problem.is_genome and weights.sum() >= FEWEST_IN_FRAME and not model.is_simple:
            wide = flanked_counts(text, model, found, weights, CODONS + MARGIN, progress)
            if reading_frame_bits(wide, CODONS) > IN_FRAME_BITS:
                self.best_bits = -np.inf
                return False
        margin = max(MARGIN, problem.widths[0] - model.width)
        flanked = flanked_counts(text, model, found, weights, margin, progress)
        site_bits = max(now.saved_bits / flanked.sites, 1.0)
        shaped = best_shape(model, flanked, problem.pwm_prior, problem.widths, site_bits)
        if shaped.information.sum() < FAINTEST_MOTIF:
            return False
        self.model = shaped
        return True
