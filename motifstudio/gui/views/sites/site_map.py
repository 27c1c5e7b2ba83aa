"""Where the sites lie."""

from functools import partial

import numpy as np

from motifstudio.figures.parts.figure import Pick
from motifstudio.figures.views.sites import MapPresenter
from motifstudio.gui.controls.forms import form_layout
from motifstudio.gui.controls.widgets import column, framed, label, row
from motifstudio.gui.views.sites.motif_view import MotifView
from motifstudio.gui.views.zoom_bar import ZoomBar
from motifstudio.project.selection import toggled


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
        self.add_section("MAP", framed(form), label(presenter.key, "muted"))

    def _pick_site(self, pick: Pick) -> None:
        before, site = self.before(pick).sites_of(self.sites), pick.latest.row
        self.select_sites(toggled(before, np.arange(len(self.sites)) == site, pick.toggle), site)
