"""Clustal and Stockholm: named rows, in blocks that follow each other along the alignment.

Rows are matched by their place in the block. Biopython matches Stockholm rows by name, which
joins namesakes, and refuses Clustal whose trailing spaces an editor has trimmed.
"""

import re

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted
from motifstudio.formats.collector import Collector
from motifstudio.formats.text import Lines, Text

_CLUSTAL_TITLE = r"(?:CLUSTAL|[^>#;\n].* (?:multiple sequence alignment|in ClustalW format))"
_STOCKHOLM_TITLE = r"(?i:# *STOCKHOLM\b)"
_UNTITLED_BLOCK = r"([^\s>]\S*) +[A-Za-z.-]+(?: +\d+)? *\n(?:\S.*\n)++(?:\s+\1 | +[*:.][*:. ]*$)"
"""Rows, and then their conservation marks or the first name again, as copied from a web page."""
_CLUSTAL_ROW = re.compile(r"\s*(?!CLUSTAL[WXO]? )(\S+)\s+(\S+)(?:\s+\d+)?")

CLUSTAL_SIGNATURE = rf"\A(?:{_CLUSTAL_TITLE}|{_UNTITLED_BLOCK})"
STOCKHOLM_SIGNATURE = rf"\A{_STOCKHOLM_TITLE}"


class _Rows:
    def __init__(self) -> None:
        self.names: list[str] = []
        self._letters: list[bytearray] = []
        self._in_first_block = True
        self._next = 0

    def add(self, number: int, name: str, letters: str) -> None:
        if self._in_first_block:
            self.names.append(name)
            self._letters.append(bytearray())
        row = self._next % len(self.names)
        if name != self.names[row]:
            raise UserError(
                f"Line {number:,} is for {quoted(name)}, where {quoted(self.names[row])} is due. "
                f"Every block must list the same sequences in the same order."
            )
        self._letters[row] += letters.encode()
        self._next += 1

    def end_block(self) -> None:
        self._in_first_block = not self.names

    def finish(self, notices: list[str], progress: Progress) -> Sequences:
        collector = Collector()
        width = len(self._letters[0]) if self._letters else 0
        for name, letters in zip(self.names, self._letters, strict=True):
            progress.check()
            collector.add([name], [letters.decode()])
            if len(letters) != width:
                raise UserError(
                    f"{quoted(name)} has {counted(len(letters), 'column')} and "
                    f"{quoted(self.names[0])} has {width:,}. The file is cut short or damaged."
                )
            letters.clear()
        return collector.finish(notices, progress)


def read_clustal(text: Text, notices: list[str], progress: Progress) -> Sequences:
    rows = _Rows()
    for number, line in chosen_alignment(text, rf"\s*(?=\S+ \S){_CLUSTAL_TITLE}", notices):
        if not line.strip(" \t*:."):
            rows.end_block()
        elif row := _CLUSTAL_ROW.fullmatch(line):
            rows.add(number, row[1], row[2])
        elif not re.match(_CLUSTAL_TITLE, line.lstrip()):
            raise _not_a_row(number, line)
    return rows.finish(notices, progress)


def read_stockholm(text: Text, notices: list[str], progress: Progress) -> Sequences:
    rows = _Rows()
    lines = chosen_alignment(text, rf"\s*{_STOCKHOLM_TITLE}", notices)
    for number, line in lines:
        words = line.split()
        if not words:
            rows.end_block()
        elif words == ["//"]:
            break
        elif words[0].startswith("#"):
            continue
        elif len(words) == 2:
            rows.add(number, words[0], words[1])
        else:
            raise _not_a_row(number, line)
    else:
        notices.append("The closing “//” is missing, so the file may be cut short.")
    if after := sum(1 for _, line in lines if line):
        notices.append(f"Skipped {counted(after, 'line')} after the closing “//”.")
    return rows.finish(notices, progress)


def chosen_alignment(text: Text, title: str, notices: list[str]) -> Lines:
    """The lines of one alignment, where each `title` after some other text starts another."""
    is_title = re.compile(title).match
    wanted = text.questions.answers.get("alignment", "1").partition(":")[0]
    options, begun = ["1"], False
    is_wanted = wanted == "1"
    for number, line in text.lines():
        if not is_title(line):
            begun = begun or bool(line)
        elif begun:
            options.append(str(len(options) + 1))
            begun, is_wanted = False, wanted == options[-1]
        if line.startswith("#=GF ID"):
            options[-1] = f"{len(options)}: {line[7:60].strip()}"
        if is_wanted:
            yield number, line
    text.questions.choose("alignment", options, options[0])
    if len(options) > 1:
        notices.append(f"The file holds {len(options):,} alignments; this is number {wanted}.")


def _not_a_row(number: int, line: str) -> UserError:
    return UserError(f"Line {number:,} should be a name and its letters, but is {quoted(line)}.")
