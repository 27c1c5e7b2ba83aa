"""Bits per letter, smoothed and summarised so that any stretch can be drawn at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.analyses import compare
from motifstudio.analyses.compare import Comparison
from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress

FAN = 8
"""Each level of the pyramid is this many times coarser than the last."""
SAMPLES_PER_WINDOW = 4
LETTERS_AT_ONCE = 1 << 20

Values = NDArray[np.floating[Any]]


class Level(NamedTuple):
    stride: int
    """Letters for each value."""
    mean: Values
    lowest: Values
    highest: Values


class Sample(NamedTuple):
    positions: Floats
    mean: Floats
    lowest: Floats
    highest: Floats


@dataclass(frozen=True, eq=False)
class Track:
    name: str
    length: int
    levels: tuple[Level, ...]

    def sample(self, span: range, count: int) -> Sample:
        """At most `count` points over `span`, each summing up its share of it."""
        level = next(
            (v for v in reversed(self.levels) if 2 * v.stride * count <= len(span)), self.levels[0]
        )
        # Steps are whole multiples along the sequence, so that panning does not make them shimmer.
        step = max(round(len(span) / level.stride / count), 1)
        first = max(span.start // level.stride // step - 1, 0) * step
        part = slice(first, min((span.stop // level.stride // step + 2) * step, len(level.mean)))
        starts = np.arange(0, part.stop - part.start, step)
        sizes = np.diff(starts, append=part.stop - part.start)
        return Sample(
            np.minimum((first + starts + sizes / 2) * level.stride, self.length),
            np.add.reduceat(level.mean[part], starts, dtype=float) / sizes,
            np.minimum.reduceat(level.lowest[part], starts).astype(float),
            np.maximum.reduceat(level.highest[part], starts).astype(float),
        )


def smoothed(name: str, costs: Values, window: int, progress: Progress) -> Track:
    """The mean of `costs` in a window centred on each letter, shortened at the ends."""
    stride = max(window // SAMPLES_PER_WINDOW, 1)
    means = costs if stride == 1 else _coarser(np.add, costs, stride, progress)
    if (samples := min(round(window / stride), len(means))) > 1:
        means = _moving_mean(means, samples, progress)
    levels = [Level(stride, means, means, means)]
    while len((fine := levels[-1]).mean) > FAN:
        ways = zip((np.add, np.minimum, np.maximum), fine[1:], strict=True)
        levels.append(
            Level(
                fine.stride * FAN, *(_coarser(way, values, FAN, progress) for way, values in ways)
            )
        )
    return Track(name, len(costs), tuple(levels))


def _coarser(way: np.ufunc, values: Values, factor: int, progress: Progress) -> Values:
    """The mean, least or greatest of each `factor` values."""
    parts, step = [], factor * max(LETTERS_AT_ONCE // factor, 1)
    for first in range(0, len(values), step):
        progress.check()
        chunk = values[first : first + step].astype(np.float32)
        starts = np.arange(0, len(chunk), factor)
        reduced = way.reduceat(chunk, starts)
        parts.append(reduced / np.diff(starts, append=len(chunk)) if way is np.add else reduced)
    return np.concatenate(parts, dtype=np.float32)


def _moving_mean(values: Values, samples: int, progress: Progress) -> Values:
    means = np.empty(len(values), np.float32)
    for first in range(0, len(values), LETTERS_AT_ONCE):
        progress.check()
        centres = np.arange(first, min(first + LETTERS_AT_ONCE, len(values)))
        starts = np.maximum(centres - samples // 2, 0)
        stops = np.minimum(centres - samples // 2 + samples, len(values))
        totals = np.cumsum(np.r_[0, values[starts[0] : stops[-1]]], dtype=float)
        means[centres] = (totals[stops - starts[0]] - totals[starts - starts[0]]) / (stops - starts)
    return means


@dataclass(frozen=True, eq=False)
class CostTracks:
    tracks: Sequence[tuple[Track, int]] = ()
    """Each with the number of its colour."""
    title: str = ""
    spread: bool = False
    """Whether to shade from the least to the greatest value behind each point."""


class TrackChoice(NamedTuple):
    names: tuple[str, ...]
    baseline: str | None
    """A model whose costs are subtracted."""
    window: int | None
    """None to leave the averaging to whatever each point of the figure covers."""


def tracks_for(comparison: Comparison, choice: TrackChoice, progress: Progress) -> CostTracks:
    unit, tracks = comparison.sequences.alphabet.unit, []
    baseline = (
        compare.track(comparison, choice.baseline, progress.part(0, 0.1))
        if choice.baseline
        else None
    )
    for index, name in enumerate(choice.names):
        part = progress.part(index / len(choice.names), (index + 1) / len(choice.names))
        costs = compare.track(comparison, name, part)
        label, values = (
            (name, costs) if baseline is None else (f"{name} − {choice.baseline}", costs - baseline)
        )
        tracks.append(
            (smoothed(label, values, choice.window or 1, part), comparison.tracked.index(name))
        )
    return CostTracks(tracks, f"bits per {unit}", spread=choice.window is not None)
