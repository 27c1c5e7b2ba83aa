"""Choosing a motif's width, spacers and symmetry from the letters in and around its sites."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.engine.arrays import Flags, Floats, Ints
from motifstudio.engine.discovery.candidates import CELLS, symmetrical
from motifstudio.engine.discovery.columns import ColumnPrior, fit_columns
from motifstudio.engine.discovery.model import Model, best_overlay
from motifstudio.engine.discovery.text import Text, Tracks
from motifstudio.engine.kernels import kernel
from motifstudio.engine.progress import Progress

NARROWEST, WIDEST = 4, 50
"""The widths that the search infers."""
ACTIVE_SHARE = 0.6
"""The prior share of columns that are not spacers."""
WIDTH_BITS = 0.15
"""What each column adds to the cost of stating the width."""
WEAKEST_COLUMN = 0.02
"""Bits a site. Among thousands of sites, the mere composition of the flanks would pay."""


class Frame(NamedTuple):
    """The letters in and around weighted sites, read on each site's strand."""

    counts: Floats
    """(columns, residues)"""
    surprise: Floats
    """(columns,): what they cost under the background."""
    sites: float
    palindromic: bool


def frame_of(
    text: Text,
    model: Model,
    starts: Ints,
    reverse: Flags,
    weights: Floats,
    margin: int,
    progress: Progress,
) -> Frame:
    counts = np.zeros((model.width + 2 * margin, model.counts.shape[1]))
    surprise = np.zeros(len(counts))
    for first, last in progress.chunks(len(starts), CELLS // len(counts)):
        part = slice(first, last)
        _gather(text.tracks, starts[part], reverse[part], weights[part], margin, counts, surprise)
    frame = Frame(counts, surprise, float(weights.sum()), False)
    return _folded(frame) if model.palindromic else frame


def as_palindrome(frame: Frame, model: Model, frequencies: Floats) -> Frame | None:
    """The frame folded about the motif's axis of symmetry, if it has anything like one."""
    contrast = model.contrast(frequencies)
    shift, likeness = best_overlay(contrast, contrast[::-1, ::-1])
    if likeness < 0.4:
        return None
    kept = slice(max(shift, 0), len(frame.counts) + min(shift, 0))
    return _folded(frame._replace(counts=frame.counts[kept], surprise=frame.surprise[kept]))


def best_shape(frame: Frame, prior: ColumnPrior, width: int | None, site_bits: float) -> Model:
    """The stretch of the frame that saves most. A site that no longer fits loses `site_bits`."""
    model, gain = _fitted(frame, prior)
    worth = np.logaddexp2(math.log2(ACTIVE_SHARE) + gain, math.log2(1 - ACTIVE_SHARE)) - WIDTH_BITS
    worth /= model.readings
    lost = (frame.sites - frame.counts.sum(axis=1)) * site_bits / model.readings

    firsts, lasts = np.indices((len(worth), len(worth)))
    totals = worth.cumsum()
    value = totals[lasts] - (totals - worth)[firsts] - lost[firsts] - lost[lasts]
    widths = lasts - firsts + 1
    allowed = widths == width if width else (widths >= NARROWEST) & (widths <= WIDEST)
    if frame.palindromic:
        allowed &= firsts + lasts == len(worth) - 1
    first, last = divmod(int(np.where(allowed, value, -np.inf).argmax()), len(worth))
    return _cut(model, gain, first, last + 1)


def cut_shape(frame: Frame, prior: ColumnPrior, first: int, end: int) -> Model:
    """Just these columns of the frame."""
    return _cut(*_fitted(frame, prior), first, end)


def shape_bits(model: Model) -> float:
    """The cost of stating the width, the symmetry, and which columns are spacers."""
    free = -(-model.width // model.readings)
    active = -(-len(model.columns) // model.readings)
    return 3 + WIDTH_BITS * free + math.log2((free + 1) * math.comb(free, active))


def _fitted(frame: Frame, prior: ColumnPrior) -> tuple[Model, Floats]:
    """A model of the whole frame, and the bits that each column saves by being active."""
    readings = 2 if frame.palindromic else 1
    fit = fit_columns(readings * frame.counts, prior)
    gain = readings * (frame.surprise - WEAKEST_COLUMN * frame.sites) - fit.cost
    # Columns that some sites could not reach are scaled up to the same number of sites.
    reached = np.maximum(frame.counts.sum(axis=1, keepdims=True), 1e-9)
    counts = frame.counts * (frame.sites / reached)
    active = np.ones(len(counts), np.bool_)
    return Model(counts, fit.pseudocounts, active, frame.palindromic, frame.sites), gain


def _cut(model: Model, gain: Floats, first: int, end: int) -> Model:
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


def _folded(frame: Frame) -> Frame:
    surprise = (frame.surprise + frame.surprise[::-1]) / 2
    return Frame(symmetrical(frame.counts), surprise, frame.sites, True)


@kernel
def _gather(
    tracks: Tracks,
    starts: Ints,
    reverse: Flags,
    weights: Floats,
    margin: int,
    counts: Floats,
    surprise: Floats,
) -> None:
    width = len(counts) - 2 * margin
    for site in range(len(starts)):
        start = first = starts[site]
        while first > max(start - margin, 0) and tracks.room[first - 1] > 1:
            first -= 1
        for at in range(first, start + min(tracks.room[start], width + margin)):
            column, letter = at - start + margin, int(tracks.letters[at])
            if reverse[site]:
                column, letter = len(counts) - 1 - column, 3 - letter
            counts[column, letter] += weights[site]
            surprise[column] += weights[site] * tracks.surprise[at]
