"""Matrices with a labelled row for each letter.

JASPAR's have a “>” header, and UniPROBE's a plain line of title above rows that start “A:”.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted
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

_COLON_ROW = r'"?([ACGTU]):[ \t,;"]*+(-?\.?\d.*)'
UNIPROBE_SIGNATURE = (
    rf"\A(?![ACGTU]:)(?:(?!>).*+\n\s*+){{1,8}}?(?:{_COLON_ROW}\n\s*+){{3}}{_COLON_ROW}"
)

_SECTION = re.compile(r"(Probability|Enrichment score|Energy|Reverse complement) matrix", re.I)
"""Seed-and-Wobble's full output gives each motif in several forms."""
_P0_LINE = re.compile(r"P[O0][\s,;\d]+")
_SEED = re.compile(r"\d+\s+([ACGT.]+)\s+-?[\d.]+")
_NAMED = re.compile(r"(?:Gene|Protein|Motif):\s*(\S+)")


@motifs.reader
def read_jaspar(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    for index, (header, rows) in enumerate(_records(text, notices), 1):
        yield _labelled_matrix(header or str(index), rows)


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


def _labelled_matrix(header: str, rows: Rows) -> Motif:
    if len({len(row) for row in rows.values()}) > 1:
        raise UserError(f"The rows of matrix {quoted(header)} differ in length.")
    return motifs.count_matrix(header, list(rows), np.array(list(rows.values())).T)


@motifs.reader
def read_uniprobe(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    count = other_forms = 0
    for title, section, rows in _uniprobe_records(text, notices):
        if section == "probability":
            count += 1
            yield _labelled_matrix(title or str(count), rows)
        else:
            other_forms += 1
    if not count:
        raise UserError("It has energies or enrichment scores, but no probability matrix.")
    if other_forms:
        notices.append(f"Read the probabilities, and not {counted(other_forms, 'other table')}.")


def _uniprobe_records(text: Text, notices: list[str]) -> Iterator[tuple[str, str, Rows]]:
    title, section = "", "probability"
    rows: Rows = {}
    for number, line in text.lines():
        if not (line := line.strip(' \t,;"')):
            continue
        row = re.fullmatch(_COLON_ROW, line)
        if rows and (not row or row[1] in rows):
            yield title, section, rows
            title, section, rows = title * (section != "probability"), "probability", {}
        if row:
            rows[row[1]] = motifs.spreadsheet_row(number, row[2])
        elif heading := _SECTION.match(line):
            section = heading[1].lower()
        elif seed := _SEED.fullmatch(line):
            title = title or seed[1]
        elif (named := _NAMED.search(line)) or not (line[0] == "#" or _P0_LINE.fullmatch(line)):
            notices += [f"Skipped {quoted(title)} as a heading."] * bool(title)
            title = named[1] if named else line
    if rows:
        yield title, section, rows
    elif title:
        notices.append(f"{quoted(title)} has no matrix, so the file may be cut short.")
