"""Which views go into a report, and under what headings."""

from collections.abc import Iterator
from typing import NamedTuple

from motifstudio.analyses import logo
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.dataset import Dataset, Library, RegionSet
from motifstudio.gui.views.catalogue import views_for
from motifstudio.gui.views.sequences.next_steps import looks_unaligned
from motifstudio.gui.workspace import Workspace
from motifstudio.project import methods
from motifstudio.project.address import Address
from motifstudio.project.document import Item
from motifstudio.project.report.parts import Chapter, ReportSettings, Section
from motifstudio.project.selection import Selection

FOR_EXPLORING = {"Contrast", "Try a sequence", "Posterior"}
"""These are left out unless the user has opened them."""


class Stop(NamedTuple):
    """A view to visit, and where it goes."""

    address: Address
    tab: str
    chapter: Chapter
    section: Section


def outline(workspace: Workspace, settings: ReportSettings) -> tuple[list[Chapter], list[Stop]]:
    document, chapters, stops = workspace.document, [], []
    for source in document.children(None):
        for item in (source, *document.children(source.key)):
            chapters.append(chapter := _chapter(workspace, item))
            for address, heading in _places(item):
                chapter.sections.append(section := Section(heading))
                tabs = _tabs(workspace, address, settings)
                stops += [Stop(address, tab, chapter, section) for tab in tabs]
    return chapters, stops


def selection_for(workspace: Workspace, item: Item) -> Selection:
    """An input is reported whole, since one click on a site selects that site's sequence."""
    return Selection() if isinstance(item.content, Dataset) else workspace.selection(item.key)


def _chapter(workspace: Workspace, item: Item) -> Chapter:
    content, document = item.content, workspace.document
    summary = remark = ""
    if isinstance(content, Dataset | Library | RegionSet):
        summary = f"{content.format}: {content.summary}."
    elif isinstance(content, HmmResult):
        summary = content.summary
    if (shown := len(item.leading_reports)) < len(item.reports):
        remark = f"Only the first {shown} of the {len(item.reports):,} motifs are shown in detail."
    return Chapter(
        item.name,
        None if item.parent is None else document[item.parent].name,
        summary,
        getattr(content, "notices", ()),
        methods.of_item(document, item, selection_for(workspace, item)),
        remark=remark,
    )


def _places(item: Item) -> Iterator[tuple[Address, str]]:
    yield Address(item.key), ""
    for rank, report in enumerate(item.leading_reports):
        yield Address(item.key, rank), f"Motif {rank + 1}: {report.matrix.title}"


def _tabs(workspace: Workspace, address: Address, settings: ReportSettings) -> list[str]:
    tabs = views_for(workspace, address)
    optional = set(FOR_EXPLORING)
    if not settings.modelling and "Dependence" in tabs:  # A comparison has a Models tab too.
        optional |= {"Dependence", "Models"}
    content = workspace.document[address.key].content
    tally = content.tally if isinstance(content, Dataset) else None
    if (
        tally
        and workspace.document.children(address.key)
        and looks_unaligned(logo.run(tally, logo.LogoSettings()))
    ):
        optional.add("Logo")
    unwanted = {tab for tab in optional if (address, tab) not in workspace.view_states}
    if not settings.known:
        unwanted.add("Known")
    return [tab for tab in tabs if tab not in unwanted]
