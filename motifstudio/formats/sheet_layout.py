"""Guessing a table's delimiter, heading and column types from its first rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from motifstudio.core.errors import UserError
from motifstudio.formats.entries import Entries, is_no_value
from motifstudio.formats.letters import HEADING, are_words, is_heading, is_mostly_bases
from motifstudio.formats.numbers import is_number
from motifstudio.formats.text import MAX_LINE

DELIMITERS = "\t,;|"
MOST_COLUMNS = 1000

_SAMPLE = 200
_MOST_HEADINGS = 6
_LONGEST_TITLE = 200
_PADDING = " \t\n\"'“”‘’"
_SEQUENCE_TITLE = re.compile(
    r"(?i)seq(?!\w*[ _.]?(id|name))|peptide|window|mer\b|oligo|epitope|\+/-\d+_aa"
)
_ASIDE_TITLE = re.compile(r"(?i)cleavage window|window coverage|extended peptide")
"""What MaxQuant and FragPipe write beside the sequences."""
_BRACKETED = re.compile(r"[A-Z]+[(\[]\S*[A-Z]{2}")
_SITE_TITLE = re.compile(r"(?i)site|motif|primer|[dr]na|protein")
_OTHER_TITLE = re.compile(r"(?i)id|name|gene|label|sample|strand|notes?|description|type|class")

Row = list[str]

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, Row]]:
    """Each row that holds anything, with its line number."""
    trimmed = (line.strip(" ") + "\n" for line in lines)
    reader = csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if any("\n" in cell and delimiter in cell.partition("\n")[2] for cell in cells):
                raise csv.Error
            row = [cell.strip(_PADDING) for cell in cells]
            if "".join(row).strip("-:") and not _is_comment(row):
                yield reader.line_num, row
    except csv.Error:
        raise UserError(f"A quotation mark above line {reader.line_num:,} is not closed.") from None


def _is_comment(row: Row) -> bool:
    """A name, a title or a spreadsheet's error may also start with “#”."""
    return row[0].startswith("#") and (row[0].startswith(("# ", "##")) or not any(row[1:]))


def cell(row: Row, column: int) -> str:
    text = row[column] if column < len(row) else ""
    return "" if is_no_value(text) else text


@dataclass(frozen=True)
class SheetColumn:
    index: int
    title: str
    cells: list[str]
    """The column's cells in the sample, less the empty ones."""

    @cached_property
    def entries(self) -> Entries:
        return Entries(self.cells)

    @cached_property
    def sequences(self) -> list[str]:
        if self.is_numeric:
            return []
        return [letters for text in self.cells if (letters := self.entries.letters(text))]

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * sum(map(is_number, self.cells)) > len(self.cells)

    @cached_property
    def promise(self) -> int:
        """How surely it holds sequences: 0 for not at all, 1 for perhaps, and so on."""
        texts = self.sequences
        letters = re.sub("[^A-Za-z]", "", "".join(texts))
        if 2 * len(texts) <= len(self.cells) or len(letters) < 2 * len(texts) or are_words(texts):
            return 0
        length = sum(map(len, texts)) / len(texts)
        in_capitals = 2 * sum(map(str.isupper, letters)) > len(letters)
        like_protein = in_capitals and len(re.findall("[BJOUZ]", letters)) <= 0.03 * len(letters)
        like_bases = length >= 4 and is_mostly_bases(letters)
        looks = (
            3 if like_bases or (like_protein and length >= 7) else int(like_protein and length >= 5)
        )
        if _SEQUENCE_TITLE.search(self.title) and not _ASIDE_TITLE.search(self.title):
            return looks + 3
        return looks + bool(_SITE_TITLE.search(self.title)) * (looks < 3)


@dataclass(frozen=True)
class Layout:
    delimiter: str
    headings: list[Row]
    """The rows above the data, the last of which names the columns."""
    columns: list[SheetColumn]

    @property
    def candidates(self) -> list[SheetColumn]:
        return [column for column in self.columns if column.promise]

    @property
    def promise(self) -> int:
        return max(column.promise for column in self.columns)


def layout_of(head: str, delimiters: str) -> Layout | None:
    """None unless it is a table with a column that could be sequences."""
    lines = head.split("\n")[:_SAMPLE]
    layouts = [_layout(lines, delimiter) for delimiter in delimiters if delimiter in head]
    tables = [layout for layout in layouts if layout and layout.candidates]
    return max(tables, key=lambda layout: layout.promise, default=None)


def _layout(lines: list[str], delimiter: str) -> Layout | None:
    rows: list[Row] = []
    with suppress(UserError):  # The sample may end inside a quoted cell.
        rows.extend(row for _, row in rows_of(lines, delimiter))
    wide = [index for index, row in enumerate(rows) if sum(map(bool, row)) > 1]
    if not wide or 2 * len(wide) <= len(rows) - min(wide[0], _MOST_HEADINGS):
        return None
    is_only_a_heading = len(rows) == 1 and any(map(_SEQUENCE_TITLE.search, rows[0]))
    if is_only_a_heading or max(map(len, rows)) > MOST_COLUMNS:
        return None
    top = _below_preamble(rows)
    lower = _columns(rows[max(wide[0], top) + 1 :] or rows[-1:], [])
    best = max(lower, key=lambda column: (column.promise, len("".join(column.sequences))))
    first = _first_data(rows, top, lower, best)
    if first is None:
        return None
    return Layout(delimiter, rows[:first], _columns(rows[first:], rows[first - 1] if first else []))


def _below_preamble(rows: list[Row]) -> int:
    """Where a wide table starts under many short lines, such as Mascot's search settings."""
    widths = [sum(map(bool, row)) for row in rows]
    top = widths.index(max(widths))
    is_heading = any(map(_is_title, rows[top])) and not any(map(is_number, rows[top]))
    return top if top >= _MOST_HEADINGS and is_heading and top + 1 < len(rows) else 0


def _first_data(
    rows: list[Row], top: int, columns: list[SheetColumn], best: SheetColumn
) -> int | None:
    is_titled = False
    for index, row in islice(enumerate(rows), top, top + _MOST_HEADINGS + 1):
        text, is_wide = cell(row, best.index), sum(map(bool, row)) > 1
        # Under the titles, a row may lack its sequence, or have one that reads like a title.
        is_bare = not text and (is_wide or len(row) > 1) and bool(row[0]) and index > 0
        is_next = is_titled and row != rows[index - 1] and (is_bare or _is_in_capitals(text))
        if is_next or _is_data(row, columns, best):
            return index
        is_titled = is_titled or (is_wide and _is_title(text) and not text.isupper())
    return None


def _is_title(text: str) -> bool:
    """Peptides such as AASEQK and LLMER hold the words of a title by chance."""
    if HEADING.fullmatch(text):
        return True
    is_peptide = _is_in_capitals(text) and not re.search(r"SEQUENCE|^\w+[ _]\w|_AA$", text)
    return not is_peptide and _SEQUENCE_TITLE.search(text) is not None


def _is_in_capitals(text: str) -> bool:
    """Whether the cell is in capitals, leaving aside the names of modifications."""
    outside = re.sub(r"[(\[][^])]*[])]| \+ .*", "", text)
    return sum(map(str.isupper, outside)) > max(3, sum(map(str.islower, outside)))


def _columns(rows: list[Row], heading: Row) -> list[SheetColumn]:
    width = max(map(len, [heading, *rows]))
    titles = [" ".join(title.split())[:_LONGEST_TITLE] for title in heading] + [""] * (
        width - len(heading)
    )
    uses = Counter(title.lower() for title in [*titles, "", "none"])
    return [
        SheetColumn(
            index,
            title if uses[title.lower()] == 1 else f"{index + 1}: {title or 'untitled'}",
            [text for row in rows if (text := cell(row, index))],
        )
        for index, title in enumerate(titles)
    ]


def _is_data(row: Row, columns: list[SheetColumn], best: SheetColumn) -> bool:
    """Numbers where numbers belong; or else a sequence, even a faulty one, where they do."""
    numbers = [text for c in columns if c.is_numeric and (text := cell(row, c.index))]
    text = cell(row, best.index)
    letters = best.entries.letters(text)
    if len(text) > 3 and is_mostly_bases(text):
        return True
    if numbers and not any(map(is_number, numbers)):
        is_like_the_rest = sum(len(other) == len(letters or "") for other in best.sequences) > 1
        return is_like_the_rest and letters in best.sequences and not _is_title(text)
    if numbers and all(map(is_number, numbers)):
        return not _is_title(text)
    if any(_OTHER_TITLE.fullmatch(title) for title in row) and text not in best.cells:
        return False
    if not letters:
        is_faulty = (text.isupper() and text.isalnum()) or _BRACKETED.fullmatch(text)
        return bool(is_faulty) and not _is_title(text)
    is_word_above_capitals = letters.islower() and not "".join(best.sequences).islower()
    return not is_word_above_capitals and not is_heading(letters, best.sequences)
