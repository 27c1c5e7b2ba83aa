"""The Figure menu."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel

from motifstudio.gui.commands.command import Command, Deed, Key, Menu, given
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.shell.frame import Frame
from motifstudio.gui.views.figure_page import adding
from motifstudio.project.figure_page import FigurePage

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View


def menu(window: Frame, the: Targets) -> Menu:
    exporter = window.exporter
    plan = given(the.view, exporter.export_figure)
    yield Command("Export figure…", plan, "Ctrl+E", "export", "Save this view as SVG, PDF or PNG")
    plan = given(the.view, exporter.export_numbers)
    yield Command("Export numbers…", plan, "Ctrl+Shift+E", tip="Save this view's numbers")
    yield None
    plan = given(the.view, partial(_copy, window))
    yield Command("Copy image", plan, Key.Copy, "copy", "Copy this view to the clipboard")
    plan = given(the.view, partial(_copy_caption, whole=True))
    yield Command("Copy caption", plan, "Ctrl+Shift+C", tip="Copy a caption for the whole figure")
    plan = given(partial(_partly_shown, the), partial(_copy_caption, whole=False))
    yield Command("Copy caption of the part on screen", plan)
    yield None
    tip = "Make this view a lettered panel of a larger figure"
    plan = given(partial(_addable, the), adding.add_to_latest)
    yield Command("Add to page", plan, "Ctrl+Shift+A", tip=tip)
    yield Command("Add to another page", plan, options=partial(_pages, the))


def _addable(the: Targets) -> "View[Any] | str":
    item = the.workspace.item
    on_page = item and isinstance(item.content, FigurePage)
    return "Go to the view to add first." if on_page else the.view()


def _pages(the: Targets) -> Iterator[tuple[str, Deed]]:
    if not isinstance(view := _addable(the), str):
        for page in adding.with_room(the.workspace.document):
            yield page.name, partial(adding.add, view, page)
        yield "New page", partial(adding.add, view, None)


def _partly_shown(the: Targets) -> "View[Any] | str":
    view = the.view()
    all_shown = not isinstance(view, str) and not view.presenter.shows_part
    return "All of this figure is on screen." if all_shown else view


def _copy_caption(view: "View[Any]", whole: bool) -> None:
    QGuiApplication.clipboard().setText(view.caption(whole))
    view.workspace.announced.emit("Copied the caption.")


def _copy(window: Frame, view: "View[Any]") -> None:
    """The keys copy any selected words, as in a text box. The button always means the image."""
    focus = window.focusWidget()
    by_keys = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
    if by_keys and isinstance(focus, QLabel) and focus.hasSelectedText():
        QGuiApplication.clipboard().setText(focus.selectedText())
    else:
        window.exporter.copy_image(view)
