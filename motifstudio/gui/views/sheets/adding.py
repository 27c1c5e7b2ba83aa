"""Putting the view in front on a page."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from motifstudio.figures.theme import LIGHT
from motifstudio.project.document import Document, Item
from motifstudio.project.sheet import MOST_PANELS, Panel, Sheet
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
        if isinstance(item.content, Sheet) and len(item.content.panels) < MOST_PANELS
    ]


def add_to_latest(view: "View[Any]") -> None:
    add(view, next(reversed(with_room(view.workspace.document)), None))


def add(view: "View[Any]", page: Item | None) -> None:
    """With no `page`, to a new one. The view stays in front, to be set for the next panel."""
    workspace, document = view.workspace, view.workspace.document
    if page is None:
        page = Item(document.unused_name("Page", None), Sheet())
        document = document.adding(page)
    assert isinstance(page.content, Sheet)
    snapshot = take_snapshot(workspace.project, view.address, view.presenter.id)
    sheet = page.content.adding(Panel(snapshot, wide=_needs_width(view)))
    workspace.edit(document.replacing(replace(page, content=sheet)))
    letter = sheet.letter(len(sheet.panels) - 1)
    workspace.announced.emit(f"Added to {page.name} as panel {letter}.")


def _needs_width(view: "View[Any]") -> bool:
    """Whether it runs along a sequence, or would wrap in half a page."""
    figures = view.presenter.figures(LIGHT, whole=False)
    full, half = (sum(figure.height_for(width) for figure in figures) for width in (FULL, HALF))
    return view.presenter.zoomable is not None or half > MOST_GROWTH * full
