"""Every action of the window, declared once with the rule that enables it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit

from motifstudio.gui.actions import data_exports
from motifstudio.gui.actions.examples import EXAMPLES, JASPAR
from motifstudio.gui.actions.targets import Targets
from motifstudio.gui.launch import comparing, discovery, hmm, motif_edits, regions, scanning
from motifstudio.gui.selection import Selection
from motifstudio.project.document import Item

if TYPE_CHECKING:
    from motifstudio.gui.window import Window

Target = TypeVar("Target")
Key = QKeySequence.StandardKey
Deed = Callable[[], object]
Plan = Callable[[], Deed | str]
"""What a command would do now, or why it cannot."""

TOOLBAR = (
    *("Welcome", "Open…", "|", "Find motifs…", "Scan…", "Build HMM…", "Compare models…", "Align…"),
    *(" ", "Copy image", "Export numbers…", "Export figure…"),
)
"""Commands by their text, with "|" for a separator and " " for a stretch."""
SIDEBAR_MENU = (
    *("Refine with indels", "Search with HMM…", "Extract regions…", "Add as features…"),
    *("Trim or extend…", "Flip", "Export sites…", "Export motifs…", "Rename", "Remove"),
)


class Command(NamedTuple):
    text: str
    """After "Title/", it goes in that submenu."""
    plan: Plan
    shortcut: str | Key = ""
    icon: str = ""
    tip: str = ""
    ticked: Callable[[], bool] | None = None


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
    opener, exporter = window.opener, window.exporter
    yield Command("Open…", always(opener.choose_files), Key.Open, "folder-open", "Open a file")
    yield Command("Browse JASPAR", always(partial(opener.open_example, JASPAR)))
    for example in EXAMPLES:
        yield Command(f"Examples/{example.question}", always(partial(opener.open_example, example)))
    yield None
    plan = given(the.view, exporter.export_figure)
    yield Command("Export figure…", plan, "Ctrl+E", "export", "Save this view as SVG, PDF or PNG")
    plan = given(the.view, exporter.export_numbers)
    yield Command("Export numbers…", plan, "Ctrl+Shift+E", "table", "Save this view's numbers")
    yield None
    yield Command(
        "Export sequences…", given(the.sequences, partial(data_exports.ask_sequences, exporter))
    )
    yield Command("Export sites…", given(the.sites, partial(data_exports.ask_sites, exporter)))
    yield Command("Export motifs…", given(the.motifs, partial(data_exports.ask_motifs, exporter)))
    yield Command("Export HMM…", given(the.hmm, partial(data_exports.export_hmm, exporter)))
    yield Command("Export track…", given(the.tracks, partial(data_exports.ask_track, exporter)))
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
    yield Command(
        "Trim or extend…", given(the.own_motif, partial(motif_edits.ask_ends, window.runner))
    )
    yield Command("Flip", given(the.stranded_motif, partial(motif_edits.flip, window.runner)))
    yield Command("Rename", given(the.renamable, lambda _: window.sidebar.rename_current()), "F2")
    yield Command("Remove", given(the.item, partial(_remove, window)), "Ctrl+W")


def _remove(window: "Window", item: Item) -> None:
    window.workspace.edit(window.workspace.document.removing(item.key))
    window.workspace.announced.emit(f"Removed {item.name}. Undo brings it back.")


def _analyse(window: "Window", the: Targets) -> Menu:
    runner, status = window.runner, window.status
    plan = given(the.sequences, partial(discovery.ask, runner))
    yield Command("Find motifs…", plan, "Ctrl+M", "magnifying-glass", "Run the Gibbs sampler")
    plan = given(the.any_sequences, partial(scanning.ask, runner))
    yield Command("Scan…", plan, "Ctrl+K", "crosshair", "Find the matches to known motifs")
    yield None
    plan = given(the.alignment, partial(hmm.ask_build, runner))
    yield Command("Build HMM…", plan, "Ctrl+B", "git-branch", "Model insertions and dependence")
    yield Command(
        "Refine with indels", given(the.own_motif, partial(hmm.refine_with_indels, runner))
    )
    yield Command("Search with HMM…", given(the.hmm, partial(hmm.ask_search, runner)))
    yield None
    plan = given(the.sequences, partial(comparing.ask_compare, runner))
    yield Command("Compare models…", plan, "Ctrl+L", "scales", "Find the shortest explanation")
    plan = given(the.sequences, partial(comparing.ask_align, runner))
    yield Command("Align…", plan, "Ctrl+G", "equals", "Ask which sequences are related")
    yield None
    yield Command("Extract regions…", given(the.regions, partial(regions.ask_extract, runner)))
    yield Command("Add as features…", given(the.regions, partial(regions.ask_annotate, runner)))
    yield None
    idle = "Nothing is running."
    yield Command("Cancel", lambda: status.cancel if status.cancellable else idle, "Ctrl+.")


def _view(window: "Window", the: Targets) -> Menu:
    plan = always(partial(window.workspace.go, None))
    yield Command("Welcome", plan, "Ctrl+0", "house", "Examples and recent files")
    yield None
    yield Command("Zoom in", given(the.zoomable, lambda figure: figure.zoom(2)), Key.ZoomIn)
    yield Command("Zoom out", given(the.zoomable, lambda figure: figure.zoom(0.5)), Key.ZoomOut)
    yield None
    for look, text in {"system": "Follow the system", "light": "Light", "dark": "Dark"}.items():
        plan = always(partial(window.set_appearance, look))
        yield Command(f"Appearance/{text}", plan, ticked=partial(_looks, window, look))


def _looks(window: "Window", look: str) -> bool:
    return window.appearance == look
