"""The collapsed Gibbs sampler over a motif's sites (Liu, Neuwald and Lawrence 1995).

The PWM is integrated out. The Gibbs step, in `_sweep`, empties a block of candidates and draws
its sites afresh, with

    odds(window) = prior odds × Π (count + pseudocount) / (sites + pseudocounts) / P(background)

where the product runs over the active columns, and the counts are those of all the other sites.
A block is a sequence or, where sequences may hold any number, a run of overlapping candidates.
"""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.candidates import CELLS
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.posterior import Spans, backward
from motifstudio.engine.generators import lent
from motifstudio.engine.kernels import lean_kernel


class MotifCandidates(NamedTuple):
    """The windows that the sampler chooses among."""

    spans: Spans
    letters: Codes
    """(candidates, active columns)"""
    factor: Floats
    """The prior weight, over the letters' probability in the background."""
    in_training: Flags
    """Whether a site here counts towards the PWM."""


class GibbsRun(NamedTuple):
    frequency: Floats
    """The share of sweeps that held each candidate."""
    held: Flags
    """The sites after the last sweep."""
    saved_bits: Floats
    """(sweeps,): log2 of the state's probability over that of no sites."""
    site_counts: Ints


class _Sampler(NamedTuple):
    blocks: Ints
    """(blocks + 1,): where each begins among the candidates."""
    empty: float
    single: bool
    palindromic: bool
    greedy: bool
    held: Flags
    evidence: Floats
    """(columns, residues): pseudocounts plus the letters of the sites."""
    totals: Floats
    """(2, columns): the denominator of each column's prediction, and one over it."""
    scratch: Floats
    """(4, candidates): weights, odds, the chances of being passed, and the sites held before."""
    visits: Floats
    gains: Floats
    """(sweeps,): the change in log2 probability."""
    site_counts: Ints


def sample(
    model: PwmModel,
    candidates: MotifCandidates,
    start: Flags,
    sweeps: int,
    random: np.random.Generator,
    progress: Progress,
    greedy: bool = False,
) -> GibbsRun:
    """Sweep from the sites in `start`. A greedy step takes the most probable choice."""
    (begin, end, sequence), prior, count = candidates.spans, model.site_prior, len(start)
    opens = np.ones(count + 1, np.bool_)
    opens[1:-1] = begin[1:] >= end[:-1] if prior.occupancy is None else np.diff(sequence) > 0
    evidence = model.pseudocounts[model.columns]
    totals = evidence.sum(axis=1)
    # The second half of a palindrome is predicted having seen the first.
    totals[(len(totals) + 1) // 2 :] += model.palindromic
    state = _Sampler(
        np.flatnonzero(opens),
        float(prior.empty),
        prior.single,
        model.palindromic,
        greedy,
        held=np.zeros(count, np.bool_),
        evidence=evidence,
        totals=np.array([totals, 1 / totals]),
        scratch=np.empty((4, count)),
        visits=np.zeros(count),
        gains=np.zeros(sweeps),
        site_counts=np.zeros(sweeps, np.int64),
    )
    state.gains[0] = _init_sites(candidates, state, np.flatnonzero(start))
    blocks = len(state.blocks) - 1
    at_once = max(CELLS // 2 * blocks // max(candidates.letters.size, 1), 1)
    with lent(random) as stand_in:
        for first, last in progress.chunks(sweeps * blocks, at_once):
            _sweep(candidates, state, first, last, stand_in)
    return GibbsRun(state.visits / sweeps, state.held, state.gains.cumsum(), state.site_counts)


@lean_kernel
def _init_sites(candidates: MotifCandidates, state: _Sampler, chosen: Ints) -> float:
    """Make sites of the `chosen` candidates that fit, and return the log2 of their joint odds."""
    gain, previous, spans = 0.0, -1, candidates.spans
    for c in chosen:
        is_first = previous < 0 or spans.sequence[c] != spans.sequence[previous]
        fits = is_first or (not state.single and spans.begin[c] >= spans.end[previous])
        if fits and candidates.factor[c] > 0:
            gain += math.log2(_weight(candidates, state, c))
            gain -= math.log2(state.empty) if is_first and state.empty > 0 else 0
            _toggle(candidates, state, c)
            previous = c
    return gain


@lean_kernel
def _sweep(
    candidates: MotifCandidates, state: _Sampler, start: int, end: int, random: np.random.Generator
) -> None:
    """Gibbs steps `start` to `end`, counted through the blocks of one sweep after another.

    Several sites in a block are drawn as if they did not inform one another, so a
    Metropolis-Hastings test then makes the step exact.
    """
    weights, was_held = state.scratch[0], state.scratch[3]
    log_empty = math.log2(state.empty) if state.empty > 0 else 0.0
    for step in range(start, end):
        sweep, block = divmod(step, len(state.blocks) - 1)
        first, last = state.blocks[block], state.blocks[block + 1]
        lost, before = 0.0, 0
        for c in range(first, last):
            was_held[c] = state.held[c]
            if state.held[c]:
                _toggle(candidates, state, c)
                lost, before = lost + math.log2(_weight(candidates, state, c)), before + 1
        for c in range(first, last):
            weights[c] = _weight(candidates, state, c)

        gained, after, log_ratio = 0.0, 0, -lost
        c = _first_site(candidates, state, first, last, random.random())
        while c < last:
            bits = math.log2(_weight(candidates, state, c))
            gained, after, log_ratio = gained + bits, after + 1, log_ratio + bits
            log_ratio -= math.log2(weights[c])
            _toggle(candidates, state, c)
            free = last if state.single else c + 1
            while free < last and candidates.spans.begin[free] < candidates.spans.end[c]:
                free += 1
            c = free
            while c < last and (0.5 if state.greedy else random.random()) <= state.scratch[2, c]:
                c += 1

        if max(before, after) > 1 and not state.greedy:
            for c in range(first, last):
                log_ratio += math.log2(weights[c]) if was_held[c] else 0
            if math.log2(random.random()) > log_ratio:
                gained, after = lost, before
                for c in range(first, last):
                    if state.held[c] != (was_held[c] > 0):
                        _toggle(candidates, state, c)
        state.gains[sweep] += gained - lost + log_empty * ((before > 0) - (after > 0))
        state.site_counts[sweep] += after
        if after:
            for c in range(first, last):
                state.visits[c] += state.held[c]


@lean_kernel
def _first_site(
    candidates: MotifCandidates, state: _Sampler, first: int, last: int, draw: float
) -> int:
    """Draw the block's leftmost site from the weights in `scratch`, or `last` for none."""
    chances, passed, none = state.scratch[0], state.scratch[2], state.empty
    if not state.single:
        chances = state.scratch[1]
        backward(state.scratch[0], candidates.spans, first, last, chances, passed)
        reached = 1.0
        for c in range(first, last):
            reached *= passed[c]
            chances[c] *= reached
        none *= reached
    total, best, most = none, last, none
    for c in range(first, last):
        total += chances[c]
        if chances[c] > most:
            best, most = c, chances[c]
    if state.greedy:
        return best
    remaining = draw * total
    for c in range(first, last):
        remaining -= chances[c]
        if remaining < 0:
            return c
    return last


@lean_kernel
def _weight(candidates: MotifCandidates, state: _Sampler, c: int) -> float:
    """The odds of candidate `c` being a site, given the sites now held."""
    last, weight = len(state.evidence) - 1, candidates.factor[c]
    for column in range(last + 1):
        letter = candidates.letters[c, column]
        evidence = state.evidence[column, letter]
        if state.palindromic and 2 * column > last:
            evidence += letter + candidates.letters[c, last - column] == 3
        weight *= evidence * state.totals[1, column]
    return float(weight)


@lean_kernel
def _toggle(candidates: MotifCandidates, state: _Sampler, c: int) -> None:
    """Make candidate `c` a site, or stop it being one."""
    held = state.held[c] = not state.held[c]
    if not candidates.in_training[c]:
        return
    last, change = len(state.evidence) - 1, 1 if held else -1
    for column in range(last + 1):
        letter = candidates.letters[c, column]
        state.evidence[column, letter] += change
        if state.palindromic:
            state.evidence[last - column, 3 - letter] += change
        state.totals[0, column] += change * (1 + state.palindromic)
        state.totals[1, column] = 1 / state.totals[0, column]
