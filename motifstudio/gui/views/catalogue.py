"""Which tabs each kind of item has."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

from motifstudio.analyses.align import Alignments
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.dataset import Dataset, Library, RegionSet
from motifstudio.analyses.common.site_report import Findings
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.scan import Scan
from motifstudio.analyses.search import HmmHits
from motifstudio.figures.views.presenter import Presenter, type_argument
from motifstudio.figures.views.registry import presenters_for, subclasses
from motifstudio.figures.views.work import Results
from motifstudio.gui.views.presenter_view import PresenterView
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import Item
from motifstudio.project.sheet import Sheet

Tabs = Iterator[tuple[Any, object]]
"""Each is a kind of view, and what it is made from."""


FIXED_TABS: dict[type, tuple[Any, ...]] = {
    Library: ("LibraryView", "KnownView", "ContrastView"),
    RegionSet: ("RegionsView",),
    HmmResult: ("PathView", "PosteriorView"),
    HmmHits: ("HitsView",),
    Alignments: ("PairsView",),
    Sheet: ("SheetView",),
}


WIDEST_MOTIF = 60
ORDER = {"Logo": 10, "Chance": 10, "Posterior": 10, "Information": 75, "Map": 20, "Chains": 30}
ORDER |= {"Known": 40, "Contrast": 50, "Dependence": 60, "Models": 70, "Try a sequence": 80}
ORDER |= {"Features": 90}


def views_for(workspace: Workspace, address: Address) -> dict[str, Callable[[], View]]:
    """Each tab's title, with a function that makes it."""
    item = workspace.document[address.key]
    kinds = subclasses(View, __package__)
    old = {kind.__name__: kind for kind in kinds if not issubclass(kind, PresenterView)}
    makers = {
        old[name].title: partial(old[name], workspace, address, subject)
        for name, subject in _tabs(item, address.motif)
        if name in old
    }
    shared: Results = {}
    for kind in presenters_for(workspace.document, address).values():
        makers[kind.title] = partial(_make_view, workspace, address, kind, shared)
    return {title: makers[title] for title in sorted(makers, key=lambda t: ORDER.get(t, 0))}


def _make_view(
    workspace: Workspace, address: Address, kind: type[Presenter[Any]], shared: Results
) -> View:
    widgets = {type_argument(each): each for each in subclasses(PresenterView, __package__)}
    widget = next(widgets[base] for base in kind.__mro__ if base in widgets)
    state = workspace.view_states.get((address, kind.title), {})
    selection = workspace.selection(address.key)
    view: View = widget(
        workspace, kind(workspace.document, address, selection, state, workspace.theme, shared)
    )
    return view


def _aligned(source: object) -> object:
    try:
        return import_module("motifstudio.gui.views.models.aligned_view").Aligned(source)
    except (ImportError, AttributeError, TypeError):
        return None


def _tabs(item: Item, motif: int | None) -> Tabs:
    content, findings = item.content, item.findings
    if findings is not None and motif is not None:
        yield from _motif_tabs(findings, motif)
    elif isinstance(content, Scan):
        yield "RankingView", content
    elif findings is not None:
        yield "FindingsView", findings
    elif isinstance(content, Dataset):
        yield from _dataset_tabs(content)
    elif isinstance(content, Comparison):
        yield "ComparisonView", content
        if content.tracked:
            yield "InformationView", content
    elif isinstance(content, Library) and any(each.contributions for each in content.matrices):
        yield "LibraryView", content
    else:
        yield from ((kind, content) for kind in FIXED_TABS.get(type(content), ()))


def _dataset_tabs(dataset: Dataset) -> Tabs:
    if dataset.tally is None:
        yield "SequencesView", dataset
    else:
        yield from (("AlignmentView", dataset), ("LogoView", dataset))
        yield from _modelling_tabs(_aligned(dataset), dataset.tally.width)
    if dataset.sequences.features:
        yield "FeaturesView", dataset


def _motif_tabs(findings: Findings, motif: int) -> Tabs:
    report = findings.reports[motif]
    yield "SitesView", findings
    if report.chance is not None:
        yield "ChanceView", findings
    yield "MapView", findings
    if report.chains:
        yield "ChainsView", findings
    yield from _modelling_tabs(_aligned(report), report.sites.width)


def _modelling_tabs(aligned: object, width: int) -> Tabs:
    if width <= WIDEST_MOTIF:
        yield "KnownView", aligned
    yield from (
        (kind, aligned) for kind in ("ContrastView", "DependenceView", "ModelsView", "TrialView")
    )
