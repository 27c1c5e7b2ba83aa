"""Which tabs each kind of item has."""

from collections.abc import Callable
from functools import partial
from typing import Any

from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.dataset import Dataset, Library
from motifstudio.analyses.site_report import Findings
from motifstudio.gui.views.alignment import AlignmentView, SequencesView
from motifstudio.gui.views.chains import ChainsView
from motifstudio.gui.views.chance import ChanceView
from motifstudio.gui.views.features import FeaturesView
from motifstudio.gui.views.findings import FindingsView
from motifstudio.gui.views.library import LibraryView
from motifstudio.gui.views.logo import LogoView
from motifstudio.gui.views.path import PathView
from motifstudio.gui.views.site_map import MapView
from motifstudio.gui.views.sites import SitesView
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address


def views_for(workspace: Workspace, address: Address) -> dict[str, Callable[[], View]]:
    """Each tab's title, with a function that makes it."""
    item = workspace.document[address.key]
    subject = item.findings or item.content
    offered = _offered(subject, address.motif)
    return {
        kind.title: partial(kind, workspace, address, subject) for kind in offered if offered[kind]
    }


def _offered(subject: object, motif: int | None) -> dict[Any, bool]:
    match subject:
        case Dataset():
            aligned = subject.tally is not None
            return {
                AlignmentView: aligned,
                SequencesView: not aligned,
                LogoView: aligned,
                FeaturesView: bool(subject.sequences.features),
            }
        case Library():
            return {LibraryView: True}
        case HmmResult():
            return {PathView: True}
        case Findings() if motif is not None:
            report = subject.reports[motif]
            return {
                SitesView: True,
                ChanceView: report.chance is not None,
                MapView: True,
                ChainsView: bool(report.chains),
            }
    return {FindingsView: True}
