"""EMBL and UniProt text, which say what GenBank does under other keys."""

import re

from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats.genbank import read_records
from motifstudio.formats.text import Lines, Text

SIGNATURE = r"^ID\s.*\d (?:BP|AA)\.?[ \t]*$|\AID   .*\n+(?:XX|AC)"


def read_embl(text: Text, notices: list[str], progress: Progress) -> Sequences:
    return read_records(_as_genbank(text.lines()), notices, progress)


def _as_genbank(lines: Lines) -> Lines:
    in_features = False
    for number, line in lines:
        if re.match(r" {1,4}(?:[A-Z]{2}(?: |$)|//)", line):
            line = line.lstrip()
        key, rest = line[:2], line[2:]
        if key == "FT":
            if not in_features:
                yield number, "FEATURES"
            in_features = True
            yield number, "  " + rest
        elif key == "ID":
            in_features = False
            yield number, _locus(rest)
        elif key == "SQ":
            yield number, "ORIGIN"
        elif key == "//" or not key.isupper() or line[2:3].strip():
            yield number, line


def _locus(identification: str) -> str:
    name = re.split(r"[\s;]+", identification.strip())[0]
    version = re.search(r"; SV (\d+)", identification)
    size = re.search(r"\b\d{1,12} (?:BP|AA)", identification)
    words = [
        f"{name}.{version[1]}" if version else name,
        size[0].lower() if size else "",
        "circular" * ("circular" in identification),
    ]
    return " ".join(["LOCUS", *words])
