"""FASTA, aligned or not."""

import re

from motifstudio.engine.errors import UserError
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.formats.collector import Collector
from motifstudio.formats.letters import are_words
from motifstudio.formats.text import Text
from motifstudio.formats.wording import counted, quoted

SIGNATURE = r"\A(?:[;#!].*\n\s*)*+>|\A(?:.*\n){1,10}?>.*\n(?:[;#!].*\n)*+\S+[ \t]*$"
"""A header after comments at most, or after a little other text if a sequence follows it."""

_INDENTED_HEADER = re.compile(r"\n[ \t]+>")
_COMMENT = re.compile(r"\n[;#!].*")


def read_fasta(text: Text, notices: list[str], progress: Progress) -> Sequences:
    _refuse_prose(text.head)
    collector = Collector()
    comments = 0
    in_header = False
    for piece, starts_line in text.chunks():
        if in_header:
            in_header = "\n" not in piece
            piece, starts_line = piece.partition("\n")[2], True
        if starts_line:
            piece = "\n" + piece
        # Searching for one character is many times quicker than for two.
        if (" " in piece and " >" in piece) or ("\t" in piece and "\t>" in piece):
            piece = _INDENTED_HEADER.sub("\n>", piece)
        if any(mark in piece for mark in ";#!"):
            piece, removed = _COMMENT.subn("", piece)
            comments += removed
        before, *records = piece.split("\n>") if ">" in piece else [piece]
        if collector.names:
            collector.extend(before)
        elif before.strip():
            notices.append(_preamble_notice(before.strip()))
        if records:
            _add(records, collector)
            in_header = "\n" not in records[-1]
    if comments:
        notices.append(f"Skipped {counted(comments, 'comment line')}.")
    return collector.finish(notices, progress)


def _refuse_prose(head: str) -> None:
    """Mail and Markdown also start lines with “>”."""
    lines = head[head.index(">") :][:2000].split("\n")
    spaced = [line for line in lines if re.match(r" *[A-Za-z]+ +[A-Za-z]", line)]
    if spaced and are_words(" ".join(spaced).split()):
        raise UserError(f"{quoted(spaced[0])} is text where a sequence should be. Remove it.")


def _add(records: list[str], collector: Collector) -> None:
    names, bodies = [], []
    for number, record in enumerate(records, len(collector.names) + 1):
        header, _, body = record.partition("\n")
        words = header.split(None, 1)
        names.append(words[0] if words else str(number))
        bodies.append(body)
    collector.add(names, bodies)


def _preamble_notice(preamble: str) -> str:
    if re.search(r"(?m)^([A-Z*-]{20,}|[acgtunACGTUN-]{4,}) *$", preamble):
        raise UserError("The first sequence has no name. Add a line such as “>first” above it.")
    return f"Skipped the text before the first “>”: {quoted(preamble)}."
