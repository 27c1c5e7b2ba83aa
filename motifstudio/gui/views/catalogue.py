"""Which tabs each kind of item has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.dataset import Dataset, Library
from motifstudio.analyses.discover import Discovery
from motifstudio.gui.views.alignment import AlignmentView, SequencesView
from motifstudio.gui.views.library import LibraryView
from motifstudio.gui.views.logo import LogoView
from motifstudio.gui.views.path import PathView
from motifstudio.gui.views.search import SearchView
from motifstudio.gui.views.sites import SitesView
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address


def views_for(workspace: Workspace, address: Address) -> dict[str, Callable[[], View]]:
    """Each tab's title, with a function that makes it."""
    content = workspace.document[address.key].content
    kinds: Sequence[Any]
    match content:
        case Dataset() if content.tally is None:
            kinds = [SequencesView]
        case Dataset():
            kinds = [AlignmentView, LogoView]
        case Library():
            kinds = [LibraryView]
        case HmmResult():
            kinds = [PathView]
        case Discovery():
            kinds = [SearchView] if address.motif is None else [SitesView]
    return {kind.title: partial(kind, workspace, address, content) for kind in kinds}
