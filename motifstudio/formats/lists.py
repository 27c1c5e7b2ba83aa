"""Bare lists and raw sequences, as people paste them.

Nothing marks this format, so the first lines decide the layout and every later line must fit it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from motifstudio.engine.arrays import Ints
from motifstudio.engine.errors import UserError
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.formats.collector import SYMBOLS, Collector, only_symbols
from motifstudio.formats.text import Text
from motifstudio.formats.wording import counted, quoted

_LETTER = f"[{re.escape(SYMBOLS)}]"
_QUOTES = "\"'“”‘’"
_PADDING = " \t,;" + _QUOTES
_BLOCKS = rf"(?:{_LETTER}{{10}} +)+{_LETTER}{{1,10}}|(?:[ACGTUacgtu]{{3}} )+[ACGTUacgtu]{{1,3}}"
_SEQUENCE = rf"(?:5['\u2032’]-?)?(?P<letters>{_BLOCKS}|{_LETTER}+?)(?:-?3['\u2032’]?)??"
_HEADING = re.compile(
    r"(?i)(dna|rna|protein|aa|nt|binding)?[ _.-]?"
    r"(seq|sequence|peptide|site|motif|k-?mer|window|primer|oligo|epitope|protein|dna|rna)s?"
)
_MAX_HEADINGS = 3
_SAMPLE = 200


class _Layout(NamedTuple):
    match: Callable[[str], re.Match[str] | None]
    expected: str


_PLAIN = _Layout(re.compile(_SEQUENCE).fullmatch, "one sequence")
_NAMED = _Layout(
    re.compile(
        rf"(?P<name>[^\t,;]{{1,200}}?(?=[{_QUOTES}]? *[\t,;])|[^\s,;]{{1,200}}(?= ))"
        rf"[{_PADDING}]+{_SEQUENCE}"
    ).fullmatch,
    "a name and a sequence",
)
_NUMBERED = _Layout(
    re.compile(
        rf"(?:(?P<first>\d{{1,12}})\s+)?(?P<letters>{_BLOCKS}|{_LETTER}+)(?:\s+(?P<last>\d{{1,12}}))?"
    ).fullmatch,
    "a numbered line of the sequence",
)


def read_list(text: Text, notices: list[str], progress: Progress) -> Sequences:
    layout, headings = _recognise(text.head)
    if headings:
        notices.append(f"Skipped {quoted(' '.join(headings))} as a heading.")
    collector = Collector()
    _collect(text, layout, len(headings), collector, notices)
    if layout is _NUMBERED or (layout is _PLAIN and _is_wrapped(collector.lengths)):
        if len(collector.names) > 1:
            notices.append(f"Joined {len(collector.names):,} lines into one sequence.")
        collector.join_all()
    elif layout is _NAMED:
        notices.append("Read each line as a name and a sequence.")
    return collector.finish(notices, progress)


def _collect(
    text: Text, layout: _Layout, headings: int, collector: Collector, notices: list[str]
) -> None:
    number = comments = 0
    for piece, starts_line in text.chunks():
        if not starts_line:
            rest_of_line, _, piece = piece.partition("\n")
            collector.extend(rest_of_line.rstrip(_PADDING))
        names, rows = [], []
        if layout is _PLAIN and not headings and only_symbols(piece, also="\n"):
            rows = piece.split()
            number += piece.count("\n")
        else:
            for line in piece.removesuffix("\n").split("\n") if piece else ():
                number += 1
                comments += line.lstrip().startswith("#")
                if not (entry := _entry(line)):
                    continue
                if headings:
                    headings -= 1
                elif match := layout.match(entry):
                    rows.append(match["letters"].replace(" ", ""))
                    if layout is _NAMED:
                        names.append(match["name"].strip())
                else:
                    raise UserError(
                        f"Line {number:,} should be {layout.expected}, like the lines before it, "
                        f"but is {quoted(line.strip())}. Correct or remove it."
                    )
        first = len(collector.names) + 1
        collector.add(names or [str(i) for i in range(first, first + len(rows))], rows)
    if comments:
        notices.append(f"Skipped {counted(comments, 'comment line')}.")


def _entry(line: str) -> str:
    """The line without its wrapping; empty if there is nothing to read in it."""
    entry = line.strip().strip(_PADDING)
    return "" if entry.startswith("#") or entry in ("ORIGIN", "//") else entry


def _recognise(head: str) -> tuple[_Layout, list[str]]:
    """The layout, and the lines above the first sequence."""
    entries = [entry for line in head.split("\n") if (entry := _entry(line))][:_SAMPLE]
    for skipped in range(min(_MAX_HEADINGS, len(entries) // 2) + 1):
        headings, body = entries[:skipped], entries[skipped:]
        if any(map(_is_mostly_bases, headings)):
            break
        for layout in (_PLAIN, _NUMBERED, _NAMED):
            matches = [match for entry in body if (match := layout.match(entry))]
            starts_well = bool(matches) and matches[0].string is body[0]
            if starts_well and 2 * len(matches) >= len(body) and _is_believable(layout, matches):
                return layout, headings
    if sum(bool(re.search(r"\t|\S[,;]\S", entry)) for entry in entries) > len(entries) / 2:
        raise UserError(
            "This is a table, which cannot be opened yet. Copy the column of sequences alone and "
            "paste it."
        )
    raise UserError(
        "No sequences or motifs were recognised. Use FASTA, Clustal, Stockholm, GenBank, JASPAR, "
        "MEME or one sequence a line."
    )


def _is_believable(layout: _Layout, matches: list[re.Match[str]]) -> bool:
    rows = [match["letters"].replace(" ", "") for match in matches]
    if layout is _NUMBERED:
        return _numbers_are_positions(matches, rows)
    if layout is _NAMED and all(_could_be_sequence(match["name"]) for match in matches):
        return False
    return not _is_heading(rows[0], rows[1:]) and not _are_words(rows)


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


def _is_mostly_bases(text: str) -> bool:
    return len(re.findall("[ACGTUNacgtun-]", text)) >= 0.8 * len(text)


def _could_be_sequence(name: str) -> bool:
    return re.fullmatch(r"[ACGTUNacgtun-]{4,}|[A-Z-]{7,}", name) is not None


def _is_heading(first: str, others: list[str]) -> bool:
    """Most words are also valid peptides, so a heading is known by how it differs from the rest."""
    if not others:
        return False
    rest = "".join(others)
    if _HEADING.fullmatch(first):
        return (
            not first.isupper()
            or {len(row) for row in others} != {len(first)}
            or _is_mostly_bases(rest)
        )
    if len(first) == len(others[0]) or len(first) > 30:
        return False
    unlike_bases = _is_mostly_bases(rest) and not _is_mostly_bases(first)
    return unlike_bases or (first[1:].islower() and rest.isupper() and not _is_mostly_bases(first))


def _are_words(rows: list[str]) -> bool:
    """Words are rich in the letters that proteins all but lack."""
    letters = "".join(rows)
    if _is_mostly_bases(letters) and re.search("[A-Za-z]", letters):
        return False
    rare = len(re.findall("[JObjouz]", letters))
    capitalised = all(re.fullmatch(r"[A-Z][a-z]+\.?", row) for row in rows)
    return capitalised or rare > 0.03 * len(letters)


def _is_wrapped(lengths: Ints) -> bool:
    """Full lines of a usual width, then a shorter one."""
    width = int(lengths[0])
    usual = 50 <= width <= 120 and (len(lengths) > 2 or width % 10 == 0)
    return usual and bool((lengths[:-1] == width).all() and lengths[-1] < width)
