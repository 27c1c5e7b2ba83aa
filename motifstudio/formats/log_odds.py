"""Matrices that hold neither counts nor probabilities: log odds, or else contribution scores.

Files of log odds state neither their base nor their background. Scores s = log(p / b) / λ obey
Σ b · exp(λ s) = 1 at every position, which few other tables do.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted
from motifstudio.engine.models.background import background as usual_frequencies
from motifstudio.formats.choices import Questions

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

LOG_ODDS, CONTRIBUTIONS = "Log odds", "Contributions"
_NO_FIT = "no base (2, e or 10) and background turn them from log odds into probabilities"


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


def interpret(
    matrices: Sequence[Motif], questions: Questions, notices: list[str], progress: Progress
) -> list[Motif]:
    """The matrices marked as contributions become probabilities if they are all log odds."""
    signed = [matrix for matrix in matrices if matrix.contributions]
    if not signed:
        return list(matrices)
    fits = _fits(signed, progress)
    options = [LOG_ODDS] * bool(fits) + [CONTRIBUTIONS]
    if questions.choose("values", options, options[0]) == LOG_ODDS:
        wordings = [odds.wording(matrix.alphabet) for matrix, odds in fits.items()]
        others = ", or the like for other motifs," * (len(set(wordings)) > 1)
        notices.append(f"Read the numbers as {wordings[0]}{others} and made them probabilities.")
        return [_as_probabilities(m, fits[m]) if m in fits else m for m in matrices]
    for matrix in signed:
        _check(matrix, insisted="values" in questions.answers)
    cause = "" if fits else f", since {_NO_FIT}"
    notices.append(
        f"Took the numbers of {counted(len(signed), 'motif')} for contribution scores{cause}. "
        f"They are drawn as given; scanning, matching and contrasts need probabilities."
    )
    return list(matrices)


def _fits(matrices: list[Motif], progress: Progress) -> dict[Motif, LogOdds]:
    """One for the whole file if there is one, as it rests on more positions. Empty if any fails."""
    first = matrices[0]
    if all(matrix.alphabet is first.alphabet for matrix in matrices):
        scores = np.concatenate([matrix.counts for matrix in matrices])
        if shared := fit(scores, first.alphabet, first.background):
            return dict.fromkeys(matrices, shared)
    fits = {}
    for matrix in matrices:
        progress.check()
        if not (own := fit(matrix.counts, matrix.alphabet, matrix.background)):
            return {}
        fits[matrix] = own
    return fits


def _as_probabilities(matrix: Motif, odds: LogOdds) -> Motif:
    shares = odds.probabilities(matrix.counts)
    return replace(matrix, counts=shares, contributions=False, background=odds.background)


def _check(matrix: Motif, insisted: bool) -> None:
    """Counts or probabilities with a stray minus sign must not pass for contributions."""
    values = matrix.counts
    sound = np.isclose(abs(values).sum(axis=1), 1, atol=0.03) & (values.min(axis=1) >= 0)
    doubtful = (values == values.round()).all() or sound.mean() >= 0.5
    if not np.isfinite(values).all() or (doubtful and not insisted):
        raise UserError(
            f"Matrix {quoted(matrix.name)} has negative numbers, and {_NO_FIT}. Use counts or "
            f"probabilities, or draw it as given with --read values=Contributions."
        )
