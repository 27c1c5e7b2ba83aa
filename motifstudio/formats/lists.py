"""Bare lists and raw sequences, as people paste them.

Nothing marks this format, so the first lines decide the layout and every later line must fit it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from motifstudio.engine.arrays import Ints
from motifstudio.engine.errors import UserError
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.formats.collector import SYMBOLS, Collector, only_symbols
from motifstudio.formats.letters import (
    HEADING,
    are_words,
    could_be_sequence,
    is_heading,
    is_mostly_bases,
)
from motifstudio.formats.text import Chunk, Text
from motifstudio.formats.wording import counted, quoted

_LETTER = f"[{re.escape(SYMBOLS)}]"
_QUOTES = "\"'“”‘’"
_PADDING = " \t,;" + _QUOTES
_BLOCKS = rf"(?:{_LETTER}{{10}} +)+{_LETTER}{{1,10}}|(?:[ACGTUacgtu]{{3}} )+[ACGTUacgtu]{{1,3}}"
"""Letters in tens, or in codons."""
_SEQUENCE = rf"(?:5['\u2032’]-?)?(?P<letters>{_BLOCKS}|{_LETTER}+?)(?:-?3['\u2032’]?)??"
_WORD = r"[^\s,;]{1,200}(?=[\s,;])"
_NUMBER = r"[0-9]{1,12}"
_MOST_HEADINGS = 3
_SAMPLE = 200
_USUAL_WRAPS = (60, 70, 80)


class _Layout(NamedTuple):
    match: Callable[[str], re.Match[str] | None]
    expected: str


_PLAIN = _Layout(re.compile(_SEQUENCE).fullmatch, "one sequence")
_NAMED = _Layout(
    re.compile(rf"(?P<name>{_WORD})[{_PADDING}]++{_SEQUENCE}").fullmatch,
    "a name and a sequence",
)
_NUMBERED = _Layout(
    re.compile(
        rf"(?:(?P<first>{_NUMBER})\s+)?(?P<letters>{_BLOCKS}|{_LETTER}+)(?:\s+(?P<last>{_NUMBER}))?"
    ).fullmatch,
    "a numbered line of the sequence",
)


def is_list(head: str) -> bool:
    return _recognise(head) is not None


def read_list(text: Text, notices: list[str], progress: Progress) -> Sequences:
    layout, headings = _recognise(text.head) or (_PLAIN, [])
    if headings and _is_faulty_row(headings):
        raise UserError(
            f"{quoted(headings[-1])} is neither a heading nor {layout.expected}. "
            f"Correct or remove it."
        )
    notices += [f"Skipped {quoted(heading)} as a heading." for heading in headings]
    reader = _ListReader(layout, len(headings))
    for chunk in text.chunks():
        reader.read(chunk)
    if reader.comments:
        notices.append(f"Skipped {counted(reader.comments, 'comment line')}.")
    collector, lengths = reader.collector, reader.collector.lengths
    if layout is _NAMED:
        notices.append("Read each line as a name and a sequence.")
    elif layout is _NUMBERED or _is_wrapped(lengths):
        notices.append(f"Read {counted(len(lengths), 'line')} as one sequence.")
        collector.join_all()
    elif len(lengths) > 1 and lengths[0] == lengths.max() and lengths[0] in _USUAL_WRAPS:
        notices.append(
            "Read each line as a sequence of its own. If lines belong together, put a “>name” "
            "line above them."
        )
    elif reader.had_spaces:
        notices.append("Joined the groups of letters on each line into one sequence.")
    return collector.finish(notices, progress)


@dataclass
class _ListReader:
    layout: _Layout
    headings_left: int
    collector: Collector = field(default_factory=Collector)
    line_number: int = 0
    comments: int = 0
    had_spaces: bool = False

    def read(self, chunk: Chunk) -> None:
        text = chunk.text
        if not chunk.starts_line and self.collector.names:
            rest_of_line, _, text = text.partition("\n")
            self.collector.extend(rest_of_line.rstrip(_PADDING))
        lines = text.removesuffix("\n").split("\n") if text else []
        names = []
        if self.layout is _PLAIN and not self.headings_left and only_symbols(text, also="\n"):
            rows = text.split()
            self.line_number += len(lines)
        else:
            matches = [match for line in lines if (match := self._match(line))]
            self.had_spaces |= any(" " in match["letters"] for match in matches)
            rows = [match["letters"].replace(" ", "") for match in matches]
            if self.layout is _NAMED:
                names = [match["name"].strip(_PADDING) for match in matches]
        first = len(self.collector.names) + 1
        self.collector.add(names or [str(i) for i in range(first, first + len(rows))], rows)

    def _match(self, line: str) -> re.Match[str] | None:
        """None for a line that is rightly skipped."""
        self.line_number += 1
        if not (entry := _entry(line)):
            self.comments += "#" in line
        elif self.headings_left:
            self.headings_left -= 1
        elif match := self.layout.match(entry):
            return match
        else:
            raise UserError(
                f"Line {self.line_number:,} should be {self.layout.expected}, like the other "
                f"lines, but is {quoted(line.strip())}. Correct or remove it."
            )
        return None


def _entry(line: str) -> str:
    """The line without its wrapping; empty if there is nothing to read in it."""
    entry = line.strip().strip(_PADDING)
    return "" if entry.startswith("#") or entry in ("ORIGIN", "//") else entry


def _recognise(head: str) -> tuple[_Layout, list[str]] | None:
    """The layout, and the lines above the first sequence."""
    entries = [entry for line in head.split("\n") if (entry := _entry(line))][:_SAMPLE]
    for skipped in range(min(_MOST_HEADINGS, len(entries) // 2) + 1):
        headings, body = entries[:skipped], entries[skipped:]
        for layout in (_PLAIN, _NUMBERED, _NAMED):
            matches = [match for entry in body if (match := layout.match(entry))]
            starts_well = bool(matches) and matches[0].string is body[0]
            if starts_well and 2 * len(matches) >= len(body) and _is_believable(layout, matches):
                return layout, headings
    return None


def _is_believable(layout: _Layout, matches: list[re.Match[str]]) -> bool:
    rows = [match["letters"].replace(" ", "") for match in matches]
    if layout is _NUMBERED:
        return _numbers_are_positions(matches, rows)
    if layout is _NAMED and 2 * sum(could_be_sequence(m["name"]) for m in matches) > len(rows):
        return False
    if layout is _NAMED and len(rows) == 1 and HEADING.fullmatch(matches[0]["name"]):
        return could_be_sequence(rows[0])  # Otherwise it is a table's heading, with no rows.
    return not is_heading(rows[0], rows[1:]) and not are_words(rows)


def _numbers_are_positions(matches: list[re.Match[str]], rows: list[str]) -> bool:
    """Otherwise they are names or counts."""
    if len(matches) == 1:
        return matches[0]["first"] is not None and " " in matches[0]["letters"]
    above, below = matches[:2]
    if above["first"] and below["first"]:
        return int(below["first"]) - int(above["first"]) == len(rows[0]) >= 10
    if above["last"] and below["last"]:
        return int(below["last"]) - int(above["last"]) == len(rows[1]) and len(rows[0]) >= 30
    return False


def _is_faulty_row(headings: list[str]) -> bool:
    """Whether the last of these lines is rather a first sequence with a mistake in it."""
    words = re.split(f"[{_PADDING}]+", headings[-1])
    if any(map(HEADING.fullmatch, words)):
        return False
    has_long_capitals = sum(map(str.isupper, words[-1])) >= max(5, 0.6 * len(words[-1]))
    return len(headings) > 1 or has_long_capitals or is_mostly_bases(headings[-1])


def _is_wrapped(lengths: Ints) -> bool:
    """Full lines of a usual width, then a shorter one."""
    width = int(lengths[0])
    usual = 50 <= width <= 120 and (len(lengths) > 2 or width % 10 == 0)
    return usual and bool((lengths[:-1] == width).all() and lengths[-1] < width)
