"""The sites that variants make and break, with the alleles of the one chosen."""

from functools import partial

import numpy as np

from motifstudio.analyses.variants import VariantEffects
from motifstudio.core.arrays import Ints
from motifstudio.core.progress import Progress
from motifstudio.figures.views.variants import UnscoredPresenter, VariantsPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import column, find_box, framed, label
from motifstudio.gui.views.view import View

WORK_PER_ROW = 40
GUIDE = {
    "Broken or made": "Only REF, or only ALT, has a hit over the change.",
    "Weaker or stronger": "Both have a hit. A site that an indel only moves is unchanged.",
    "Bits": "The score of an allele’s best window over the change, as a scan gives it.",
    "A caution": "With a library, most variants touch some match by chance. Trust a large change "
    "to a strong site, of a factor that is known to bind there.",
}


class VariantsView(View[VariantsPresenter]):
    def build(self) -> None:
        found = self.presenter.content
        self.canvas = self.canvas_of("alleles", "Alleles under the logo", scrolls=True)
        self.rows = ColumnTable("Variants and motifs", self.theme, self.presenter.columns)
        self.rows.visited.connect(partial(self.choose_option, self.presenter.row))
        self.finder = find_box("Find a variant or motif", self.theme)
        self.finder.textChanged.connect(self._list)
        lower = framed(column(self.finder, (self.rows, 1), spacing=6))
        self.add_panes(alleles=(self.canvas, 4), table=(lower, 5))
        self.add_section("VARIANTS", label(f"P-values are under {found.background}.", "muted"))
        self.add_to_inspector(*(label(notice, "muted") for notice in found.name_notices))
        self.explain_terms(GUIDE)
        self._list("")

    def display(self) -> None:
        self.rows.highlight_one(self.presenter.row.value)

    def _list(self, text: str) -> None:
        found = self.presenter.content
        work = partial(_rows_named, found, text.strip().casefold())
        self.compute("Listing variants", WORK_PER_ROW * len(found), work, self.rows.reorder)


def _rows_named(found: VariantEffects, wanted: str, progress: Progress) -> Ints:
    order, variants = found.ranked(), found.variants
    if not wanted:
        return order
    motifs = [i for i, motif in enumerate(found.motifs) if wanted in motif.title.casefold()]
    named = [
        index
        for first, last in progress.chunks(len(found.alleles.variant), 10_000)
        for index in found.alleles.variant[first:last].tolist()
        if wanted in variants.title(index).casefold()
    ]
    return order[(np.isin(found.motif, motifs) | np.isin(found.variant, named))[order]]


class UnscoredView(View[UnscoredPresenter]):
    def build(self) -> None:
        self.rows = ColumnTable("Variants not scored", self.theme, self.presenter.columns)
        self.add_panes(reasons=(self.canvas_of("reasons", "Reasons"), 1), table=(self.rows, 3))
        self.add_section("NOT SCORED")
        self.explain_terms({"REF": "It must be the genome’s plus strand, counted from 1."})
