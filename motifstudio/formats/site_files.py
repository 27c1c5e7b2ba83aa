"""Sites as a table, BED, GFF3 and FASTA. Positions are 1-based and inclusive, except in BED."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Hits, Sites, Windows
from motifstudio.formats import tracks
from motifstudio.formats.motifs import one_word
from motifstudio.formats.stretches import Columns, PlacedStretches
from motifstudio.formats.tables import Table, tsv

LabelledSites = Iterable[tuple[str, Windows]]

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


def site_table(
    labelled: Sequence[tuple[str, Windows]], sequences: Sequences, progress: Progress | None = None
) -> Table:
    progress = progress or Progress()
    total = sum(len(sites) for _, sites in labelled)
    columns = HIT_COLUMNS if labelled and isinstance(labelled[0][1], Hits) else _SITE_COLUMNS
    table = {name: np.empty(total, kind) for name, kind in _with_genome(columns, sequences).items()}
    done = 0
    for label, sites in _steps(labelled):
        progress.report(done / total)
        batch = _columns(label, sites, sequences)
        for name, column in table.items():
            column[done : done + len(sites)] = batch[name]
        done += len(sites)
    return table


def hit_tsv(labelled: Iterable[tuple[str, Hits]], sequences: Sequences) -> Iterator[str]:
    """The table of a scan, which may be too long to hold."""
    yield from tsv(dict.fromkeys(_with_genome(HIT_COLUMNS, sequences), ()))
    for label, sites in _steps(labelled):
        yield from islice(tsv(_columns(label, sites, sequences)), 1, None)


def bed(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """The score is the probability in thousandths, or -10 log10 of the p-value, or 0."""
    return tracks.bed(_track(label, sites, sequences) for label, sites in labelled)


def gff3(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """The score is the probability, or the p-value."""
    return tracks.gff3(
        _track(label, sites, sequences)._replace(attributes=_attributes(sites, sequences))
        for label, sites in _steps(labelled)
    )


def fasta(labelled: LabelledSites, sequences: Sequences) -> Iterator[str]:
    """Each site as it reads on its own strand."""
    for label, sites in _steps(labelled):
        track, motif = _track(label, sites, sequences), one_word(label)
        verdict = "p_value" if isinstance(sites, Hits) else "probability"
        columns = (track.scores.tolist(), _letters(sites, sequences).tolist())
        yield "".join(
            [
                f">{name} motif={motif} {verdict}={tracks.number(value)}\n{site}\n"
                for name, value, site in zip(track.stretches.names(one_word), *columns, strict=True)
            ]
        )


def _steps(labelled: LabelledSites) -> LabelledSites:
    """A few thousand sites of one motif at a time."""
    for label, sites in labelled:
        for first in range(0, len(sites), tracks.ROWS_A_STEP):
            yield label, sites.take(np.arange(first, min(first + tracks.ROWS_A_STEP, len(sites))))


def _track(label: str, sites: Windows, sequences: Sequences) -> tracks.NamedTrack:
    kind = "nucleotide_motif" if sequences.alphabet.is_nucleotide else "polypeptide_motif"
    stretches = PlacedStretches.of(sites, sequences)
    if isinstance(sites, Hits):
        return tracks.NamedTrack(
            label, kind, stretches, -10 * np.log10(sites.p_value), sites.p_value
        )
    assert isinstance(sites, Sites)
    return tracks.NamedTrack(label, kind, stretches, 1000 * sites.probability, sites.probability)


def _attributes(sites: Windows, sequences: Sequences) -> Columns:
    shared: Columns = {"site": _letters(sites, sequences), "bits": sites.bits}
    if isinstance(sites, Hits):
        return shared | {"q_value": sites.q_value}
    assert isinstance(sites, Sites)
    called = np.where(np.isnan(sites.probability), ".", np.where(sites.called, "yes", "no"))
    return shared | {"frequency": sites.frequency, "called": called}


def _letters(sites: Windows, sequences: Sequences) -> NDArray[np.str_]:
    letters = sequences.alphabet.decode(sites.letters(sequences.ungapped))
    return np.array([letters]).view(f"U{sites.width}")


def _with_genome(columns: dict[str, Any], sequences: Sequences) -> dict[str, Any]:
    none = np.zeros(0, np.int64)
    added = PlacedStretches(sequences, none, none, none, none > 0).genome_columns()
    return columns | {name: column.dtype for name, column in added.items()}


def _columns(label: str, sites: Windows, sequences: Sequences) -> Columns:
    stretches = PlacedStretches.of(sites, sequences)
    columns: Columns = {
        "motif": np.array([label], object).repeat(len(sites)),
        "sequence": stretches.of_sequences(sequences.names.__getitem__),
        "start": sites.start + 1,
        "end": stretches.end,
        "strand": np.where(sites.reverse, "-", "+"),
        "site": _letters(sites, sequences),
        "bits": sites.bits,
    }
    if isinstance(sites, Hits):
        columns |= {"p_value": sites.p_value, "q_value": sites.q_value}
    elif isinstance(sites, Sites):
        columns |= {"probability": sites.probability, "frequency": sites.frequency}
        columns["called"] = np.where(sites.called, "yes", "no")
    return columns | stretches.genome_columns()
