"""Probabilities from log odds, whose files state neither their base nor their background.

Scores s = log(p / b) / λ obey Σ b · exp(λ s) = 1 at every position, which few other tables do.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.engine.models.background import background as usual_frequencies

SCALES = {
    f"base {name}" + f" × {factor}" * (factor > 1): math.log(base) / factor
    for factor in (1, 10, 100, 1000)
    for name, base in (("2", 2), ("e", math.e), ("10", 10))
}
"""λ, the nats in one unit of score."""

# All in nats. A position's total is out by as much as its scores were rounded, and by the slack.
_SLACK, _WIDE_SLACK = 2e-4, 0.01
_COARSEST_ROUNDING = 0.12
_MOST_EXCESS = 0.05
"""In every total alike, as when a pseudocount was added and the position not rescaled."""
_LEAST_INFORMATION = 0.1
"""In the best position. Any numbers near enough to 0 would pass for a blank motif's log odds."""
_RAREST_LETTER = 0.002
_MOST_POSITIONS = 2000


class LogOdds(NamedTuple):
    scale: str
    background: Floats | None
    """None for the logarithms of the probabilities themselves."""

    def probabilities(self, scores: Floats) -> Floats:
        shares: Floats = np.exp(SCALES[self.scale] * (scores - scores.max(axis=1, keepdims=True)))
        shares *= 1 if self.background is None else self.background
        shares /= shares.sum(axis=1, keepdims=True)
        return shares

    def wording(self, alphabet: Alphabet) -> str:
        if self.background is None:
            return f"log probabilities ({self.scale})"
        shares = zip(alphabet.residues, self.background, strict=True)
        listed = "background " + ", ".join(f"{letter} {share:.3f}" for letter, share in shares)
        against = listed if np.ptp(self.background) else "uniform background"
        return f"log odds ({self.scale}, {against})"


def fit(scores: Floats, alphabet: Alphabet, stated: Floats | None = None) -> LogOdds | None:
    """The base and the simplest background that make every position sum to 1, if any do."""
    half_digit = _half_of_last_digit(scores)
    odds = {
        scale: np.exp(nats * scores)
        for scale, nats in SCALES.items()
        if nats * scores.max() < -math.log(_RAREST_LETTER)
    }
    known = [] if stated is None else [stated]
    known += [np.full(alphabet.size, 1 / alphabet.size), np.ones(alphabet.size)]
    known += [] if alphabet.is_nucleotide else [usual_frequencies(alphabet)]
    solved = {scale: [*known, *_solved(each, alphabet)] for scale, each in odds.items()}
    # A background that was solved for can fit loosely by chance, so it has to fit closely.
    for slack, tried in ((_SLACK, solved), (_WIDE_SLACK, dict.fromkeys(odds, known))):
        fits = []
        for scale, backgrounds in tried.items():
            tolerance = min(SCALES[scale] * half_digit, _COARSEST_ROUNDING) + slack
            for rank, weights in enumerate(backgrounds):
                if (error := _misfit(odds[scale], weights, tolerance)) <= tolerance:
                    background = None if weights.min() == 1 else weights / weights.sum()
                    fits.append(((rank, error), LogOdds(scale, background)))
        if fits:
            return min(fits, key=lambda each: each[0])[1]
    return None


def _solved(odds: Floats, alphabet: Alphabet) -> Iterator[Floats]:
    """Least-squares backgrounds, fewest unknowns first, given distinct positions to spare."""
    letters = np.eye(alphabet.size)
    base_pairs = (letters + letters[::-1])[:, :2]
    odds = np.unique(odds[:: len(odds) // _MOST_POSITIONS + 1], axis=0)
    # A row of ones makes the background sum to 1, which settles a letter that the motif shuns.
    sample = np.vstack([odds, np.ones(alphabet.size)])
    for groups in [base_pairs] * alphabet.is_nucleotide + [letters]:
        if len(odds) > groups.shape[1]:
            shares, _, rank, _ = np.linalg.lstsq(sample @ groups, np.ones(len(sample)))
            if rank == groups.shape[1]:
                yield groups @ shares


def _misfit(odds: Floats, weights: Floats, tolerance: float) -> float:
    totals = odds @ weights
    is_background = weights.min() == 1 or abs(weights.sum() - 1) <= _MOST_EXCESS
    if not is_background or weights.min() < _RAREST_LETTER or not totals.all():
        return math.inf
    errors = np.log(totals)
    if abs(errors.mean()) > _MOST_EXCESS + tolerance or np.ptp(errors) > 2 * tolerance:
        return math.inf
    shares = odds * weights / totals[:, None]
    ratios = shares * weights.sum() / weights
    information = (shares * np.log(np.where(ratios > 0, ratios, 1))).sum(axis=1).max()
    telling = information >= max(_LEAST_INFORMATION, 4 * tolerance)
    return float(np.ptp(errors)) / 2 if telling else math.inf


def _half_of_last_digit(scores: Floats) -> float:
    finite = scores[np.isfinite(scores)]
    exact = (d for d in range(6) if np.allclose(finite, finite.round(d), rtol=0, atol=1e-9))
    return 0.5 * 0.1 ** next(exact, 6)
