"""TRANSFAC and SwissRegulon. Biopython insists on the order A, C, G, T, where P0 may give any."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import quoted
from motifstudio.formats import motifs
from motifstudio.formats.text import Text

SIGNATURE = r"^[ \t]*P[0O](?:[ \t]+[A-Za-z]\b){4}"


@dataclass
class _TransfacRecord:
    fields: dict[str, str] = field(default_factory=dict)
    letters: list[str] = field(default_factory=list)
    rows: list[list[float]] = field(default_factory=list)


@motifs.reader
def read_transfac(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    for index, record in enumerate(_records(text, notices), 1):
        yield _matrix(record, str(index))


def transfac(matrices: Iterable[Motif]) -> Iterator[str]:
    for matrix in map(motifs.written_with_t, matrices):
        name = motifs.one_word(matrix.name)
        yield f"AC  {name}\nXX\nID  {' '.join(matrix.description.split()) or name}\nXX\n"
        yield "P0" + "".join(f"  {letter:>5}" for letter in matrix.alphabet.residues) + "\n"
        for position, letter in enumerate(matrix.consensus):
            counts = "".join(f"  {motifs.decimal(count):>5}" for count in matrix.counts[position])
            yield f"{position + 1:02}{counts}      {letter}\n"
        yield "XX\n//\n"


def _records(text: Text, notices: list[str]) -> Iterator[_TransfacRecord]:
    record, key = _TransfacRecord(), ""
    for number, line in text.lines():
        if not line:
            continue
        key, *words = line.split()
        starts_another = key in ("P0", "PO") or (key in ("AC", "ID") and key in record.fields)
        if record.letters and (key == "//" or starts_another):
            yield record
            record = _TransfacRecord()
        if key == "//":
            record = _TransfacRecord()
        elif key in ("P0", "PO"):
            record.letters = [word.upper() for word in words if len(word) == 1]
        elif key.isdecimal():
            record.rows.append(_row(number, line, record))
        else:
            record.fields.setdefault(key, " ".join(words))
    if record.letters:
        notices += ["The closing “//” is missing, so the file may be cut short."] * (key != "XX")
        yield record


def _row(number: int, line: str, record: _TransfacRecord) -> list[float]:
    position = line.split()[0]
    # A consensus letter may end the row, and SwissRegulon adds the information after it.
    counts = re.sub(r"^\s*\d+|\s[A-Za-z](?:\s++[-+.\deE]++)?$", "", line)
    row = motifs.matrix_row(number, counts, signed=True)
    motifs.check_size(width=len(record.rows) + 1)
    is_next = int(position[:9]) - len(record.rows) in (0, 1)
    if not row or len(row) != len(record.letters) or not is_next:
        raise UserError(
            f"Line {number:,} should be position {len(record.rows) + 1:,} with a number for each "
            f"letter of the P0 line above, but is {quoted(line)}."
        )
    return row


def _matrix(record: _TransfacRecord, fallback: str) -> Motif:
    names = [record.fields.get(key) for key in ("AC", "ID", "NA")]
    title = " ".join(list(dict.fromkeys(filter(None, names)))[:2])
    counts = np.array(record.rows).reshape(len(record.rows), len(record.letters))
    return motifs.count_matrix(title or record.fields.get("DE") or fallback, record.letters, counts)
