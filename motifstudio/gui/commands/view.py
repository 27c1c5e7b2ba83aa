"""The View menu."""

from functools import partial

from motifstudio.gui.commands.command import Command, Key, Menu, always, given
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.shell.frame import Frame


def menu(window: Frame, the: Targets) -> Menu:
    plan = always(partial(window.workspace.go, None))
    yield Command("Welcome", plan, "Ctrl+0", "house", "Examples and recent files")
    yield None
    yield Command("Zoom in", given(the.zoomable, lambda figure: figure.zoom(2)), Key.ZoomIn)
    yield Command("Zoom out", given(the.zoomable, lambda figure: figure.zoom(0.5)), Key.ZoomOut)
    yield None
    for look, text in {"system": "Follow the system", "light": "Light", "dark": "Dark"}.items():
        plan = always(partial(window.set_appearance, look))
        yield Command(f"Appearance/{text}", plan, ticked=partial(_looks, window, look))


def _looks(window: Frame, look: str) -> bool:
    return window.appearance == look
