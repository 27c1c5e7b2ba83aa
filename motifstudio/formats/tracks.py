"""Stretches as BED and GFF3, in genome coordinates wherever a sequence's place is known."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Floats
from motifstudio.core.sequences import Sequences
from motifstudio.formats.motifs import one_word
from motifstudio.formats.stretches import PlacedStretches

ROWS_A_STEP = 2000
_RESERVED_IN_ATTRIBUTES = re.compile(r"[\x00-\x1f\x7f%;=&,]")

Parts = list[tuple[int, int]]


class NamedTrack(NamedTuple):
    """Stretches that share a name."""

    name: str
    kind: str
    """A term of the Sequence Ontology."""
    stretches: PlacedStretches
    bed_scores: Floats
    """Cut off at 0 and 1,000."""
    scores: Floats
    """For GFF3. NaN where there is none."""
    attributes: Mapping[str, NDArray[Any]] = {}

    def in_steps(self) -> Iterator["NamedTrack"]:
        for first in range(0, len(self.stretches), ROWS_A_STEP):
            rows = slice(first, first + ROWS_A_STEP)
            yield self._replace(
                stretches=self.stretches[rows],
                bed_scores=self.bed_scores[rows],
                scores=self.scores[rows],
                attributes={name: column[rows] for name, column in self.attributes.items()},
            )


def bed(tracks: Iterable[NamedTrack]) -> Iterator[str]:
    """BED6, or BED12 for spliced sequences. What crosses an origin has a line for each side."""
    for track in (step for whole in tracks for step in whole.in_steps()):
        stretches, name = track.stretches, one_word(track.name)
        scores = np.rint(np.nan_to_num(track.bed_scores).clip(0, 1000)).astype(int)
        rows = _rows(stretches, stretches.chromosomes(one_word), scores)
        broken, spliced = stretches.broken(), _is_spliced(stretches.sequences)
        if not (broken or spliced):
            yield "".join([f"{c}\t{a}\t{b}\t{name}\t{n}\t{sign}\n" for c, a, b, sign, n in rows])
            continue
        yield "".join(
            f"{chromosome}\t{side[0][0]}\t{side[-1][1]}\t{name}\t{score}\t{strand}"
            f"{_bed_blocks(side) * spliced}\n"
            for row, (chromosome, start, end, strand, score) in enumerate(rows)
            for side in _sides(broken.get(row, [(start, end)]))
        )


def gff3(tracks: Iterable[NamedTrack]) -> Iterator[str]:
    """What crosses an intron or an origin has a line for each part, and they share an ID."""
    yield "##gff-version 3\n"
    joined = 0
    for track in (step for whole in tracks for step in whole.in_steps()):
        stretches = track.stretches
        cells = [[f"Name={_escaped(track.name)}"] * len(stretches)]
        cells += [_attribute(*each) for each in {**track.attributes, **stretches.context()}.items()]
        notes = map("".join, zip(*cells, strict=True))
        rows = _rows(stretches, stretches.chromosomes(_seqid), track.scores)
        broken, lines = stretches.broken(), []
        for row, ((seqid, *whole, strand, score), note) in enumerate(zip(rows, notes, strict=True)):
            if row in broken:
                joined += 1
                note = f"ID=joined{joined};{note}"
            for start, end in broken.get(row, (whole,)):
                lines.append(
                    f"{seqid}\tmotifstudio\t{track.kind}\t{start + 1}\t{end}\t{number(score)}\t"
                    f"{strand}\t.\t{note}\n"
                )
        yield "".join(lines)


def number(value: float) -> str:
    return "." if math.isnan(value) else f"{value:.6g}"


def _rows(
    stretches: PlacedStretches, chromosomes: NDArray[Any], scores: NDArray[Any]
) -> Iterator[tuple[Any, ...]]:
    located = stretches.located
    columns = (chromosomes, located.start, located.end, stretches.strands, scores)
    return zip(*(column.tolist() for column in columns), strict=True)


def _is_spliced(sequences: Sequences) -> bool:
    if (places := sequences.known_places) is None or places.blocks is None:
        return False
    row, start, end = places.blocks
    return bool(((row[1:] == row[:-1]) & (start[1:] > end[:-1])).any())


def _sides(parts: Parts) -> list[Parts]:
    """
    >>> _sides([(90, 95), (98, 100), (0, 3)])
    [[(90, 95), (98, 100)], [(0, 3)]]
    """
    sides = [parts[:1]]
    for before, part in pairwise(parts):
        if part[0] < before[1]:
            sides.append([])
        sides[-1].append(part)
    return sides


def _bed_blocks(parts: Parts) -> str:
    first, last = parts[0][0], parts[-1][1]
    sizes = ",".join(str(end - start) for start, end in parts)
    starts = ",".join(str(start - first) for start, _ in parts)
    return f"\t{first}\t{last}\t0\t{len(parts)}\t{sizes}\t{starts}"


def _attribute(name: str, column: NDArray[Any]) -> list[str]:
    """Each with the semicolon before it. GFF3 allows no empty value, so those are left out."""
    values = column.tolist()
    if column.dtype.kind == "f":
        return [f";{name}={number(value)}" for value in values]
    cells = {v: "" if v in ("", None) else f";{name}={_escaped(str(v))}" for v in set(values)}
    return [cells[value] for value in values]


def _escaped(text: str) -> str:
    return text if text.isalnum() else _RESERVED_IN_ATTRIBUTES.sub(lambda c: quote(c[0]), text)


def _seqid(name: str) -> str:
    return quote(name, safe=":^*$@!+?|").replace("~", "%7E")
