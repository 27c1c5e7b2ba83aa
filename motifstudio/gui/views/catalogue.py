"""Which tabs each kind of item has."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.dataset import Dataset, Library
from motifstudio.analyses.site_report import Findings
from motifstudio.gui.views.aligned_view import Aligned
from motifstudio.gui.views.alignment import AlignmentView, SequencesView
from motifstudio.gui.views.chains import ChainsView
from motifstudio.gui.views.chance import ChanceView
from motifstudio.gui.views.dependence import DependenceView
from motifstudio.gui.views.features import FeaturesView
from motifstudio.gui.views.findings import FindingsView
from motifstudio.gui.views.library import LibraryView
from motifstudio.gui.views.logo import LogoView
from motifstudio.gui.views.models import ModelsView
from motifstudio.gui.views.path import PathView
from motifstudio.gui.views.posterior import PosteriorView
from motifstudio.gui.views.site_map import MapView
from motifstudio.gui.views.sites import SitesView
from motifstudio.gui.views.trial import TrialView
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address

Tabs = Iterator[tuple[Any, object]]
"""Each is a kind of view, and what it is made from."""


def views_for(workspace: Workspace, address: Address) -> dict[str, Callable[[], View]]:
    """Each tab's title, with a function that makes it."""
    item = workspace.document[address.key]
    tabs = _tabs(item.findings or item.content, address.motif)
    return {kind.title: partial(kind, workspace, address, subject) for kind, subject in tabs}


def _tabs(subject: object, motif: int | None) -> Tabs:
    match subject:
        case Dataset():
            yield from _dataset_tabs(subject)
        case Findings() if motif is not None:
            yield from _motif_tabs(subject, motif)
        case Findings():
            yield FindingsView, subject
        case Library():
            yield LibraryView, subject
        case HmmResult():
            yield from ((PathView, subject), (PosteriorView, subject))


def _dataset_tabs(dataset: Dataset) -> Tabs:
    if dataset.tally is None:
        yield SequencesView, dataset
    else:
        yield from ((AlignmentView, dataset), (LogoView, dataset))
        yield from _modelling_tabs(Aligned(dataset))
    if dataset.sequences.features:
        yield FeaturesView, dataset


def _motif_tabs(findings: Findings, motif: int) -> Tabs:
    report = findings.reports[motif]
    yield SitesView, findings
    if report.chance is not None:
        yield ChanceView, findings
    yield MapView, findings
    if report.chains:
        yield ChainsView, findings
    yield from _modelling_tabs(Aligned(report))


def _modelling_tabs(aligned: Aligned) -> Tabs:
    yield from ((kind, aligned) for kind in (DependenceView, ModelsView, TrialView))
