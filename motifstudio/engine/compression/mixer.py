"""Multiplies the experts' odds together, each raised to a power that is learned as it goes."""

from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Singles
from motifstudio.engine.kernels import lean_kernel

_FIRST_POWERS = (0.5, 0.4, 0.1, 0.1, 0.1, 0.3, 0.1, 0.05, 0.6, 0.1)
"""Of the four counters, the two frame experts and the four pieces of advice from copiers."""
EXPERTS = len(_FIRST_POWERS)
_MOODS = 16
"""The powers are a shared part plus a part for the mood, which is the best copier's form."""
_LESSON = 16
"""The powers change once in this many bases, so that the work on each can overlap."""
_RATE, _FADING = np.float32(0.02), np.float32(0.9999)
_FIRST_DOUBT, _RETHINK = 1 / 20, 1e-5
"""The chance that the text is simply random, and of that changing at any base."""


class Mixer(NamedTuple):
    powers: Singles
    """(moods + 1, experts), the shared part last."""
    squares: Singles
    """The fading sum of each power's squared slopes, which slows its learning."""
    slopes: Singles
    """Summed over the present lesson."""
    doubt: Floats
    """(1,): the chance that the text here is random."""

    @classmethod
    def new(cls) -> Self:
        table = np.zeros((_MOODS + 1, EXPERTS), np.float32)
        table[_MOODS] = _FIRST_POWERS
        return cls(table, np.zeros_like(table), np.zeros_like(table), np.array([_FIRST_DOUBT]))


@lean_kernel
def mix(mixer: Mixer, bases: Codes, log_odds: Singles, form: Singles, chances: Floats) -> None:
    """Give each base its probability, from `log_odds` of (experts, positions, 4)."""
    powers, _, slopes, doubt = mixer
    for step, base in enumerate(bases):
        if step % _LESSON == 0:
            _learn(mixer)
        if base >= 4:
            chances[step] = 1
            continue
        mood = min(max(int(25 * form[step]) - 9, 0), _MOODS - 1)
        a = c = g = t = np.float32(0)
        for expert in range(EXPERTS):
            power, says = powers[mood, expert] + powers[_MOODS, expert], log_odds[expert, step]
            a, c = a + power * says[0], c + power * says[1]
            g, t = g + power * says[2], t + power * says[3]
        mixed = _softmax(a, c, g, t)
        chances[step] = _hedged(mixed[base], doubt)

        for expert in range(EXPERTS):
            says = log_odds[expert, step]
            mean = mixed[0] * says[0] + mixed[1] * says[1] + mixed[2] * says[2] + mixed[3] * says[3]
            slope = says[base] - mean
            slopes[mood, expert] += slope
            slopes[_MOODS, expert] += slope


@lean_kernel
def _learn(mixer: Mixer) -> None:
    powers, squares, slopes = mixer.powers.flat, mixer.squares.flat, mixer.slopes.flat
    for each in range((_MOODS + 1) * EXPERTS):
        slope, slopes[each] = slopes[each], 0
        squares[each] = _FADING * squares[each] + slope * slope
        powers[each] += _RATE * slope / np.sqrt(squares[each] + np.float32(1))


@lean_kernel
def _softmax(a: np.float32, c: np.float32, g: np.float32, t: np.float32) -> tuple[np.float32, ...]:
    top = max(max(a, c), max(g, t))
    a, c, g, t = np.exp(a - top), np.exp(c - top), np.exp(g - top), np.exp(t - top)
    share = np.float32(1) / (a + c + g + t)
    return a * share, c * share, g * share, t * share


@lean_kernel
def _hedged(chance: np.float32, doubt: Floats) -> float:
    """A side bet on the null, so that random text costs hardly more than 2 bits a base."""
    by_null = doubt[0] / 4
    either = by_null + (1 - doubt[0]) * chance
    doubt[0] = _RETHINK + (1 - 2 * _RETHINK) * by_null / either
    return float(either)
