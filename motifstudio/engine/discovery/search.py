"""Finding the best motif in a text: many short trials, of which the best go on as chains."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.engine.arrays import Floats
from motifstudio.engine.discovery.chains import Problem, Walk, starting_model
from motifstudio.engine.discovery.model import Model, alike, consensus
from motifstudio.engine.discovery.results import Chain, Preview
from motifstudio.engine.discovery.seeds import seeds
from motifstudio.engine.discovery.shape import WIDEST
from motifstudio.engine.discovery.text import Text
from motifstudio.engine.progress import Progress

TRIALS_PER_CHAIN = 3
TRIAL_ROUNDS = 2
MOST_ROUNDS = 15
PATIENCE = 2
SMALL_TEXT = 20_000
"""Letters. Words are too rare to count on below this, and random starts are cheap."""


class Start(NamedTuple):
    """Where the user wants the chains to begin."""

    label: str
    shares: Floats
    """(width, residues)"""


class Finding(NamedTuple):
    model: Model
    saved_bits: float
    chains: tuple[Chain, ...]


def find_motif(
    problem: Problem,
    control: Text | None,
    start: Start | None,
    chains: int,
    random: np.random.Generator,
    label: str,
    progress: Progress,
) -> Finding | None:
    """The motif that saves most, whether or not it pays; None if every chain came to nothing."""
    progress.report(0, f"{label}: counting words")
    if start is None:
        walks = _trials(problem, control, chains * TRIALS_PER_CHAIN, random, progress.part(0, 0.1))
    else:
        model = starting_model(problem, start.shares, _guess(problem), 0.9)
        walks = [Walk(problem, start.label, model, own) for own in random.spawn(chains)]
    shown = -np.inf

    def show(walk: Walk) -> None:
        nonlocal shown
        if walk.best_bits > shown:
            shown = walk.best_bits
            alphabet = problem.text.sequences.alphabet
            progress.preview(Preview(alphabet, walk.best.counts, round(walk.best.sites)))

    def try_out(number: int) -> None:
        progress.report(0, f"{label}: trying start {number + 1} of {len(walks)}")
        walks[number].advance(TRIAL_ROUNDS, PATIENCE, progress)
        show(walks[number])

    def finish(number: int) -> Walk:
        progress.report(0, f"{label}: chain {number + 1} of {len(finalists)}")
        return _finish(finalists[number], show, progress)

    progress.part(0.1, 0.55).map(try_out, range(len(walks)))
    finalists = _ranked(walks)[:chains]
    finished = progress.part(0.55, 1).map(finish, range(len(finalists)))
    if not finished:
        return None
    winner = _ranked(finished)[0]
    model = winner.best
    return Finding(model, winner.best_bits, tuple(_summary(walk, model) for walk in finished))


def _trials(
    problem: Problem,
    control: Text | None,
    count: int,
    random: np.random.Generator,
    progress: Progress,
) -> list[Walk]:
    text, alphabet = problem.text, problem.text.sequences.alphabet
    walks = []
    for seed in seeds(text, control, count, problem.width or WIDEST, progress):
        shares = alphabet.shares[alphabet.encode(seed.word.encode())]
        model = starting_model(problem, shares, 1.5 * seed.excess, 0.85)
        walks.append(Walk(problem, seed.word, model, random.spawn(1)[0]))

    widths = [problem.width] if problem.width else [8, 12, 16, 20]
    for number in range(count if len(text) < SMALL_TEXT else count // 8):
        width = widths[number % len(widths)]
        places = np.flatnonzero(text.tracks.room[: 1 << 22] >= width)
        if len(places):
            at = random.choice(places)
            shares = alphabet.shares[text.tracks.letters[at : at + width]]
            one_each = replace(problem, mode="one") if _suits_one_each(problem) else problem
            model = starting_model(problem, shares, _guess(problem), 0.4)
            walks.append(Walk(one_each, "random", model, random.spawn(1)[0]))
    return walks


def _guess(problem: Problem) -> float:
    """A number of sites to begin with. The chain soon forgets it."""
    return problem.expected_sites or max(len(problem.text.sequences), len(problem.text) / 5000, 4)


def _suits_one_each(problem: Problem) -> bool:
    return len(problem.text.sequences) > 2 and len(problem.text) < SMALL_TEXT


def _finish(walk: Walk, show: Callable[[Walk], None], progress: Progress) -> Walk:
    walk.advance(MOST_ROUNDS, PATIENCE, progress)
    show(walk)
    fork = walk.as_palindrome(progress)
    if fork is None:
        return walk
    fork.advance(MOST_ROUNDS, PATIENCE, progress)
    show(fork)
    return fork if fork.best_bits > walk.best_bits else walk


def _ranked(walks: list[Walk]) -> list[Walk]:
    """Best first, except that a simple repeat comes after every other motif that pays."""

    def merit(walk: Walk) -> float:
        simple = walk.best.is_simple(walk.problem.frequencies)
        return min(walk.best_bits, -1 / max(walk.best_bits, 1)) if simple else walk.best_bits

    return sorted((walk for walk in walks if walk.best_bits > -np.inf), key=merit, reverse=True)


def _summary(walk: Walk, reported: Model) -> Chain:
    text = walk.problem.text
    return Chain(
        walk.origin,
        np.concatenate(walk.saved_bits),
        np.concatenate(walk.site_counts),
        consensus(walk.best, text.sequences.alphabet),
        alike(walk.best, reported, walk.problem.frequencies, text.both_strands),
    )
