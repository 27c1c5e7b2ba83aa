"""Exporting sequences, motifs, sites, HMMs and tracks for other programs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from motifstudio.analyses import compare
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common import threshold
from motifstudio.analyses.common.dataset import Dataset, Library
from motifstudio.analyses.common.settings import Settings
from motifstudio.analyses.common.site_report import SUBSETS, SiteReport, sample_remarks
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.discover import Discovery, set_aside
from motifstudio.analyses.scan import Scan
from motifstudio.analyses.scan.tables import all_hits
from motifstudio.analyses.search import HmmHits
from motifstudio.core.arrays import Flags
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Hits
from motifstudio.formats import bedgraph, site_files, tracks, writers
from motifstudio.formats.hmmer import hmmer
from motifstudio.formats.tables import Table, tsv
from motifstudio.formats.writers import Motifs, Writer
from motifstudio.gui.actions.exporting import Exporter
from motifstudio.gui.controls.dialogs import SettingsDialog
from motifstudio.gui.controls.forms import SettingsForm, offer
from motifstudio.project.document import ChosenMotif, Item

Subject = TypeVar("Subject")
SITE_FILES = {"BED": site_files.bed, "GFF3": site_files.gff3, "FASTA": site_files.fasta}


def ask_sequences(exporter: Exporter, item: Item) -> None:
    assert isinstance(item.content, Dataset)
    sequences = item.content.sequences
    formats = writers.ALIGNMENT_WRITERS if sequences.is_alignment else writers.SEQUENCE_WRITERS
    subjects: dict[str, Callable[[Progress], Sequences]] = {"All": lambda _: sequences}
    if (rows := exporter.workspace.selection(item.key).rows) is not None:
        subjects[f"Selected ({rows.sum():,})"] = lambda _: sequences.only(rows)
    _ask(exporter, "sequences", item.name, subjects, formats)


def ask_motifs(exporter: Exporter, item: Item) -> None:
    workspace, address = exporter.workspace, exporter.workspace.address
    if isinstance(item.content, Library):
        matrices = item.content.matrices
        one = Motifs([matrices[workspace.selection(item.key).first_row]])
        subjects = {one.matrices[0].title: lambda _: one, "All": lambda _: Motifs(matrices)}
    else:
        reports, chosen = item.reports, address.motif if address else None
        subjects = {}
        if chosen is not None:
            subjects[reports[chosen].name] = lambda _: _motifs([reports[chosen]])
        for name, proven in (("All", True), ("Unproven candidates", False)):
            if any(report.is_proven == proven for report in reports):
                subjects[name] = partial(_motifs_that_are, proven, reports)
    _ask(exporter, "motifs", item.name, subjects, writers.MOTIF_WRITERS)


def _ask_all_hits(exporter: Exporter, item: Item) -> None:
    scan = item.content
    assert isinstance(scan, Scan)
    formats: list[Writer[Iterator[tuple[str, Hits]]]] = [
        Writer(name, f".{name.lower()}", partial(write, sequences=scan.sequences))
        for name, write in {"TSV": site_files.hit_tsv, **SITE_FILES}.items()
    ]
    _ask(exporter, "hits", item.name, {"All": partial(all_hits, scan)}, formats)


def _ask_stretches(
    exporter: Exporter,
    noun: str,
    item: Item,
    table: Callable[[], Table],
    listed: Callable[[], Iterable[tracks.NamedTrack]],
) -> None:
    formats: list[Writer[None]] = [
        Writer("TSV", ".tsv", lambda _: tsv(table())),
        Writer("BED", ".bed", lambda _: tracks.bed(listed())),
        Writer("GFF3", ".gff3", lambda _: tracks.gff3(listed())),
    ]
    _ask(exporter, noun, item.name, {"All": lambda _: None}, formats)


def _ask_of_result(exporter: Exporter, item: Item) -> None:
    found = item.content
    if isinstance(found, HmmHits):
        model = source.name if (source := item.sources.get("hmm")) else "HMM"
        _ask_stretches(exporter, "hits", item, found.table, partial(found.tracks, model))
    elif isinstance(found, Discovery):
        table, listed = partial(set_aside.places, found), partial(set_aside.tracks, found)
        _ask_stretches(exporter, "set-aside copies", item, table, listed)
    else:
        _ask_all_hits(exporter, item)


def ask_sites(exporter: Exporter, motif: ChosenMotif | Item) -> None:
    if isinstance(motif, Item):
        _ask_of_result(exporter, motif)
        return
    report, by_threshold = motif.report, {}
    if report.chance is not None:
        cut = threshold.at(report, report.chance, motif.item.thresholds.get(motif.number))
        by_threshold[f"At the threshold, {cut.bits:.1f} bits"] = cut.passing
    selected = exporter.workspace.selection(motif.item.key).sites_of(report.sites)
    # The first is the default, which a threshold becomes only once the user has set it.
    subsets = {
        **(by_threshold if motif.number in motif.item.thresholds else {}),
        report.believed_name: report.believed,
        **({} if selected is None else {"Selected": selected}),
        **by_threshold,
        **{SUBSETS[id]: sites for id, sites in report.subsets.items()},
    }

    def as_file(write: Callable[..., Iterator[str]], chosen: Flags) -> Iterator[str]:
        return write([(report.name, report.sites.take(chosen))], report.sequences)

    formats: list[Writer[Flags]] = [
        Writer("TSV", ".tsv", lambda chosen: tsv(report.numbered_table(chosen))),
        *(Writer(name, f".{name.lower()}", partial(as_file, w)) for name, w in SITE_FILES.items()),
    ]
    subjects = {
        f"{name} ({sites.sum():,})": partial(_given, sites) for name, sites in subsets.items()
    }
    _ask(exporter, "sites", report.name, subjects, formats)


def export_hmm(exporter: Exporter, item: Item) -> None:
    result, source = item.content, exporter.workspace.document.input_of(item.key)
    assert isinstance(result, HmmResult)
    exporter.export_text("hmm", ".hmm", lambda _: hmmer(source.name, result.model))


def ask_track(exporter: Exporter, item: Item) -> None:
    comparison = item.content
    assert isinstance(comparison, Comparison)

    def track(name: str, progress: Progress) -> Iterator[str]:
        costs = compare.track(comparison, name, progress.part(0, 0.3))
        width = bedgraph.bin_width(comparison.letters)
        return bedgraph.bedgraph(name, costs, comparison.sequences, width, progress.part(0.3, 1))

    subjects = {name: partial(track, name) for name in comparison.tracked}
    _ask(exporter, "track", item.name, subjects, [Writer("bedGraph", ".bedgraph", iter)])


def _motifs_that_are(proven: bool, reports: Sequence[SiteReport], _: Progress) -> Motifs:
    return _motifs([report for report in reports if report.is_proven == proven])


def _motifs(reports: Sequence[SiteReport]) -> Motifs:
    matrices, first = [report.matrix for report in reports], reports[0]
    return Motifs(matrices, first.background, first.stranded, sample_remarks(reports))


def _given(subject: Subject, _: Progress) -> Subject:
    return subject


def _ask(
    exporter: Exporter,
    noun: str,
    source: str,
    subjects: Mapping[str, Callable[[Progress], Subject]],
    formats: Sequence[Writer[Subject]],
) -> None:
    form = SettingsForm(Settings())
    subject = offer(form, noun.capitalize(), "Which to save.", list(subjects.items()))
    writer = offer(
        form, "Format", "Positions count from 1, except in BED.", [(w.label, w) for w in formats]
    )

    def export(_: Settings) -> None:
        make, chosen = subject(), writer()
        notices: list[str] = []

        def chunks(progress: Progress) -> Iterator[str]:
            made = make(progress)
            notices.extend(chosen.notices(made))
            return chosen.write(made)

        exporter.export_text(noun, chosen.suffix, chunks, notices)

    purpose = f"Save the {noun} of {source} for other programs."
    SettingsDialog(exporter.window, f"Export {noun}", purpose, form, export).open()
