"""Opens a file or a paste, whose format is recognised by its content."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from motifstudio.engine.errors import UserError
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.formats.blocks import CLUSTAL_TITLE, STOCKHOLM_TITLE, read_clustal, read_stockholm
from motifstudio.formats.fasta import read_fasta
from motifstudio.formats.genbank import read_genbank
from motifstudio.formats.jaspar import read_jaspar
from motifstudio.formats.lists import read_list
from motifstudio.formats.meme import read_meme
from motifstudio.formats.text import NOT_TEXT, Text, opened, pasted
from motifstudio.formats.wording import printable

Content = Sequences | tuple[CountMatrix, ...]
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


def _refusal(what: str, instead: str) -> Reader:
    def refuse(text: Text, notices: list[str], progress: Progress) -> Content:
        raise UserError(f"This looks like {what}, which cannot be opened yet. Use {instead}.")

    return refuse


def _sequences_not_read(label: str, signature: str) -> Format:
    return Format(label, signature, _refusal(label, "FASTA instead"))


def _motifs_not_read(label: str, signature: str) -> Format:
    return Format(label, signature, _refusal(label, "JASPAR or MEME text instead"))


_NUMBERS = r"[ \t]*[-+.\d][-+.\deE \t,]*$"

FORMATS = (
    Format("Stockholm", rf"\A{STOCKHOLM_TITLE}", read_stockholm),
    Format(
        "GenBank",
        r"^LOCUS[ \t](.*\s(bp|aa)\b|.*\n+[A-Z]{6,}\b)",
        read_genbank,
    ),
    _motifs_not_read("MEME or STREME XML", r"<(!DOCTYPE )?(MEME|STREME)\b"),
    _sequences_not_read("a web page, XML or rich text", r"\A(<[?!a-zA-Z]|\{\\rtf)"),
    Format("MEME", r"^[ \t]*(MEME version \d|letter-probability matrix)", read_meme),
    _sequences_not_read("NEXUS", r"(?i)\A#NEXUS"),
    _sequences_not_read("MEGA", r"(?i)\A#MEGA"),
    _sequences_not_read("PHYLIP", r"\A\d+[ \t]+\d+[ \tA-Z]*\n\s*.*[A-Za-z]"),
    _sequences_not_read("MSF", r"\A!![AN]A_|\bMSF: +\d+ +Type:"),
    _sequences_not_read("SAM", r"\A@(HD|SQ)\t"),
    _sequences_not_read("FASTQ", r"\A@.*\n(.+\n)+?\+"),
    _motifs_not_read("TRANSFAC", r"^P[0O]([ \t]+[ACGTU]){4}"),
    _sequences_not_read("EMBL or UniProt text", r"\AID   .*\n(XX|AC)"),
    _sequences_not_read("PIR", r"\A>(P1|F1|D[LC]|R[LC]|N[13]);"),
    _sequences_not_read("GFF or VCF", r"\A##(gff-version|fileformat=VCF)"),
    _sequences_not_read("a HMMER profile", r"\AHMMER\d"),
    _motifs_not_read("Gibbs Motif Sampler output", r"^Gibbs \d\.\d|MAP MAXIMIZATION RESULTS"),
    Format(
        "JASPAR",
        r"\A(#.*\n\s*)*(>.*\n\s*)?([A-Za-z][ \t:|]*\[|[A-Za-z][ \t:|]+[-.\d].*\n\s*[A-Za-z][ \t:|]+[-.\d])",
        read_jaspar,
    ),
    _motifs_not_read("a HOMER motif", rf"\A>[A-Z]+\s+\S+\s+-?\d.*\n{_NUMBERS}"),
    _motifs_not_read("a matrix without letters", rf"\A(#.*\n)*(>.*\n)?{_NUMBERS}\n{_NUMBERS}"),
    Format("Clustal", rf"\A{CLUSTAL_TITLE}", read_clustal),
    Format(
        "FASTA", r"\A(?:[;#!].*\n\s*)*>|\A(?:.*\n){1,10}>.*\n(?:[;#!].*\n)*\S+[ \t]*$", read_fasta
    ),
    Format("Sequence list", r"", read_list),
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
