"""Bare lists and raw sequences, as people paste them.

Nothing marks this format, so the first lines decide the layout and every later line must fit it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from motifstudio.core.arrays import Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted
from motifstudio.formats.collector import SYMBOLS, Collector, only_symbols
from motifstudio.formats.entries import Entries, is_no_value
from motifstudio.formats.letters import (
    HEADING,
    PEPTIDE_OR_HEADING,
    are_words,
    could_be_sequence,
    is_heading,
    is_mostly_bases,
)
from motifstudio.formats.text import Chunk, Text

_LETTER = f"[{re.escape(SYMBOLS)}]"
_QUOTES = "\"'“”‘’"
_PADDING = " \t,;" + _QUOTES
_BLOCKS = rf"(?:{_LETTER}{{10}} +)+{_LETTER}{{1,10}}|(?:[ACGTUacgtu]{{3}} )+[ACGTUacgtu]{{1,3}}"
"""Letters in tens, or in codons."""
_SEQUENCE = (
    rf"(?P<five>5['\u2032’]-?)?(?P<letters>{_BLOCKS}|{_LETTER}+?)"
    r"(?(five)(?:-?3['\u2032’]?)??|(?:-3|-?3\u2032)??)"
)
"""A bare 3 at the end has lost its prime only after a 5; otherwise the line may be CDR3."""
_WORD = r"[^\s,;]{1,200}(?=[\s,;])"
_NUMBER = r"[0-9]{1,12}"
_MOST_HEADINGS = 3
_SAMPLE = 200
_USUAL_WRAPS = (60, 70, 80)


class _Layout(NamedTuple):
    match: Callable[[str], re.Match[str] | None]
    expected: str


def _or_marked(start: str) -> Callable[[str], re.Match[str] | None]:
    """Matches `start` and then a sequence, a peptide with its marks, or a word for none."""
    plain, loose = re.compile(start + _SEQUENCE), re.compile(start + r"(?P<letters>.{1,2000})")

    def match(entry: str) -> re.Match[str] | None:
        if found := plain.fullmatch(entry):
            return found
        if not (found := loose.fullmatch(entry)):
            return None
        letters = _ANY_PEPTIDES.letters(found["letters"]) or ""
        is_peptide = sum(map(str.isupper, letters)) > max(len(letters) / 2, 2)
        return found if is_peptide or is_no_value(found["letters"]) else None

    return match


_ANY_PEPTIDES = Entries(["K.PEPTIDE.R"])
_PLAIN = _Layout(_or_marked(""), "one sequence")
_NAMED = _Layout(_or_marked(rf"(?P<name>{_WORD})[{_PADDING}]++"), "a name and a sequence")
_NUMBERED = _Layout(
    re.compile(
        rf"(?:(?P<first>{_NUMBER})\s+)?(?P<letters>{_BLOCKS}|{_LETTER}+)(?:\s+(?P<last>{_NUMBER}))?"
    ).fullmatch,
    "a numbered line of the sequence",
)


def is_list(head: str) -> bool:
    return _recognise(head) is not None


def read_list(text: Text, notices: list[str], progress: Progress) -> Sequences:
    layout, headings, sample = _recognise(text.head) or (_PLAIN, [], [])
    if headings and _is_faulty_row(headings):
        raise UserError(
            f"{quoted(headings[-1])} is neither a heading nor {layout.expected}. "
            f"Correct or remove it."
        )
    notices += [f"Skipped {quoted(heading)} as a heading." for heading in headings]
    widths = {len(row) for row in sample[:-1]}
    entries = Entries(sample, layout is _NUMBERED or (len(widths) == 1 and min(widths) >= 50))
    entries.ask(text.questions)
    reader = _ListReader(layout, len(headings), entries)
    for chunk in text.chunks():
        reader.read(chunk)
    notices += entries.notices()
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
    entries: Entries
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
        names: list[str] = []
        rows: list[str] = []
        is_plain = self.layout is _PLAIN and not self.headings_left
        is_bare = is_plain and only_symbols(text, also="\n")
        for line in lines:
            self.line_number += 1
            if is_bare or not line:
                name, entry = "", line
            elif match := self._match(line):
                name, entry = match.groupdict().get("name", ""), _letters(match)
                self.had_spaces |= entry != match["letters"]
            else:
                continue
            if entry and (letters := self.entries.take(entry)) != "":
                if letters is None:
                    raise self._misfit(line)
                names.append(name.strip(_PADDING) or str(len(self.collector.names) + len(rows) + 1))
                rows.append(letters)
        self.collector.add(names, rows)

    def _match(self, line: str) -> re.Match[str] | None:
        """None for a line that is rightly skipped."""
        if not (entry := _entry(line)):
            self.comments += "#" in line
        elif self.headings_left:
            self.headings_left -= 1
        elif match := self.layout.match(entry):
            return match
        else:
            raise self._misfit(line)
        return None

    def _misfit(self, line: str) -> UserError:
        return UserError(
            f"Line {self.line_number:,} should be {self.layout.expected}, like the other "
            f"lines, but is {quoted(line.strip())}. Correct or remove it."
        )


def _letters(match: re.Match[str]) -> str:
    """The line's fields, with any groups of letters joined into one."""
    text = match["letters"]
    return text.replace(" ", "") if " " in text and re.fullmatch(_BLOCKS, text) else text


def _entry(line: str) -> str:
    """The line without its wrapping; empty if there is nothing to read in it."""
    entry = line.strip().strip(_PADDING)
    return "" if entry.startswith("#") or entry in ("ORIGIN", "//") else entry


def _recognise(head: str) -> tuple[_Layout, list[str], list[str]] | None:
    """The layout, the lines above the first sequence, and the first sequences."""
    entries = [entry for line in head.split("\n") if (entry := _entry(line))][:_SAMPLE]
    for skipped in range(min(_MOST_HEADINGS, len(entries) // 2) + 1):
        headings, body = entries[:skipped], entries[skipped:]
        for layout in (_PLAIN, _NUMBERED, _NAMED):
            matches = [match for entry in body if (match := layout.match(entry))]
            starts_well = bool(matches) and matches[0].string is body[0]
            if starts_well and 2 * len(matches) >= len(body) and _is_believable(layout, matches):
                return layout, headings, list(map(_letters, matches))
    return None


def _is_believable(layout: _Layout, matches: list[re.Match[str]]) -> bool:
    texts = list(map(_letters, matches))
    if layout is _NUMBERED:
        return _numbers_are_positions(matches, texts)
    entries = Entries(texts[1:] or texts)
    first = Entries(texts).letters(texts[0])
    rows = [first or texts[0], *filter(None, map(entries.letters, texts[1:]))]
    if is_no_value(texts[0]) and not first:
        rows = rows[1:]
    if not rows:
        return False
    if layout is _NAMED and 2 * sum(could_be_sequence(m["name"]) for m in matches) > len(rows):
        return False
    if layout is _NAMED and len(rows) == 1 and HEADING.fullmatch(matches[0]["name"]):
        return could_be_sequence(rows[0])  # Otherwise it is a table's heading, with no rows.
    return not is_heading(rows[0], rows[1:]) and not are_words(rows)


def _numbers_are_positions(matches: list[re.Match[str]], rows: list[str]) -> bool:
    """Whether the numbers among the letters are positions, and not names or counts."""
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
    if any(map(HEADING.fullmatch, words)) or PEPTIDE_OR_HEADING.fullmatch(headings[-1]):
        return False
    has_long_capitals = sum(map(str.isupper, words[-1])) >= max(5, 0.6 * len(words[-1]))
    return len(headings) > 1 or has_long_capitals or is_mostly_bases(headings[-1])


def _is_wrapped(lengths: Ints) -> bool:
    """Full lines of a usual width, then a shorter one."""
    width = int(lengths[0])
    usual = 50 <= width <= 120 and (len(lengths) > 2 or width % 10 == 0)
    return usual and bool((lengths[:-1] == width).all() and lengths[-1] < width)
