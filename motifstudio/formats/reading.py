"""Opens a file or a paste, whose format is recognised by its content."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from motifstudio.engine.classic import ClassicRun
from motifstudio.engine.errors import UserError
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.formats import blocks, fasta, genbank, gibbs, hmmer, jaspar, lists, meme
from motifstudio.formats.text import NOT_TEXT, Text, opened, pasted
from motifstudio.formats.wording import printable

Content = Sequences | tuple[CountMatrix, ...] | ClassicRun | hmmer.HmmFile
Reader = Callable[[Text, list[str], Progress], Content]
"""Adds its notices to the list. The text reports by itself; the progress is for what follows."""

_SHARE_FOR_TEXT = 0.6


@dataclass(frozen=True)
class Reading:
    name: str
    format: str
    content: Content
    notices: tuple[str, ...]
    """Plain sentences on whatever was inferred, skipped or is odd."""


class Format(NamedTuple):
    label: str
    signature: str
    """A pattern to search for in the first lines, from which leading white space is stripped."""
    read: Reader


def _refused(label: str, signature: str, instead: str = "FASTA") -> Format:
    """A format that is recognised only so that it is never taken for another."""

    def refuse(text: Text, notices: list[str], progress: Progress) -> Content:
        raise UserError(f"This looks like {label}, which cannot be opened. Save it as {instead}.")

    return Format(label, signature, refuse)


_MOTIFS = "JASPAR or MEME text"
_NUMBERS = r"[ \t]*+[-+.]?\d[-+.\deE \t,]*+$"

FORMATS = (
    Format("Stockholm", blocks.STOCKHOLM_SIGNATURE, blocks.read_stockholm),
    Format("GenBank", genbank.SIGNATURE, genbank.read_genbank),
    _refused("MEME or STREME XML", r"^<(!DOCTYPE )?(MEME|STREME)\b", _MOTIFS),
    _refused("a web page, XML, PDF or rich text", r"\A(<[?!a-zA-Z]|%PDF|\{\\rtf)", "plain text"),
    Format("MEME", meme.SIGNATURE, meme.read_meme),
    _refused("NEXUS", r"(?i)\A#NEXUS"),
    _refused("MEGA", r"(?i)\A#MEGA\b"),
    _refused("PHYLIP", r"\A\d+[ \t]+\d+[ \tA-Z]*\n\s*+.*[A-Za-z]"),
    _refused("MSF", r"\A!![AN]A_MULTIPLE|MSF: +\d+ +Type:"),
    _refused("SAM", r"\A@(HD|SQ)\t"),
    _refused("FASTQ", r"\A@.*\n(.+\n)+?\+"),
    _refused("TRANSFAC", r"^P[0O]([ \t]+[ACGTU]){4}", _MOTIFS),
    _refused("EMBL or UniProt text", r"\AID   .*\n(XX|AC)"),
    _refused("PIR", r"\A>(P1|F1|D[LC]|R[LC]|N[13]);"),
    _refused("GFF or VCF", r"\A##(gff-version|fileformat=VCF)"),
    Format("HMMER3", hmmer.SIGNATURE, hmmer.read_hmmer),
    Format("Gibbs Motif Sampler output", gibbs.SIGNATURE, gibbs.read_gibbs),
    Format("JASPAR", jaspar.SIGNATURE, jaspar.read_jaspar),
    _refused("a HOMER motif", rf"\A>[A-Z]+[ \t]+\S+[ \t]+-?\d.*\n{_NUMBERS}", _MOTIFS),
    _refused("a matrix without letters", rf"\A(#.*\n)*+(>.*\n)?{_NUMBERS}\n{_NUMBERS}", _MOTIFS),
    Format("Clustal", blocks.CLUSTAL_SIGNATURE, blocks.read_clustal),
    Format("FASTA", fasta.SIGNATURE, fasta.read_fasta),
    Format("Sequence list", r"", lists.read_list),
)
"""The first whose signature is found is the one."""


def read_file(path: Path, progress: Progress | None = None) -> Reading:
    progress = progress or Progress()
    name = path.name or str(path)
    with _naming_errors(name), opened(path, progress.part(0, _SHARE_FOR_TEXT)) as text:
        return _read(text, name, progress)


def read_text(text: str, name: str, progress: Progress | None = None) -> Reading:
    """
    >>> reading = read_text(">a\\nACGU\\n>b\\nAC-U", "Pasted")
    >>> reading.format, reading.content.alphabet.label, reading.content.width
    ('FASTA', 'RNA', 4)
    """
    progress = progress or Progress()
    with _naming_errors(name):
        return _read(pasted(text, progress.part(0, _SHARE_FOR_TEXT)), name, progress)


def _read(text: Text, name: str, progress: Progress) -> Reading:
    head = text.head.lstrip()
    if not head:
        raise UserError("It is empty.")
    if "\0" in head:
        raise UserError(NOT_TEXT)
    format = next(f for f in FORMATS if re.search(f.signature, head, re.MULTILINE))
    notices: list[str] = []
    content = format.read(text, notices, progress.part(_SHARE_FOR_TEXT, 1))
    progress.report(1)
    return Reading(name, format.label, content, tuple(notices))


@contextmanager
def _naming_errors(name: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{printable(name)}: {error}") from error
    except MemoryError as error:
        raise UserError(f"{printable(name)}: There is not enough memory to open it.") from error
