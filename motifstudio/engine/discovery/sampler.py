"""The collapsed Gibbs sampler over the sites of motifs (Liu, Neuwald and Lawrence 1995).

The PWMs and the rates of sites are integrated out. The Gibbs step, in `_sweep`, takes a block of
candidates of which at most one can be a site, empties it, and draws its site, or none, with

    odds(window) = prior odds × Π (count + pseudocount) / (sites + pseudocounts) / P(background)

where the product runs over the active columns, and the counts are those of all the other sites.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.candidates import CELLS, Candidates
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.site_prior import SiteCountPrior, SitePrior, odds_of_another
from motifstudio.engine.discovery.text import MAX_WIDTH
from motifstudio.engine.generators import lent
from motifstudio.engine.kernels import lean_kernel

NONE = -1


class MotifCandidates(NamedTuple):
    """One motif, with the windows that it competes for."""

    model: PwmModel
    site_prior: SitePrior
    candidates: Candidates
    begin: Ints
    end: Ints
    """The letters that a site keeps to itself."""
    in_training: Flags
    """Whether a site here counts towards the matrix."""

    @property
    def core(self) -> tuple[int, int]:
        """The same letters, as columns of the motif."""
        first, end = (
            self.begin[0] - self.candidates.start[0],
            self.end[0] - self.candidates.start[0],
        )
        if self.candidates.reverse[0]:
            first, end = self.model.width - end, self.model.width - first
        return int(first), int(end)


class GibbsRun(NamedTuple):
    frequency: list[Floats]
    """For each motif, the share of sweeps that held each candidate."""
    held: list[Flags]
    """For each motif, the sites after the last sweep."""
    saved_bits: Floats
    """(sweeps,): log2 of the state's probability over that of the background alone."""
    site_counts: Ints


class _Pool(NamedTuple):
    """The candidates of all motifs, in blocks of one `(key + phase) // span`."""

    motif: Ints
    begin: Ints
    end: Ints
    key: Ints
    letters: Codes
    factor: Floats
    """The share of the prior odds that falls here, over the letters' background probability."""
    in_training: Flags
    span: int
    forced: bool
    """Whether every block must hold a site."""


class _State(NamedTuple):
    held: Flags
    taken: Flags
    """(letters,): those that lie in a site."""
    evidence: Floats
    """(motifs, columns, residues): pseudocounts plus the letters of the sites."""
    strength: Floats
    """(motifs, columns): the denominator of a column's prediction when there are no sites."""
    scale: Floats
    """(motifs, columns): one over that denominator, given the sites."""
    columns: Ints
    palindromic: Flags
    count_prior: Floats
    """(motifs, fields of `SiteCountPrior`)"""
    sites: Ints
    odds: Floats
    """(motifs,): the prior odds of one more site."""


class _Record(NamedTuple):
    visits: Floats
    gains: Floats
    """(sweeps,): the change in log2 probability."""
    site_counts: Ints
    weights: Floats
    """Scratch space."""


def sample(
    motifs: Sequence[MotifCandidates],
    start: Sequence[Flags],
    sweeps: int,
    random: np.random.Generator,
    progress: Progress,
    greedy: bool = False,
) -> GibbsRun:
    """Sweep from the sites in `start`. A greedy step takes the most probable choice."""
    pool, order = _pool(motifs, progress)
    progress.check()
    state = _empty_state(motifs, len(order))
    record = _Record(
        np.zeros(len(order)), np.zeros(sweeps), np.zeros(sweeps, np.int64), np.empty(len(order))
    )
    budget = CELLS // 2 // pool.letters.shape[1]

    record.gains[0] = -sum(motif.site_prior.number_bits(0) for motif in motifs)
    initial = np.flatnonzero(np.concatenate(start)[order])
    if motifs[0].site_prior.mode != "any":
        initial = initial[np.diff(pool.key[initial], prepend=-1) != 0]
    for first, last in progress.chunks(len(initial), budget // 4):
        record.gains[0] += _init_sites(pool, state, initial[first:last])

    phases = random.integers(pool.span, size=sweeps)
    step = 0
    with lent(random) as stand_in:
        while step < sweeps * len(order):
            progress.check()
            step = _sweep(pool, state, record, phases, step, step + budget, stand_in, greedy)

    by_entrant = sorted_positions(order, motifs)
    return GibbsRun(
        [record.visits[own] / sweeps for own in by_entrant],
        [state.held[own] for own in by_entrant],
        record.gains.cumsum(),
        record.site_counts,
    )


def sorted_positions(order: Ints, motifs: Sequence[MotifCandidates]) -> list[Ints]:
    """Where each motif's candidates went when they were all put in this order."""
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    return np.split(place, list(accumulate(len(motif.begin) for motif in motifs[:-1])))


def _pool(motifs: Sequence[MotifCandidates], progress: Progress) -> tuple[_Pool, Ints]:
    """The pool, and where each of its candidates comes among the motifs' own."""
    site_prior = motifs[0].site_prior
    owner = np.repeat(np.arange(len(motifs)), [len(motif.begin) for motif in motifs])
    begin = np.concatenate([motif.begin for motif in motifs])
    end = np.concatenate([motif.end for motif in motifs])
    in_training = np.concatenate([motif.in_training for motif in motifs])
    bits = [e.candidates.surprise - e.site_prior.choice_bits(e.candidates.start) for e in motifs]
    letters = np.zeros((len(owner), max(len(e.model.columns) for e in motifs)), np.uint8)
    first = 0
    for motif in motifs:
        rows, columns = motif.candidates.letters.shape
        letters[first : first + rows, :columns] = motif.candidates.letters
        first += rows

    if site_prior.mode == "any":
        key, span = begin, int((end - begin).min(initial=MAX_WIDTH))
    else:
        key, span = site_prior.text.sequence_of(begin) * len(motifs) + owner, 1
    progress.check()
    order = np.argsort(key, kind="stable")
    columns = owner, begin, end, key, letters, np.exp2(np.concatenate(bits)), in_training
    ordered = [np.empty_like(column) for column in columns]
    for first, last in progress.chunks(len(order), CELLS // 32):
        for column, moved in zip(columns, ordered, strict=True):
            moved[first:last] = column.take(order[first:last], axis=0)
    return _Pool._make([*ordered, span, site_prior.mode == "one"]), order


def _empty_state(motifs: Sequence[MotifCandidates], candidates: int) -> _State:
    models = [motif.model for motif in motifs]
    columns = np.array([len(model.columns) for model in models])
    evidence = np.ones((len(models), columns.max(), models[0].counts.shape[1]))
    strength = np.ones(evidence.shape[:2])
    for m, model in enumerate(models):
        evidence[m, : columns[m]] = model.pseudocounts[model.columns]
        strength[m] = evidence[m].sum(axis=1)
        # The second half of a palindrome is predicted having seen the first.
        strength[m, (columns[m] + 1) // 2 :] += model.palindromic
    return _State(
        held=np.zeros(candidates, np.bool_),
        taken=np.zeros(len(motifs[0].site_prior.text), np.bool_),
        evidence=evidence,
        strength=strength,
        scale=1 / strength,
        columns=columns,
        palindromic=np.array([model.palindromic for model in models]),
        count_prior=np.array([motif.site_prior.count_prior for motif in motifs]),
        sites=np.zeros(len(models), np.int64),
        odds=np.array([motif.site_prior.odds(0) for motif in motifs]),
    )


@lean_kernel
def _init_sites(pool: _Pool, state: _State, chosen: Ints) -> float:
    """Make sites of the `chosen` candidates that fit, and return the log2 of their joint odds."""
    gain = 0.0
    for c in chosen:
        weight = _weight(pool, state, c)
        if weight > 0 and _is_free(pool, state, c):
            gain += math.log2(weight) * pool.in_training[c]
            _toggle(pool, state, c)
    return gain


@lean_kernel
def _sweep(
    pool: _Pool,
    state: _State,
    record: _Record,
    phases: Ints,
    step: int,
    until: int,
    random: np.random.Generator,
    greedy: bool,
) -> int:
    """Update blocks until about step `until`, counting a step for each candidate of each sweep."""
    count = len(pool.key)
    weights = record.weights
    sweep, first = divmod(step, count)
    while sweep < len(phases) and sweep * count + first < until:
        limit = pool.key[first] + pool.span - (pool.key[first] + phases[sweep]) % pool.span
        last, old = first, NONE
        while last < count and pool.key[last] < limit:
            old = last if state.held[last] else old
            last += 1
        if old != NONE:
            _toggle(pool, state, old)
        for c in range(first, last):
            weights[c] = _weight(pool, state, c)

        # Few draws land on taken letters, so it is quicker to draw again than to check first.
        new = _choose(weights, first, last, pool.forced, greedy, random.random())
        while new != NONE and not _is_free(pool, state, new):
            weights[new] = 0
            new = _choose(weights, first, last, pool.forced, greedy, random.random())
        if new != NONE:
            _toggle(pool, state, new)
            record.visits[new] += 1
            record.site_counts[sweep] += 1
        if new != old:
            gained = weights[new] if new != NONE and pool.in_training[new] else 1.0
            lost = weights[old] if old != NONE and pool.in_training[old] else 1.0
            record.gains[sweep] += math.log2(gained / lost)
        sweep, first = (sweep + 1, 0) if last == count else (sweep, last)
    return sweep * count + first


@lean_kernel
def _weight(pool: _Pool, state: _State, c: int) -> float:
    """The odds of candidate `c` being a site, given the sites now held."""
    m = pool.motif[c]
    last = state.columns[m] - 1
    weight = pool.factor[c] * state.odds[m]
    for column in range(last + 1):
        letter = pool.letters[c, column]
        evidence = state.evidence[m, column, letter]
        if state.palindromic[m] and 2 * column > last:
            evidence += letter + pool.letters[c, last - column] == 3
        weight *= evidence * state.scale[m, column]
    return float(weight)


@lean_kernel
def _choose(weights: Floats, first: int, last: int, forced: bool, greedy: bool, draw: float) -> int:
    """One of the block by its weight, or none, which has weight 1 unless a site is forced."""
    total = most = 0.0 if forced else 1.0
    chosen = NONE
    for c in range(first, last):
        total += weights[c]
        if greedy and weights[c] > most:
            chosen, most = c, weights[c]
    if greedy:
        return chosen
    remaining = draw * total
    for c in range(first, last):
        remaining -= weights[c]
        if remaining < 0:
            return c
    return NONE


@lean_kernel
def _is_free(pool: _Pool, state: _State, c: int) -> bool:
    taken = False
    for at in range(pool.begin[c], pool.end[c]):
        taken |= state.taken[at]
    return not taken


@lean_kernel
def _toggle(pool: _Pool, state: _State, c: int) -> None:
    """Make candidate `c` a site, or stop it being one."""
    held = state.held[c] = not state.held[c]
    for at in range(pool.begin[c], pool.end[c]):
        state.taken[at] = held
    if not pool.in_training[c]:
        return
    m = pool.motif[c]
    last = state.columns[m] - 1
    change = 1 if held else -1
    state.sites[m] += change
    readings = state.sites[m] * (1 + state.palindromic[m])
    for column in range(last + 1):
        letter = pool.letters[c, column]
        state.evidence[m, column, letter] += change
        if state.palindromic[m]:
            state.evidence[m, last - column, 3 - letter] += change
        state.scale[m, column] = 1 / (state.strength[m, column] + readings)
    if not pool.forced:
        row = state.count_prior[m]
        state.odds[m] = odds_of_another(
            SiteCountPrior(row[0], row[1], row[2], row[3]), float(state.sites[m])
        )
