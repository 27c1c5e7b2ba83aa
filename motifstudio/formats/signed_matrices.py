"""Matrices that hold neither counts nor probabilities: log odds, or else contribution scores."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted
from motifstudio.formats import log_odds
from motifstudio.formats.choices import Questions

LOG_ODDS, CONTRIBUTIONS = "Log odds", "Contributions"
_NO_FIT = "no base (2, e or 10) and background turn them from log odds into probabilities"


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
        wordings = [fit.wording(matrix.alphabet) for matrix, fit in fits.items()]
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


def _fits(matrices: list[Motif], progress: Progress) -> dict[Motif, log_odds.LogOdds]:
    """One for the whole file if there is one, as it rests on more positions. Empty if any fails."""
    first = matrices[0]
    if all(matrix.alphabet is first.alphabet for matrix in matrices):
        scores = np.concatenate([matrix.counts for matrix in matrices])
        if shared := log_odds.fit(scores, first.alphabet, first.background):
            return dict.fromkeys(matrices, shared)
    fits = {}
    for matrix in matrices:
        progress.check()
        if not (own := log_odds.fit(matrix.counts, matrix.alphabet, matrix.background)):
            return {}
        fits[matrix] = own
    return fits


def _as_probabilities(matrix: Motif, fit: log_odds.LogOdds) -> Motif:
    shares = fit.probabilities(matrix.counts)
    return replace(matrix, counts=shares, contributions=False, background=fit.background)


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
