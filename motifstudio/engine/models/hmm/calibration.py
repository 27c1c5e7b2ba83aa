"""E-values: how often random sequence gives an HMM a hit of each score.

The scores that matter are too rare to wait for. For a short model, windows of random sequence are
given a planted sample of it, at strengths from none to full, and each is weighted by how much less
often chance alone would have made it (importance sampling). Where chance hits look nothing like the
model's samples, as for any long model, the tail of plain random windows is extended instead.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.models.batches import Batch
from motifstudio.engine.models.hmm.decoder import Decoder
from motifstudio.engine.models.hmm.locating import best_hits, total_bits
from motifstudio.engine.models.hmm.profile import BranchedHmm, ProfileHmm

_SAMPLED_CELLS = 200_000_000  # More steadies the E-values, and delays every search.
_SAMPLED_WINDOWS = 200, 1200
"""As many plain windows as fill those cells, within these bounds."""
_TAIL_SHARE = 0.15  # Of the windows, fitted. More is steadier, but less like the far tail.
_MOST_PLANTED_STATES, _LEAST_PLANTED_SPAN = 120, 0.75
"""Planting works up to this length, if the best chance hits are this share of it long."""
_STRENGTHS = (0.0, 0.15, 0.3, 0.45, 0.6, 0.8, 1.0)
"""More leave fewer gaps in the tail, and are slower."""
_PLANTED_WINDOWS = 600  # At each strength. More is steadier, and slower.
_LEAST_SUPPORT = 5  # Effective windows behind a point. More is surer, but ends the tail sooner.
_FAR_BITS = 1e6


class _Tail(NamedTuple):
    bits: Floats
    """Rising."""
    log2_hits: Floats
    """Falling: the number of hits of at least that score in one window."""


class Calibration(NamedTuple):
    tail: _Tail
    log2_windows: float
    """How many windows the searched sequences amount to."""
    log2_places: float
    """Odds of 2^s come up at most once in 2^s places, whatever the tail says."""

    def e_values(self, bits: Floats) -> Floats:
        estimate = np.interp(bits, *self.tail) + self.log2_windows
        e_values: Floats = np.exp2(np.minimum(estimate, self.log2_places - bits))
        return e_values

    def least_bits(self, e_value: float) -> float:
        rarity = self.log2_windows - np.log2(e_value)
        estimate = np.interp(rarity, -self.tail.log2_hits, self.tail.bits)
        return float(min(estimate, self.log2_places - np.log2(e_value)))


def calibrate(
    hmm: BranchedHmm, lengths: Ints, both_strands: bool, progress: Progress
) -> Calibration:
    """For sequences of these lengths, drawn from the model's own background."""
    random = np.random.default_rng(0)
    count = int(np.clip(_SAMPLED_CELLS // (_width(hmm) * hmm.length), *_SAMPLED_WINDOWS))
    windows = Batch.of_rows(_random_rows(hmm, count, random, progress))
    hits, bits = best_hits(Decoder(hmm), windows, progress.part(0, 0.5))
    best = np.argsort(bits)[-int(_TAIL_SHARE * count) :]
    span = min(float(np.median(hits.lengths[best])), hmm.length)
    if hmm.length <= _MOST_PLANTED_STATES and span >= _LEAST_PLANTED_SPAN * hmm.length:
        tail = _planted_tail(hmm, both_strands, random, progress.part(0.5, 1))
    else:
        tail = _exponential_tail(bits[best], _TAIL_SHARE * (1 + both_strands))
    windows_searched = _places(lengths, span) / _places(np.array([_width(hmm)]), span)
    places = max(int(lengths.sum()), 1) * (1 + both_strands)
    return Calibration(tail, float(np.log2(windows_searched)), float(np.log2(places)))


def _exponential_tail(rising: Floats, hits: float) -> _Tail:
    bits_per_halving = max(float(np.mean(rising[1:] - rising[0])) * np.log(2), 1)
    halvings = np.array([-2, _FAR_BITS])
    return _Tail(rising[0] + halvings * bits_per_halving, np.log2(hits) - halvings)


def _planted_tail(
    hmm: BranchedHmm, both_strands: bool, random: np.random.Generator, progress: Progress
) -> _Tail:
    sources = [replace(hmm, lanes=tuple(_weakened(p, s) for p in hmm.lanes)) for s in _STRENGTHS]
    rows = _random_rows(hmm, len(sources) * _PLANTED_WINDOWS, random, progress)
    for source, block in zip(sources, np.split(rows, len(sources)), strict=True):
        progress.check()
        _plant(source, block, random)
    windows = Batch.of_rows(rows)

    # Forward with free flanks sums over every place, just as planting chose among them.
    parts = (progress.part(i / 12, (i + 1) / 12) for i in range(len(sources)))
    odds = [total_bits(Decoder(source), windows, next(parts)) for source in sources]
    places = _width(hmm) - hmm.length + 1
    log2_weights = np.log2(places / _PLANTED_WINDOWS) - np.logaddexp2.reduce(odds, axis=0)

    _, bits = best_hits(Decoder(hmm), windows, progress.part(0.6, 0.8))
    if both_strands:
        # A palindrome's two strands are one hit, so a window counts only for its better strand.
        opposite = Batch.of_rows(hmm.alphabet.complement[rows[:, ::-1]])
        lead = (bits - best_hits(Decoder(hmm), opposite, progress.part(0.8, 1))[1]).round(6)
        bits, log2_weights = bits[lead >= 0], (log2_weights + (lead > 0))[lead >= 0]
    return _weighted_tail(bits, log2_weights)


def _width(hmm: BranchedHmm) -> int:
    return 3 * hmm.length // 2 + 32


def _random_rows(
    hmm: BranchedHmm, count: int, random: np.random.Generator, progress: Progress
) -> Codes:
    rows, background = np.empty((count, _width(hmm)), np.uint8), hmm.lanes[0].background
    for first, last in progress.chunks(count, 20):
        rows[first:last] = random.choice(len(background), rows[first:last].shape, p=background)
    return rows


def _weakened(profile: ProfileHmm, strength: float) -> ProfileHmm:
    match = profile.match**strength * profile.background ** (1 - strength)
    return replace(profile, match=match / match.sum(axis=1, keepdims=True))


def _plant(source: BranchedHmm, rows: Codes, random: np.random.Generator) -> None:
    samples, width = source.generate(len(rows), random).sequences, rows.shape[1]
    for index, row in enumerate(rows):
        sample = samples[index][:width]
        start = random.integers(width - len(sample) + 1)
        row[start : start + len(sample)] = sample


def _weighted_tail(bits: Floats, log2_weights: Floats) -> _Tail:
    order = np.argsort(-bits, kind="stable")
    scores = bits[order].round(6)
    weight = np.logaddexp2.accumulate(log2_weights[order])
    support = 2 * weight - np.logaddexp2.accumulate(2 * log2_weights[order])
    trusted = np.append(np.diff(scores) < 0, True)  # The last of each run of equal scores.
    trusted &= support >= min(np.log2(_LEAST_SUPPORT), support[-1])
    # A window shows only its best hit, so it undercounts the scores that most windows reach.
    trusted &= weight <= max(-1, weight[trusted].min())
    scores, weight = scores[trusted][::-1], weight[trusted][::-1]
    return _Tail(
        np.append(scores, scores[-1] + _FAR_BITS), np.append(weight, weight[-1] - _FAR_BITS)
    )


def _places(lengths: Ints, span: float) -> float:
    """Where a hit can start. A sequence that is shorter than that still holds parts of one."""
    return max(float(np.maximum(lengths - span + 1, lengths / 4).sum()), 1)
