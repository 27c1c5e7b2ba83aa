"""The character matrix of a NEXUS file, through Biopython."""

import io
import re

from motifstudio.engine.alphabet import PROTEIN
from motifstudio.engine.errors import UserError
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.formats.collector import Collector
from motifstudio.formats.text import Text
from motifstudio.formats.wording import quoted

SIGNATURE = r"(?i)\A#NEXUS"
MAX_SIZE, MOST_TAXA = 20_000_000, 10_000
"""Biopython parses it in one call that cannot be cancelled, and is quadratic in the taxa."""

_OTHER_BLOCK = re.compile(r"(?i)\s*begin\s+(?!data|characters|taxa)\w+\s*;")
_TAXA = re.compile(r"(?i)\bntax\s*=\s*(\d+)")
_END = re.compile(r"(?i)\bend(?:block)?\s*;")


def read_nexus(text: Text, notices: list[str], progress: Progress) -> Sequences:
    from Bio.Nexus.Nexus import Nexus

    source = _without_other_blocks(text)
    try:
        nexus = Nexus(source)
    except Exception as error:  # Damage surfaces as many kinds besides NexusError.
        raise UserError(
            f"This NEXUS file is cut short or damaged: {quoted(str(error), 100)}."
        ) from error
    if not nexus.matrix:
        raise UserError("This NEXUS file has no MATRIX of sequences, or is cut short.")
    if nexus.datatype not in ("dna", "rna", "nucleotide", "protein"):
        raise UserError(f"Its data type is {quoted(nexus.datatype)}, not DNA, RNA or protein.")
    symbols = str.maketrans({nexus.gap or "-": "-", nexus.missing or "?": "?"})
    collector = Collector()
    for name, key in zip(nexus.unaltered_taxlabels, nexus.taxlabels, strict=False):
        progress.check()
        collector.add([name], [str(nexus.matrix[key]).translate(symbols)])
    if len(collector.names) != nexus.ntax or (collector.lengths != nexus.nchar).any():
        raise UserError("The MATRIX does not fit its DIMENSIONS. The file is cut short or damaged.")
    return collector.finish(notices, progress, PROTEIN if nexus.datatype == "protein" else None)


def _without_other_blocks(text: Text) -> io.StringIO:
    """Trees and programs' own blocks are slow to parse, and Biopython refuses many of them."""
    kept, skipping = io.StringIO(), False
    for _, line in text.lines():
        skipping = skipping or bool(_OTHER_BLOCK.match(line))
        if skipping:
            skipping = not _END.search(line)
            continue
        kept.write(line + "\n")
        taxa = _TAXA.search(line[:200])
        if kept.tell() > MAX_SIZE or (taxa and int(taxa[1]) > MOST_TAXA):
            raise UserError(
                f"A NEXUS matrix is limited to 20 MB and {MOST_TAXA:,} taxa. Save it as FASTA."
            )
    kept.seek(0)
    return kept
