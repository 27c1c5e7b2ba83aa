"""Exporting motifs and their sites for other programs."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from motifstudio.analyses import threshold
from motifstudio.analyses.settings import Settings
from motifstudio.analyses.site_report import SiteReport
from motifstudio.engine.arrays import Flags
from motifstudio.formats import site_files
from motifstudio.formats.jaspar import jaspar
from motifstudio.formats.meme import meme
from motifstudio.formats.tables import tsv
from motifstudio.gui.exporting import Exporter
from motifstudio.gui.forms import SettingsForm
from motifstudio.gui.settings_dialog import SettingsDialog
from motifstudio.gui.targets import ChosenMotif
from motifstudio.gui.widgets import choice
from motifstudio.gui.workspace import Workspace

SITE_WRITERS = {".bed": site_files.bed, ".gff3": site_files.gff3, ".fasta": site_files.fasta}


class MotifExports:
    def __init__(self, window: QWidget, workspace: Workspace, exporter: Exporter) -> None:
        self.window, self.workspace, self.exporter = window, workspace, exporter

    def ask_export_sites(self, motif: ChosenMotif) -> None:
        report, subsets = motif.report, self._subsets(motif)
        which = choice("", {f"{name} ({sites.sum():,})": name for name, sites in subsets.items()})
        kind = choice("", {suffix[1:].upper(): suffix for suffix in (".tsv", *SITE_WRITERS)})
        form = SettingsForm(Settings())
        form.add("Sites", which, "The threshold is set in the Chance tab.")
        form.add("Format", kind, "BED counts from 0; the others count from 1.")

        def export(_: Settings) -> None:
            chosen, suffix = subsets[which.currentData()], kind.currentData()

            def chunks() -> Iterator[str]:
                if suffix == ".tsv":
                    return tsv(report.table(chosen))
                return SITE_WRITERS[suffix](
                    [(report.name, report.sites.take(chosen))], report.sequences
                )

            self.exporter.export_text("sites", suffix, chunks)

        SettingsDialog(
            self.window, "Export sites", f"Save the sites of {report.name}.", form, export
        ).open()

    def ask_export_motifs(self, reports: list[SiteReport]) -> None:
        kind = choice("", {"MEME": ".meme", "JASPAR": ".jaspar"})
        form = SettingsForm(Settings())
        form.add("Format", kind, "MEME holds probabilities, and JASPAR counts.")
        matrices, first = [report.matrix for report in reports], reports[0]
        writers = {
            ".meme": lambda: meme(matrices, first.background, first.stranded),
            ".jaspar": lambda: jaspar(matrices),
        }

        def export(_: Settings) -> None:
            self.exporter.export_text("motifs", kind.currentData(), writers[kind.currentData()])

        what = first.name if len(reports) == 1 else f"all {len(reports)} motifs"
        SettingsDialog(
            self.window, "Export motifs", f"Save {what} for other programs.", form, export
        ).open()

    def _subsets(self, motif: ChosenMotif) -> dict[str, Flags]:
        report, subsets = motif.report, {}
        if report.chance is not None:
            cut = threshold.at(report, report.chance, motif.item.thresholds.get(motif.number))
            subsets[f"At the threshold, {cut.bits:.1f} bits"] = cut.passing
        if (
            selected := self.workspace.selection(motif.item.key).sites_of(report.sites)
        ) is not None:
            subsets["Selected"] = selected
        return {**subsets, **report.subsets}
