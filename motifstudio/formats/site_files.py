"""Sites as a table, BED, GFF3 and FASTA. Positions are 1-based and inclusive, except in BED."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.engine.sites import Sites
from motifstudio.formats.motifs import one_word
from motifstudio.formats.tables import Table

LabelledSites = Sequence[tuple[str, Sites]]

_SITES_A_STEP = 2000
_TEXT = np.dtypes.StringDType()
_COLUMNS: dict[str, Any] = {
    "motif": _TEXT,
    "sequence": _TEXT,
    "start": np.int64,
    "end": np.int64,
    "strand": "U1",
    "site": _TEXT,
    "bits": np.float64,
    "probability": np.float64,
    "frequency": np.float64,
    "called": "U3",
}
_RESERVED_IN_ATTRIBUTES = re.compile(r"[\x00-\x1f\x7f%;=&,]")


class _Site(NamedTuple):
    motif: str
    sequence: str
    start: int
    end: int
    strand: str
    site: str
    bits: float
    probability: float
    frequency: float
    called: str


def site_table(
    labelled: LabelledSites, sequences: Sequences, progress: Progress | None = None
) -> Table:
    progress = progress or Progress()
    total = sum(len(sites) for _, sites in labelled)
    table = {name: np.empty(total, kind) for name, kind in _COLUMNS.items()}
    done = 0
    for batch in _batches(labelled, sequences):
        progress.report(done / total)
        size = len(batch["start"])
        for name, column in table.items():
            column[done : done + size] = batch[name]
        done += size
    return table


def bed(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """BED6, whose score is the probability in thousandths, or 0 if there is none."""
    for sites in _rows(labelled, sequences):
        yield "".join(
            [
                f"{one_word(s.sequence)}\t{s.start - 1}\t{s.end}\t{one_word(s.motif)}\t"
                f"{_thousandths(s.probability)}\t{_strand(s, sequences)}\n"
                for s in sites
            ]
        )


def gff3(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """The score is the probability."""
    kind = "nucleotide_motif" if sequences.alphabet.is_nucleotide else "polypeptide_motif"
    yield "##gff-version 3\n"
    for sites in _rows(labelled, sequences):
        name = _RESERVED_IN_ATTRIBUTES.sub(lambda found: quote(found[0]), sites[0].motif)
        yield "".join(
            [
                f"{_gff3_seqid(s.sequence)}\tmotifstudio\t{kind}\t{s.start}\t{s.end}\t"
                f"{_number(s.probability)}\t{_strand(s, sequences)}\t.\tName={name};site={s.site};"
                f"bits={s.bits:.6g};frequency={_number(s.frequency)};"
                f"called={'.' if math.isnan(s.probability) else s.called}\n"
                for s in sites
            ]
        )


def fasta(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """Each site as it reads on its own strand."""
    for sites in _rows(labelled, sequences):
        yield "".join(
            [
                f">{one_word(s.sequence)}:{s.start}-{s.end}({s.strand}) motif={one_word(s.motif)} "
                f"probability={_number(s.probability)}\n{s.site}\n"
                for s in sites
            ]
        )


def _thousandths(share: float) -> int:
    return 0 if math.isnan(share) else round(1000 * share)


def _number(value: float) -> str:
    return "." if math.isnan(value) else f"{value:.6g}"


def _strand(site: _Site, sequences: Sequences) -> str:
    return site.strand if sequences.alphabet.is_nucleotide else "."


def _gff3_seqid(name: str) -> str:
    return quote(name, safe=":^*$@!+?|").replace("~", "%7E")


def _rows(labelled: LabelledSites, sequences: Sequences) -> Iterator[list[_Site]]:
    for batch in _batches(labelled, sequences):
        yield [_Site(*row) for row in zip(*(batch[n].tolist() for n in _Site._fields), strict=True)]


def _batches(labelled: LabelledSites, sequences: Sequences) -> Iterator[dict[str, NDArray[Any]]]:
    """The columns of a few thousand sites of one motif at a time."""
    sequences = sequences.ungapped
    for label, all_sites in labelled:
        for first in range(0, len(all_sites), _SITES_A_STEP):
            sites = all_sites.take(np.arange(first, min(first + _SITES_A_STEP, len(all_sites))))
            letters = sequences.alphabet.decode(sites.letters(sequences)).encode()
            yield {
                "motif": np.full(len(sites), label, _TEXT),
                "sequence": np.array([sequences.names[i] for i in sites.sequence.tolist()], _TEXT),
                "start": sites.start + 1,
                "end": sites.start + sites.width,
                "strand": np.where(sites.reverse, "-", "+"),
                "site": np.frombuffer(letters, f"S{sites.width}").astype(_TEXT),
                "bits": sites.bits,
                "probability": sites.probability,
                "frequency": sites.frequency,
                "called": np.where(sites.called, "yes", "no"),
            }
