"""Noting how a view is set, and setting a fresh one the same way."""

from dataclasses import replace

from motifstudio.analyses.common.dataset import Dataset, Library
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import Item, with_logo
from motifstudio.project.selection import Selection, same_places
from motifstudio.project.sheet import Pose


def pose_of(workspace: Workspace, address: Address, tab: str, size: tuple[int, int]) -> Pose:
    item, selection = workspace.document[address.key], workspace.selection(address.key)
    if address.motif is None:
        selection = selection.with_rows(selection.rows)
    elif selection.among is not None and not same_places(
        selection.among, item.reports[address.motif].sites
    ):
        # They are another motif's sites, which this view does not show.
        selection = selection.with_rows(None)
    threshold = None if address.motif is None else item.thresholds.get(address.motif)
    state = dict(workspace.view_states.get((address, tab), {}))
    logo = item.logo_of(item.motif_in_view(address, selection))
    return Pose(address, tab, selection, state, logo, threshold, size)


def strike(pose: Pose, backstage: Workspace) -> bool:
    """Returns whether the selection still applies. If not, it is left out."""
    key, motif = pose.address
    item, bits = backstage.document[key], pose.threshold
    thresholds = {} if motif is None or bits is None else {motif: bits}
    drawn = item.motif_in_view(pose.address, pose.selection)
    item = with_logo(replace(item, thresholds=thresholds), drawn, pose.logo)
    backstage.document = backstage.document.replacing(item)
    backstage.view_states = {(pose.address, pose.tab): pose.state}
    selection = _carried_over(pose, item)
    backstage.select(key, selection or Selection(typed=pose.selection.typed))
    return selection is not None


def _carried_over(pose: Pose, item: Item) -> Selection | None:
    selection, motif = pose.selection, pose.address.motif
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
