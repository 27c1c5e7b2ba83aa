"""PHYLIP, which does not say whether it is interleaved, nor where its names end.

Every way of reading it is tried, and one is believed only if each row comes to the stated length.
Biopython has to be told the way, and can scramble the rows when told wrongly.
"""

from collections.abc import Callable, Iterator

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted
from motifstudio.formats.clustal_stockholm import chosen_alignment
from motifstudio.formats.collector import Collector, only_symbols
from motifstudio.formats.text import Text

_SIZES = r"[ \t]*\d{1,9}[ \t]+\d{1,9}(?:[ \t]+[ISW])*[ \t]*$"
SIGNATURE = rf"\A{_SIZES}\n\s*+.*[A-Za-z]"

_STRICT_NAME = 10

Row = tuple[str, str]
Splitter = Callable[[str], Row]


def read_phylip(text: Text, notices: list[str], progress: Progress) -> Sequences:
    sizes, *lines = (line for _, line in chosen_alignment(text, _SIZES, notices) if line)
    count, width = map(int, sizes.split()[:2])
    readings: dict[str, list[Row]] = {}
    for split in (_at_space, _after_ten):
        for layout, arrange in (("Interleaved", _interleaved), ("Sequential", _sequential)):
            rows = _if_sound(arrange(lines, count, width, split, progress), width)
            if 0 < len(rows) == count and rows not in readings.values():
                readings[layout] = rows
        if readings:
            break
    if not readings:
        raise UserError(
            f"Its first line promises {counted(count, 'sequence')} of {counted(width, 'column')}, "
            f"and the rest does not fit that. This PHYLIP file is cut short or damaged."
        )
    previews = {layout: _preview(rows) for layout, rows in readings.items()}
    text.questions.insist("layout", "Is this PHYLIP file interleaved or sequential?", previews)
    rows = readings[text.questions.choose("layout", readings, next(iter(readings)))]
    collector, first, dotted = Collector(), rows[0][1], False
    for name, letters in rows:
        progress.check()
        if "." in letters and "." not in first:
            dotted = True
            letters = "".join(a if b == "." else b for a, b in zip(first, letters, strict=True))
        collector.add([name], [letters])
    notices += ["Read “.” as the letter of the first sequence, as PHYLIP does."] * dotted
    return collector.finish(notices, progress)


def _at_space(line: str) -> Row:
    name, *letters = line.split()
    return name, "".join(letters)


def _after_ten(line: str) -> Row:
    return line[:_STRICT_NAME].strip(), "".join(line[_STRICT_NAME:].split())


def _interleaved(
    lines: list[str], count: int, width: int, split: Splitter, progress: Progress
) -> Iterator[Row]:
    for row, line in enumerate(lines[:count]):
        if line.startswith(" " * _STRICT_NAME):
            return
        name, letters = split(line)
        parts = [letters]
        for later in lines[row + count :: count]:
            progress.check()
            parts += later.removeprefix(name + " ").split()
        progress.check()
        yield name, "".join(parts)


def _sequential(
    lines: list[str], count: int, width: int, split: Splitter, progress: Progress
) -> Iterator[Row]:
    remaining = iter(lines)
    for line in remaining:
        name, letters = split(line)
        while len(letters) < width and (later := next(remaining, "")):
            progress.check()
            letters += "".join(later.split())
        progress.check()
        yield name, letters


def _if_sound(rows: Iterator[Row], width: int) -> list[Row]:
    sound = []
    for name, letters in rows:
        if len(letters) != width or not only_symbols(letters):
            return []
        sound.append((name, letters))
    return sound


def _preview(rows: list[Row]) -> str:
    return "\n".join(f"{name:12} {letters[:50]}" for name, letters in rows[:4])
