"""Copy experts (Cao et al. 2007): each expects the text to go on as it did at one earlier place.

A small pool is kept. New ones are proposed by k-mer seeds, and beside an expert that has begun to
miss, as after an indel. The pool makes four predictions: those of its best and second-best members,
an average weighted by identity, and a vote.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Ints, Singles
from motifstudio.engine.compression.packed_bases import (
    WORD,
    Strands,
    base_at,
    count,
    history,
    is_known,
    last,
    word_before,
)
from motifstudio.engine.compression.seeds import Places
from motifstudio.engine.kernels import lean_kernel

EXPERTS = 4
_BEST, _SECOND, _AVERAGE, _VOTE = range(EXPERTS)

CopyExpert = Any
_COPY_EXPERT = np.dtype(
    [
        ("place", np.int64),  # of the base that it expects next
        ("missed", np.int64),  # as `history` gives it
        ("identity", np.float64),  # a running average of its hits
        ("age", np.int64),
    ]
)
_POOL_SIZE = 16  # More follows larger repeat families, and is slower in proportion.
_MEMORY = 32  # Bases that identity is averaged over. More is steadier, and slower to react.
_POOR_IDENTITY, _FAIR_IDENTITY = 0.42, 0.55
"""An expert is dropped below the first, and reported above the second. Lower follows more distant
copies, and more false ones.
"""
_HEAD_START = 0.04  # The best expert's head start. More breaks up fewer repeats, but lags.
_YOUTH = 6  # Until this age an expert is trusted less. Longer is safer, and gains less.
_LEVELS, _RECENT = 24, 6
"""Trust is learned by level of identity and by the latest misses. More of either is sharper, but
learns more slowly.
"""
_LONGEST_INDEL = 12  # Longer recovers from longer indels, with more false starts.
_WEIGHT = np.exp(20 * np.linspace(-1, 0, 257)).astype(np.float32)
"""The weight in the average, by identity in 256ths."""
_WEIGHT_OF_CHANCE = _WEIGHT[128]


class ExpertPool(NamedTuple):
    slots: NDArray[np.void]
    taken: Ints
    """(1,): how many slots, from the first."""
    outcomes: Singles
    """(classes, 4): counts of the exclusive-or of the base that came and the one expected."""

    @classmethod
    def new(cls) -> Self:
        identity = (np.arange(_LEVELS)[:, None] + 0.5) / _LEVELS
        lately = 1 - np.bitwise_count(np.arange(1 << _RECENT)) / _RECENT
        proven = np.clip(0.75 * identity + 0.25 * lately, 0.25, 0.99)
        hit = np.stack([0.15 + 0.4 * proven, proven]).ravel()
        guess = 20 * np.column_stack([hit, np.outer(1 - hit, [0.28, 0.44, 0.28])])
        return cls(
            np.zeros(_POOL_SIZE, _COPY_EXPERT), np.zeros(1, np.int64), guess.astype(np.float32)
        )


class BestCopies(NamedTuple):
    """The best expert at each position."""

    place: Ints
    """-1 where there is none."""
    identity: Singles


@lean_kernel
def predict(
    pool: ExpertPool,
    strands: Strands,
    start: int,
    proposals: Places,
    predictions: Singles,
    leaders: BestCopies,
) -> None:
    """At each position: admit the proposed places, predict, and learn from the base that came.

    `proposals` is (positions, slots) and `predictions` (4 kinds, positions, 4), not normalised.
    """
    favourite = -1
    for step in range(len(proposals)):
        position = start + step
        for place in proposals[step]:
            if not place:
                break
            missed = history(strands, place, position)
            # It was picked for its past, which therefore flatters it.
            _admit(pool, np.int64(place), missed, 0.25 + 0.75 * (0.75 - count(missed) / WORD))
        _admit_after_indel(pool, strands, position)

        best, second = _top_two(pool, favourite)
        _combine(pool, strands, best, second, predictions[:, step])
        leaders.identity[step] = pool.slots[best].identity if best >= 0 else 0
        leaders.place[step] = (
            pool.slots[best].place if leaders.identity[step] > _FAIR_IDENTITY else -1
        )
        favourite = leaders.place[step] + 1
        _update(pool, strands, strands.text[position])


@lean_kernel
def _admit(pool: ExpertPool, place: Any, missed: int, identity: float) -> None:
    """Gives a new expert a free slot, or that of the one with the least identity if it has more."""
    slots, taken = pool.slots, pool.taken[0]
    for slot in range(taken):
        if slots[slot].place == place:
            return
    if taken < _POOL_SIZE:
        expert = slots[taken]
        pool.taken[0] += 1
    else:
        weakest = 0
        for slot in range(_POOL_SIZE):
            weakest = slot if slots[slot].identity < slots[weakest].identity else weakest
        expert = slots[weakest]
        if expert.identity >= identity:
            return
    expert.place, expert.missed, expert.identity, expert.age = place, missed, identity, 0


@lean_kernel
def _admit_after_indel(pool: ExpertPool, strands: Strands, position: int) -> None:
    """Beside each good expert that missed 3 of the last 6 bases, admits any that missed none."""
    word = word_before(strands, position)
    for slot in range(pool.taken[0]):
        parent = pool.slots[slot]
        centre, missed, identity = parent.place, parent.missed, parent.identity
        if identity > _FAIR_IDENTITY and count(last(_RECENT, missed)) >= 3:
            for place in range(centre - _LONGEST_INDEL, centre + _LONGEST_INDEL + 1):
                if (
                    is_known(strands, place, position)
                    and is_known(strands, place - _RECENT, position)
                    and not last(_RECENT, word ^ word_before(strands, place))
                ):
                    _admit(pool, place, missed - last(_RECENT, missed), identity)


@lean_kernel
def _top_two(pool: ExpertPool, favourite: int) -> tuple[int, int]:
    """The slots of the two with most identity, or -1. The one at `favourite` has a head start."""
    best = second = -1
    best_identity = second_identity = 0.0
    for slot in range(pool.taken[0]):
        identity = pool.slots[slot].identity + _HEAD_START * (pool.slots[slot].place == favourite)
        if identity > best_identity:
            best, best_identity, second, second_identity = slot, identity, best, best_identity
        elif identity > second_identity:
            second, second_identity = slot, identity
    return best, second


@lean_kernel
def _combine(
    pool: ExpertPool, strands: Strands, best: int, second: int, predictions: Singles
) -> None:
    """Fills `predictions` (4 kinds, 4). Each expert gives the outcome counts of its class.

    The average weighs them by exp(20 × identity), and a vote is 4 × identity³.
    """
    for base in range(4):
        predictions[_BEST, base] = predictions[_SECOND, base] = predictions[_VOTE, base] = 1
        predictions[_AVERAGE, base] = _WEIGHT_OF_CHANCE
    for slot in range(pool.taken[0]):
        expert = pool.slots[slot]
        expected, counts = base_at(strands, expert.place), pool.outcomes[_trust_class(expert)]
        weight = _WEIGHT[int(256 * expert.identity)] / (
            counts[0] + counts[1] + counts[2] + counts[3]
        )
        for base in range(4):
            predictions[_AVERAGE, base] += weight * counts[base ^ expected]
        predictions[_VOTE, expected] += 4 * expert.identity**3
        if slot in (best, second):
            for base in range(4):
                predictions[_BEST if slot == best else _SECOND, base] = counts[base ^ expected]


@lean_kernel
def _trust_class(expert: CopyExpert) -> int:
    """An expert's row of `outcomes`: by its age, its identity and its latest misses."""
    level = min(int(expert.identity * _LEVELS), _LEVELS - 1) + _LEVELS * (expert.age >= _YOUTH)
    spaced = last(_RECENT, expert.missed)
    recent = (spaced | spaced >> _RECENT - 1) & (1 << _RECENT) - 1  # folded into the empty bits
    return int(level << _RECENT | recent)


@lean_kernel
def _update(pool: ExpertPool, strands: Strands, base: int) -> None:
    """identity += (hit − identity) / memory. Counts the outcomes, and drops the poor experts."""
    kept = 0
    for slot in range(pool.taken[0]):
        expert = pool.slots[slot]
        if base < 4:
            outcome = base ^ base_at(strands, expert.place)
            pool.outcomes[_trust_class(expert), outcome] += 1
            expert.missed = expert.missed << 2 | (outcome != 0)
            expert.identity += ((outcome == 0) - expert.identity) / _MEMORY
        expert.place += 1
        expert.age += 1
        if expert.identity > _POOR_IDENTITY and expert.place < strands.end:
            if kept < slot:
                pool.slots[kept] = expert
            kept += 1
    pool.taken[0] = kept
