"""CIS-BP's collections: lines such as “Motif M01_2.00”, then a table headed “Pos A C G T”."""

import re
from collections.abc import Iterator

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted, some_of
from motifstudio.formats import motifs
from motifstudio.formats.numbers import cells, is_number
from motifstudio.formats.plain_matrix import POSITIONS, NumberGrid
from motifstudio.formats.text import Text

_FIELD = r'"?((?:TF|RBP)(?: Name)?|Gene|Motif|Family|Species)\b[ \t,;"]*+(.*)'
SIGNATURE = rf'^[ \t]*{_FIELD}\n\s*+"?Pos(?:[ \t,;"]++[ACGTU]\b){{4}}'


@motifs.reader
def read_cisbp(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    empty = []
    for index, table in enumerate(_tables(text, notices), 1):
        motifs.check_size(motifs=index)
        if not table.rows:
            # CIS-BP lists the motifs that it has no licence for, and leaves out their numbers.
            empty.append(table.header or str(index))
        elif table.fits(POSITIONS):
            yield table.matrix(POSITIONS, str(index))
        else:
            raise UserError(f"Each row of {quoted(table.header)} needs a number for each letter.")
    if len(empty) == index:
        raise UserError("None of its motifs has a matrix.")
    if empty:
        names = some_of(empty, len(empty))
        notices.append(f"Left out {counted(len(empty), 'motif')} with no matrix: {names}.")


def _tables(text: Text, notices: list[str]) -> Iterator[NumberGrid]:
    table = NumberGrid()
    fields: dict[str, str] = {}
    for number, line in text.lines():
        words = cells(line)
        if not words or words[0].startswith("#"):
            continue
        field = re.fullmatch(_FIELD, line.strip())
        if (table.letters and (field or words[0] == "Pos")) or (field and field[1] in fields):
            yield table
            table, fields = NumberGrid(), {}
        if field:
            fields[field[1]] = field[2].strip(' \t,;"')
            table.header = _title(fields)
        elif words[0] == "Pos":
            table.letters = [word.upper() for word in words[1:]]
        elif table.letters and (is_number(words[0]) or any(map(is_number, words[1:]))):
            table.add_row(number, line)
        else:
            notices.append(f"Skipped {quoted(line)} as a heading.")
    yield table


def _title(fields: dict[str, str]) -> str:
    names = (fields.get(key) for key in ("Motif", "TF Name", "RBP Name", "Gene", "TF", "RBP"))
    return " ".join(list(filter(None, names))[:2])
