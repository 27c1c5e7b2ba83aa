"""The widgets of an item's tabs. Each is found by its presenter, and is listed nowhere."""

from collections.abc import Callable
from functools import partial
from typing import Any

from motifstudio.figures.views.presenter import Presenter, type_argument
from motifstudio.figures.views.registry import PlainPresenter, presenters_for, subclasses
from motifstudio.figures.views.work import Results
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address


def views_for(workspace: Workspace, address: Address) -> dict[str, Callable[[], View[Any]]]:
    """Each tab's id, with a function that makes it."""
    shared: Results = {}
    kinds = presenters_for(workspace.document, address)
    return {id: partial(_make_view, workspace, address, kind, shared) for id, kind in kinds.items()}


def _make_view(
    workspace: Workspace, address: Address, kind: type[Presenter[Any]], shared: Results
) -> View[Any]:
    widgets = {type_argument(each): each for each in subclasses(View, __package__)}
    widget = next(widgets[base] for base in kind.__mro__ if base in widgets)
    state = workspace.view_states.get((address, kind.id), {})
    selection = workspace.selection(address.key)
    view: View[Any] = widget(
        workspace, kind(workspace.document, address, selection, state, workspace.theme, shared)
    )
    return view


class PlainView(View[PlainPresenter]):
    """The table of a result that has no view of its own."""

    def build(self) -> None:
        self.rows = ColumnTable("Result", self.theme, self.presenter.columns)
        self.body.addWidget(self.rows, 1)
