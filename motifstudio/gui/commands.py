"""Every action of the window, declared once with the rule that enables it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit

from motifstudio.gui.examples import EXAMPLES
from motifstudio.gui.selection import Selection
from motifstudio.gui.targets import Targets

if TYPE_CHECKING:
    from motifstudio.gui.window import Window

Target = TypeVar("Target")
Key = QKeySequence.StandardKey
Deed = Callable[[], object]
Plan = Callable[[], Deed | str]
"""What a command would do now, or why it cannot."""

TOOLBAR = (
    *("Welcome", "Open…", "|", "Find motifs…", "Build HMM…", " "),
    *("Copy image", "Export numbers…", "Export sites…", "Export figure…"),
)
"""Commands by their text, with "|" for a separator and " " for a stretch."""
SIDEBAR_MENU = ("Find motifs…", "Build HMM…", "Rename", "Remove")


class Command(NamedTuple):
    text: str
    """After "Title/", it goes in that submenu."""
    plan: Plan
    shortcut: str | Key = ""
    icon: str = ""
    tip: str = ""


Menu = Iterator[Command | None]
"""None is a separator."""


def always(deed: Deed) -> Plan:
    return lambda: deed


def given(find: Callable[[], Target | str], act: Callable[[Target], object]) -> Plan:
    """A plan to act on what `find` returns, unless that is a reason not to."""
    return lambda: found if isinstance(found := find(), str) else partial(act, found)


def menus(window: "Window") -> dict[str, Menu]:
    the = Targets(window.pages)
    return {
        "File": _file(window, the),
        "Edit": _edit(window, the),
        "Analyse": _analyse(window, the),
        "View": _view(window, the),
        "Help": iter([Command("About Motif Studio", always(window.show_about))]),
    }


def _file(window: "Window", the: Targets) -> Menu:
    opener, exporter, motifs = window.opener, window.exporter, window.motif_exports
    yield Command("Open…", always(opener.choose_files), Key.Open, "folder-open", "Open a file")
    for example in EXAMPLES:
        yield Command(f"Examples/{example.question}", always(partial(opener.open_example, example)))
    yield None
    plan = given(the.view, exporter.export_figure)
    yield Command("Export figure…", plan, "Ctrl+E", "export", "Save this view as SVG, PDF or PNG")
    plan = given(the.view, exporter.export_numbers)
    yield Command("Export numbers…", plan, "Ctrl+Shift+E", "table", "Save its numbers as TSV")
    plan = given(the.motif, motifs.ask_export_sites)
    yield Command("Export sites…", plan, "", "map-pin", "Save sites as TSV, BED, GFF3 or FASTA")
    yield Command("Export motifs…", given(the.motifs, motifs.ask_export_motifs))
    yield None
    yield Command("Quit", always(window.close), "Ctrl+Q")


def _edit(window: "Window", the: Targets) -> Menu:
    space = window.workspace
    yield Command("Undo", lambda: space.undo if space.past else "Nothing to undo.", Key.Undo)
    yield Command("Redo", lambda: space.redo if space.future else "Nothing to redo.", Key.Redo)
    yield None
    plan = given(the.view, window.exporter.copy_image)
    yield Command("Copy image", plan, Key.Copy, "copy", "Copy this view to the clipboard")
    yield Command("Paste sequences", always(window.opener.paste), Key.Paste)
    yield None
    yield Command("Find", given(the.finder, QLineEdit.setFocus), Key.Find)
    plan = given(the.item, lambda item: space.select(item.key, Selection()))
    yield Command("Select nothing", plan, "Esc")
    yield None
    yield Command("Rename", given(the.item, lambda _: window.sidebar.rename_current()), "F2")
    plan = given(the.item, lambda item: space.edit(space.document.removing(item.key)))
    yield Command("Remove", plan, "Ctrl+W")


def _analyse(window: "Window", the: Targets) -> Menu:
    runner, jobs = window.runner, window.workspace.jobs
    plan = given(the.sequences, runner.ask_find_motifs)
    yield Command("Find motifs…", plan, "Ctrl+M", "magnifying-glass", "Run the Gibbs sampler")
    plan = given(the.alignment, runner.ask_build_hmm)
    yield Command("Build HMM…", plan, "Ctrl+B", "git-branch", "Make an HMM of the alignment")
    yield None
    cancel = window.status.cancel
    yield Command("Cancel", lambda: cancel if jobs.active else "Nothing is running.", "Ctrl+.")


def _view(window: "Window", the: Targets) -> Menu:
    plan = always(partial(window.workspace.go, None))
    yield Command("Welcome", plan, "Ctrl+0", "house", "Examples and recent files")
    yield None
    yield Command("Zoom in", given(the.zoomable, lambda figure: figure.zoom(2)), Key.ZoomIn)
    yield Command("Zoom out", given(the.zoomable, lambda figure: figure.zoom(0.5)), Key.ZoomOut)
    yield None
    for look, text in {"system": "Follow the system", "light": "Light", "dark": "Dark"}.items():
        yield Command(f"Appearance/{text}", always(partial(window.set_appearance, look)))
