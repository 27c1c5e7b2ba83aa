"""One motif's sites: their logo and histogram, what chance explains, their places, the chains."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from motifstudio.analyses import logo
from motifstudio.analyses.common import histogram, site_captions, threshold
from motifstudio.analyses.common.captions import paragraph
from motifstudio.analyses.common.columns import DataColumn
from motifstudio.analyses.common.histogram import Binning, Histogram, SitePositions
from motifstudio.analyses.common.site_report import SUBSETS, SiteReport
from motifstudio.analyses.logo.captions import of_logo
from motifstudio.analyses.scan import Scan
from motifstudio.core import wording
from motifstudio.core.arrays import Flags
from motifstudio.core.errors import UserError
from motifstudio.core.tally import Tally
from motifstudio.figures.chains import ChainsFigure
from motifstudio.figures.chance import ChanceFigure
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.features import FeatureTrack
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.row import Row
from motifstudio.figures.site_map import MapFigure, gene_features
from motifstudio.figures.theme import Theme
from motifstudio.figures.views.captions import map_extent
from motifstudio.figures.views.options import Option
from motifstudio.figures.views.presenter import Extent, Presenter
from motifstudio.formats.tables import Table
from motifstudio.project.address import Address
from motifstudio.project.document import Document
from motifstudio.project.report.excerpts import Excerpt, excerpt, greatest

MOST_OTHERS = 5
WORK_TO_BIN, WORK_TO_MAP = 10, 30
"""For each site."""
WORK_PER_GENE = 100


class MotifPresenter(Presenter[object]):
    report_table = False

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        return address.motif is not None and cls.suits(document[address.key].reports[address.motif])

    @staticmethod
    def suits(report: SiteReport) -> bool:
        return True

    def setup(self) -> None:
        assert self.item.findings is not None
        self.index, leading = self.address.motif or 0, self.item.findings.leading
        self.report = self.item.reports[self.index]
        self.others = [report for report in leading if report is not self.report][:MOST_OTHERS]

    def subset_option(self, default: str) -> Option[str]:
        return self.options.add("among", default, {id: SUBSETS[id] for id in self.report.subsets})

    @property
    def selected_sites(self) -> Flags | None:
        return self.selection.sites_of(self.report.sites)


class SitesPresenter(MotifPresenter):
    id, title = "sites", "Sites"

    def setup(self) -> None:
        super().setup()
        self.headline = self.report.sentence
        self.full_logo = self.add("logo", LogoFigure(self.theme, one_line=True))
        self.selection_logo = self.add("selection_logo", LogoFigure(self.theme, one_line=True))
        self.bars = self.add("histogram", HistogramFigure(self.theme))
        measures = {measure.id: measure.title for measure in self.report.measures}
        self.quantity = self.options.add("quantity", next(iter(measures)), measures)
        self.among = self.subset_option(next(iter(self.report.subsets)))
        self.log_odds, self.stacked = self.options.flag("log_odds"), self.options.flag("stacked")

    @property
    def binned(self) -> Histogram:
        measure = list(self.quantity.allowed).index(self.quantity.value)
        binning = Binning(measure, self.among.value, self.log_odds.value)
        reports = [self.report, *self.others * self.stacked.value]
        size = WORK_TO_BIN * sum(len(report.sites) for report in reports)
        run = partial(histogram.by_measure, reports, binning)
        return self.work("Binning sites", (binning, reports), lambda _: run(), size)

    @property
    def selected_tally(self) -> Tally | None:
        if (chosen := self.selected_sites) is None:
            return None
        size = WORK_TO_BIN * int(np.count_nonzero(chosen)) * self.report.sites.width
        count = partial(self.report.tally_of, chosen)
        return self.work("Counting the selected sites", (self.selection,), count, size)

    def draw(self) -> None:
        self.full_logo.display(self.report.as_logo(self.logo_settings), self.report.matrix.title)
        self.bars.display(self.binned, self.selected_sites)
        if tally := self.selected_tally:
            settings = self.logo_settings.changed(title=None)
            if tally.depth == 1:
                # Corrected for its size, the logo of a single site is blank.
                settings = settings.model_copy(update={"correction": False})
            title = f"{wording.counted(round(tally.depth), 'site')} selected"
            self.selection_logo.display(logo.run(tally, settings), title)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        logos = [self.full_logo, *[self.selection_logo] * (self.selected_sites is not None)]
        row = Row([each.on_paper(theme, True) for each in logos])
        return [row, self.bars.on_paper(theme, True)]

    def caption(self, whole: bool = True) -> str:
        second = site_captions.of_second_logo(self.selection_logo.logo)
        return paragraph(
            of_logo(self.subject, self.full_logo.logo, second * (self.selected_sites is not None)),
            site_captions.of_histogram(self.binned, self.among.value),
            site_captions.of_selection(self.selected_sites),
        )

    def extents(self) -> dict[str, Extent]:
        figure = self.full_logo
        alone = Extent(
            lambda theme: [figure.on_paper(theme, True)], lambda: of_logo(self.subject, figure.logo)
        )
        return {**super().extents(), "Logo alone": alone}

    def table(self) -> Callable[[], Table]:
        return partial(self.report.numbered_table, np.ones(len(self.report.sites), bool))

    def excerpt(self, rows: int) -> Callable[[], Excerpt]:
        return partial(_best_sites, self.report, rows)


def _best_sites(report: SiteReport, rows: int) -> Excerpt:
    """Without spelling out the others, of which there may be millions."""
    chosen = np.zeros(len(report.sites), bool)
    chosen[greatest(report.sites.bits, rows)] = True
    believed = f"{report.believed_name}: {report.believed.sum():,}"
    note = "" if report.believed.all() else f" (every candidate listed; {believed})"
    best = excerpt(report.numbered_table(chosen), rows, "bits")
    return best._replace(total=len(chosen), note=note)


class ChancePresenter(MotifPresenter):
    id, title, order = "chance", "Chance", 10

    @staticmethod
    def suits(report: SiteReport) -> bool:
        return report.chance is not None

    def setup(self) -> None:
        super().setup()
        assert self.report.chance is not None
        self.chance = self.report.chance
        self.figure = self.add("curves", ChanceFigure(self.theme, self.chance))

    def draw(self) -> None:
        self.cut_at(self.item.thresholds.get(self.index))

    def cut_at(self, bits: float | None) -> None:
        self.cut = threshold.at(self.report, self.chance, bits)
        self.figure.display(self.cut)
        self.headline = self.cut.sentence

    def caption(self, whole: bool = True) -> str:
        return site_captions.of_chance(self.subject, self.cut)

    def table(self) -> Callable[[], Table]:
        chance = self.chance
        return lambda: {"bits": chance.bits, "seen": chance.seen, "expected": chance.expected}


class MapPresenter(MotifPresenter):
    id, title, order = "map", "Map", 20
    cropped = "map"

    def setup(self) -> None:
        super().setup()
        report = self.report
        figure = MapFigure(self.theme, report.sequences, [report, *self.others])
        self.figure = self.zoomable = self.add("map", figure, 381)
        self.genome = self.content.genome if isinstance(self.content, Scan) else None
        has_genes = report.sequences.genes is not None
        ids = ["position", *["strand"] * report.oriented, "gap", *["genes"] * has_genes]
        self.spreads = {id: self.add(id, HistogramFigure(self.theme)) for id in ids}
        self.shares = tuple(2 if id == "strand" and not has_genes else 3 for id in ids)
        self.among = self.subset_option(report.believed_subset)
        self.key = site_captions.map_key(report)
        self._revealed = -1

    @property
    def positions(self) -> SitePositions:
        report, counted = self.report, self.report.subsets[self.among.value]
        size = WORK_TO_MAP * len(report.sites)
        return self.work(
            "Mapping sites", (counted,), lambda _: histogram.by_position(report, counted), size
        )

    def draw(self) -> None:
        selected = self.selected_sites
        counted, *others = (report.subsets[self.among.value] for report in self.figure.reports)
        shown = counted if selected is None else counted | selected
        self.figure.display([shown, *others], selected)
        focus = self.selection.focus_in(self.report.sites)
        if focus is not None and focus != self._revealed:
            self._revealed = focus
            self.figure.reveal(focus)
        self.headline = self.positions.sentence
        for figure, bars in zip(self.spreads.values(), self.positions.histograms, strict=True):
            figure.display(bars, selected)
        sequences, genome = self.report.sequences, self.genome
        if sequences.genes is not None and not sequences.features:
            size = WORK_PER_GENE * len(sequences.genes)
            self.figure.show_features(
                self.work(
                    "Placing genes", (), lambda _: FeatureTrack(gene_features(sequences)), size
                )
            )
        self.figure.genome = None
        if genome and genome.is_at_hand:
            with suppress(UserError):  # The map is whole without it.
                self.work("Opening the genome", (genome.path,), genome.prepare)
                self.figure.genome = genome

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        upper, *spreads = super().figures(theme, whole)
        return [upper, Row(spreads, self.shares)]

    def caption(self, whole: bool = True) -> str:
        reports, extent = self.figure.reports, map_extent(self.figure, whole)
        return paragraph(
            site_captions.of_map(self.subject, reports, self.among.value, extent),
            site_captions.of_selection(self.selected_sites),
        )

    def table(self) -> Callable[[], Table]:
        tables = [bars.table() for bars in self.positions.histograms]
        return lambda: {name: [cell for t in tables for cell in t[name]] for name in tables[0]}


class ChainsPresenter(MotifPresenter):
    id, title, order = "chains", "Chains", 30

    @staticmethod
    def suits(report: SiteReport) -> bool:
        return bool(report.chains)

    def setup(self) -> None:
        super().setup()
        chains = self.report.chains
        agrees = [chain.agrees for chain in chains]
        advice = "" if sum(agrees) > 1 else "; run more chains to be sure that none is better"
        count = wording.counted(len(chains), "chain")
        self.headline = f"{sum(agrees)} of {count} ended on this motif{advice}."
        self._plots = [
            self.add(id, ChainsFigure(self.theme, chains, id == "sites"))
            for id in ("bits", "sites")
        ]
        self.chain: Option[int | None] = self.options.add("chain", None, range(len(chains)))
        starts, ends = [chain.start for chain in chains], [chain.consensus for chain in chains]
        bits = [chain.saved_bits.max() for chain in chains]
        self.columns = [
            DataColumn("", starts, "Start", 190, "The word that it began from."),
            DataColumn("", ends, "End", 290, "The consensus that it ended on."),
            DataColumn("", bits, "Bits saved", 84, "At its best.", lambda b: wording.number(b, 0)),
            DataColumn(
                "", agrees, "Agrees", 64, "Whether it is this motif, shifted or flipped or not."
            ),
        ]

    def draw(self) -> None:
        for plot in self._plots:
            plot.lit = self.chain.value
            plot.update()

    def caption(self, whole: bool = True) -> str:
        return site_captions.of_chains(self.subject, self.report.chains, self.chain.value)

    def table(self) -> Callable[[], Table]:
        chains = self.report.chains
        lengths = [len(chain.saved_bits) for chain in chains]
        return lambda: {
            "chain": np.repeat(np.arange(1, len(chains) + 1), lengths),
            "sweep": np.concatenate([np.arange(1, length + 1) for length in lengths]),
            "saved_bits": np.concatenate([chain.saved_bits for chain in chains]),
            "sites": np.concatenate([chain.site_counts for chain in chains]),
        }
