"""Sites as a table, BED, GFF3 and FASTA. Positions are 1-based and inclusive, except in BED."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Hits, Sites, Windows
from motifstudio.formats.motifs import one_word
from motifstudio.formats.tables import Table, tsv

LabelledSites = Iterable[tuple[str, Windows]]

_Batch = dict[str, NDArray[Any]]

_SITES_A_STEP = 2000
_PLACE_COLUMNS: dict[str, Any] = {
    "motif": object,
    "sequence": object,
    "start": np.int64,
    "end": np.int64,
    "strand": "U1",
    "site": object,
    "bits": np.float64,
}
_SITE_COLUMNS = _PLACE_COLUMNS | {"probability": float, "frequency": float, "called": "U3"}
HIT_COLUMNS = _PLACE_COLUMNS | {"p_value": float, "q_value": float}
_RESERVED_IN_ATTRIBUTES = re.compile(r"[\x00-\x1f\x7f%;=&,]")


def site_table(
    labelled: Sequence[tuple[str, Windows]], sequences: Sequences, progress: Progress | None = None
) -> Table:
    progress = progress or Progress()
    total = sum(len(sites) for _, sites in labelled)
    columns = HIT_COLUMNS if labelled and isinstance(labelled[0][1], Hits) else _SITE_COLUMNS
    table = {name: np.empty(total, kind) for name, kind in columns.items()}
    done = 0
    for batch in _batches(labelled, sequences):
        progress.report(done / total)
        size = len(batch["start"])
        for name, column in table.items():
            column[done : done + size] = batch[name]
        done += size
    return table


def hit_tsv(labelled: Iterable[tuple[str, Hits]], sequences: Sequences) -> Iterator[str]:
    """The table of a scan, which may be too long to hold."""
    yield from tsv(dict.fromkeys(HIT_COLUMNS, ()))
    for batch in _batches(labelled, sequences):
        yield from islice(tsv(batch), 1, None)


def bed(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """BED6, whose score is the probability in thousandths, or -10 log10 of the p-value, or 0."""
    for batch in _batches(labelled, sequences, one_word):
        if "p_value" in batch:
            scores = np.minimum(-10 * np.log10(batch["p_value"]), 1000)
        else:
            scores = 1000 * np.nan_to_num(batch["probability"])
        batch["score"], motif = np.rint(scores).astype(int), one_word(batch["motif"][0])
        rows = _rows(batch, sequences, "sequence", "start", "end", "score", "strand")
        yield "".join(
            [
                f"{name}\t{start - 1}\t{end}\t{motif}\t{score}\t{strand}\n"
                for name, start, end, score, strand in rows
            ]
        )


def gff3(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """The score is the probability, or the p-value."""
    kind = "nucleotide_motif" if sequences.alphabet.is_nucleotide else "polypeptide_motif"
    yield "##gff-version 3\n"
    for batch in _batches(labelled, sequences, _gff3_seqid):
        motif = _RESERVED_IN_ATTRIBUTES.sub(lambda found: quote(found[0]), batch["motif"][0])
        if "p_value" in batch:
            notes = [f"q_value={q:.6g}" for q in batch["q_value"].tolist()]
        else:
            called = np.where(np.isnan(batch["probability"]), ".", batch["called"])
            pairs = zip(batch["frequency"].tolist(), called.tolist(), strict=True)
            notes = [f"frequency={_number(share)};called={yes}" for share, yes in pairs]
        columns = ("sequence", "start", "end", _verdict(batch), "strand", "site", "bits")
        rows = zip(_rows(batch, sequences, *columns), notes, strict=True)
        yield "".join(
            [
                f"{name}\tmotifstudio\t{kind}\t{start}\t{end}\t{_number(score)}\t{strand}\t.\t"
                f"Name={motif};site={site};bits={bits:.6g};{note}\n"
                for (name, start, end, score, strand, site, bits), note in rows
            ]
        )


def fasta(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """Each site as it reads on its own strand."""
    for batch in _batches(labelled, sequences, one_word):
        motif, verdict = one_word(batch["motif"][0]), _verdict(batch)
        columns = ("sequence", "start", "end", "strand", verdict, "site")
        rows = zip(*(batch[name].tolist() for name in columns), strict=True)
        yield "".join(
            [
                f">{name}:{start}-{end}({strand}) motif={motif} {verdict}={_number(value)}\n"
                f"{site}\n"
                for name, start, end, strand, value, site in rows
            ]
        )


def _verdict(batch: _Batch) -> str:
    return "p_value" if "p_value" in batch else "probability"


def _number(value: float) -> str:
    return "." if math.isnan(value) else f"{value:.6g}"


def _gff3_seqid(name: str) -> str:
    return quote(name, safe=":^*$@!+?|").replace("~", "%7E")


def _rows(batch: _Batch, sequences: Sequences, *columns: str) -> Iterator[tuple[Any, ...]]:
    """For the formats that write a dot for a protein's strand."""
    if not sequences.alphabet.is_nucleotide:
        batch["strand"][:] = "."
    return zip(*(batch[name].tolist() for name in columns), strict=True)


def _batches(
    labelled: LabelledSites, sequences: Sequences, spell: Callable[[str], str] = str
) -> Iterator[_Batch]:
    """The columns of a few thousand sites of one motif at a time."""
    sequences = sequences.ungapped
    for label, all_sites in labelled:
        for first in range(0, len(all_sites), _SITES_A_STEP):
            sites = all_sites.take(np.arange(first, min(first + _SITES_A_STEP, len(all_sites))))
            letters = sequences.alphabet.decode(sites.letters(sequences))
            holders, holder = np.unique(sites.sequence, return_inverse=True)
            names = np.array([spell(sequences.names[i]) for i in holders.tolist()], object)
            batch: _Batch = {
                "motif": np.array([label], object).repeat(len(sites)),
                "sequence": names[holder],
                "start": sites.start + 1,
                "end": sites.start + sites.width,
                "strand": np.where(sites.reverse, "-", "+"),
                "site": np.array([letters]).view(f"U{sites.width}"),
                "bits": sites.bits,
            }
            if isinstance(sites, Hits):
                batch |= {"p_value": sites.p_value, "q_value": sites.q_value}
            elif isinstance(sites, Sites):
                batch |= {"probability": sites.probability, "frequency": sites.frequency}
                batch["called"] = np.where(sites.called, "yes", "no")
            yield batch
