"""The Edit menu."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from motifstudio.gui.commands.command import Command, Key, Menu, always, given
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.launch import motif_edits
from motifstudio.gui.shell.frame import Frame
from motifstudio.project.document import Item
from motifstudio.project.selection import Selection


def menu(window: Frame, the: Targets) -> Menu:
    space = window.workspace
    yield Command("Undo", lambda: space.undo if space.past else "Nothing to undo.", Key.Undo)
    yield Command("Redo", lambda: space.redo if space.future else "Nothing to redo.", Key.Redo)
    yield None
    yield Command("Paste sequences", always(window.opener.paste), Key.Paste)
    yield None
    yield Command("Find", given(the.finder, QLineEdit.setFocus), Key.Find)
    plan = given(the.item, lambda item: space.select(item.key, Selection()))
    yield Command("Select nothing", plan, "Esc")
    yield None
    plan = given(the.own_motif, partial(motif_edits.ask_ends, window.runner))
    yield Command("Trim or extend…", plan)
    yield Command("Flip", given(the.stranded_motif, partial(motif_edits.flip, window.runner)))
    yield Command("Rename", given(the.renamable, lambda _: window.sidebar.rename_current()), "F2")
    yield Command("Remove", given(the.item, partial(_remove, window)), "Ctrl+W")


def _remove(window: Frame, item: Item) -> None:
    window.workspace.edit(window.workspace.document.removing(item.key))
    window.workspace.announced.emit(f"Removed {item.name}. Undo brings it back.")
