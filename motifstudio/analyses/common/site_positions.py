"""Where sites and hits lie, as people read it: in the genome if that is known."""

import math
from functools import partial
from typing import Any

from motifstudio.analyses.common.columns import DataColumn, LazyValues, names_at, strand_column
from motifstudio.analyses.common.numbering import (
    FROM_FIRST,
    ResidueNumbers,
    numbered,
    residue_numbers,
)
from motifstudio.core import wording
from motifstudio.formats.nearest_genes import DISTANCE_TIP, GENE_TIP
from motifstudio.formats.stretches import PlacedStretches


def _distance(letters: int | None) -> str:
    return "" if letters is None else wording.number(letters, 0)


def _score(score: float) -> str:
    return "" if math.isnan(score) else f"{score:,g}"


_CONTEXT: dict[str, tuple[Any, ...]] = {
    "gene": ("Gene", 76, GENE_TIP),
    "distance": ("Distance", 72, DISTANCE_TIP, _distance),
    "region": ("Region", 110, "The name of the peak or gene that the sequence was cut for."),
    "region_score": ("Score", 64, "That region’s score in its file.", _score),
}


def position_columns(stretches: PlacedStretches, name_width: int) -> dict[str, DataColumn]:
    """For the screen: "sequence", "start", "end" and "strand"."""
    sequences, owners, located = stretches.sequences, stretches.sequence, stretches.located
    if sequences.known_places is None:
        names = names_at(sequences.names, owners)
        name = DataColumn("", names, "Sequence", name_width, "The first word of its header.")
        first, last = (numbered(sequences, owners, at) for at in (located.start, located.end - 1))
        counting = "On the plus strand, without gaps: from 1, or by a name’s /150-408."
    else:
        names = LazyValues(len(owners), lambda row: sequences.chromosome(owners[row]))
        name = DataColumn("", names, "Chromosome", 98, "What its sequence was cut from.")
        first, last = located.start + 1, located.end
        counting = "On the plus strand of the chromosome, from 1."
    width = max(12 + 8 * len(f"{last.max(initial=1):,}"), 52)
    return {
        "sequence": name,
        "start": DataColumn("", first, "Start", width, counting),
        "end": DataColumn("", last, "End", width, "Inclusive."),
        "strand": strand_column(located.reverse)._replace(id=""),
    }


def context_columns(stretches: PlacedStretches) -> dict[str, DataColumn]:
    """For the screen, by their ids in `PlacedStretches.context`: those that are known."""

    def cell(id: str, row: int) -> object:
        return stretches[row : row + 1].context()[id][0]

    known = stretches[:0].context()
    return {
        id: DataColumn("", LazyValues(len(stretches), partial(cell, id)), *heading)
        for id, heading in _CONTEXT.items()
        if id in known
    }


def position(stretch: PlacedStretches) -> tuple[str, str, bool]:
    """Of the first: its chromosome or sequence, its span, and whether it is on the minus strand."""
    sequences, (index, start, end, reverse) = stretch.sequences, (c[0] for c in stretch.located)
    numbers = FROM_FIRST if sequences.known_places else residue_numbers(sequences, index)
    return sequences.chromosome(index), numbers.span(start, end), bool(reverse)


def letter_numbers(stretch: PlacedStretches) -> ResidueNumbers:
    """Along the first, as it reads. One that is in parts in the genome keeps its own numbers."""
    sequences, index = stretch.sequences, stretch.sequence[0]
    numbers, at = residue_numbers(sequences, index), stretch.located
    start, reverse = stretch.start[0], stretch.reverse is not None and stretch.reverse[0]
    if sequences.known_places and not stretch.broken():
        numbers, start, reverse = FROM_FIRST, at.start[0], at.reverse[0]
    numbers = numbers._replace(first=numbers.of(start))
    return numbers.backwards(int(stretch.end[0] - stretch.start[0])) if reverse else numbers
