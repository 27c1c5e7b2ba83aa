"""What a report takes from one finished view."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.core.errors import UserError
from motifstudio.figures.export import Page
from motifstudio.figures.theme import LIGHT
from motifstudio.gui.views.view import View
from motifstudio.project.report.excerpts import Excerpt, excerpt, greatest
from motifstudio.project.report.parts import Exhibit

WIDTH_MM = 180
TALLEST_MM = 240
"""Of a figure that is drawn whole. It keeps a report's size apart from that of its inputs."""
PART = "Only a part is drawn, as the whole would not fit on a page."
UNTABLED = {"Alignment", "Chance", "Map", "Chains", "Path", "Posterior", "Page"}
"""Their numbers are another view's, or those of a picture, of which the first few say nothing."""
RANKED_BY = {"Pairs": "bits", "Dependence": "information_bits", "Logo": "bits"}


def exhibit_of(view: View, rows: int) -> tuple[Exhibit, list[Page]]:
    """With its pages, which are still to be drawn."""
    if view.unready:
        return Exhibit(view.title, "", remark=view.unready), []
    exhibit = Exhibit(view.title, view.headline.text(), table=_table(view, rows))
    if view.title == "Sequences":  # A page of unaligned letters would tell a reader nothing.
        return exhibit, []
    with suppress(UserError):
        pages = _pages(view, whole=True)
        if not view.shows_part or all(page.size_mm.height() <= TALLEST_MM for page in pages):
            exhibit.caption = view.caption()
            return exhibit, pages
    try:
        pages = _pages(view, whole=False)
    except UserError as refusal:
        exhibit.remark = str(refusal)
        return exhibit, []
    exhibit.caption, exhibit.remark = view.caption(whole=False), PART
    return exhibit, pages


def _pages(view: View, whole: bool) -> list[Page]:
    """One for each figure, so that a printed page can end between them."""
    return [Page([figure], WIDTH_MM) for figure in view.figures(LIGHT, whole)]


def _table(view: View, rows: int) -> Callable[[], Excerpt] | None:
    if view.title in UNTABLED:
        return None
    if view.title == "Sites":
        return partial(_best_sites, view.item.reports[view.address.motif or 0], rows)
    table, ranked_by = view.table(), RANKED_BY.get(view.title, "")
    return lambda: excerpt(table(), rows, ranked_by)


def _best_sites(report: SiteReport, rows: int) -> Excerpt:
    """Without spelling out the others, of which there may be millions."""
    chosen = np.zeros(len(report.sites), bool)
    chosen[greatest(report.sites.bits, rows)] = True
    believed = f"{report.believed_name}: {report.believed.sum():,}"
    note = "" if report.believed.all() else f" (every candidate listed; {believed})"
    best = excerpt(report.numbered_table(chosen), rows, "bits")
    return best._replace(total=len(chosen), note=note)
