"""Choosing a motif's width, spacers and symmetry from the letters in and around its sites."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.candidates import CELLS, Candidates, symmetrical
from motifstudio.engine.discovery.columns import fit_columns
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.text import LetterTracks, SearchText
from motifstudio.engine.kernels import lean_kernel
from motifstudio.engine.models.priors import DirichletMixture

ACTIVE_SHARE = 0.6
"""The prior share of columns that are not spacers."""
WIDTH_BITS = 0.15
"""What each column adds to the cost of stating the width."""
WEAKEST_COLUMN = 0.02
"""Bits a site. Among thousands of sites, the mere composition of the flanks would pay."""


class FlankedCounts(NamedTuple):
    """The letters in and around weighted sites, read on each site's strand."""

    counts: Floats
    """(columns, residues)"""
    surprise: Floats
    """(columns,): what they cost under the background."""
    sites: float
    palindromic: bool
    background: Markov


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
    surprise = np.zeros(len(counts))
    frame = FlankedCounts(counts, surprise, float(weights.sum()), False, model.background)
    costs = model.background.costs(text.census.depth)
    chosen = np.flatnonzero(weights)
    for first, last in progress.chunks(len(chosen), CELLS // len(counts)):
        part = chosen[first:last]
        starts, reverse = sites.start[part], sites.reverse[part]
        _gather(text.tracks, costs, starts, reverse, weights[part], margin, counts, surprise)
    return _folded(frame) if model.palindromic else frame


def as_palindrome(frame: FlankedCounts, shift: int) -> FlankedCounts:
    """The frame folded onto its reverse complement, which starts `shift` columns along it."""
    kept = slice(max(shift, 0), len(frame.counts) + min(shift, 0))
    return _folded(frame._replace(counts=frame.counts[kept], surprise=frame.surprise[kept]))


def best_shape(
    frame: FlankedCounts, prior: DirichletMixture, widths: range, site_bits: float
) -> PwmModel:
    """The stretch of the frame that saves most. A site that no longer fits loses `site_bits`."""
    model, gain = _fitted(frame, prior)
    worth = np.logaddexp2(math.log2(ACTIVE_SHARE) + gain, math.log2(1 - ACTIVE_SHARE)) - WIDTH_BITS
    worth /= model.readings
    lost = (frame.sites - frame.counts.sum(axis=1)) * site_bits / model.readings

    firsts, lasts = np.indices((len(worth), len(worth)))
    totals = worth.cumsum()
    value = totals[lasts] - (totals - worth)[firsts] - lost[firsts] - lost[lasts]
    allowed = (lasts - firsts + 1 >= widths[0]) & (lasts - firsts + 1 <= widths[-1])
    if frame.palindromic:
        allowed &= firsts + lasts == len(worth) - 1
    first, last = divmod(int(np.where(allowed, value, -np.inf).argmax()), len(worth))
    return _cut(model, gain, first, last + 1)


def cut_shape(frame: FlankedCounts, prior: DirichletMixture, first: int, end: int) -> PwmModel:
    """Just these columns of the frame."""
    return _cut(*_fitted(frame, prior), first, end)


def shape_bits(model: PwmModel) -> float:
    """The cost of stating the width, the symmetry, and which columns are spacers."""
    free = -(-model.width // model.readings)
    active = -(-len(model.columns) // model.readings)
    return 3 + WIDTH_BITS * free + math.log2((free + 1) * math.comb(free, active))


def _fitted(frame: FlankedCounts, prior: DirichletMixture) -> tuple[PwmModel, Floats]:
    """A model of the whole frame, and the bits that each column saves by being active."""
    readings = 2 if frame.palindromic else 1
    fit = fit_columns(readings * frame.counts, prior)
    gain = readings * (frame.surprise - WEAKEST_COLUMN * frame.sites) - fit.cost
    # Columns that some sites could not reach are scaled up to the same number of sites.
    reached = np.maximum(frame.counts.sum(axis=1, keepdims=True), 1e-9)
    counts = frame.counts * (frame.sites / reached)
    active = np.ones(len(counts), np.bool_)
    model = PwmModel(
        counts, fit.pseudocounts, active, frame.palindromic, frame.sites, frame.background
    )
    return model, gain


def _cut(model: PwmModel, gain: Floats, first: int, end: int) -> PwmModel:
    gain = gain[first:end]
    if model.palindromic:
        gain = np.minimum(gain, gain[::-1])  # rounding must not break the symmetry
    active = gain >= min(math.log2((1 - ACTIVE_SHARE) / ACTIVE_SHARE), gain.max())
    return replace(
        model,
        counts=model.counts[first:end],
        pseudocounts=model.pseudocounts[first:end],
        active=active,
    )


def _folded(frame: FlankedCounts) -> FlankedCounts:
    surprise = (frame.surprise + frame.surprise[::-1]) / 2
    return frame._replace(counts=symmetrical(frame.counts), surprise=surprise, palindromic=True)


@lean_kernel
def _gather(
    tracks: LetterTracks,
    costs: NDArray[np.float32],
    starts: Ints,
    reverse: Flags,
    weights: Floats,
    margin: int,
    counts: Floats,
    surprise: Floats,
) -> None:
    """Add up the letters of weighted sites and `margin` more each side, on each site's strand.

    `counts` is (columns, residues), and `surprise` (columns,) is their cost under the background.
    """
    width = len(counts) - 2 * margin
    for site in range(len(starts)):
        start = first = starts[site]
        while first > max(start - margin, 0) and tracks.max_width[first - 1] > 1:
            first -= 1
        for at in range(first, start + min(tracks.max_width[start], width + margin)):
            column, letter = at - start + margin, int(tracks.letters[at])
            if reverse[site]:
                column, letter = len(counts) - 1 - column, 3 - letter
            counts[column, letter] += weights[site]
            surprise[column] += weights[site] * costs[tracks.contexts[at]]
