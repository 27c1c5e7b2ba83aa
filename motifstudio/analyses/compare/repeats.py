"""The repeats that a comparison found: which one is here, and its two copies side by side."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.analyses.common.numbering import numbers_from
from motifstudio.analyses.compare import Comparison
from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags, Ints
from motifstudio.core.sequences import Sequences
from motifstudio.formats.stretches import PlacedStretches
from motifstudio.formats.tables import Table

MOST_ALIGNED = 1500
"""Of a longer repeat, only this many letters are aligned at a time."""
NOT_SEARCHED = "No model that looks for repeats was run."

_DRIFT = 300
"""How far indels may have moved part of a long repeat's source from where it would evenly fall."""
_MATCH, _MISMATCH, _GAP = 2, -2, -3


class AlignedCopies(NamedTuple):
    copy: str
    source: str
    """As long as `copy`, with dashes for gaps. It is reverse-complemented if the repeat is."""
    positions: range
    source_positions: range
    """What the two rows cover, counted as in `Comparison.repeats`."""


def repeat_at(comparison: Comparison, position: int, slack: float = 0) -> int | None:
    """The repeat there; of several within `slack` letters, the one that saves most."""
    repeats = comparison.repeats
    first = int(repeats.end.searchsorted(position - slack, "right"))
    last = int(repeats.start.searchsorted(position + slack, "right"))
    return first + int(repeats.bits_saved[first:last].argmax()) if last > first else None


def origin_of(comparison: Comparison, index: int) -> Sequences:
    """The sequences that hold a repeat's source."""
    context = comparison.context
    return context if context and comparison.repeats.in_context[index] else comparison.sequences


def summary(comparison: Comparison) -> str:
    repeats, unit = comparison.repeats, comparison.sequences.alphabet.unit
    cost = f"{comparison.best.total_bits / max(comparison.letters, 1):.3f} bits a {unit}"
    if comparison.repeats_from is None:
        return f"The best model needs {cost}. {NOT_SEARCHED}"
    if not len(repeats):
        return f"The best model needs {cost}, and no repeat was found."
    share = (repeats.end - repeats.start).sum() / len(comparison.sequences.codes)
    cover = f"{wording.counted(len(repeats), 'repeat')} cover{'s' * (len(repeats) == 1)}"
    tandem = _tandem(comparison, int(repeats.bits_saved.argmax()))
    lead = ", making" if len(repeats) == 1 else ", and the strongest makes"
    return f"The best model needs {cost}; {cover} {share:.0%}{tandem and f'{lead} {tandem}'}."


def _tandem(comparison: Comparison, index: int) -> str:
    """A repeat that meets or overlaps its own source is a run of copies of one unit."""
    repeats = comparison.repeats
    start, end, source = repeats.start[index], repeats.end[index], repeats.source_start[index]
    if repeats.reverse[index] or repeats.in_context[index] or repeats.source_end[index] < start:
        return ""
    if comparison.sequences.place(source)[0] != comparison.sequences.place(start)[0]:
        return ""
    period = wording.counted(int(start - source), comparison.sequences.alphabet.unit)
    copies = f"{(end - source) / (start - source):,.1f}".removesuffix(".0")
    return f"{copies} tandem copies of {period}"


def sentence(comparison: Comparison, index: int) -> str:
    repeats, sequences = comparison.repeats, comparison.sequences
    origin = origin_of(comparison, index)

    def stretch(within: Sequences, start: int, end: int) -> str:
        record, span = within.place(start)[0], numbers_from(within, start).span(0, end - start)
        named = len(within) > 1 or within is not sequences
        return f"{within.names[record]} " * named + span

    copy = stretch(sequences, repeats.start[index], repeats.end[index])
    source = stretch(origin, repeats.source_start[index], repeats.source_end[index])
    verb = "is the reverse complement of" if repeats.reverse[index] else "repeats"
    likeness = (
        f"{repeats.identity[index]:.0%} the same, saving {repeats.bits_saved[index]:,.0f} bits"
    )
    tandem = _tandem(comparison, index)
    return f"{copy} {verb} {source}: {likeness}.{tandem and f' That makes {tandem}.'}"


def table(comparison: Comparison) -> Table:
    """Positions are 1-based and inclusive, within the named records."""
    repeats, sequences = comparison.repeats, comparison.sequences
    names, before = _records(sequences, repeats.start)
    source_names, source_before = _records(sequences, repeats.source_start * ~repeats.in_context)
    if comparison.context is not None:
        found = _records(comparison.context, repeats.source_start[repeats.in_context])
        source_names[repeats.in_context], source_before[repeats.in_context] = found
    records = sequences.offsets.searchsorted(repeats.start, "right") - 1
    copies = PlacedStretches(sequences, records, repeats.start - before, repeats.end - before)
    return {
        "sequence": names,
        "start": repeats.start - before + 1,
        "end": repeats.end - before,
        "strand": np.where(repeats.reverse, "-", "+"),
        "source": source_names,
        "source_start": repeats.source_start - source_before + 1,
        "source_end": repeats.source_end - source_before,
        "in_context": repeats.in_context,
        "bits_saved": repeats.bits_saved,
        "identity": repeats.identity,
        **copies.genome_columns(),
    }


def columns(comparison: Comparison) -> list[DataColumn]:
    """A brief list for the screen, with residue numbers where `table` counts from 1."""
    repeats, sequences = comparison.repeats, comparison.sequences

    def numbered(start: int) -> str:
        return f"{numbers_from(sequences, start).first:,}"

    same, whole = "The share of letters that match the source.", partial(wording.number, decimals=0)
    return [
        DataColumn("", repeats.start, "Start", 78, "Of the later copy.", numbered),
        DataColumn("", repeats.end - repeats.start, "Length", 62),
        DataColumn("", repeats.identity, "Same", 52, same, "{:.0%}".format),
        DataColumn("", repeats.bits_saved, "Bits", 62, "Saved by copying.", whole),
    ]


def aligned(comparison: Comparison, index: int, around: int | None = None) -> AlignedCopies:
    """A long repeat is cut to the part `around` a position, or else to its beginning."""
    repeats, sequences = comparison.repeats, comparison.sequences
    origin = origin_of(comparison, index)
    whole = range(repeats.start[index], repeats.end[index])
    step = -1 if repeats.reverse[index] else 1
    places = range(repeats.source_start[index], repeats.source_end[index])[::step]

    is_cut = len(whole) > MOST_ALIGNED
    wanted = 0 if around is None else around - whole.start - MOST_ALIGNED // 2
    skipped = max(min(wanted, len(whole) - MOST_ALIGNED), 0)
    positions = whole[skipped : skipped + MOST_ALIGNED]
    if is_cut:
        opposite = skipped * len(places) // len(whole)
        places = places[max(opposite - _DRIFT, 0) : opposite + MOST_ALIGNED + _DRIFT]

    copy, source = sequences.codes[positions.start : positions.stop], origin.codes[places]
    if repeats.reverse[index]:
        source = origin.alphabet.complement[source]
    in_copy, in_source, used = _align(copy, source, sequences.alphabet, free_ends=is_cut)
    rows = np.full((2, len(in_copy)), sequences.alphabet.gap, np.uint8)
    rows[0, in_copy], rows[1, in_source] = copy, source[used]
    texts = sequences.alphabet.decode(rows[0]), origin.alphabet.decode(rows[1])
    return AlignedCopies(*texts, positions, places[used][::step])


def _records(sequences: Sequences, positions: Ints) -> tuple[NDArray[np.object_], Ints]:
    """The name of each position's record, and how many letters come before that record."""
    records = sequences.offsets.searchsorted(positions, "right") - 1
    names = np.array([sequences.names[record] for record in records.tolist()], object)
    return names, sequences.offsets[records]


def _align(
    copy: Codes, source: Codes, alphabet: Alphabet, free_ends: bool
) -> tuple[Flags, Flags, slice]:
    """Which columns have a letter of the copy, which of the source, and the source's part."""
    from motifstudio.engine.models.priors import blosum62  # Late, since it loads numba.

    slope = _GAP * np.arange(len(source) + 1, dtype=np.int32)
    pairs = np.where(np.arange(256)[:, None] == source, _MATCH, _MISMATCH).astype(np.int32)
    if not alphabet.is_nucleotide:
        # Distant copies of a protein match in few places, so similar residues must count.
        plain = source < alphabet.size
        pairs[: alphabet.size, plain] = np.ceil(blosum62()[:, source[plain]] / 2)
    scores = np.empty((len(copy) + 1, len(slope)), np.int32)
    scores[0] = 0 if free_ends else slope
    for above, row, letter in zip(scores, scores[1:], copy, strict=False):
        row[:] = above + _GAP
        row[1:] = np.maximum(row[1:], above[:-1] + pairs[letter])
        row[:] = np.maximum.accumulate(row - slope) + slope

    i, j = len(copy), int(scores[-1].argmax()) if free_ends else len(source)
    end, moves = j, [(1, 1)]
    while i or (j and not free_ends):
        options = {
            (1, 1): i and j and scores[i, j] == scores[i - 1, j - 1] + pairs[copy[i - 1], j - 1],
            (1, 0): i and scores[i, j] == scores[i - 1, j] + _GAP,
            (0, 1): j and scores[i, j] == scores[i, j - 1] + _GAP,
        }
        # Repeating the last move, when that is as good, keeps a gap in one piece.
        moves.append(next(move for move in (moves[-1], *options) if options[move]))
        i, j = i - moves[-1][0], j - moves[-1][1]
    in_copy, in_source = np.array(moves[:0:-1], np.bool_).T
    return in_copy, in_source, slice(j, end)
