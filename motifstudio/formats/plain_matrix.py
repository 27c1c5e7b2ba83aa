"""Matrices of plain numbers, either way round, under a “>” header or a row of letters at most."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted
from motifstudio.formats import log_odds, motifs
from motifstudio.formats.numbers import cells, is_number
from motifstudio.formats.text import Text

_NUMBERS = r'[ \t,;"]*+(?:[-+]?\.?\d[-+.\deE"]*+|-[iI]nf)[ \t,;](?:[-+.\deE \t,;"]|(?<=-)[iI]nf)*+$'
SIGNATURE = rf"\A(?:.*+\n\s*+){{0,8}}?{_NUMBERS}\s++{_NUMBERS}"

POSITIONS, LETTERS = "Positions", "Letters"
_RESIDUES = {alphabet.size: alphabet.residues for alphabet in (DNA, PROTEIN)}
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]|N/A)")
"""Not a spreadsheet's error, such as #DIV/0!."""
_EVEN = 0.05
"""How far the totals of positions may differ, as a share, and still tell which way they run."""


@dataclass
class NumberGrid:
    header: str = ""
    letters: list[str] = field(default_factory=list)
    """From a line that names the columns."""
    rows: list[list[float]] = field(default_factory=list)

    @cached_property
    def values(self) -> Floats:
        """Without any row or column that only numbers the positions."""
        if not self.rows:
            raise UserError(f"Matrix {quoted(self.header)} has no numbers. It may be cut short.")
        values = np.array(self.rows)
        if self.letters:
            return values[:, 1:] if values.shape[1] == len(self.letters) + 1 else values
        rows, columns = values.shape
        if rows not in _RESIDUES and columns - 1 in _RESIDUES and _counts_up(values[:, 0]):
            return values[:, 1:]
        if columns not in _RESIDUES and rows - 1 in _RESIDUES and _counts_up(values[0]):
            return values[1:]
        return values

    def add_row(self, number: int, line: str) -> None:
        row = motifs.spreadsheet_row(number, line)
        if self.rows and len(row) != len(self.rows[0]):
            raise UserError(
                f"Line {number:,} has {counted(len(row), 'number')}, where the matrix’s first row "
                f"has {len(self.rows[0]):,}."
            )
        self.rows.append(row)
        motifs.check_size(width=len(self.rows))

    def turned(self, rows_are: str) -> Floats:
        return self.values if rows_are == POSITIONS else self.values.T

    def fits(self, rows_are: str) -> bool:
        size = self.turned(rows_are).shape[1]
        if self.letters:
            return rows_are == POSITIONS and size == len(self.letters)
        return size in _RESIDUES

    def is_even(self, rows_are: str) -> bool:
        """Whether every position has the same total, once any logarithms are undone."""
        values = self.turned(rows_are)
        if values.min() < 0:
            return bool(log_odds.fit(values, DNA if values.shape[1] == DNA.size else PROTEIN))
        totals = values.sum(axis=1)
        return bool(np.ptp(totals) <= _EVEN * totals.max())

    def matrix(self, rows_are: str, fallback_name: str) -> Motif:
        counts = self.turned(rows_are)
        letters = self.letters or _RESIDUES[counts.shape[1]]
        return motifs.count_matrix(self.header or fallback_name, letters, counts)


@motifs.reader
def read_plain_matrix(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    tables = list(tables_of(text, notices))
    ways = [way for way in (POSITIONS, LETTERS) if _all(tables, way, NumberGrid.fits, progress)]
    if not ways:
        odd = next((t for t in tables if not (t.fits(POSITIONS) or t.fits(LETTERS))), tables[-1])
        rows, columns = odd.values.shape
        raise UserError(
            f"A matrix has {counted(rows, 'row')} of {counted(columns, 'number')}. Every matrix "
            f"needs one row for each letter, or else every matrix one column for each."
        )
    signed = any(table.values.min() < 0 for table in tables)
    # Fitting log odds is slow, and needless unless there is a way to choose.
    settled = signed and len(ways) == 1
    even = [way for way in ways if settled or _all(tables, way, NumberGrid.is_even, progress)]
    likely = even or ways
    # Twenty bases are far commoner than four amino acids.
    likely = [way for way in likely if tables[0].turned(way).shape[1] == DNA.size] or likely
    previews = {way: _preview(tables[0].matrix(way, "1")) for way in likely}
    text.questions.insist("rows", "Is each row of this matrix a position or a letter?", previews)
    way = text.questions.choose("rows", ways, likely[0])
    matrices = []
    for index, table in enumerate(tables, 1):
        progress.check()
        matrices.append(table.matrix(way, str(index)))
    if not tables[0].letters:
        across = "columns" if way == POSITIONS else "rows"
        notices.append(f"Took the {across} to be {', '.join(matrices[0].alphabet.residues)}.")
    if way not in even and not any(matrix.contributions for matrix in matrices):
        notices.append("The positions’ totals differ, so check that this is a whole motif.")
    yield from matrices


def tables_of(text: Text, notices: list[str]) -> Iterator[NumberGrid]:
    """A matrix ends at the next header or heading; with neither, a blank line may end it."""
    table, count = NumberGrid(), 0
    for number, line, paragraph_above in _lines(text):
        words = cells(line)
        letters = [word.upper() for word in words if re.fullmatch("[A-Za-z]", word)]
        is_header, is_heading = line[0] == ">", motifs.alphabet_of(letters) is not None
        is_parted = not (table.header or table.letters or is_header or is_heading) and (
            paragraph_above >= len(table.rows) >= DNA.size
        )
        if is_parted or (is_header and table.header) or (table.rows and (is_header or is_heading)):
            notices += ["Took a blank line to end a matrix."] * (is_parted and not count)
            yield table
            table, count = NumberGrid(), count + 1
            motifs.check_size(motifs=count + 1)
        if is_header:
            table.header = line[1:].strip()
        elif is_heading:
            table.letters = letters
        elif not (count or table.rows or any(map(is_number, words[:2]))):
            notices.append(f"Skipped {quoted(line)} as a heading.")
        else:
            table.add_row(number, line)
    yield table


def _lines(text: Text) -> Iterator[tuple[int, str, int]]:
    """Each line that says anything; after a blank one, with the length of the paragraph above."""
    paragraph, ended = 0, False
    for number, line in text.lines():
        if not line.strip(' \t,;"'):
            ended = True
        elif not _COMMENT.match(line := line.strip()):
            yield number, line, paragraph if ended else 0
            paragraph, ended = 1 if ended else paragraph + 1, False


def _all(
    tables: list[NumberGrid], way: str, holds: Callable[[NumberGrid, str], bool], progress: Progress
) -> bool:
    for table in tables:
        progress.check()
        if not holds(table, way):
            return False
    return True


def _counts_up(values: Floats) -> bool:
    return values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _preview(matrix: Motif) -> str:
    rows = [
        letter + "".join(f"{count:7.4g}" for count in counts[:8])
        for letter, counts in zip(matrix.alphabet.residues[:4], matrix.counts.T, strict=False)
    ]
    return "\n".join([f"Consensus {matrix.consensus[:40]}", *rows])
