"""Tables of regions whose columns are known by their headings: MACS, GRanges, HOMER and so on."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.regions import NO_SUMMIT, Regions
from motifstudio.core.wording import quoted
from motifstudio.formats.choices import Questions
from motifstudio.formats.region_rows import (
    COMMENT,
    NUMBERED_STRANDS,
    STRANDS,
    Region,
    gathered,
    position,
    score,
    span,
)
from motifstudio.formats.text import Text

_HEADINGS = {
    "name": r"chr|chrom|chromosome(scaffold)?(name)?|seqnames?|seqid|contig|scaffold",
    "start": r"(chrom|gene|peak|region)?start(bp|pos|position)?",
    "end": r"(chrom|gene|peak|region)?(end|stop)(bp|pos|position)?",
    "strand": r"strand",
    "length": r"width|length",
    "summit": r"(abs|peak)?summit",
    "offset": r"peak",
    "score": r"(peak|findpeaks)?score|normalizedtagcount|logpvalue",
    "signal": r"signal(value)?|foldenrichment",
    "label": r"names?|(peak|gene)?(id|name)|peakidcmd.*|genestableid",
}
"""In lower case, with only their letters."""
_FROM_ONE = re.compile(r"seqnames|abssummit|peakid(cmd.*)?|(gene)?startbp|startposition")
"""Headings of GRanges, MACS, HOMER and Ensembl, which all count from 1."""
_SAF = ["geneid", "chr", "start", "end", "strand"]
_STRANDS = NUMBERED_STRANDS | {"na": 0}
_STRANDS |= {"plus": 1, "forward": 1, "f": 1, "minus": -1, "reverse": -1, "r": -1}
_HOMER_STRANDS = STRANDS | {"0": 1, "1": -1}
_LETTERS_HEADING = re.compile(r"(?!.*refseq).*(seq|sequence|peptide|window)|site")
_BLANK = re.compile(rf'[\s,;"]*({COMMENT}|$)')
_MOST_LINES_ABOVE = 200
_COUNTING = {"1": "1: both ends included", "0": "0: as in BED"}


@dataclass(frozen=True)
class _Table:
    line: int
    """The heading's number."""
    commented: bool
    """Whether the heading follows a #, as it would in BED."""
    separator: str
    headings: list[str]
    columns: dict[str, int]
    rows: list[list[str]]
    """The first few."""

    def cell(self, row: list[str], column: str) -> str:
        index = self.columns.get(column, len(row))
        return row[index] if index < len(row) else ""

    def numbers(self, *columns: str) -> list[list[int]]:
        """Of the first few rows, wherever all are whole."""
        rows = ([position(self.cell(row, column)) for column in columns] for row in self.rows)
        return [[n for n in row if n is not None] for row in rows if None not in row]


def is_region_table(head: str) -> bool:
    return _table(head) is not None


def read_region_table(text: Text, notices: list[str], progress: Progress) -> Regions:
    table = _table(text.head)
    assert table is not None
    counted_from = _counted_from(table, text.questions)
    notices.append(f"Read as a table of regions that counts from {counted_from}.")
    summits = table.numbers("start", "summit", "end")
    # MACS 1 counts its summits from the start of each peak.
    relative = "abssummit" not in table.headings and any(at < start for start, at, _ in summits)
    homer = any(heading.startswith("peakid") for heading in table.headings)
    strands = _HOMER_STRANDS if homer else _STRANDS

    def region(number: int, line: str) -> Region:
        row = _cells(line, table.separator)
        name, first, last, strand, label = (
            table.cell(row, column) for column in ("name", "start", "end", "strand", "label")
        )
        start, end = span(number, line, first, last, counted_from)
        if strand.lower() not in strands:
            raise UserError(f"The strand on line {number:,} is {quoted(strand)}, not + or -.")
        summit = None
        if (stated := position(table.cell(row, "summit"))) is not None:
            summit = start * relative + stated - counted_from
        elif (offset := position(table.cell(row, "offset"))) is not None:
            summit = start + offset
        if summit is not None and not start <= summit <= end:
            raise UserError(f"The summit on line {number:,} lies outside its peak.")
        peak = (NO_SUMMIT, "region") if summit is None else (summit, "peak")
        measures = score(table.cell(row, "score")), score(table.cell(row, "signal"))
        return Region(
            name, start, end, strands[strand.lower()], *peak, label.strip("."), (), *measures
        )

    def regions() -> Iterator[Region]:
        heading = ""
        for number, line in text.lines():
            if number == table.line:
                heading = line
            elif _BLANK.match(line) or line == heading or line.startswith(("track ", "browser ")):
                continue
            elif heading:
                yield region(number, line)
            else:
                notices.append(f"Skipped {quoted(line.strip(' ,;'))} as a title.")

    return gathered(regions())


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip() if separator == " " else line
    if '"' not in line:
        return line.split() if separator == " " else [c.strip() for c in line.split(separator)]
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise UserError(f"A line cannot be read as a row: {quoted(line)}.") from error
    return [cell.strip() for cell in cells]


def _table(head: str) -> _Table | None:
    lines = head.split("\n")
    for index, line in enumerate(lines[:_MOST_LINES_ABOVE]):
        if line.startswith(">"):
            break
        if "start" not in line.lower():
            continue
        separator = next((each for each in "\t;," if each in line), " ")
        cells = _cells(line.lstrip("# "), separator)
        headings = [re.sub("[^a-z]", "", cell.lower()) for cell in cells]
        below = (each for each in lines[index + 1 : index + 200] if not _BLANK.match(each))
        rows = [_cells(each, separator) for each in below]
        if not rows or any(map(_LETTERS_HEADING.fullmatch, headings)):
            continue  # A table that holds its sequences is opened for those.
        # R's write.table gives its row names no heading.
        named_rows = len(rows[0]) == len(headings) + 1 and rows[0][-1]
        for shifted in [["", *headings]] * bool(named_rows) + [headings]:
            table = _Table(index + 1, line[0] == "#", separator, shifted, _columns(shifted), rows)
            spans = table.numbers("start", "end")
            if "name" in table.columns and 2 * sum(a <= b for a, b in spans) > len(rows):
                return None if _is_bed(table) else table
    return None


def _columns(headings: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for column, pattern in _HEADINGS.items():
        for index, heading in enumerate(headings):
            if re.fullmatch(pattern, heading):
                found.setdefault(column, index)
    if "signalvalue" not in headings:  # Only in narrowPeak is "peak" the summit's offset.
        found.pop("offset", None)
    return found


def _is_bed(table: _Table) -> bool:
    """BED's own headings, in its own order, over columns that mean nothing else."""
    in_place = [table.columns[column] for column in ("name", "start", "end")] == [0, 1, 2]
    plain = not {"length", "summit"} & table.columns.keys()
    as_bed = table.headings[0] == "chrom" and table.headings[1] in ("start", "chromstart")
    as_bed = as_bed or (table.commented and not any(map(_FROM_ONE.fullmatch, table.headings)))
    return in_place and plain and as_bed and table.columns.get("strand", 5) == 5


def _counted_from(table: _Table, questions: Questions) -> int:
    """By the lengths if they are given, or else by the program that wrote the headings."""
    excess = {
        length - end + start for start, end, length in table.numbers("start", "end", "length")
    }
    if excess in ({0}, {1}):
        guess = excess.pop()
    elif [0] in table.numbers("start"):
        guess = 0
    elif any(map(_FROM_ONE.fullmatch, table.headings)) or table.headings[:5] == _SAF:
        guess = 1
    elif table.commented or {"chrom", "chromstart"} & set(table.headings):
        guess = 0
    else:
        name, start, end = (table.cell(table.rows[0], key) for key in ("name", "start", "end"))
        previews = {"1": f"{name}:{start}-{end}", "0": f"{name}:{(position(start) or 0) + 1}-{end}"}
        question = "Its starts may count from 1, as in R, or from 0, as in BED."
        questions.insist("starts", question, previews)
        guess = 1
    return int(questions.choose("starts", _COUNTING.values(), _COUNTING[str(guess)])[0])
