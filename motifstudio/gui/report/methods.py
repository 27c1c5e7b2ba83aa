"""The methods behind what is in view."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from motifstudio.analyses import match
from motifstudio.analyses.contrast.methods import contrasting
from motifstudio.analyses.dependence.methods import dependent_positions
from motifstudio.analyses.match.methods import known_motifs
from motifstudio.analyses.motif_models.methods import motif_models
from motifstudio.gui.controls.text_dialog import TextDialog
from motifstudio.gui.views.models.dependence import DependenceView
from motifstudio.gui.views.models.models import FITTING, ModelsView
from motifstudio.gui.views.models.trial import TrialView
from motifstudio.gui.views.sheets.sheet import SheetView
from motifstudio.gui.views.sites.contrast import ContrastView
from motifstudio.gui.views.sites.known import KnownView
from motifstudio.gui.views.sites.subjects import libraries, subject_of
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
        case SheetView():
            for panel in view.sheet.panels:
                if shown := view.cast.parts[panel.pose].view:
                    yield from _behind(shown)
        case KnownView():
            _, _, tally = subject_of(view)
            title = view.library.currentText()
            offered = libraries(view.workspace.document, view.address.key, tally.alphabet)
            library = offered[title].matrices or match.jaspar()
            yield known_motifs(tally.alphabet, title, library)
        case ContrastView() if view.contrast:
            yield contrasting(subject_of(view)[0], view.other.currentText(), view.contrast)
        case DependenceView():
            yield dependent_positions(_rows(view), view.aligned.alignment)
        case ModelsView() | TrialView(refits=True):
            yield motif_models(_rows(view), view.aligned.known[FITTING])


def _behind(view: View) -> Iterator[str]:
    yield from methods.of_item(view.workspace.document, view.item, view.selection)
    yield from of_view(view)


def _rows(view: View) -> str:
    name = subject_of(view)[0]
    return name if view.address.motif is None else f"the sites of {name}"
