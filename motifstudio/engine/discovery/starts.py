"""Where chains begin: at over-represented words, at random windows, or where the user says."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.chains import GibbsChain, SearchProblem
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.seeds import seeds

SMALL_TEXT = 20_000
"""Letters. Below this, words are too rare to count on, and random starts are cheap."""
RANDOM_WIDTHS = (8, 12, 16, 20)
LONG_WIDTHS = (30, 36)


class Start(NamedTuple):
    label: str
    shares: Floats
    """(width, residues)"""


def given_starts(
    problem: SearchProblem, start: Start, count: int, random: np.random.Generator
) -> list[GibbsChain]:
    model = _initial_pwm(problem, start.shares, 0.9, _guess(problem), problem.text.null.background)
    return [GibbsChain(problem, start.label, model, own) for own in random.spawn(count)]


def own_starts(
    problem: SearchProblem, count: int, random: np.random.Generator, progress: Progress
) -> list[GibbsChain]:
    text, alphabet = problem.text, problem.text.sequences.alphabet
    started = []
    for seed in seeds(text, problem.control, count, problem.widths[-1], progress):
        shares = alphabet.shares[alphabet.encode(seed.word.encode())]
        model = _initial_pwm(problem, shares, 0.85, 1.5 * seed.excess, seed.background)
        started.append(GibbsChain(problem, seed.word, model, random.spawn(1)[0]))
    wanted = count if len(text) < SMALL_TEXT else count // 12
    return started + random_starts(problem, RANDOM_WIDTHS, wanted, random)


def random_starts(
    problem: SearchProblem, widths: tuple[int, ...], count: int, random: np.random.Generator
) -> list[GibbsChain]:
    text, alphabet = problem.text, problem.text.sequences.alphabet
    started, is_small = [], len(text) < SMALL_TEXT
    # From a random start, a chain that is free to drop its sites does so. One site in each
    # sequence is also a set of sites that every other mode allows.
    held = replace(problem, mode="one") if is_small and len(text.sequences) > 2 else problem
    max_width = text.tracks.max_width[: 50 * SMALL_TEXT]
    for number in range(count):
        wanted = min(widths[number % len(widths)], int(max_width.max(initial=0)))
        width = int(np.clip(wanted, problem.widths[0], problem.widths[-1]))
        if len(places := np.flatnonzero(max_width >= width)):
            at = random.choice(places)
            shares = alphabet.shares[text.tracks.letters[at : at + width]]
            model = _initial_pwm(problem, shares, 0.4, _guess(problem), text.null.background)
            started.append(GibbsChain(held, "random", model, random.spawn(1)[0]))
    return started


def _guess(problem: SearchProblem) -> float:
    """A number of sites to begin with. The chain soon forgets it."""
    return problem.expected_sites or max(len(problem.text.sequences), len(problem.text) / 5000, 4)


def _initial_pwm(
    problem: SearchProblem, shares: Floats, trust: float, sites: float, background: Markov
) -> PwmModel:
    """A model that leans, by `trust`, from the background towards each column's letter shares."""
    frequencies = background.frequencies
    symmetrical = problem.text.both_strands and np.array_equal(shares, shares[::-1, ::-1])
    return PwmModel(
        counts=sites * (trust * shares + (1 - trust) * frequencies),
        pseudocounts=np.tile(frequencies, (len(shares), 1)),
        active=np.ptp(shares, axis=1) > 0.01,
        palindromic=symmetrical and problem.allows_axis(len(shares)),
        sites=sites,
        background=background,
    )
