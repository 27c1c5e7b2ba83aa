"""The methods behind what is in view."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from motifstudio.gui.controls.text_dialog import TextDialog
from motifstudio.gui.views.presenter_view import PresenterView
from motifstudio.gui.views.sheets.sheet import SheetView
from motifstudio.gui.views.view import View
from motifstudio.project import methods

PURPOSE = "How this was made, with the settings that were used, ready to paste into a paper."


def show_methods(window: QWidget, view: View) -> None:
    paragraphs = list(dict.fromkeys(_behind(view)))
    dialog = TextDialog(window, "Methods", PURPOSE, methods.with_references(paragraphs))
    dialog.resize(680, 600)
    dialog.open()


def of_view(view: View) -> Iterator[str]:
    """On what a finished view has worked out by itself, or on the panels of a page."""
    match view:
        case PresenterView():
            yield from view.presenter.methods()
        case SheetView():
            for panel in view.sheet.panels:
                if shown := view.cast.parts[panel.pose].view:
                    yield from _behind(shown)


def _behind(view: View) -> Iterator[str]:
    yield from methods.of_item(view.workspace.document, view.item, view.selection)
    yield from of_view(view)
