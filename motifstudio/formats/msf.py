"""GCG's MSF. Biopython refuses a file whose header misstates the width, as IMGT's do."""

import re

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted
from motifstudio.formats.collector import Collector
from motifstudio.formats.text import MAX_SIZE, Text

SIGNATURE = r"\A!![AN]A_MULTIPLE|MSF:\s+\d+\s+Type:"

_ENTRY = re.compile(r"\s*+Name:\s*+(\S++).*?\sLen:\s*(\d{1,9})")


def read_msf(text: Text, notices: list[str], progress: Progress) -> Sequences:
    lines = text.lines()
    entries: list[tuple[str, int, bytearray]] = []
    for _, line in lines:
        if line.strip() == "//":
            break
        if entry := _ENTRY.match(line):
            entries.append((entry[1], int(entry[2]), bytearray()))
    namesakes: dict[str, list[bytearray]] = {}
    for name, _, letters in entries:
        namesakes.setdefault(name, []).append(letters)
    for number, line in lines:
        words = line.split()
        if all(map(str.isdecimal, words)):
            continue
        if words[0] not in namesakes:
            raise UserError(
                f"Line {number:,} is for {quoted(words[0])}, which has no “Name:” line."
            )
        min(namesakes[words[0]], key=len).extend("".join(words[1:]).encode())
    if not entries:
        raise UserError("This MSF file has no “Name:” lines. It is cut short or damaged.")

    collector, width = Collector(), max(len(letters) for _, _, letters in entries)
    if width * len(entries) > MAX_SIZE:
        raise UserError(f"Filled with gaps, its rows are over the limit of {MAX_SIZE:,} letters.")
    for name, stated, letters in entries:
        progress.check()
        if len(letters) < stated:
            raise UserError(
                f"{quoted(name)} has {counted(len(letters), 'column')} where its header says "
                f"{stated:,}. The file is cut short or damaged."
            )
        collector.add([name], [letters.decode().ljust(width, "-")])
    if short := sum(len(letters) < width for _, _, letters in entries):
        notices.append(
            f"Filled {counted(short, 'short row')} with gaps at the end, as MSF implies."
        )
    return collector.finish(notices, progress)
