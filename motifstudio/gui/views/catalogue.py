"""Which tabs each kind of item has."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from motifstudio.analyses.align import Alignments
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.dataset import Dataset, Library, RegionSet
from motifstudio.analyses.common.site_report import Findings
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.scan import Scan
from motifstudio.analyses.search import HmmHits
from motifstudio.core.alphabet import Alphabet
from motifstudio.gui.views.comparing.comparison import ComparisonView
from motifstudio.gui.views.comparing.information import InformationView
from motifstudio.gui.views.comparing.pairs import PairsView
from motifstudio.gui.views.models.aligned_view import Aligned
from motifstudio.gui.views.models.dependence import DependenceView
from motifstudio.gui.views.models.hits import HitsView
from motifstudio.gui.views.models.models import ModelsView
from motifstudio.gui.views.models.path import PathView
from motifstudio.gui.views.models.posterior import PosteriorView
from motifstudio.gui.views.models.trial import TrialView
from motifstudio.gui.views.sequences.alignment import AlignmentView, SequencesView
from motifstudio.gui.views.sequences.features import FeaturesView
from motifstudio.gui.views.sequences.library import LibraryView
from motifstudio.gui.views.sequences.logo import LogoView
from motifstudio.gui.views.sequences.regions import RegionsView
from motifstudio.gui.views.sheets.sheet import SheetView
from motifstudio.gui.views.sites.chains import ChainsView
from motifstudio.gui.views.sites.chance import ChanceView
from motifstudio.gui.views.sites.contrast import ContrastView
from motifstudio.gui.views.sites.findings import FindingsView
from motifstudio.gui.views.sites.known import KnownView
from motifstudio.gui.views.sites.ranking import RankingView
from motifstudio.gui.views.sites.site_map import MapView
from motifstudio.gui.views.sites.sites import SitesView
from motifstudio.gui.views.sites.subjects import WIDEST_MOTIF, libraries
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import Item
from motifstudio.project.sheet import Sheet

Tabs = Iterator[tuple[Any, object]]
"""Each is a kind of view, and what it is made from."""


FIXED_TABS: dict[type, tuple[Any, ...]] = {
    Library: (LibraryView, KnownView, ContrastView),
    RegionSet: (RegionsView,),
    HmmResult: (PathView, PosteriorView),
    HmmHits: (HitsView,),
    Alignments: (PairsView,),
    Sheet: (SheetView,),
}


def views_for(workspace: Workspace, address: Address) -> dict[str, Callable[[], View]]:
    """Each tab's title, with a function that makes it."""
    item = workspace.document[address.key]
    return {
        kind.title: partial(kind, workspace, address, subject)
        for kind, subject in _tabs(item, address.motif)
        if kind is not KnownView or libraries(workspace.document, item.key, _alphabet(item))
    }


def _alphabet(item: Item) -> Alphabet:
    if isinstance(item.content, Library):
        return item.content.matrices[0].alphabet
    holder = item.content if isinstance(item.content, Dataset) else item.reports[0]
    return holder.sequences.alphabet


def _tabs(item: Item, motif: int | None) -> Tabs:
    content, findings = item.content, item.findings
    if findings is not None and motif is not None:
        yield from _motif_tabs(findings, motif)
    elif isinstance(content, Scan):
        yield RankingView, content
    elif findings is not None:
        yield FindingsView, findings
    elif isinstance(content, Dataset):
        yield from _dataset_tabs(content)
    elif isinstance(content, Comparison):
        yield ComparisonView, content
        if content.tracked:
            yield InformationView, content
    elif isinstance(content, Library) and any(each.contributions for each in content.matrices):
        yield LibraryView, content
    else:
        yield from ((kind, content) for kind in FIXED_TABS[type(content)])


def _dataset_tabs(dataset: Dataset) -> Tabs:
    if dataset.tally is None:
        yield SequencesView, dataset
    else:
        yield from ((AlignmentView, dataset), (LogoView, dataset))
        yield from _modelling_tabs(Aligned(dataset), dataset.tally.width)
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
    yield from _modelling_tabs(Aligned(report), report.sites.width)


def _modelling_tabs(aligned: Aligned, width: int) -> Tabs:
    if width <= WIDEST_MOTIF:
        yield KnownView, aligned
    yield from ((kind, aligned) for kind in (ContrastView, DependenceView, ModelsView, TrialView))
