"""BED and its extensions, whose columns are known by their places. They count from 0."""

import math
import re
import sys
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.regions import NO_SUMMIT, Regions
from motifstudio.core.wording import counted, quoted
from motifstudio.formats.choices import Questions
from motifstudio.formats.letters import could_be_sequence
from motifstudio.formats.numbers import is_number
from motifstudio.formats.region_rows import (
    COMMENT,
    NUMBERED_STRANDS,
    STRANDS,
    Region,
    as_read,
    check_count,
    joined,
    position,
    score,
    span,
)
from motifstudio.formats.text import Lines, Text

LEFT_OUT, KEPT = "Left out", "Kept"

_REMARK = re.compile(
    rf"\s*(?:{COMMENT}|[,;\s]*$|track\s|browser\s|"
    r'(?i:"?chrom\b\W+(?:chrom)?start\b)|"?V1\b\W+V2\b)'
)
_COMMAS = re.compile(r'[^\s,;]+([,;]) ?"?\d+"?\1 ?"?\d')
_INTEGERS = re.compile(r"\d{1,15}(?:,\d{1,15})*,?")
_STRAND_COLUMN = 5
_LINES_AT_ONCE = 2048

Rows = Sequence[list[str]]


class _BedLayout(NamedTuple):
    strand: int
    """Its column, from 0."""
    summits: bool
    spliced: bool


def is_bed(head: str) -> bool:
    """A name, a start and an end, which are neither a sequence and its counts nor a matrix."""
    rows = _rows(head, 20)
    sound = [row for row in rows if len(row) > 2 and None not in map(position, row[1:3])]
    if not sound or sound[0] is not rows[0] or could_be_sequence(rows[0][0]):
        return False
    if all(is_number(field) for row in sound for field in row):
        spans = [(position(row[1]) or 0, position(row[2]) or 0) for row in sound]
        if len(sound) == len(rows) and all(len(row) == 3 and row[0].isdecimal() for row in rows):
            # The second and third columns of a matrix would have one total.
            # Single letters among the first hundred are too little to go by.
            stretch = any(end > min(start + 1, 99) for start, end in spans)
            return stretch and all(start <= end for start, end in spans)
        return all(len(row[0]) < 3 for row in sound) and all(max(s, 99) < e for s, e in spans)
    return not re.fullmatch("[ACGTU]|>.*", rows[0][0]) and 2 * len(sound) >= len(rows)


def read_bed(text: Text, notices: list[str], progress: Progress) -> Regions:
    layout = _layout(_rows(text.head, 2000), text.questions, notices)
    regions = _regions(text.lines(), layout)
    if regions.summits.max() != NO_SUMMIT:
        notices.append("Read as narrowPeak, whose tenth column gives each peak’s summit.")
    if spliced := int(regions.is_spliced.sum()):
        notices.append(f"Read as BED12, leaving out the introns of {counted(spliced, 'region')}.")
    return regions


def _regions(lines: Lines, layout: _BedLayout) -> Regions:
    """Runs of tidy lines are read a column at a time, and the others a line at a time."""
    parts, count = [], 0
    while batch := list(islice(lines, _LINES_AT_ONCE)):
        parts.append(
            _by_columns([line for _, line in batch], layout)
            or as_read(_region(n, line, layout) for n, line in batch if not _REMARK.match(line))
        )
        check_count(count := count + len(parts[-1]))
    return joined(parts)


def _by_columns(lines: list[str], layout: _BedLayout) -> Regions | None:
    """None unless every line is plainly sound, and would give `_region` nothing to do."""
    text, tabs = "\t".join(lines), lines[0].count("\t")
    is_usual = layout.strand == _STRAND_COLUMN and not layout.spliced and tabs >= 2
    if not is_usual or any(mark in text for mark in ' "#') or not text.isascii():
        return None
    cells = text.split("\t")
    if any(line.count("\t") != tabs for line in lines):
        return None
    columns = [cells[i :: tabs + 1] if i <= tabs else [""] * len(lines) for i in range(10)]
    whole = [columns[1], columns[2], *[columns[9]] * layout.summits]
    for column in whole:
        if not (all(column) and "".join(column).isdigit() and max(map(len, column)) < 16):
            return None
    starts, ends, *offsets = (np.array(list(map(int, column)), np.int64) for column in whole)
    summits = starts + offsets[0] if offsets else np.full(len(lines), NO_SUMMIT)
    if not all(columns[0]) or (ends < np.maximum(starts, summits)).any():
        return None
    return Regions(
        list(map(sys.intern, columns[0])),
        starts,
        ends,
        np.array([NUMBERED_STRANDS.get(cell, 0) for cell in columns[_STRAND_COLUMN]], np.int64),
        ["peak" if offsets else "region"] * len(lines),
        ["" if cell == "." else cell for cell in columns[3]],
        summits,
        scores=_scores(columns[4]),
        signals=_scores(columns[6]) if offsets else None,
    )


def _scores(cells: list[str]) -> Floats:
    numbers = {cell: score(cell) for cell in set(cells)}
    return np.array(list(map(numbers.__getitem__, cells)))


def _rows(head: str, most: int) -> Rows:
    lines = (line for line in head.split("\n") if not _REMARK.match(line))
    return [_fields(line) for line in islice(lines, most)]


def _fields(line: str) -> list[str]:
    line = line.strip()
    commas = None if "\t" in line else _COMMAS.match(line)
    separator = "\t" if "\t" in line else commas[1] if commas else None
    fields = [field.strip(' "') for field in line.split(separator)]
    if len(fields) > 3 and fields[1] in STRANDS and fields[1]:
        # A strand before the start goes to BED's place for it.
        return [fields[0], *fields[2:4], *[*fields[4:5], ""][:1], "", fields[1]]
    return fields


def _layout(rows: Rows, questions: Questions, notices: list[str]) -> _BedLayout:
    def most(test: Callable[[list[str]], bool]) -> bool:
        return 2 * sum(map(test, rows)) > len(rows)

    strand = _strand_column(rows, questions)
    if strand != _STRAND_COLUMN:
        notices.append(f"Took column {strand + 1} to be the strand.")
    if most(lambda row: bool(_blocks(row))):
        # A gappedPeak's blocks are the strongest parts of one stretch, not its exons.
        gapped_peak = most(lambda row: len(row) == 15 and all(map(is_number, row[12:])))
        introns = questions.choose("introns", (LEFT_OUT, KEPT), KEPT if gapped_peak else LEFT_OUT)
        return _BedLayout(strand, summits=False, spliced=introns == LEFT_OUT)
    return _BedLayout(strand, summits=most(_is_narrow_peak), spliced=False)


def _strand_column(rows: Rows, questions: Questions) -> int:
    """BED's sixth column if it can be the strand, or else any that holds only strands."""
    width = max(map(len, rows))
    columns = {c: [row[c] if c < len(row) else "" for row in rows] for c in range(3, width)}
    sixth = set(columns.get(_STRAND_COLUMN, ())) - {""}
    if sixth and sixth <= NUMBERED_STRANDS.keys() and sixth != {"1"}:
        return _STRAND_COLUMN
    signed = {
        f"{column + 1}: {' '.join(cells[:4])}": column
        for column, cells in columns.items()
        if set(cells) <= STRANDS.keys() and any(map(STRANDS.get, cells))
    }
    if not signed:
        return _STRAND_COLUMN
    if len({tuple(columns[column]) for column in signed.values()}) > 1:
        previews = {option.partition(":")[0]: option.partition(": ")[2] for option in signed}
        questions.insist("strand", "Several columns could be the strand.", previews)
    return signed[questions.choose("strand", signed, next(iter(signed)))]


def _is_narrow_peak(row: list[str]) -> bool:
    """Three statistics and an offset, where BED9 has a part of the region and a colour."""
    if len(row) < 10 or row[_STRAND_COLUMN] not in STRANDS:
        return False
    start, end, thick_start, thick_end = (position(row[column]) for column in (1, 2, 6, 7))
    if start is None or end is None:
        return False
    coloured = row[8] == "0" or row[8].count(",") == 2
    if coloured and thick_start is not None and thick_end is not None:
        return not start <= thick_start <= thick_end <= end and row[8] == "0"
    offset = position(row[9])
    is_offset = offset is not None and (len(row) == 10 or offset <= end - start)
    statistics = all(is_number(cell) or cell in (".", "NA", "inf", "Inf") for cell in row[6:9])
    return statistics and (is_offset or row[9] == "-1")


def _blocks(row: list[str]) -> list[tuple[int, int]]:
    """From the region's start. There are none unless the row has BED12's last three columns."""
    if len(row) < 12 or not all(map(_INTEGERS.fullmatch, row[9:12])):
        return []
    count, sizes, starts = ([*map(int, cell.rstrip(",").split(","))] for cell in row[9:12])
    if not count == [len(sizes)] == [len(starts)] or starts[0]:
        return []
    return [(start, start + size) for start, size in zip(starts, sizes, strict=True)]


def _region(number: int, line: str, layout: _BedLayout) -> Region:
    fields = _fields(line)
    fields += [""] * (max(layout.strand + 1, 10) - len(fields))
    start, end = span(number, line, fields[1], fields[2], counted_from=0)
    offset = position(fields[9]) if layout.summits else None
    summit = NO_SUMMIT if offset is None else start + offset
    if summit > end:
        raise UserError(f"The summit on line {number:,} lies outside its peak.")
    blocks = [(start + a, start + b) for a, b in _blocks(fields)] if layout.spliced else []
    if layout.spliced and any(fields[9:]):
        in_order = all(before[1] <= after[0] for before, after in pairwise(blocks))
        if not blocks or not in_order or blocks[-1][1] != end:
            raise UserError(
                f"The blocks on line {number:,} should run in order from its start to its end: "
                f"{quoted(' '.join(fields[9:12]))}."
            )
    return Region(
        fields[0],
        start,
        end,
        NUMBERED_STRANDS.get(fields[layout.strand], 0),
        summit,
        "region" if summit == NO_SUMMIT else "peak",
        "" if fields[3] == "." or layout.strand == 3 else fields[3],
        tuple(blocks) if len(blocks) > 1 else (),
        score(fields[4]),
        score(fields[6]) if layout.summits else math.nan,
    )
