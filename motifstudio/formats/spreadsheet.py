"""Tables saved or pasted from a spreadsheet: a column of sequences, and perhaps one of counts."""

import re
from array import array
from dataclasses import replace
from itertools import islice

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted
from motifstudio.formats import numbers, sheet_layout
from motifstudio.formats.choices import Questions
from motifstudio.formats.collector import Collector
from motifstudio.formats.motifs import MAX_COUNT
from motifstudio.formats.sheet_layout import DELIMITERS, Layout, Row, SheetColumn
from motifstudio.formats.text import Text

NO_COUNTS = "None"
_MOST_QUOTED = 6
_COUNT_TITLE = re.compile(r"(?i)count|reads|freq|weight|abundance|copies|intensity|^n$")


def is_table(head: str) -> bool:
    return sheet_layout.layout_of(head, DELIMITERS) is not None


def is_spaced_table(head: str) -> bool:
    """Prose is also parted by spaces, so this takes even rows and a convincing column."""
    layout = sheet_layout.layout_of(head, " ")
    if layout is None or layout.promise < 3:
        return False
    return len({len(column.cells) for column in layout.columns}) == 1 < len(layout.columns[0].cells)


def read_table(text: Text, notices: list[str], progress: Progress) -> Sequences:
    layout = sheet_layout.layout_of(text.head, DELIMITERS) or sheet_layout.layout_of(text.head, " ")
    if layout is None:
        raise UserError("This table starts with stray white space. Remove it from above the rows.")
    letters = _sequence_column(layout, text.questions)
    counts = _count_column(layout, text.questions, notices)
    names = _name_column(layout, letters, counts)
    notices.insert(0, f"Read the sequences from the column {quoted(letters.title)}.")
    notices += _skipped(layout.headings)
    letters.entries.ask(text.questions)

    collector, weights = Collector(), array("d")
    rows = sheet_layout.rows_of((line for _, line in text.lines()), layout.delimiter)
    for number, row in islice(rows, len(layout.headings), None):
        if row in layout.headings:
            continue
        if not (sequence := _letters(number, row, letters)):
            continue
        name = " ".join(row[names.index].split()) if names and names.index < len(row) else ""
        collector.add([name or str(len(collector.names) + 1)], [sequence])
        if counts:
            weights.append(_count(number, row, counts, layout.delimiter))
    notices += letters.entries.notices()
    sequences = collector.finish(notices, progress)
    if counts and not any(weights):
        raise UserError(f"Every count in the column {quoted(counts.title)} is 0.")
    return replace(sequences, weights=np.array(weights)) if counts else sequences


def _skipped(headings: list[Row]) -> list[str]:
    if len(headings) > _MOST_QUOTED:
        return [f"Skipped {counted(len(headings), 'line')} above the first row."]
    return [f"Skipped {quoted(' '.join(row).strip())} as a heading." for row in headings]


def _sequence_column(layout: Layout, questions: Questions) -> SheetColumn:
    columns = {column.title: column for column in layout.candidates}
    likeliest = [column for column in layout.candidates if column.promise == layout.promise]
    # Search engines write each peptide both with its modifications and without.
    previews: dict[str, str] = {}
    seen: list[set[str]] = []
    for column in sorted(likeliest, key=lambda column: -len(column.sequences)):
        peptides = set(map(str.upper, column.sequences))
        if not any(peptides <= others for others in seen):
            previews[column.title] = "\n".join(text[:60] for text in column.cells[:4])
        seen.append(peptides)
    questions.insist("sequences", "Which column holds the sequences?", previews)
    return columns[questions.choose("sequences", columns, next(iter(previews)))]


def _count_column(layout: Layout, questions: Questions, notices: list[str]) -> SheetColumn | None:
    """The column of weights is never guessed: numbers may as well be scores or positions."""
    columns = {
        column.title: column
        for column in layout.columns
        if column.is_numeric and not any(text.startswith("-") for text in column.cells)
    }
    chosen = columns.get(questions.choose("counts", [NO_COUNTS, *columns], NO_COUNTS))
    likely = [title for title in columns if _COUNT_TITLE.search(title) or not layout.headings]
    if chosen:
        notices.append(
            f"The column {quoted(chosen.title)} weights the logo and the consensus. Every other "
            f"analysis counts each row once."
        )
    elif likely:
        notices.append(f"Each row counts once; the column {quoted(likely[0])} can weight the logo.")
    return chosen


def _name_column(
    layout: Layout, letters: SheetColumn, counts: SheetColumn | None
) -> SheetColumn | None:
    """The first column that tells the rows apart; numbers do only if they come first."""
    for column in layout.columns:
        is_other = column is not letters and column is not counts and column.promise < 3
        is_distinct = 2 * len(set(column.cells)) > len(letters.cells)
        is_serial = not column.index and all(map(str.isdecimal, column.cells))
        is_name = not column.is_numeric or (is_serial and not _COUNT_TITLE.search(column.title))
        if is_other and is_distinct and is_name:
            return column
    return None


def _letters(number: int, row: Row, column: SheetColumn) -> str:
    """The row's sequence, or an empty string if it has none."""
    text = row[column.index] if column.index < len(row) else ""
    if (letters := column.entries.take(text)) is None:
        raise UserError(
            f"Line {number:,} has {quoted(text)} in the column {quoted(column.title)}, where a "
            f"sequence should be. Correct or remove it."
        )
    return letters


def _count(number: int, row: Row, column: SheetColumn, delimiter: str) -> float:
    text = sheet_layout.cell(row, column.index)
    if delimiter == ",":
        # A table parted by commas comes from where they do not mark decimals.
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    is_doubtful = delimiter == ";" and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text)
    count = None if is_doubtful else numbers.number(text)
    if count is None or not 0 <= count <= MAX_COUNT:
        raise UserError(
            f"Line {number:,} has {quoted(text) if text else 'no count'} in the column "
            f"{quoted(column.title)}. A count "
            f"must be 0 or more, with no mark between its thousands."
        )
    return count
