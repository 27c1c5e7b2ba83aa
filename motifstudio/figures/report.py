"""The report of a project: which views go into it, and what it takes from each."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from motifstudio.analyses.common.dataset import Dataset
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.figures.export import USUAL_WIDTH_MM, Page
from motifstudio.figures.theme import LIGHT
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.registry import presenters_for
from motifstudio.figures.views.work import Pending, Results
from motifstudio.project import methods
from motifstudio.project.address import Address
from motifstudio.project.document import Item
from motifstudio.project.report import writing
from motifstudio.project.report.parts import Chapter, Exhibit, ReportSettings, Section
from motifstudio.project.saved import Project
from motifstudio.project.selection import Selection

TALLEST_MM = 240
"""Of a figure that is drawn whole. It keeps a report's size apart from that of its inputs."""
PART = "Only a part is drawn, as the whole would not fit on a page."
DRAWING_SHARE = 0.7
"""Of the time. Writing takes the rest."""

Steps = Iterator[Pending | None]


class Report:
    """Drawn on Qt's thread, and then written on any. `save` does both on the caller's."""

    def __init__(self, project: Project, settings: ReportSettings, title: str) -> None:
        self._project, self._settings, self._title = project, settings, title
        self._chapters: list[Chapter] = []

    def save(self, path: Path, progress: Progress) -> None:
        # As in the window: a collection on one of the work's threads could free a figure there.
        collecting = gc.isenabled()
        gc.disable()
        try:
            for pending in filter(None, self.draw(progress.part(0, DRAWING_SHARE))):
                gc.collect()
                pending.finish(progress.part(0, 0))
            self.write(path, progress.part(DRAWING_SHARE, 1))
        finally:
            gc.collect()
            if collecting:
                gc.enable()

    def draw(self, progress: Progress) -> Steps:
        """Pauses after each short step, and yields any work that must be done before the next."""
        document = self._project.document
        inputs = document.children(None)
        items = [item for source in inputs for item in (source, *document.children(source.key))]
        for number, item in enumerate(items):
            share = progress.part(number / len(items), (number + 1) / len(items))
            yield from self._draw_chapter(item, share)

    def write(self, path: Path, progress: Progress) -> None:
        writing.write(path, self._title, self._chapters, progress)

    def _draw_chapter(self, item: Item, progress: Progress) -> Steps:
        project, document, content = self._project, self._project.document, item.content
        # An input is reported whole, since one click on a site selects that site's sequence.
        selection = Selection() if isinstance(content, Dataset) else project.selection(item.key)
        input_name = None if item.parent is None else document[item.parent].name
        paragraphs = methods.of_item(document, item, selection)
        chapter = Chapter(item.name, input_name, "", getattr(content, "notices", ()), paragraphs)
        self._chapters.append(chapter)
        headings = {Address(item.key): ""}
        for rank, report in enumerate(item.leading_reports):
            assert item.findings is not None
            label = item.findings.number(rank, "Motif")
            headings[Address(item.key, rank)] = f"{label}: {report.matrix.title}"
        for number, (address, heading) in enumerate(headings.items()):
            chapter.sections.append(section := Section(heading))
            for view in self._views(address, selection):
                doing = "  ·  ".join(filter(None, [item.name, heading, view.title]))
                progress.report(number / len(headings), doing)
                yield from iter(view.update, None)
                view.finish()
                exhibit, pages = _exhibit(view, self._settings.rows)
                section.exhibits.append(exhibit)
                chapter.methods += () if view.unready else view.methods()
                yield None
                for page in pages:
                    exhibit.figures.append(page.prepare(".svg"))
                    yield None
        chapter.summary = _summary(content, chapter.sections[0])
        if (shown := len(item.leading_reports)) < len(item.reports):
            chapter.remark = (
                f"Only the first {shown} of the {len(item.reports):,} motifs are shown in detail."
            )

    def _views(self, address: Address, selection: Selection) -> Iterator[Presenter[Any]]:
        document, states = self._project.document, self._project.view_states
        shared: Results = {}
        for id, kind in presenters_for(document, address).items():
            if kind.reported(document, address, self._settings, opened=(address, id) in states):
                state = states.get((address, id), {})
                yield kind(document, address, selection, state, LIGHT, shared)


def _summary(content: object, overview: Section) -> str:
    """What a file holds, or else a result's sentence unless one of its views leads with that."""
    summary: str = getattr(content, "summary", "")
    if format := getattr(content, "format", ""):
        return f"{format}: {summary}."
    return "" if any(summary in exhibit.sentence for exhibit in overview.exhibits) else summary


def _exhibit(view: Presenter[Any], rows: int) -> tuple[Exhibit, list[Page]]:
    """With its pages, which are still to be drawn."""
    if view.unready:
        return Exhibit(view.title, "", remark=view.unready), []
    exhibit = Exhibit(
        view.title, f"{view.caveat} {view.headline}".strip(), table=view.excerpt(rows)
    )
    if not view.report_figures:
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


def _pages(view: Presenter[Any], whole: bool) -> list[Page]:
    """One for each figure, so that a printed page can end between them."""
    return [Page([figure], USUAL_WIDTH_MM) for figure in view.figures(LIGHT, whole)]
