"""Choosing a motif's width, spacers and symmetry from the letters in and around its sites."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.candidates import CELLS, Candidates, symmetrical
from motifstudio.engine.discovery.columns import ColumnFit, PwmPrior, fit_columns
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.text import MAX_WIDTH, LetterTracks, SearchText
from motifstudio.engine.kernels import lean_kernel

WEAKEST_COLUMN = 0.02
"""Bits a site. Among thousands of sites, the mere composition of the flanks would pay."""


class FlankedCounts(NamedTuple):
    """The letters in and around weighted sites, read on each site's strand."""

    counts: Floats
    """(columns, residues)"""
    background_bits: Floats
    """(2, columns): what they cost under the background, with and without their surroundings."""
    sites: float
    palindromic: bool

    @property
    def readings(self) -> int:
        return 2 if self.palindromic else 1


def flanked_counts(
    text: SearchText,
    model: PwmModel,
    sites: Candidates,
    weights: Floats,
    margin: int,
    progress: Progress,
) -> FlankedCounts:
    """The motif's columns and `margin` more at each end, as far as each site's stretch goes."""
    counts = np.zeros((model.width + 2 * margin, model.counts.shape[1]))
    bits, costs = np.zeros((2, len(counts))), model.background.costs(text.kmers.depth)
    for first, last in progress.chunks(len(weights), CELLS // len(counts)):
        part = sites.start[first:last], sites.reverse[first:last], weights[first:last]
        _gather(text.tracks, costs, *part, margin, counts, bits)
    flanked = FlankedCounts(counts, bits, float(weights.sum()), False)
    return as_palindrome(flanked, 0) if model.palindromic else flanked


def as_palindrome(flanked: FlankedCounts, shift: int) -> FlankedCounts:
    """Folded onto its reverse complement, which starts `shift` columns along it."""
    kept = slice(max(shift, 0), len(flanked.counts) + min(shift, 0))
    counts, bits = symmetrical(flanked.counts[kept]), flanked.background_bits[:, kept]
    return FlankedCounts(counts, (bits + bits[:, ::-1]) / 2, flanked.sites, True)


def reading_frame_bits(flanked: FlankedCounts, columns: int) -> float:
    """What a letter's place in a codon says of it, as far as the outer `columns` at each end agree.

    It is a chi-squared approximation to the mutual information, with one factor from each end.
    """
    phases = np.eye(3)[np.arange(len(flanked.counts)) % 3]
    ends = [
        phases[end].T @ flanked.counts[end] + 1 for end in (slice(columns), slice(-columns, None))
    ]
    left, right = (counts / counts.sum(axis=1, keepdims=True) for counts in ends)
    agreement = (
        (left - left.mean(axis=0)) * (right - right.mean(axis=0)) / (left + right).mean(axis=0)
    )
    return float(agreement.sum() / (3 * np.log(2)))


def letter_bits(flanked: FlankedCounts, prior: PwmPrior) -> float:
    """What a PWM of just these columns saves on their letters, its own cost included."""
    worth = _fit(flanked, prior, 0.0).worth.sum(axis=1) / flanked.readings
    width_bits = prior.width_bits[flanked.readings - 1, :, len(flanked.counts)]
    return float(np.logaddexp2.reduce(worth + width_bits))


def best_shape(
    model: PwmModel, flanked: FlankedCounts, prior: PwmPrior, widths: range, site_bits: float
) -> PwmModel:
    """The run of columns that saves most. A site that no longer fits loses `site_bits`."""
    fit = _fit(flanked, prior, WEAKEST_COLUMN)
    worth = fit.worth / flanked.readings
    lost = (flanked.sites - flanked.counts.sum(axis=1)) * site_bits / flanked.readings
    firsts, lasts = _spans(len(lost), widths, flanked.palindromic)
    totals = worth.cumsum(axis=1)
    value = (totals - lost)[:, lasts] - (totals - worth + lost)[:, firsts]
    value += prior.width_bits[flanked.readings - 1][:, lasts - firsts + 1]
    kind, best = divmod(int(value.argmax()), len(firsts))
    return _cut(model, flanked, fit, kind, slice(firsts[best], lasts[best] + 1))


def cut_shape(model: PwmModel, flanked: FlankedCounts, prior: PwmPrior, kept: slice) -> PwmModel:
    """Just these columns."""
    fit = _fit(flanked, prior, WEAKEST_COLUMN)
    return _cut(model, flanked, fit, int(fit.worth[:, kept].sum(axis=1).argmax()), kept)


@cache
def _spans(columns: int, widths: range, palindromic: bool) -> tuple[Ints, Ints]:
    firsts, lasts = np.indices((columns, columns)).reshape(2, -1)
    width = lasts - firsts + 1
    allowed = (width >= widths[0]) & (width <= min(widths[-1], MAX_WIDTH))
    if palindromic:
        allowed &= firsts + lasts == columns - 1
    return firsts[allowed], lasts[allowed]


def _fit(flanked: FlankedCounts, prior: PwmPrior, toll: float) -> ColumnFit:
    """A palindrome learns from both strands, so each pair of its columns is fitted twice."""
    bits = flanked.readings * (flanked.background_bits[0] - toll * flanked.sites)
    return fit_columns(flanked.readings * flanked.counts, bits, prior)


def _cut(
    model: PwmModel, flanked: FlankedCounts, fit: ColumnFit, kind: int, kept: slice
) -> PwmModel:
    # A column that its surroundings predict saves nothing, but it is no spacer.
    predicted = np.maximum(np.diff(flanked.background_bits, axis=0)[0], 0) * flanked.readings
    gain, counts = (fit.active_bits[kind] + predicted)[kept], flanked.counts[kept]
    if flanked.palindromic:
        gain = np.minimum(gain, gain[::-1])  # rounding must not break the symmetry
    # Columns that some sites could not reach are scaled up to the same number of sites.
    reached = np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
    return replace(
        model,
        counts=counts * (flanked.sites / reached),
        pseudocounts=fit.pseudocounts[kind, kept],
        active=gain >= min(0, gain.max()),
        palindromic=flanked.palindromic,
        sites=flanked.sites,
    )


@lean_kernel
def _gather(
    tracks: LetterTracks,
    costs: NDArray[np.float32],
    starts: Ints,
    reverse: Flags,
    weights: Floats,
    margin: int,
    counts: Floats,
    bits: Floats,
) -> None:
    """Add up the letters of weighted sites and `margin` more each side, on each site's strand.

    `counts` and `bits` are the arrays of `FlankedCounts`.
    """
    width = len(counts) - 2 * margin
    for site in range(len(starts)):
        if weights[site] == 0:
            continue
        start = first = starts[site]
        while first > max(start - margin, 0) and tracks.max_width[first - 1] > 1:
            first -= 1
        for at in range(first, start + min(tracks.max_width[start], width + margin)):
            column, letter = at - start + margin, int(tracks.letters[at])
            if reverse[site]:
                column, letter = len(counts) - 1 - column, 3 - letter
            counts[column, letter] += weights[site]
            cost = costs[tracks.contexts[at]]
            bits[0, column] += weights[site] * (cost - tracks.local_bits[at])
            bits[1, column] += weights[site] * cost
