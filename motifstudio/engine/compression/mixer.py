"""Logistic mixing (Mahoney 2005): the product of the experts' odds, each to a learned power."""

from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Codes, Floats, Singles
from motifstudio.engine.kernels import lean_kernel

_FIRST_POWERS = (0.5, 0.4, 0.1, 0.1, 0.1, 0.3, 0.1, 0.05, 0.6, 0.1)
"""Of the four Markov experts, the two frame experts and the copy experts' four predictions."""
EXPERTS = len(_FIRST_POWERS)
_LEVELS = 16
"""Powers are shared, plus a part for the best copy's level of identity. More levels fit closer, but
learn more slowly.
"""
_BATCH = 16  # Bases between updates. More lets their work overlap, but adapts later.
_RATE, _FADING = np.float32(0.02), np.float32(0.9999)
"""Higher rate or quicker fading adapts sooner, with more noise."""
_FIRST_P_RANDOM, _SWITCH = 1 / 20, 1e-5
"""The chance that the text is simply random, and of that changing at any base. Higher costs less on
random text, and more on any other.
"""


class Mixer(NamedTuple):
    powers: Singles
    """(levels + 1, experts), the shared part last."""
    squares: Singles
    """The fading sum of each power's squared slopes, which slows its learning."""
    slopes: Singles
    """Summed over the present batch."""
    p_random: Floats
    """(1,): the chance that the text here is random."""

    @classmethod
    def new(cls) -> Self:
        table = np.zeros((_LEVELS + 1, EXPERTS), np.float32)
        table[_LEVELS] = _FIRST_POWERS
        return cls(table, np.zeros_like(table), np.zeros_like(table), np.array([_FIRST_P_RANDOM]))


@lean_kernel
def mix(mixer: Mixer, bases: Codes, log_odds: Singles, identity: Singles, chances: Floats) -> None:
    """P(base) = softmax(Σ power[expert] × log_odds[expert]), and the gradient of its log is summed.

    `log_odds` is (experts, positions, 4); `bases`, `identity` and `chances` are (positions,).
    """
    powers, _, slopes, p_random = mixer
    for step, base in enumerate(bases):
        if step % _BATCH == 0:
            _learn(mixer)
        if base >= 4:
            chances[step] = 1
            continue
        level = min(max(int(25 * identity[step]) - 9, 0), _LEVELS - 1)
        a = c = g = t = np.float32(0)
        for expert in range(EXPERTS):
            power, says = powers[level, expert] + powers[_LEVELS, expert], log_odds[expert, step]
            a, c = a + power * says[0], c + power * says[1]
            g, t = g + power * says[2], t + power * says[3]
        mixed = _softmax(a, c, g, t)
        chances[step] = _hedged(mixed[base], p_random)

        for expert in range(EXPERTS):
            says = log_odds[expert, step]
            mean = mixed[0] * says[0] + mixed[1] * says[1] + mixed[2] * says[2] + mixed[3] * says[3]
            slope = says[base] - mean
            slopes[level, expert] += slope
            slopes[_LEVELS, expert] += slope


@lean_kernel
def _learn(mixer: Mixer) -> None:
    """power += rate × slope / √(1 + fading Σ slope²): AdaGrad (Duchi et al. 2011), forgetting."""
    powers, squares, slopes = mixer.powers.flat, mixer.squares.flat, mixer.slopes.flat
    for each in range((_LEVELS + 1) * EXPERTS):
        slope, slopes[each] = slopes[each], 0
        squares[each] = _FADING * squares[each] + slope * slope
        powers[each] += _RATE * slope / np.sqrt(squares[each] + np.float32(1))


@lean_kernel
def _softmax(a: np.float32, c: np.float32, g: np.float32, t: np.float32) -> tuple[np.float32, ...]:
    """exp(x) / Σ exp(x), over the four bases."""
    top = max(max(a, c), max(g, t))
    a, c, g, t = np.exp(a - top), np.exp(c - top), np.exp(g - top), np.exp(t - top)
    share = np.float32(1) / (a + c + g + t)
    return a * share, c * share, g * share, t * share


@lean_kernel
def _hedged(chance: np.float32, p_random: Floats) -> float:
    """P = p_random / 4 + (1 − p_random) × chance, so that random text costs about 2 bits a base."""
    by_null = p_random[0] / 4
    either = by_null + (1 - p_random[0]) * chance
    p_random[0] = _SWITCH + (1 - 2 * _SWITCH) * by_null / either
    return float(either)
