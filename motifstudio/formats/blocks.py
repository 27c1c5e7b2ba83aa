"""Clustal and Stockholm: named rows, in blocks that follow each other along the alignment.

Rows are matched by their place in the block. Biopython matches Stockholm rows by name, which
joins namesakes, and refuses Clustal whose trailing spaces an editor has trimmed.
"""

import re
from collections.abc import Iterator

from motifstudio.engine.errors import UserError
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.formats.collector import Collector
from motifstudio.formats.text import Text
from motifstudio.formats.wording import counted, quoted

CLUSTAL_TITLE = r"(CLUSTAL|[^>#;\n].* (multiple sequence alignment|in ClustalW format))"
STOCKHOLM_TITLE = r"(?i:# *STOCKHOLM\b)"


class _Rows:
    def __init__(self) -> None:
        self._names: list[str] = []
        self._letters: list[bytearray] = []
        self._in_first_block = True
        self._next = 0

    def add(self, number: int, name: str, letters: str) -> None:
        if self._in_first_block:
            self._names.append(name)
            self._letters.append(bytearray())
        row = self._next % len(self._names)
        if name != self._names[row]:
            raise UserError(
                f"Line {number:,} is for {quoted(name)}, where {quoted(self._names[row])} is due. "
                f"Every block must list the same sequences in the same order."
            )
        self._letters[row] += letters.encode()
        self._next += 1

    def end_block(self) -> None:
        self._in_first_block = not self._names

    def finish(self, notices: list[str], progress: Progress) -> Sequences:
        collector = Collector()
        width = len(self._letters[0]) if self._letters else 0
        for name, letters in zip(self._names, self._letters, strict=True):
            progress.check()
            collector.add([name], [letters.decode()])
            if len(letters) != width:
                raise UserError(
                    f"{quoted(name)} has {counted(len(letters), 'column')} and "
                    f"{quoted(self._names[0])} has {width:,}. The file is cut short or damaged."
                )
            letters.clear()
        return collector.finish(notices, progress)


def read_clustal(text: Text, notices: list[str], progress: Progress) -> Sequences:
    rows = _Rows()
    lines = text.lines()
    title = re.compile(CLUSTAL_TITLE)
    next(line for _, line in lines if title.match(line.lstrip()))
    for number, line in lines:
        words = line.split()
        if not line.strip(" \t*:."):
            rows.end_block()
        elif len(words) == 2 or (len(words) == 3 and words[2].isdecimal()):
            rows.add(number, words[0], words[1])
        elif title.match(line):
            notices.append(_first_of(2 + _count_titles(lines, CLUSTAL_TITLE)))
            break
        else:
            raise _not_a_row(number, line)
    return rows.finish(notices, progress)


def read_stockholm(text: Text, notices: list[str], progress: Progress) -> Sequences:
    rows = _Rows()
    lines = text.lines()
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
    if further := _count_titles(lines, STOCKHOLM_TITLE):
        notices.append(_first_of(1 + further))
    return rows.finish(notices, progress)


def _count_titles(lines: Iterator[tuple[int, str]], title: str) -> int:
    is_title = re.compile(title).match
    return sum(1 for _, line in lines if is_title(line))


def _first_of(alignments: int) -> str:
    return f"The file holds {alignments:,} alignments; only the first was read."


def _not_a_row(number: int, line: str) -> UserError:
    return UserError(f"Line {number:,} should be a name and its letters, but is {quoted(line)}.")
