"""FASTA, aligned or not."""

import re
from collections.abc import Iterator
from functools import partial

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted
from motifstudio.formats.collector import Collector
from motifstudio.formats.entries import Entries
from motifstudio.formats.letters import are_words
from motifstudio.formats.modifications import LONGEST_PEPTIDE
from motifstudio.formats.text import Chunk, Text

SIGNATURE = r"\A(?:[;#!].*\n\s*)*+>|\A(?:.*\n){1,10}?>.*\n(?:[;#!].*\n)*+\S+[ \t]*$"
"""A header after comments at most, or after a little other text if a sequence follows it."""

_INDENTED_HEADER = re.compile(r"\n[ \t]+>")
_FIRST_WORD = re.compile(r"(?m)^[ \t]*>[ \t]*(\S*)")
_SEQUENCE_LINE = re.compile(r"(?m)^[^>\s].*(?<!\s)")
_SAMPLE = 200
_COMMENT = re.compile(r"\n[;#!].*")


def read_fasta(text: Text, notices: list[str], progress: Progress) -> Sequences:
    _refuse_prose(text.head)
    collector = Collector()
    peptides = _marked_peptides(text)
    comments = 0
    in_header = False
    for piece, starts_line in _chosen_query(text, notices):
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
        if peptides:
            piece = _SEQUENCE_LINE.sub(partial(_unmarked, peptides), piece)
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
    notices += peptides.notices() if peptides else []
    return collector.finish(notices, progress)


def _chosen_query(text: Text, notices: list[str]) -> Iterator[Chunk]:
    """MMseqs2 ends each query's alignment with a NUL. One query may have several such blocks."""
    wanted = text.questions.answers.get("alignment", "1").partition(":")[0]
    numbers: dict[str, str] = {}
    number = None
    for chunk in text.chunks():
        for index, piece in enumerate(chunk.text.split("\0")):
            number = None if index else number
            if number is None and (header := _FIRST_WORD.search(piece)):
                number = numbers.setdefault(header[1], str(len(numbers) + 1))
            if piece and number in (wanted, None):
                yield Chunk(piece, chunk.starts_line or index > 0)
    if len(numbers) > 1 or wanted != "1":
        options = [f"{number}: {name}" for name, number in numbers.items()]
        text.questions.choose("alignment", options, options[0])
        notices.append(f"The file holds {len(options):,} alignments; this is number {wanted}.")


def _marked_peptides(text: Text) -> Entries | None:
    """None unless the first records are peptides of one line each, and some bear marks."""
    records = [record.split("\n")[1:] for record in text.head.split("\n>")[:_SAMPLE]]
    bodies = [[line.strip() for line in lines if line.strip("\0 \t")] for lines in records]
    sample = [lines[0] for lines in bodies if len(lines) == 1 and not lines[0].startswith(">")]
    if any(len(lines) > 1 for lines in bodies[1:]):
        return None
    entries = Entries(sample)
    read = [(line, letters) for line in sample if (letters := entries.letters(line))]
    if all(line == letters for line, letters in read):
        return None
    if any(len(letters) > LONGEST_PEPTIDE or "-" in letters for _, letters in read):
        return None
    entries.ask(text.questions)
    return entries


def _unmarked(peptides: Entries, line: re.Match[str]) -> str:
    """A record is a sequence even if it spells a word, and the collector refuses a faulty one."""
    return (peptides.letters(line[0]) and peptides.take(line[0])) or line[0]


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
