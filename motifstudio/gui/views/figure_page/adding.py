"""Putting the view in front on a page."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from motifstudio.figures.theme import LIGHT
from motifstudio.project.document import Document, Item
from motifstudio.project.figure_page import MOST_PANELS, FigurePage, Panel
from motifstudio.project.snapshots import take_snapshot

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View

FULL, HALF = 672, 327
"""Pixels across a usual page, and across one of its two columns."""
MOST_GROWTH = 1.25


def with_room(document: Document) -> list[Item]:
    return [
        item
        for item in document.items
        if isinstance(item.content, FigurePage) and len(item.content.panels) < MOST_PANELS
    ]


def add_to_latest(view: "View[Any]") -> None:
    add(view, next(reversed(with_room(view.workspace.document)), None))


def add(view: "View[Any]", page: Item | None) -> None:
    """With no `page`, to a new one. The view stays in front, to be set for the next panel."""
    workspace, document = view.workspace, view.workspace.document
    if page is None:
        page = Item(document.unused_name("Page", None), FigurePage())
        document = document.adding(page)
    assert isinstance(page.content, FigurePage)
    snapshot = take_snapshot(workspace.project, view.address, view.presenter.id)
    content = page.content.adding(Panel(snapshot, wide=_needs_width(view)))
    workspace.edit(document.replacing(replace(page, content=content)))
    letter = content.letter(len(content.panels) - 1)
    workspace.announced.emit(f"Added to {page.name} as panel {letter}.")


def _needs_width(view: "View[Any]") -> bool:
    """Whether it runs along a sequence, or would wrap in half a page."""
    figures = view.presenter.figures(LIGHT, whole=False)
    full, half = (sum(figure.height_for(width) for figure in figures) for width in (FULL, HALF))
    return view.presenter.zoomable is not None or half > MOST_GROWTH * full
