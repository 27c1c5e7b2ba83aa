"""Experts that each expect the text to go on as it did at one earlier place.

A small panel of them is kept. Newcomers are proposed by seeds, and by a sitting copier that has
begun to miss, as after an insertion or deletion. The panel gives four pieces of advice: that of its
best and second-best members, an average weighted by form, and a vote.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Ints, Singles
from motifstudio.engine.compression.seeds import Places
from motifstudio.engine.compression.words import (
    WORD,
    Strands,
    base_at,
    count,
    history,
    is_known,
    last,
    word_before,
)
from motifstudio.engine.kernels import lean_kernel

EXPERTS = 4
_BEST, _SECOND, _AVERAGE, _VOTE = range(EXPERTS)

Copier = Any
_COPIER = np.dtype(
    [
        ("place", np.int64),  # of the base that it expects next
        ("missed", np.int64),  # as `history` gives it
        ("form", np.float64),  # a running average of its hits
        ("age", np.int64),
    ]
)
_SEATS = 16
_MEMORY = 32
"""The number of bases that form is averaged over."""
_POOR_FORM, _FAIR_FORM = 0.42, 0.55
_LOYALTY = 0.04
"""The best copier keeps its rank until another's form is this much better."""
_YOUTH = 6
_LEVELS, _RECENT = 24, 6
"""A copier is trusted by how others did at its level of form, after the same recent misses."""
_LONGEST_SLIP = 12
_SAY = np.exp(20 * np.linspace(-1, 0, 257)).astype(np.float32)
"""The weight in the average, by form in 256ths."""
_SAY_OF_CHANCE = _SAY[128]


class Panel(NamedTuple):
    seats: NDArray[np.void]
    taken: Ints
    """(1,): how many seats, from the first."""
    outcomes: Singles
    """(standings, 4): counts of the exclusive-or of the base that came and the one expected."""

    @classmethod
    def new(cls) -> Self:
        form = (np.arange(_LEVELS)[:, None] + 0.5) / _LEVELS
        lately = 1 - np.bitwise_count(np.arange(1 << _RECENT)) / _RECENT
        proven = np.clip(0.75 * form + 0.25 * lately, 0.25, 0.99)
        hit = np.stack([0.15 + 0.4 * proven, proven]).ravel()
        guess = 20 * np.column_stack([hit, np.outer(1 - hit, [0.28, 0.44, 0.28])])
        return cls(np.zeros(_SEATS, _COPIER), np.zeros(1, np.int64), guess.astype(np.float32))


class Leaders(NamedTuple):
    """The best copier at each position."""

    place: Ints
    """-1 where there is none."""
    form: Singles


@lean_kernel
def advise(
    panel: Panel, strands: Strands, start: int, proposals: Places, advice: Singles, leaders: Leaders
) -> None:
    favourite = -1
    for step in range(len(proposals)):
        position = start + step
        for place in proposals[step]:
            if not place:
                break
            missed = history(strands, place, position)
            # It was picked for its past, which therefore flatters it.
            _admit(panel, np.int64(place), missed, 0.25 + 0.75 * (0.75 - count(missed) / WORD))
        _admit_slipped(panel, strands, position)

        best, second = _top_two(panel, favourite)
        _pool(panel, strands, best, second, advice[:, step])
        leaders.form[step] = panel.seats[best].form if best >= 0 else 0
        leaders.place[step] = panel.seats[best].place if leaders.form[step] > _FAIR_FORM else -1
        favourite = leaders.place[step] + 1
        _move_on(panel, strands, strands.text[position])


@lean_kernel
def _admit(panel: Panel, place: Any, missed: int, form: float) -> None:
    """Give a newcomer a free seat, or that of a copier in worse form."""
    seats, taken = panel.seats, panel.taken[0]
    for seat in range(taken):
        if seats[seat].place == place:
            return
    if taken < _SEATS:
        copier = seats[taken]
        panel.taken[0] += 1
    else:
        weakest = 0
        for seat in range(_SEATS):
            weakest = seat if seats[seat].form < seats[weakest].form else weakest
        copier = seats[weakest]
        if copier.form >= form:
            return
    copier.place, copier.missed, copier.form, copier.age = place, missed, form, 0


@lean_kernel
def _admit_slipped(panel: Panel, strands: Strands, position: int) -> None:
    """Beside each copier that has just been missing, look for one that would not have."""
    word = word_before(strands, position)
    for seat in range(panel.taken[0]):
        parent = panel.seats[seat]
        centre, missed, form = parent.place, parent.missed, parent.form
        if form > _FAIR_FORM and count(last(_RECENT, missed)) >= 3:
            for place in range(centre - _LONGEST_SLIP, centre + _LONGEST_SLIP + 1):
                if (
                    is_known(strands, place, position)
                    and is_known(strands, place - _RECENT, position)
                    and not last(_RECENT, word ^ word_before(strands, place))
                ):
                    _admit(panel, place, missed - last(_RECENT, missed), form)


@lean_kernel
def _top_two(panel: Panel, favourite: int) -> tuple[int, int]:
    best = second = -1
    best_form = second_form = 0.0
    for seat in range(panel.taken[0]):
        form = panel.seats[seat].form + _LOYALTY * (panel.seats[seat].place == favourite)
        if form > best_form:
            best, best_form, second, second_form = seat, form, best, best_form
        elif form > second_form:
            second, second_form = seat, form
    return best, second


@lean_kernel
def _pool(panel: Panel, strands: Strands, best: int, second: int, advice: Singles) -> None:
    for base in range(4):
        advice[_BEST, base] = advice[_SECOND, base] = advice[_VOTE, base] = 1
        advice[_AVERAGE, base] = _SAY_OF_CHANCE
    for seat in range(panel.taken[0]):
        copier = panel.seats[seat]
        expected, counts = base_at(strands, copier.place), panel.outcomes[_standing(copier)]
        say = _SAY[int(256 * copier.form)] / (counts[0] + counts[1] + counts[2] + counts[3])
        for base in range(4):
            advice[_AVERAGE, base] += say * counts[base ^ expected]
        advice[_VOTE, expected] += 4 * copier.form**3
        if seat in (best, second):
            for base in range(4):
                advice[_BEST if seat == best else _SECOND, base] = counts[base ^ expected]


@lean_kernel
def _standing(copier: Copier) -> int:
    level = min(int(copier.form * _LEVELS), _LEVELS - 1) + _LEVELS * (copier.age >= _YOUTH)
    spaced = last(_RECENT, copier.missed)
    recent = (spaced | spaced >> _RECENT - 1) & (1 << _RECENT) - 1  # folded into the empty bits
    return int(level << _RECENT | recent)


@lean_kernel
def _move_on(panel: Panel, strands: Strands, base: int) -> None:
    """Learn from the base that came, and dismiss those who have lost the thread."""
    kept = 0
    for seat in range(panel.taken[0]):
        copier = panel.seats[seat]
        if base < 4:
            outcome = base ^ base_at(strands, copier.place)
            panel.outcomes[_standing(copier), outcome] += 1
            copier.missed = copier.missed << 2 | (outcome != 0)
            copier.form += ((outcome == 0) - copier.form) / _MEMORY
        copier.place += 1
        copier.age += 1
        if copier.form > _POOR_FORM and copier.place < strands.end:
            if kept < seat:
                panel.seats[kept] = copier
            kept += 1
    panel.taken[0] = kept
