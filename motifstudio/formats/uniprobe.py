"""UniPROBE's matrices: a plain line of title, then rows that start “A:”, “C:”, “G:” and “T:”."""

import re
from collections.abc import Iterator

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted
from motifstudio.formats import motifs
from motifstudio.formats.jaspar import Rows, labelled_matrix
from motifstudio.formats.text import Text

_ROW = r'"?([ACGTU]):[ \t,;"]*+(-?\.?\d.*)'
SIGNATURE = rf"\A(?![ACGTU]:)(?:(?!>).*+\n\s*+){{1,8}}?(?:{_ROW}\n\s*+){{3}}{_ROW}"

_SECTION = re.compile(r"(Probability|Enrichment score|Energy|Reverse complement) matrix", re.I)
"""Seed-and-Wobble's full output gives each motif in several forms."""
_POSITIONS = re.compile(r"P[O0][\s,;\d]+")
_SEED = re.compile(r"\d+\s+([ACGT.]+)\s+-?[\d.]+")
_NAMED = re.compile(r"(?:Gene|Protein|Motif):\s*(\S+)")


@motifs.reader
def read_uniprobe(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    count = other_forms = 0
    for title, section, rows in _records(text, notices):
        if section == "probability":
            count += 1
            yield labelled_matrix(title or str(count), rows)
        else:
            other_forms += 1
    if not count:
        raise UserError("It has energies or enrichment scores, but no probability matrix.")
    if other_forms:
        notices.append(f"Read the probabilities, and not {counted(other_forms, 'other table')}.")


def _records(text: Text, notices: list[str]) -> Iterator[tuple[str, str, Rows]]:
    title, section = "", "probability"
    rows: Rows = {}
    for number, line in text.lines():
        if not (line := line.strip(' \t,;"')):
            continue
        row = re.fullmatch(_ROW, line)
        if rows and (not row or row[1] in rows):
            yield title, section, rows
            title, section, rows = title * (section != "probability"), "probability", {}
        if row:
            rows[row[1]] = motifs.spreadsheet_row(number, row[2])
        elif heading := _SECTION.match(line):
            section = heading[1].lower()
        elif seed := _SEED.fullmatch(line):
            title = title or seed[1]
        elif (named := _NAMED.search(line)) or not (line[0] == "#" or _POSITIONS.fullmatch(line)):
            notices += [f"Skipped {quoted(title)} as a heading."] * bool(title)
            title = named[1] if named else line
    if rows:
        yield title, section, rows
    elif title:
        notices.append(f"{quoted(title)} has no matrix, so the file may be cut short.")
