"""A motif's logo, the histogram of its sites, and their table, sharing one selection."""

from functools import partial

from motifstudio.figures.views.sites import SitesPresenter
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.widgets import framed, row
from motifstudio.gui.views.logo_options import ONLY_FOR_LETTERS, LogoOptions
from motifstudio.gui.views.sites.motif_view import MotifView
from motifstudio.gui.views.sites.site_table import SiteTable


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
