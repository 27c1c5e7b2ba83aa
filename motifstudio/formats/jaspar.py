"""JASPAR matrices: a header, then a labelled row of counts for each letter."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from motifstudio.engine.errors import UserError
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.progress import Progress
from motifstudio.formats.collector import repeated_names
from motifstudio.formats.motifs import alphabet_of, check_size, matrix_row, title
from motifstudio.formats.text import Text
from motifstudio.formats.wording import quoted

_ROW_START = r"[A-Za-z](?:[ \t:|]*\[|[ \t:|]+-?\.?\d)"
SIGNATURE = rf"\A(?:#.*\n\s*)*+(?:>.*\n\s*)?{_ROW_START}(?:.*\]|.*\n\s*{_ROW_START})"

_ROW = re.compile(r"([A-Za-z])(?:\s*[:|]?\s*\[(.*)\]|[\s:|]+([^\[\]]*))")

Rows = dict[str, list[float]]


def read_jaspar(text: Text, notices: list[str], progress: Progress) -> tuple[CountMatrix, ...]:
    matrices: list[CountMatrix] = []
    for header, rows in _records(text):
        matrices.append(_matrix(header or str(len(matrices) + 1), rows))
        check_size(motifs=len(matrices))
    if unknown := sum(not matrix.sites_known for matrix in matrices):
        notices.append(
            f"{unknown:,} of {len(matrices):,} matrices hold probabilities, so their number of "
            f"sites is unknown."
        )
    notices += repeated_names([matrix.name for matrix in matrices], progress)
    return tuple(matrices)


def jaspar(matrices: Iterable[CountMatrix]) -> Iterator[str]:
    for matrix in matrices:
        yield f">{title(matrix)}\n"
        for letter, counts in zip(matrix.alphabet.residues, matrix.counts.T, strict=True):
            # Other programs' readers know no exponents.
            cells = (np.format_float_positional(count, 9, trim="-") for count in counts)
            yield f"{letter}  [ {' '.join(f'{cell:>6}' for cell in cells)} ]\n"


def _records(text: Text) -> Iterator[tuple[str, Rows]]:
    header = ""
    rows: Rows = {}
    for number, line in text.lines():
        line = line.lstrip()
        if line.startswith(">"):
            if header or rows:
                yield header, rows
            header, rows = line[1:].strip(), {}
        elif (row := _ROW.fullmatch(line)) and row[1].upper() not in rows:
            rows[row[1].upper()] = matrix_row(number, row[2] or row[3] or "")
        elif line and not line.startswith("#"):
            raise UserError(
                f"Line {number:,} should be a “>” header or the next letter’s row, such as "
                f"“A [ 3 0 12 ]”, but is {quoted(line)}."
            )
    yield header, rows


def _matrix(header: str, rows: Rows) -> CountMatrix:
    name, *description = header.split()
    alphabet = alphabet_of(list(rows))
    if alphabet is None:
        raise UserError(
            f"Matrix {quoted(name)} needs a row for each of A, C, G and T, but has "
            f"{', '.join(rows) or 'none'}. The file may be cut short."
        )
    if len({len(row) for row in rows.values()}) > 1:
        raise UserError(f"The rows of matrix {quoted(name)} differ in length.")
    counts = np.array([rows[letter] for letter in alphabet.residues]).T.copy()
    if not counts.any():
        raise UserError(f"Matrix {quoted(name)} has no counts.")
    totals = counts.sum(axis=1, keepdims=True)
    are_probabilities = bool(abs(totals - 1).max() < 0.03 and (counts % 1).any())
    if are_probabilities:
        counts /= totals
    return CountMatrix(name, alphabet, counts, not are_probabilities, " ".join(description))
