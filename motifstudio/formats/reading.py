"""Opens a file or a paste, whose format is recognised by its content."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import printable, quoted
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats import (
    bed,
    cisbp,
    clustal_stockholm,
    fasta,
    fastq,
    genbank,
    gene_lists,
    gff,
    gibbs,
    hmmer,
    homer,
    jaspar,
    meme,
    meme_output,
    msf,
    nexus,
    phylip,
    plain_matrix,
    region_tables,
    transfac,
    vcf,
)
from motifstudio.formats.choices import Ambiguous, Choice, Questions
from motifstudio.formats.collector import repeated_names
from motifstudio.formats.genomes.file import LARGE, GenomeFile, is_genome, is_twobit
from motifstudio.formats.text import NOT_TEXT, Text, opened, pasted
from motifstudio.formats.workbook import Workbook, is_legend, is_workbook, title_rows

Content = (
    gene_lists.GeneList
    | Sequences
    | GenomeFile
    | tuple[Motif, ...]
    | ClassicRun
    | Regions
    | hmmer.HmmFile
)
Reader = Callable[[Text, list[str], Progress], Content]
"""Adds its notices to the list. The text reports by itself; the progress is for what follows."""

NO_ANSWERS: Mapping[str, str] = {}
_SHARE_FOR_TEXT = 0.6


@dataclass(frozen=True)
class Reading:
    name: str
    format: str
    content: Content
    notices: tuple[str, ...]
    """Plain sentences on whatever was inferred, skipped or is odd."""
    choices: tuple[Choice, ...] = ()
    """What was guessed, and can be overruled by reading again with `answers`."""


class Format(NamedTuple):
    label: str
    signature: str | Callable[[str], bool]
    """A pattern to search for in, or a test of, the first lines, less any leading white space."""
    read: Reader

    def recognises(self, head: str) -> bool:
        if callable(self.signature):
            return self.signature(head)
        return re.search(self.signature, head, re.MULTILINE) is not None


def _refused(label: str, signature: str, instead: str = "FASTA") -> Format:
    """A format that is recognised only so that it is never taken for another."""

    def refuse(text: Text, notices: list[str], progress: Progress) -> Content:
        raise UserError(f"This looks like {label}, which cannot be opened. Save it as {instead}.")

    return Format(label, signature, refuse)


def _late(name: str) -> Callable[..., Any]:
    """A module:function of this package, imported only if no earlier format fits."""
    return lambda *arguments: resolve_name(f"{__package__}.{name}")(*arguments)


FORMATS = (
    Format("Stockholm", clustal_stockholm.STOCKHOLM_SIGNATURE, clustal_stockholm.read_stockholm),
    Format("GenBank", genbank.SIGNATURE, genbank.read_genbank),
    Format("MEME Suite XML", meme_output.XML_SIGNATURE, meme_output.read_meme_xml),
    Format("MEME Suite HTML", meme_output.HTML_SIGNATURE, meme_output.read_meme_html),
    _refused("a web page, XML, PDF or rich text", r"\A(<[?!a-zA-Z]|%PDF|\{\\rtf)", "plain text"),
    Format("MEME", meme.SIGNATURE, meme.read_meme),
    Format("NEXUS", nexus.SIGNATURE, nexus.read_nexus),
    _refused("MEGA", r"(?i)\A#MEGA\b"),
    Format("PHYLIP", phylip.SIGNATURE, phylip.read_phylip),
    Format("MSF", msf.SIGNATURE, msf.read_msf),
    _refused("SAM", r"\A@(HD|SQ)\t"),
    Format("FASTQ", fastq.SIGNATURE, fastq.read_fastq),
    Format("TRANSFAC", transfac.SIGNATURE, transfac.read_transfac),
    Format("CIS-BP", cisbp.SIGNATURE, cisbp.read_cisbp),
    Format("UniPROBE", jaspar.UNIPROBE_SIGNATURE, jaspar.read_uniprobe),
    Format("EMBL", genbank.EMBL_SIGNATURE, genbank.read_embl),
    _refused("PIR", r"\A>(P1|F1|D[LC]|R[LC]|N[13]);"),
    Format("VCF", vcf.SIGNATURE, vcf.read_vcf),
    Format("List of changes", vcf.TYPED_SIGNATURE, vcf.read_changes),
    Format("GFF3", gff.SIGNATURE, gff.read_gff),
    Format("HMMER3", hmmer.SIGNATURE, hmmer.read_hmmer),
    Format("Gibbs Motif Sampler output", gibbs.SIGNATURE, gibbs.read_gibbs),
    Format("Table of regions", region_tables.is_region_table, region_tables.read_region_table),
    Format("BED", bed.is_bed, bed.read_bed),
    Format("JASPAR", jaspar.SIGNATURE, jaspar.read_jaspar),
    Format("JASPAR sites", fasta.SITES_SIGNATURE, fasta.read_sites),
    Format("HOMER", homer.SIGNATURE, homer.read_homer),
    Format("Clustal", clustal_stockholm.CLUSTAL_SIGNATURE, clustal_stockholm.read_clustal),
    Format("Matrix", plain_matrix.SIGNATURE, plain_matrix.read_plain_matrix),
    Format("FASTA", fasta.SIGNATURE, fasta.read_fasta_or_a3m),
    Format("Table", _late("spreadsheet:is_table"), _late("spreadsheet:read_table")),
    Format("Sequence list", _late("sequence_lists:is_list"), _late("sequence_lists:read_list")),
    Format("Table", _late("spreadsheet:is_spaced_table"), _late("spreadsheet:read_table")),
)
"""The first whose signature is found is the one."""
_GENE_LIST = Format(gene_lists.FORMAT, "", gene_lists.read_gene_list)
_UNMARKED = ("Table", "Sequence list")
"""What a list of genes may also pass for."""


def read_file(
    path: Path,
    progress: Progress | None = None,
    answers: Mapping[str, str] = NO_ANSWERS,
    large: int = LARGE,
) -> Reading:
    """A genome of `large` bytes or more is not loaded, and the content is a reference to it."""
    progress = progress or Progress()
    name = path.name or str(path)
    with _naming_errors(name):
        if is_genome(path, large):
            return _read_genome(path, large, progress)
    if is_workbook(path):
        with _naming_errors(name):
            return _read_workbook(Workbook(path), name, progress, answers)
    with _naming_errors(name), opened(path, progress.part(0, _SHARE_FOR_TEXT), _size_limit) as text:
        return _read(text, name, progress, answers)


def _size_limit(head: str) -> int | None:
    return gff.MOST_TEXT if re.search(gff.SIGNATURE, head.lstrip(), re.MULTILINE) else None


def _read_genome(path: Path, large: int, progress: Progress) -> Reading:
    format = "2bit" if is_twobit(path) else "FASTA"
    genome = GenomeFile.open(path, progress.part(0, 0 if format == "2bit" else 1))
    notices = tuple(repeated_names(genome.names, progress))
    is_small = format == "2bit" and genome.size < large
    return Reading(path.name, format, genome.load(progress) if is_small else genome, notices)


def read_text(
    text: str, name: str, progress: Progress | None = None, answers: Mapping[str, str] = NO_ANSWERS
) -> Reading:
    """
    >>> reading = read_text(">a\\nACGU\\n>b\\nAC-U", "Pasted")
    >>> reading.format, reading.content.alphabet.label, reading.content.width
    ('FASTA', 'RNA', 4)
    """
    progress = progress or Progress()
    with _naming_errors(name):
        return _read(pasted(text, progress.part(0, _SHARE_FOR_TEXT)), name, progress, answers)


def _read(text: Text, name: str, progress: Progress, answers: Mapping[str, str]) -> Reading:
    head = text.head.lstrip()
    if not head:
        raise UserError("It is empty.")
    if text.is_binary:
        raise UserError(NOT_TEXT)
    text.questions = Questions(answers)
    format = _format_of(head, text.questions)
    if format is None:
        raise UserError(_unrecognised(head))
    notices: list[str] = []
    content = format.read(text, notices, progress.part(_SHARE_FOR_TEXT, 1))
    progress.report(1)
    return Reading(name, format.label, content, tuple(notices), tuple(text.questions.choices))


def _format_of(head: str, questions: Questions | None = None) -> Format | None:
    found = next((format for format in FORMATS if format.recognises(head)), None)
    questions = questions or Questions()
    # A table of genes and their scores can pass for a matrix too.
    is_open = not found or found.label in _UNMARKED
    is_asked = found is not None and found.label == "Matrix" and "list" in questions.answers
    if (is_open or is_asked) and gene_lists.is_gene_list(head, questions, found is not None):
        return _GENE_LIST
    return found


def _read_workbook(
    book: Workbook, name: str, progress: Progress, answers: Mapping[str, str]
) -> Reading:
    """The sheet that is asked for, or else the first that can be read."""
    questions = Questions(answers)
    asked = [questions.choose("sheet", book.names, "")] if "sheet" in answers else []
    faults: list[str] = []
    complaint = "It is empty."
    for sheet in asked or book.names:
        text, titles = _sheet_text(book.lines(sheet, progress.part(0, 0)), progress.part(0, 0.5))
        head = text.head.lstrip()
        format = _format_of(head, Questions(answers)) if head else None
        if format is None or (format.label == "Sequence list" and is_legend(head)):
            complaint = _unrecognised(head) if head else complaint
            continue
        try:
            reading = _read(text, name, progress, answers)
        except Ambiguous:
            raise
        except UserError as error:
            faults.append(f"The sheet {quoted(sheet)} cannot be read. {error}")
            continue
        if not asked:
            questions.choose("sheet", book.names, sheet)
        which = [f"Read the sheet {quoted(sheet)}, one of {len(book.names):,}."]
        headings = [f"Skipped {quoted(title)} as a heading." for title in titles]
        return replace(
            reading,
            notices=(*which * (len(book.names) > 1), *faults, *headings, *reading.notices),
            choices=(*questions.choices, *reading.choices),
        )
    raise UserError(faults[0] if faults else complaint)


def _sheet_text(lines: list[str], progress: Progress) -> tuple[Text, list[str]]:
    """With the title rows that were blanked, if they kept it from being recognised."""
    text, titles = pasted("\n".join(lines), progress), title_rows(lines)
    if not titles or _format_of(text.head.lstrip()):
        return text, []
    below = pasted("\n" * titles + "\n".join(lines[titles:]), progress)
    return below, list(filter(None, lines[:titles]))


def _unrecognised(head: str) -> str:
    lines = head.splitlines()[:100]
    if 2 * sum(bool(re.search(r"\t|\S[,;]\S", line)) for line in lines) > len(lines):
        return (
            "This is a table, but no column of it holds sequences, and it is not a matrix or BED."
        )
    return (
        "No sequences, motifs or regions were recognised. Use a format such as FASTA, GenBank, "
        "MEME or BED, or one sequence a line."
    )


@contextmanager
def _naming_errors(name: str) -> Iterator[None]:
    try:
        yield
    except Ambiguous as error:
        error.args = (f"{printable(name)}: {error}",)
        raise
    except UserError as error:
        raise UserError(f"{printable(name)}: {error}") from error
    except MemoryError as error:
        raise UserError(f"{printable(name)}: There is not enough memory to open it.") from error
