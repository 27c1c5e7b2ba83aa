"""JASPAR matrices: a header, then a labelled row of counts for each letter."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import quoted
from motifstudio.formats import motifs
from motifstudio.formats.text import Text

_NUMBERS = r"""(?:-?\.?\d|-[iI]nf)(?:[-+.\deE \t,;"]|(?<=-)[iI]nf)*+"""
_ROW_START = rf"""(?:[A-Za-z][ \t:|]*\[|"?[A-Za-z]"?[ \t:|,;"]++{_NUMBERS}$)"""
_POSITIONS = r"""(?i:"?(?:pos\w*|base|letter)?[\s,;"]*[01]"?[\s,;][\s,;"\d]*)"""
"""A heading that numbers the columns."""
SIGNATURE = (
    rf"\A(?:#.*\n\s*)*+(?:.*+\n\s*+){{0,3}}?{_ROW_START}(?:.*\][ \t]*$|.*+\n\s*+{_ROW_START})"
)

_ROW = re.compile(r'"?([A-Za-z])"?(?:\s*+[:|]?\s*+\[(.*)\]|[\s:|,;]++([^\[\]]*+))')

Rows = dict[str, list[float]]


@motifs.reader
def read_jaspar(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    for index, (header, rows) in enumerate(_records(text, notices), 1):
        yield labelled_matrix(header or str(index), rows)


def jaspar(matrices: Iterable[Motif]) -> Iterator[str]:
    for matrix in map(motifs.written_with_t, matrices):
        yield f">{motifs.title(matrix)}\n"
        for letter, counts in zip(matrix.alphabet.residues, matrix.counts.T, strict=True):
            cells = map(motifs.decimal, counts)
            yield f"{letter}  [ {' '.join(f'{cell:>6}' for cell in cells)} ]\n"


def _records(text: Text, notices: list[str]) -> Iterator[tuple[str, Rows]]:
    header = ""
    rows: Rows = {}
    for number, line in text.lines():
        line = line.lstrip()
        if line.startswith(">"):
            if header or rows:
                yield header, rows
            header, rows = line[1:].strip(), {}
        elif (row := _ROW.fullmatch(line)) and row[1].upper() not in rows:
            rows[row[1].upper()] = motifs.spreadsheet_row(number, row[2] or row[3] or "")
        elif not line.strip(",;") or line.startswith("#"):
            continue
        elif not rows and (not header or re.fullmatch(_POSITIONS, line)) and "[" not in line:
            notices.append(f"Skipped {quoted(line)} as a heading.")
        else:
            raise UserError(
                f"Line {number:,} should be a “>” header or the next letter’s row, such as "
                f"“A [ 3 0 12 ]”, but is {quoted(line)}."
            )
    yield header, rows


def labelled_matrix(header: str, rows: Rows) -> Motif:
    if len({len(row) for row in rows.values()}) > 1:
        raise UserError(f"The rows of matrix {quoted(header)} differ in length.")
    return motifs.count_matrix(header, list(rows), np.array(list(rows.values())).T)
