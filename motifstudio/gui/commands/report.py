"""The Figure menu's commands for writing up. They are imported late, to keep the launch quick."""

from functools import partial
from typing import TYPE_CHECKING, Any

from motifstudio.gui.commands.command import Command, Menu, given
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.shell.frame import Frame

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View


def menu(window: Frame, the: Targets) -> Menu:
    yield None
    plan = given(the.view, partial(_show_methods, window))
    yield Command("Methods…", plan, "Ctrl+Shift+M", tip="How this was made, in words for a paper")
    plan = given(the.project, lambda _: _export_report(window))
    yield Command("Export report…", plan, tip="Save the whole project as one web page")


def _show_methods(window: Frame, view: "View[Any]") -> None:
    from motifstudio.gui.actions.writing_up import show_methods

    show_methods(window, view.presenter)


def _export_report(window: Frame) -> None:
    from motifstudio.gui.actions.writing_up import ask_report

    ask_report(window, window.workspace, window.saver.name)
