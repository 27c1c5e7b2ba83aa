"""The columns behind the logos of a discovered motif."""

from motifstudio.analyses import logo, motif_summary
from motifstudio.analyses.discover import Discovery
from motifstudio.engine.arrays import Flags
from motifstudio.engine.discovery.results import Motif
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.progress import Progress
from motifstudio.engine.tally import Tally


def matrix_of(discovery: Discovery, motif: Motif) -> CountMatrix:
    return CountMatrix(motif.name, discovery.sequences.alphabet, motif.counts)


def whole(discovery: Discovery, motif: Motif) -> Tally:
    """Every candidate, weighted by its probability."""
    return Tally.of_matrix(matrix_of(discovery, motif)).against(discovery.background.frequencies)


def of_selection(discovery: Discovery, motif: Motif, chosen: Flags, progress: Progress) -> Tally:
    """The chosen sites, each counted once however improbable it is."""
    tally = Tally.of_sites(motif.sites.take(chosen), discovery.sequences, progress)
    return tally.against(discovery.background.frequencies)


def titled(discovery: Discovery, settings: logo.LogoSettings) -> list[tuple[str, logo.Logo]]:
    return [
        (
            f"{rank}. {motif.name}: {motif_summary.brief(motif)}",
            logo.run(whole(discovery, motif), settings),
        )
        for rank, motif in enumerate(discovery.motifs, start=1)
    ]
