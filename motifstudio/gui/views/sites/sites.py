"""One motif's sites: their logo and histogram, what chance explains, their places, the chains."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker

from motifstudio.analyses.common.threshold import STEPS_PER_BIT
from motifstudio.core.arrays import Flags
from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.views.sites import (
    ChainsPresenter,
    ChancePresenter,
    MapPresenter,
    SitesPresenter,
)
from motifstudio.figures.views.work import HEAVY_WORK
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import NumberBox, button, column, framed, label, row
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.sites.motif_view import MotifView
from motifstudio.gui.views.sites.site_table import SiteTable
from motifstudio.gui.views.view import View
from motifstudio.gui.views.zoom_bar import ZoomBar
from motifstudio.project.document import with_threshold
from motifstudio.project.selection import toggled

CHANCE_GUIDE = (
    "Drag the line to trade missed sites for false ones. The excess says how many are real, "
    "though not which. Once you set it, Export sites takes those at or above it."
)
GENOME_MISSING = (
    "The genome’s file has moved or changed, so only the letters round sites are shown."
)
CHAINS_GUIDE = (
    "Each chain is one run of the sampler from its own start. A chain that climbs and then levels "
    "off has settled. When chains from different starts settle on one motif, the search is "
    "unlikely to have missed a better one.",
    "Bits saved: how much shorter the sequences are to describe with the chain's sites than with "
    "the background alone. Above zero, the motif pays for itself.",
)


class SitesView(MotifView[SitesPresenter]):
    hint = "Click a bar to select its sites, or a site to see its score letter by letter."

    def build(self) -> None:
        super().build()
        presenter = self.presenter
        self.full_logo = self.canvas_of("logo", "Logo of all sites")
        self.selection_logo = self.canvas_of("selection_logo", "Logo of the selection")
        pick = partial(self.pick_bars, presenter.bars)
        self.bars = self.canvas_of("histogram", "Histogram of sites", picked=pick)
        self.site_list = SiteTable(self)
        logos = framed(row(self.full_logo, self.selection_logo))
        self.add_panes(logos=(logos, 3), histogram=(self.bars, 3), table=(self.site_list, 4))

        self.quantity, self.among = map(self.drop_down, (presenter.quantity, presenter.among))
        self.log_odds, self.stacked = map(self.check_box, (presenter.log_odds, presenter.stacked))
        meanings = "\n".join(f"{m.title}: {m.meaning}" for m in self.report.measures)
        self._switches = form_layout(
            ("Quantity", self.quantity, meanings),
            ("Among", self.among, "Which sites to count."),
            ("Log-odds axis", self.log_odds, "Open up the piles at 0 and 1."),
            ("Stack all motifs", self.stacked, "Add the other motifs' sites."),
        )
        self.options = LogoOptions(self, self.sequences.alphabet, ONLY_FOR_LETTERS)
        self.add_section("HISTOGRAM", framed(self._switches), self.options)
        self._switches.setRowVisible(self.stacked, bool(presenter.others))

    def display(self) -> None:
        super().display()
        self.options.display()
        self.site_list.refresh()
        self.selection_logo.setVisible(self.presenter.selected_sites is not None)
        measure = self.report.measures[self.quantity.currentIndex()]
        self._switches.setRowVisible(self.log_odds, measure.log_odds is not None)


class ChanceView(MotifView[ChancePresenter]):
    def build(self) -> None:
        self.canvas = self.canvas_of("curves", "Sites seen and expected", picked=self._drag)

        self.bits = NumberBox(1, 1 / STEPS_PER_BIT, " bits")
        self.bits.setRange(*self.presenter.chance.bits[[0, -1]])
        self.bits.valueChanged.connect(self._store)
        form = form_layout(("Threshold", self.bits, "The lowest match that counts as a site."))
        self.select_button = button("Select these sites", self._select_passing, role="link")
        selecting = framed(row(self.select_button, None))
        self.add_section("THRESHOLD", label(CHANCE_GUIDE, "muted"), framed(form), selecting)
        super().build()
        self.site_list = SiteTable(self)
        self.add_panes(curves=(self.canvas, 3), table=(self.site_list, 2))

    def display(self) -> None:
        super().display()
        self.site_list.refresh()
        self._show_threshold()

    def _show_threshold(self) -> None:
        self.headline.setText(self.presenter.headline)
        with QSignalBlocker(self.bits):
            self.bits.setValue(self.presenter.cut.bits)

    def _drag(self, pick: Pick) -> None:
        self.presenter.cut_at((pick.latest.column or 0) / STEPS_PER_BIT)
        self._show_threshold()
        if pick.released:
            self._store(self.presenter.cut.bits)

    def _store(self, bits: float) -> None:
        self.workspace.replace(with_threshold(self.item, self.presenter.index, bits))

    def _select_passing(self) -> None:
        self.select_sites(self.presenter.cut.passing)


class MapView(MotifView[MapPresenter]):
    def build(self) -> None:
        super().build()
        presenter, self.figure = self.presenter, self.presenter.figure
        self.canvas = self.canvas_of("map", "Map of sites", scrolls=True, picked=self._pick_site)
        self.zoom_bar = ZoomBar(self.figure)
        self.spreads = [
            self.canvas_of(id, "Where the sites lie", picked=partial(self.pick_bars, figure))
            for id, figure in presenter.spreads.items()
        ]
        spreads = row(*zip(self.spreads, presenter.shares, strict=True), spacing=0)
        upper = framed(column(self.zoom_bar, self.canvas, spacing=2))
        self.add_panes(map=(upper, 2), histograms=(framed(spreads), 1))

        self.among = self.drop_down(presenter.among)
        form = form_layout(("Show", self.among, "Which sites to map and count."))
        self.closer = button("Zoom to the site", self._zoom_to_site, "Show its letters")
        self.missing = framed(
            column(label(GENOME_MISSING, "muted"), button("Find the genome…", self._find_genome))
        )
        key = label(presenter.key, "muted")
        self.add_section("MAP", framed(form), key, self.closer, self.missing)

    def display(self) -> None:
        super().display()
        genome = self.presenter.genome
        self.closer.setEnabled(self.selection.focus_in(self.sites) is not None)
        self.missing.setVisible(genome is not None and not genome.is_at_hand)

    def _zoom_to_site(self) -> None:
        if (site := self.selection.focus_in(self.sites)) is not None:
            self.figure.zoom_to(site)

    def _find_genome(self) -> None:
        """The window asks for the file when a job misses it."""
        if genome := self.presenter.genome:
            self.compute("Finding the genome", HEAVY_WORK, genome.prepare, lambda _: self.refresh())

    def _pick_site(self, pick: Pick) -> None:
        before, site = self.before(pick).sites_of(self.sites), pick.latest.row
        self.select_sites(toggled(before, np.arange(len(self.sites)) == site, pick.toggle), site)


class ChainsView(View[ChainsPresenter]):
    def build(self) -> None:
        self.chain_list = ColumnTable("Chains", self.theme, self.presenter.columns)
        self.chain_list.picked.connect(self._emphasise)
        self.add_panes(
            bits=(self.canvas_of("bits", "Bits saved by each chain"), 4),
            sites=(self.canvas_of("sites", "Sites held by each chain"), 3),
            table=(self.chain_list, 4),
        )
        self.add_section("CHAINS", *(label(text, "muted") for text in CHAINS_GUIDE))

    def display(self) -> None:
        self.chain_list.highlight_one(self.presenter.chain.value)

    def _emphasise(self, picked: Flags) -> None:
        self.choose_option(self.presenter.chain, int(picked.argmax()))
