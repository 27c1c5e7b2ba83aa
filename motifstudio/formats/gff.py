"""GFF3 and GTF, which count from 1."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from urllib.parse import unquote

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.regions import NO_SUMMIT, Regions
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import quoted
from motifstudio.formats.collector import Collector
from motifstudio.formats.gff_genes import GffGenes, attribute
from motifstudio.formats.region_rows import STRANDS, Region, gathered, score, span
from motifstudio.formats.text import Lines, Text

ALL_KINDS = "All"
MOST_TEXT = 5_000_000_000
"""A human annotation is over the limit of other files."""
SIGNATURE = (
    r"\A##gff-version|\A(?:#.*\n\s*)*+(?:[^\t\n]+\t){3}\d+\t\d+\t\S+\t[-+.?]\t[012.](?:\t|$)"
)

_CIRCULAR = re.compile(r'(?i)\bIs_circular[= ]"?true')
_LABELS = ("Name", "gene_name", "gene", "locus_tag", "product", "ID", "gene_id", "Parent")


def read_gff(text: Text, notices: list[str], progress: Progress) -> Regions | Sequences:
    lines, questions = text.lines(), text.questions
    wanted = questions.answers.get("kind", ALL_KINDS).lower()
    kinds = {ALL_KINDS: None}
    circular: dict[str, None] = {}
    models = GffGenes()

    def features() -> Iterator[Region]:
        for number, line in lines:
            if (line := line.lstrip()) == "##FASTA":
                break
            if line and not line.startswith("#"):
                region, attributes = _gff_region(number, line)
                models.take(region, attributes)
                kinds[region.kind] = None
                if "_circular" in attributes.lower() and _CIRCULAR.search(line):
                    circular[region.name] = None
                if wanted in (ALL_KINDS.lower(), region.kind.lower()):
                    yield region

    regions = gathered(features())
    questions.choose(
        "kind", kinds if len(kinds) > 2 or "kind" in questions.answers else (), ALL_KINDS
    )
    if (first := next((line for _, line in lines if line), "")).startswith(">"):
        if questions.choose("part", ("Regions", "Sequences"), "Regions") == "Sequences":
            sequences = _appended_sequences(first, lines).finish(notices, progress.part(0, 0.5))
            return replace(sequences, genes=models.finish(circular, progress.part(0.5, 1)))
        notices.append("The file also holds its sequences, which can be opened instead.")
    if not len(regions):
        raise UserError("This GFF file lists no features.")
    return replace(regions, circular=tuple(circular), genes=models.finish(circular, progress))


def _gff_region(number: int, line: str) -> tuple[Region, str]:
    """With its attributes, each after a semicolon."""
    fields = [
        field.strip() for field in (line.split("\t") if "\t" in line else line.split(None, 8))
    ]
    if len(fields) < 8 or fields[6] not in STRANDS:
        raise UserError(f"Line {number:,} should have GFF’s nine columns, but is {quoted(line)}.")
    start, end = span(number, line, fields[3], fields[4], counted_from=1)
    attributes = ";" + "".join(fields[8:9]).strip('"').replace('""', '"')
    labels = (attribute(attributes, key) for key in _LABELS if key in attributes)
    name, label = unquote(fields[0]), sys.intern(unquote(next(filter(None, labels), "")))
    strand, kind = STRANDS[fields[6]], fields[2]
    return Region(
        name, start, end, strand, NO_SUMMIT, kind, label, (), score(fields[5])
    ), attributes


def _appended_sequences(header: str, lines: Lines) -> Collector:
    collector = Collector()
    for _, line in chain([(0, header)], lines):
        if line.startswith(">"):
            collector.add(line[1:].split()[:1] or ["unnamed"], [""])
        else:
            collector.extend(line)
    return collector
