"""The Help menu. The manual is imported late, so that it adds nothing to the launch."""

from functools import partial

from motifstudio.gui.commands.command import Command, Menu, always
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.help import about
from motifstudio.gui.shell.frame import Frame


def menu(window: Frame, the: Targets) -> Menu:
    yield Command("Manual", always(partial(_open_manual, window)), "F1")
    plan, question = always(partial(_explain, window)), "What am I looking at?"
    yield Command(question, plan, "Shift+F1", "question", question, brief="Explain")
    yield None
    yield Command("Report a problem…", always(partial(about.report_a_problem, window)))
    yield Command("About Motif Studio", always(partial(about.about, window)))


def _open_manual(window: Frame) -> None:
    from motifstudio.gui.help.manual import open_manual

    open_manual(window, window.workspace)


def _explain(window: Frame) -> None:
    from motifstudio.gui.help.explaining import explain

    explain(window)
