"""Sequences as FASTA, Clustal and Stockholm, and the lists of formats that can be written."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.genome import Genome
from motifstudio.core.motif import Motif
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, some_of
from motifstudio.formats.homer import homer
from motifstudio.formats.jaspar import jaspar
from motifstudio.formats.meme import meme, renamings
from motifstudio.formats.motifs import distinct, one_word
from motifstudio.formats.transfac import transfac

LINE = 60
_STOCKHOLM_LINE = 10_000
_LETTERS_A_STEP = LINE * 4096
_MISLEADING = re.compile(r"#|//|CLUSTAL|[*:.]+$")
"""Names that would turn their row into a title, a comment or a row of marks."""

Subject = TypeVar("Subject")


def fasta(sequences: Sequences) -> Iterator[str]:
    """Many short sequences are decoded at once, and a long one in steps."""
    offsets, row = sequences.offsets, 0
    while row < len(sequences):
        first = int(offsets[row])
        until = max(int(np.searchsorted(offsets, first + _LETTERS_A_STEP, "right")) - 1, row + 1)
        end = int(offsets[until])
        letters = _letters(sequences, slice(first, min(end, first + _LETTERS_A_STEP)))
        bounds = pairwise((offsets[row : until + 1] - first).tolist())
        yield "".join(
            f">{one_word(name)}\n{_wrapped(letters[start:stop])}"
            for name, (start, stop) in zip(sequences.names[row:until], bounds, strict=True)
        )
        for start in range(first + _LETTERS_A_STEP, end, _LETTERS_A_STEP):
            yield _wrapped(_letters(sequences, slice(start, min(end, start + _LETTERS_A_STEP))))
        row = until


def genome_fasta(genome: Genome) -> Iterator[str]:
    for index, name in enumerate(genome.names):
        yield f">{one_word(name)}\n"
        for start in range(0, genome.lengths[index], _LETTERS_A_STEP):
            codes, lowercase = genome.fetch(index, start, start + _LETTERS_A_STEP)
            step = Sequences(genome.alphabet, codes, np.array([0, len(codes)]), [name], lowercase)
            yield _wrapped(_letters(step, slice(None)))


def _wrapped(letters: str) -> str:
    return "".join([letters[at : at + LINE] + "\n" for at in range(0, len(letters), LINE)])


def clustal(alignment: Sequences) -> Iterator[str]:
    yield "CLUSTAL multiple sequence alignment\n\n"
    yield from _blocks(alignment, LINE, with_marks=True)


def stockholm(alignment: Sequences) -> Iterator[str]:
    yield "# STOCKHOLM 1.0\n"
    yield from _blocks(alignment, _STOCKHOLM_LINE)
    yield "//\n"


def row_renamings(alignment: Sequences) -> list[str]:
    """A notice if Clustal or Stockholm output changes any name."""
    pairs = zip(map(one_word, alignment.names), _distinct(alignment), strict=True)
    changed = [new for old, new in pairs if old != new]
    notice = (
        f"Renamed {counted(len(changed), 'row')} that other programs would join or misread: "
        f"{some_of(changed, len(changed))}."
    )
    return [notice] if changed else []


def _blocks(alignment: Sequences, line: int, with_marks: bool = False) -> Iterator[str]:
    width = alignment.rows.shape[1]
    names = _distinct(alignment)
    # Other programs find Clustal's letters by their column, so every name must fit the margin.
    longest = max(map(len, names))
    margin = (longest if with_marks else min(longest, 40)) + 2
    for start in range(0, width, line):
        yield "\n"
        for row, name in enumerate(names):
            yield f"{name:{margin}} {as_written(alignment, row, start, line)}\n"
        if with_marks:
            yield f"{'':{margin}} {_marks(alignment, start, line)}\n"


def _marks(alignment: Sequences, start: int, most: int) -> str:
    """A star under each column of one residue. HMMER needs this line to end a block."""
    block = alignment.rows[:, start : start + most]
    is_conserved = (block == block[0]).all(axis=0) & (block[0] < alignment.alphabet.size)
    return "".join(np.where(is_conserved, "*", " "))


def _distinct(alignment: Sequences) -> list[str]:
    """Other programs join or refuse rows that share a name, so repeats are numbered."""
    names = map(one_word, alignment.names)
    return distinct("_" * bool(_MISLEADING.match(name)) + name for name in names)


def as_written(sequences: Sequences, row: int, start: int, most: int) -> str:
    """Up to `most` letters of a row, in the case that they were read in."""
    first = sequences.offsets[row] + start
    return _letters(sequences, slice(first, min(first + most, sequences.offsets[row + 1])))


def _letters(sequences: Sequences, part: slice) -> str:
    letters = sequences.alphabet.decode(sequences.codes[part])
    if sequences.lowercase is None:
        return letters
    upper, lower = (np.frombuffer(text.encode(), np.uint8) for text in (letters, letters.lower()))
    return np.where(sequences.lowercase[part], lower, upper).tobytes().decode()


class Motifs(NamedTuple):
    matrices: Sequence[Motif]
    background: Floats | None = None
    """If None, the first matrix's or else uniform. Only MEME records this and the strands."""
    both_strands: bool = True
    remarks: Sequence[str] = ()
    """Only MEME has a place for these."""


@dataclass(frozen=True)
class Writer(Generic[Subject]):
    label: str
    suffix: str
    write: Callable[[Subject], Iterator[str]]
    other_suffixes: tuple[str, ...] = ()
    notices: Callable[[Subject], list[str]] = lambda _: []
    """On whatever the format forces to change."""


def _meme(motifs: Motifs) -> Iterator[str]:
    first = motifs.matrices[0]
    choices = (motifs.background, first.background, np.ones(first.alphabet.size))
    background = next(each for each in choices if each is not None)
    both_strands = motifs.both_strands and first.both_strands
    return meme(motifs.matrices, background, both_strands, remarks=motifs.remarks)


FASTA = Writer("FASTA", ".fasta", fasta, (".fa", ".fas", ".fna", ".faa", ".afa"))
SEQUENCE_WRITERS: tuple[Writer[Sequences], ...] = (FASTA,)
ALIGNMENT_WRITERS: tuple[Writer[Sequences], ...] = (
    *SEQUENCE_WRITERS,
    Writer("Clustal", ".aln", clustal, (".clustal", ".clw"), row_renamings),
    Writer("Stockholm", ".sto", stockholm, (".stk", ".sth", ".stockholm"), row_renamings),
)
MOTIF_WRITERS: tuple[Writer[Motifs], ...] = (
    Writer("MEME", ".meme", _meme, notices=lambda motifs: renamings(motifs.matrices)),
    Writer("JASPAR", ".jaspar", lambda motifs: jaspar(motifs.matrices)),
    Writer("HOMER", ".motif", lambda motifs: homer(motifs.matrices), (".homer", ".motifs")),
    Writer("TRANSFAC", ".transfac", lambda motifs: transfac(motifs.matrices), (".tf",)),
)


def writer_for(path: Path, writers: Sequence[Writer[Subject]]) -> Writer[Subject] | None:
    suffix = path.suffix.lower()
    return next((w for w in writers if suffix in (w.suffix, *w.other_suffixes)), None)
