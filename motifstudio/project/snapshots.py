"""Noting how a view is set, and setting a fresh one the same way."""

from dataclasses import replace

from motifstudio.analyses.common.dataset import Dataset, Library
from motifstudio.project.address import Address
from motifstudio.project.document import Document, Item, with_logo
from motifstudio.project.figure_page import ViewSnapshot
from motifstudio.project.saved import Project
from motifstudio.project.selection import Selection, same_places


def take_snapshot(project: Project, address: Address, view: str) -> ViewSnapshot:
    item, selection = project.document[address.key], project.selection(address.key)
    if address.motif is None:
        selection = selection.with_rows(selection.rows)
    elif selection.among is not None and not same_places(
        selection.among, item.reports[address.motif].sites
    ):
        # They are another motif's sites, which this view does not show.
        selection = selection.with_rows(None)
    threshold = None if address.motif is None else item.thresholds.get(address.motif)
    state = project.view_states.get((address, view), {})
    logo = item.logo_of(item.motif_in_view(address, selection))
    return ViewSnapshot(address, view, selection, state, logo, threshold)


def restored(snapshot: ViewSnapshot, document: Document) -> tuple[Document, Selection | None]:
    """The document with its logo options and threshold, and its selection if that still applies."""
    key, motif = snapshot.address
    item, bits = document[key], snapshot.threshold
    thresholds = {} if motif is None or bits is None else {motif: bits}
    drawn = item.motif_in_view(snapshot.address, snapshot.selection)
    item = with_logo(replace(item, thresholds=thresholds), drawn, snapshot.logo)
    return document.replacing(item), _carried_over(snapshot, item)


def _carried_over(snapshot: ViewSnapshot, item: Item) -> Selection | None:
    selection, motif = snapshot.selection, snapshot.address.motif
    if selection.among is not None and motif is not None:
        sites = item.reports[motif].sites
        if same_places(selection.among, sites):
            return replace(selection, among=sites)
        return selection.with_rows(None) if selection.sites is None else None
    match item.content:
        case Dataset(sequences=sequences):
            rows, columns = len(sequences), sequences.width or int(sequences.lengths.max())
        case Library(matrices=matrices):
            rows, columns = len(matrices), 0
        case _:
            return selection
    rows_fit = selection.rows is None or len(selection.rows) == rows
    columns_fit = selection.columns is None or selection.columns.stop <= columns
    return selection if rows_fit and columns_fit else None
