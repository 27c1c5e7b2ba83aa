"""The approximate-repeats machine (after Allison, Edgoose and Dix 1998), summed over all paths.

Between copies, letters come from a Markov model. Before any letter a copy may start, from a place
chosen evenly among the earlier ones on one strand. A copy then takes steps along its source: each
keeps the source's base, makes a transition, or draws afresh from the Markov model. After a step it
may end, or open a gap: letters inserted from the Markov model, or source bases deleted. A gap is
always followed by a step. No deletion passes the last known base, and a copy ends at the text's
first base, so no probability is lost. A protein has one strand, and in place of a transition it
draws a residue as BLOSUM62 would.

There are two kinds of copy with their own rates, which tend to become the close and the distant.
All weights are odds against the Markov model alone, rescaled at each position.
"""

from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.engine.compression.cells import Block
from motifstudio.engine.compression.packed_bases import Strands, letter_at
from motifstudio.engine.kernels import lean_kernel

KINDS = 2
CHOICES = 7
START, REVERSE, END, GAP, EXTEND, CHANGE, REDRAW = range(CHOICES)
"""Each choice is yes or no. `rates` is (choices, kinds): the chance of yes."""
_STEP, _INSERT, _DELETE = range(3)


class Weights(NamedTuple):
    """The Forward weights of one block, with the position before it first."""

    cells: Floats
    """(cells, 3, kinds): of a step from the place, an insertion before it, a deletion up to it."""
    free: Floats
    """(positions + 1,): of being in no copy, before the letter."""
    scale: Floats
    """(positions + 1,): the odds of the letter, which are the sum of its row's weights."""

    @classmethod
    def after(cls, previous: Self | None, block: Block, rates: Floats) -> Self:
        rows, carried = len(block.rows) - 1, block.rows[1] - 1
        weights = cls(np.zeros((block.rows[-1], 3, KINDS)), np.ones(rows), np.ones(rows))
        if previous is None:
            weights.scale[0] = 1 - rates[START].sum() * (block.start > 1)
        else:
            weights.cells[1 : 1 + carried] = previous.cells[len(previous.cells) - carried :]
            weights.free[0], weights.scale[0] = previous.free[-1], previous.scale[-1]
        return weights


class Letters(NamedTuple):
    strands: Strands
    surprise: Floats
    """The bits that each costs under the Markov model."""
    similar: Floats
    """(source's letter, letter): the chances in a change that is not a redraw."""


@lean_kernel
def forward(letters: Letters, rates: Floats, block: Block, weights: Weights) -> None:
    """The Forward algorithm over a block's cells, by the rules above. It fills `weights`.

      step   = odds of the letter × (start + step on the diagonal + insert above + delete)
      insert = step on the diagonal × gap + insert above × extend
      delete = step on the left's diagonal × gap + delete to the left × extend

    Each term also carries the chances of the choices that it declines.
    """
    strands, cells = letters.strands, weights.cells
    for row in range(1, len(block.rows) - 1):
        position, rescale = block.start + row - 1, 1 / weights.scale[row - 1]
        free = weights.free[row - 1] * _stays_free(rates, position - 1)
        for cell in range(block.rows[row - 1], block.rows[row]):
            for kind in range(KINDS):
                free += cells[cell, _STEP, kind] * _ends(rates, kind, strands, block.place[cell])
        weights.free[row] = free = free * rescale

        total, boost = free * _stays_free(rates, position), 2.0 ** letters.surprise[position]
        for cell in range(block.rows[row], block.rows[row + 1]):
            place, diagonal, above = block.place[cell], block.diagonal[cell], block.above[cell]
            blocked = _is_last(strands, place, position)
            left = cell - 1 if cell > block.rows[row] and block.place[cell - 1] == place - 1 else 0
            for kind in range(KINDS):
                gap, extend = rates[GAP, kind] / 2, rates[EXTEND, kind]
                going = rescale * (1 - rates[END, kind])
                arrived = going * cells[diagonal, _STEP, kind]
                inserted = rescale * cells[above, _INSERT, kind]
                deleted = (
                    going * cells[block.diagonal[left], _STEP, kind] * gap
                    + cells[left, _DELETE, kind] * extend
                )
                ready = (
                    free * _starts(rates, kind, place, position)
                    + arrived * (1 - gap if blocked else 1 - 2 * gap)
                    + inserted * (1 - extend)
                    + deleted * (1 if blocked else 1 - extend)
                )
                kept, swapped, redrawn = _odds(rates, kind, letters, place, position, boost)
                cells[cell, _STEP, kind] = step = ready * (kept + swapped + redrawn)
                cells[cell, _INSERT, kind] = insert = arrived * gap + inserted * extend
                cells[cell, _DELETE, kind] = deleted
                total += step + insert
        weights.scale[row] = total


class Expectations(NamedTuple):
    counts: Floats
    """(choices, kinds, 2): how often each choice is expected to have been yes, and no."""
    sources: Ints
    """(positions,): the likeliest place that each letter was copied from; -1 if likelier none."""


@lean_kernel
def backward(
    letters: Letters,
    rates: Floats,
    block: Block,
    weights: Weights,
    worth: Floats,
    found: Expectations,
) -> None:
    """The Backward algorithm, which adds each choice's Forward × Backward to `found`.

    `worth` is shaped like `weights.cells` and starts at 0. It becomes, for each state, the odds of
    the rest of the block from there. Later blocks are not consulted.
    """
    strands, cells, counts = letters.strands, weights.cells, found.counts
    last_row = len(block.rows) - 2
    onward = 1 / weights.scale[last_row]  # the worth of leaving the row in no copy
    for row in range(last_row, 0, -1):
        position, rescale = block.start + row - 1, 1 / weights.scale[row - 1]
        free, boost = weights.free[row], 2.0 ** letters.surprise[position]
        free_worth = _stays_free(rates, position) * onward
        uncopied, likeliest, source = free * free_worth, 0.0, -1
        for cell in range(block.rows[row + 1] - 1, block.rows[row] - 1, -1):
            place, diagonal, above = block.place[cell], block.diagonal[cell], block.above[cell]
            blocked = _is_last(strands, place, position)
            beside = cell + 1 < block.rows[row + 1] and block.place[cell + 1] == place + 1
            here = 0.0
            for kind in range(KINDS):
                gap, extend = rates[GAP, kind] / 2, rates[EXTEND, kind]
                ends = onward * _ends(rates, kind, strands, place)
                step = onward if row == last_row else worth[cell, _STEP, kind] + ends
                insert = onward if row == last_row else worth[cell, _INSERT, kind]
                kept, swapped, redrawn = _odds(rates, kind, letters, place, position, boost)
                ready = step * (kept + swapped + redrawn)
                skip = worth[cell + 1, _DELETE, kind] if beside else 0.0

                plain = ready * (1 - gap if blocked else 1 - 2 * gap)
                gapped, closed = gap * (insert + skip), ready * (1 - extend)
                going = rescale * (1 - rates[END, kind])
                worth[diagonal, _STEP, kind] = going * (plain + gapped)
                worth[above, _INSERT, kind] = rescale * (closed + extend * insert)
                worth[cell, _DELETE, kind] = ready if blocked else closed + extend * skip
                starts = _starts(rates, kind, place, position) * ready
                free_worth += starts

                arrived = going * cells[diagonal, _STEP, kind]
                inserted = rescale * cells[above, _INSERT, kind]
                deleted = cells[cell, _DELETE, kind]
                stepped = cells[cell, _STEP, kind] * step
                each = stepped / (kept + swapped + redrawn)
                counts[REVERSE, kind, int(place < position)] += free * starts
                _tally(counts[START, kind], free * starts, 0.0)
                _tally(
                    counts[END, kind], cells[cell, _STEP, kind] * ends, arrived * (plain + gapped)
                )
                _tally(counts[GAP, kind], arrived * gapped, arrived * plain)
                longer = extend * (inserted * insert + deleted * skip)
                _tally(counts[EXTEND, kind], longer, (inserted + deleted * (not blocked)) * closed)
                _tally(counts[CHANGE, kind], each * (swapped + redrawn), each * kept)
                _tally(counts[REDRAW, kind], each * redrawn, each * swapped)
                here += stepped
            if here > likeliest:
                likeliest, source = here, place
        for kind in range(KINDS):
            _tally(counts[START, kind], 0.0, uncopied)
        found.sources[row - 1] = source if uncopied < 0.5 else -1
        onward = rescale * free_worth


@lean_kernel
def _tally(count: Floats, yes: float, no: float) -> None:
    """Adds to one choice's expected counts, (2,)."""
    count[0] += yes
    count[1] += no


@lean_kernel
def _stays_free(rates: Floats, position: int) -> float:
    """The chance that no copy starts before this letter."""
    return 1 - rates[START, 0] - rates[START, 1] if position > 0 else 1.0


@lean_kernel
def _starts(rates: Floats, kind: int, place: int, position: int) -> float:
    """P(start) × P(strand) / earlier places: the chance that a copy starts from this place."""
    strand = 1 - rates[REVERSE, kind] if place < position else rates[REVERSE, kind]
    return float(rates[START, kind] * strand / position)


@lean_kernel
def _ends(rates: Floats, kind: int, strands: Strands, place: int) -> float:
    """The chance that a copy ends after a step from this place."""
    return 1.0 if place == strands.end - 1 else rates[END, kind]


@lean_kernel
def _is_last(strands: Strands, place: int, position: int) -> bool:
    """Whether no known base follows this place, so that nothing can be deleted."""
    return place == position - 1 or place == strands.end - 1


@lean_kernel
def _odds(
    rates: Floats, kind: int, letters: Letters, place: int, position: int, boost: float
) -> tuple[float, float, float]:
    """Of a step giving this letter by keeping the source's, by a similar one, and by a redraw."""
    change, redraw = rates[CHANGE, kind], rates[REDRAW, kind]
    letter, source = letters.strands.text[position], letter_at(letters.strands, place)
    ambiguous = letter >= letters.strands.size
    kept = (1 - change) * boost * (ambiguous or letter == source)
    swapped = (
        change * (1 - redraw) * boost * (1.0 if ambiguous else letters.similar[source, letter])
    )
    return kept, swapped, change * redraw
