"""Every format that sequences and motifs are written in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.motif import Motif
from motifstudio.core.sequences import Sequences
from motifstudio.formats import sequence_files
from motifstudio.formats.homer import homer
from motifstudio.formats.jaspar import jaspar
from motifstudio.formats.meme import meme, renamings
from motifstudio.formats.transfac import transfac

Subject = TypeVar("Subject")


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


SEQUENCE_WRITERS: tuple[Writer[Sequences], ...] = (
    Writer("FASTA", ".fasta", sequence_files.fasta, (".fa", ".fas", ".fna", ".faa", ".afa")),
)
ALIGNMENT_WRITERS: tuple[Writer[Sequences], ...] = (
    *SEQUENCE_WRITERS,
    Writer(
        "Clustal", ".aln", sequence_files.clustal, (".clustal", ".clw"), sequence_files.renamings
    ),
    Writer(
        "Stockholm",
        ".sto",
        sequence_files.stockholm,
        (".stk", ".sth", ".stockholm"),
        sequence_files.renamings,
    ),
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
