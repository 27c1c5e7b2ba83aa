"""FASTA, in which lower case may also mark A3M's insertions or the flanks of JASPAR's sites."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from motifstudio.core.arrays import Flags, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import MOST_COLUMNS, Tally
from motifstudio.core.wording import counted, quoted, some_of
from motifstudio.formats.collector import Collector, not_aligned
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

SITES_SIGNATURE = r"\A(>\S+[ \t]+\S+[ \t]+)[01][ \t]*\n\s*[acgtnx]*[ACGT]+[acgtnx]*\s+\1[12][ \t]*$"

INSERTIONS, DROPPED, ORDINARY = "Insertions", "Dropped", "Ordinary"
MOST_CELLS = 200_000_000
"""The most letters in an alignment, once every insertion has columns of its own."""

_ANNOTATION_ROWS = ("ss_pred", "ss_dssp", "sa_dssp", "aa_dssp", "aa_pred")
"""Annotation rows, which HH-suite writes first as if they were sequences."""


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


def read_fasta_or_a3m(text: Text, notices: list[str], progress: Progress) -> Sequences:
    sequences = _without_annotation(read_fasta(text, notices, progress), notices)
    lower = sequences.lowercase
    if lower is None or not (matches := _shared_capitals(sequences, lower, progress)):
        return sequences
    room = np.zeros(matches + 1, np.int64)
    for row in range(len(sequences)):
        progress.check()
        room = np.maximum(room, _insertions(_row(lower, sequences, row), matches))
    width = matches + int(room.sum())
    fits = width <= MOST_COLUMNS and width * len(sequences) <= MOST_CELLS
    # Masked DNA may have as many capitals in each sequence by chance.
    likely = sequences.alphabet.gap in sequences.codes or not (
        sequences.alphabet.is_nucleotide or _are_phosphosites(sequences, lower)
    )
    options = [INSERTIONS] * fits + [DROPPED, ORDINARY]
    meaning = text.questions.choose("lowercase", options, options[0] if likely else ORDINARY)
    if meaning == ORDINARY:
        return sequences
    inserted = counted(int(np.count_nonzero(lower)), "lower-case letter")
    if meaning == DROPPED:
        notices.append(f"Read as A3M, leaving out its insertions ({inserted}).")
        aligned = _capitals(sequences, lower, matches)
    else:
        notices.append(f"Read as A3M, giving its insertions ({inserted}) their own columns.")
        aligned = _spread(sequences, lower, room, progress)
    _restate_lengths(notices, sequences, aligned)
    return aligned


def read_sites(text: Text, notices: list[str], progress: Progress) -> Sequences | tuple[Motif, ...]:
    sequences = read_fasta(text, notices, progress)
    lower = sequences.lowercase
    if lower is None:
        return sequences
    widths = np.add.reduceat(~lower, sequences.offsets[:-1], dtype=np.int64)
    if len(set(sequences.names)) > 1 or widths.min() != widths.max():
        return sequences
    if text.questions.choose("part", ("Motif", "Sequences"), "Motif") == "Sequences":
        return sequences
    notices[:] = [f"Counted the capitals of {counted(len(sequences), 'site')} as one motif."]
    name, description = text.head.split()[:2]
    alphabet = sequences.alphabet
    tally = Tally.of_alignment(_capitals(sequences, lower, int(widths[0])), progress)
    return (Motif(name[1:], alphabet, tally.counts @ alphabet.shares, True, description),)


def _are_phosphosites(sequences: Sequences, lower: Flags) -> bool:
    """Only S, T and Y are in lower case, even in the first row, where A3M has its query."""
    small = sequences.alphabet.decode(np.unique(sequences.codes[lower]))
    return set(small) <= set("STY") and bool(_row(lower, sequences, 0).any())


def _without_annotation(sequences: Sequences, notices: list[str]) -> Sequences:
    rows = [i for i, name in enumerate(sequences.names[:8]) if name in _ANNOTATION_ROWS]
    if not rows:
        return sequences
    if len(rows) == len(sequences):
        raise UserError("It holds annotation rows, and no sequences.")
    names = [sequences.names[row] for row in rows]
    notices.append(f"Skipped the annotation in {some_of(names, len(names))}.")
    kept = sequences.only(~np.isin(np.arange(len(sequences)), rows))
    _restate_lengths(notices, sequences, kept)
    return kept


def _restate_lengths(notices: list[str], before: Sequences, after: Sequences) -> None:
    outdated = not_aligned(before.lengths)
    notices[:] = [n for n in notices if n not in outdated] + not_aligned(after.lengths)


def _row(flags: Flags, sequences: Sequences, row: int) -> Flags:
    return flags[sequences.offsets[row] : sequences.offsets[row + 1]]


def _shared_capitals(sequences: Sequences, lower: Flags, progress: Progress) -> int:
    """How many capitals and gaps each of some ragged sequences has; 0 if that varies."""
    if sequences.width is not None or sequences.lengths.min() > MOST_COLUMNS:
        return 0
    counts = set()
    for row, length in enumerate(sequences.lengths):
        progress.check()
        counts.add(int(length - np.count_nonzero(_row(lower, sequences, row))))
        if len(counts) > 1:
            return 0
    return counts.pop()


def _insertions(lower: Flags, matches: int) -> Ints:
    """(matches + 1,): the lower-case letters before each match column, and after the last."""
    return np.bincount((~lower).cumsum()[lower], minlength=matches + 1)


def _capitals(sequences: Sequences, lower: Flags, width: int) -> Sequences:
    offsets = np.arange(len(sequences) + 1) * width
    return replace(sequences, codes=sequences.codes[~lower], offsets=offsets, lowercase=None)


def _spread(sequences: Sequences, lower: Flags, room: Ints, progress: Progress) -> Sequences:
    matches = len(room) - 1
    codes = np.full((len(sequences), matches + room.sum()), sequences.alphabet.gap, np.uint8)
    lowercase = np.zeros(codes.shape, bool)
    for row in range(len(sequences)):
        progress.check()
        inserted = _row(lower, sequences, row)
        padding = np.append(0, (room - _insertions(inserted, matches)).cumsum())
        columns = np.arange(len(inserted)) + padding[(~inserted).cumsum()]
        codes[row, columns], lowercase[row, columns] = sequences[row], inserted
    offsets = np.arange(len(sequences) + 1) * codes.shape[1]
    return replace(sequences, codes=codes.ravel(), offsets=offsets, lowercase=lowercase.ravel())
