"""The methods behind what is in view."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from motifstudio.analyses.dependence.methods import dependent_positions
from motifstudio.analyses.motif_models.methods import motif_models
from motifstudio.gui.controls.text_dialog import TextDialog
from motifstudio.gui.views.models.dependence import DependenceView
from motifstudio.gui.views.models.models import FITTING, ModelsView
from motifstudio.gui.views.models.trial import TrialView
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
        case DependenceView():
            yield dependent_positions(_rows(view), view.aligned.alignment)
        case ModelsView() | TrialView(refits=True):
            yield motif_models(_rows(view), view.aligned.known[FITTING])


def _behind(view: View) -> Iterator[str]:
    yield from methods.of_item(view.workspace.document, view.item, view.selection)
    yield from of_view(view)


def _rows(view: View) -> str:
    name = (
        view.item.name if view.address.motif is None else view.item.reports[view.address.motif].name
    )
    return name if view.address.motif is None else f"the sites of {name}"
