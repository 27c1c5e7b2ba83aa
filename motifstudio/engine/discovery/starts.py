"""Where chains begin: at over-represented k-mers, at random windows, or where the user says."""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.chains import GibbsChain
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.seeds import seeds
from motifstudio.engine.discovery.site_prior import first_prior

RANDOM_WIDTHS = (10, 14, 17, 20, 15, 32)
"""No short piece of a long, weak motif stands out, so k-mers can all miss it."""
RANDOM_PATIENCE = 2
"""Further rounds in which a random start may gain nothing."""


class Start(NamedTuple):
    label: str
    shares: Floats
    """(width, residues)"""


def given_starts(
    problem: SearchProblem, start: Start, count: int, random: np.random.Generator
) -> list[GibbsChain]:
    model = _initial_pwm(problem, start.shares, 0.9, _guess(problem), problem.low_order_null)
    return [GibbsChain(problem, start.label, model, own) for own in random.spawn(count)]


def kmer_starts(
    problem: SearchProblem, count: int, random: np.random.Generator, progress: Progress
) -> list[GibbsChain]:
    alphabet, chains = problem.text.sequences.alphabet, []
    for seed in seeds(problem, count, progress):
        shares = alphabet.shares[alphabet.encode(seed.word.encode())]
        model = _initial_pwm(problem, shares, 0.85, 1.5 * seed.excess, seed.background)
        chains.append(GibbsChain(problem, seed.word, model, random.spawn(1)[0], seed.surprise))
    return chains


def random_starts(
    problem: SearchProblem, count: int, random: np.random.Generator
) -> list[GibbsChain]:
    """On both strands, half of them are made palindromes."""
    text, alphabet, chains = problem.text, problem.text.sequences.alphabet, []
    max_width = text.tracks.max_width[: 1 << 20]
    for number in range(count):
        wanted = min(RANDOM_WIDTHS[number // 2 % len(RANDOM_WIDTHS)], int(max_width.max()))
        width = int(np.clip(wanted, problem.widths[0], problem.widths[-1]))
        if len(places := np.flatnonzero(max_width >= width)):
            at = random.choice(places)
            shares = alphabet.shares[text.tracks.letters[at : at + width]]
            if text.both_strands and number % 2:
                shares = (shares + shares[::-1, ::-1]) / 2
            model = _initial_pwm(problem, shares, 0.45, _guess(problem), problem.null)
            own = random.spawn(1)[0]
            chains.append(GibbsChain(problem, "random", model, own, idle_rounds=-RANDOM_PATIENCE))
    return chains


def _guess(problem: SearchProblem) -> float:
    """A number of sites to begin with. The chain soon forgets it."""
    return problem.expected_sites or max(len(problem.text.sequences), len(problem.text) / 5000, 3)


def _initial_pwm(
    problem: SearchProblem, shares: Floats, trust: float, sites: float, background: Markov
) -> PwmModel:
    """A model that leans, by `trust`, from the background towards each column's letter shares."""
    probabilities = trust * shares + (1 - trust) * background.frequencies
    symmetrical = problem.text.both_strands and np.array_equal(shares, shares[::-1, ::-1])
    sites = max(sites, 2)
    return PwmModel(
        counts=sites * probabilities,
        # These hold the first sweeps near the start.
        pseudocounts=3 * probabilities,
        active=np.ptp(shares, axis=1) > 0.01,
        palindromic=symmetrical and problem.allows_axis(len(shares)),
        sites=sites,
        background=background,
        site_prior=first_prior(problem.mode, problem.text.places(len(shares)), sites),
    )
