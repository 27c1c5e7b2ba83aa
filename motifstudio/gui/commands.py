"""Every action of the window, declared once with the rule that enables it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses.dataset import Dataset
from motifstudio.figures.figure import Figure
from motifstudio.gui.examples import EXAMPLES
from motifstudio.gui.selection import Selection
from motifstudio.project.document import Item

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View
    from motifstudio.gui.window import Window

Target = TypeVar("Target")
Key = QKeySequence.StandardKey
Deed = Callable[[], object]


class Command(NamedTuple):
    menu: str
    """Its place, as "File" or "File/Examples"."""
    text: str
    plan: Callable[[], Deed | str]
    """What it would do now, or why it cannot."""
    shortcut: str | Key = ""
    icon: str = ""
    tip: str = ""
    starts_group: bool = False


def always(deed: Deed) -> Callable[[], Deed]:
    return lambda: deed


def given(
    find: Callable[[], Target | str], act: Callable[[Target], object]
) -> Callable[[], Deed | str]:
    """A plan to act on what `find` returns, unless that is a reason not to."""
    return lambda: found if isinstance(found := find(), str) else partial(act, found)


def commands(window: "Window") -> list[Command]:
    workspace, opener, runner, exporter = (
        window.workspace,
        window.opener,
        window.runner,
        window.exporter,
    )

    def item() -> Item | str:
        return workspace.item or "Open a file first."

    def view() -> "View | str":
        return window.pages.view or "Open a file first."

    def finder() -> QLineEdit | str:
        return (window.pages.view and window.pages.view.finder) or "This view has nothing to find."

    def zoomable() -> Figure | str:
        return (window.pages.view and window.pages.view.zoomable) or "This view does not zoom."

    def sequences() -> Item | str:
        source = workspace.input
        return (
            source
            if source and isinstance(source.content, Dataset)
            else "Open some sequences first."
        )

    def alignment() -> Item | str:
        source = workspace.input
        if source and isinstance(source.content, Dataset) and source.content.sequences.width:
            return source
        return "This needs an alignment: sequences that all have the same length."

    def remove(doomed: Item) -> None:
        workspace.edit(workspace.document.removing(doomed.key))

    def cancellable() -> Deed | str:
        return window.status.cancel if workspace.jobs.active else "Nothing is running."

    return [
        Command(
            "File",
            "Open…",
            always(opener.choose_files),
            Key.Open,
            "folder-open",
            "Open sequences, an alignment or motifs",
        ),
        *(
            Command("File/Examples", e.question, always(partial(opener.open_example, e)))
            for e in EXAMPLES
        ),
        Command(
            "File",
            "Export figure…",
            given(view, exporter.export_figure),
            "Ctrl+E",
            "export",
            "Save this view as SVG, PDF or PNG",
            True,
        ),
        Command(
            "File",
            "Export numbers…",
            given(view, exporter.export_numbers),
            "Ctrl+Shift+E",
            "table",
            "Save this view's numbers as TSV",
        ),
        Command("File", "Quit", always(window.close), "Ctrl+Q", starts_group=True),
        Command(
            "Edit",
            "Undo",
            lambda: workspace.undo if workspace.past else "Nothing to undo.",
            Key.Undo,
        ),
        Command(
            "Edit",
            "Redo",
            lambda: workspace.redo if workspace.future else "Nothing to redo.",
            Key.Redo,
        ),
        Command(
            "Edit",
            "Copy image",
            given(view, exporter.copy_image),
            Key.Copy,
            "copy",
            "Copy this view to the clipboard",
            True,
        ),
        Command("Edit", "Paste sequences", always(opener.paste), Key.Paste),
        Command("Edit", "Find", given(finder, QLineEdit.setFocus), Key.Find, starts_group=True),
        Command(
            "Edit",
            "Select nothing",
            given(item, lambda i: workspace.select(i.key, Selection())),
            "Esc",
        ),
        Command(
            "Edit",
            "Rename",
            given(item, lambda _: window.sidebar.rename_current()),
            "F2",
            starts_group=True,
        ),
        Command("Edit", "Remove", given(item, remove), "Ctrl+W"),
        Command(
            "Analyse",
            "Find motifs…",
            given(sequences, runner.ask_find_motifs),
            "Ctrl+M",
            "magnifying-glass",
            "Search the sequences with the Gibbs sampler",
        ),
        Command(
            "Analyse",
            "Build HMM…",
            given(alignment, runner.ask_build_hmm),
            "Ctrl+B",
            "git-branch",
            "Make a profile HMM of the alignment",
        ),
        Command("Analyse", "Cancel", cancellable, "Ctrl+.", starts_group=True),
        Command(
            "View",
            "Welcome",
            always(lambda: workspace.go(None)),
            "Ctrl+0",
            "house",
            "Examples and recent files",
        ),
        Command(
            "View", "Zoom in", given(zoomable, lambda f: f.zoom(2)), Key.ZoomIn, starts_group=True
        ),
        Command("View", "Zoom out", given(zoomable, lambda f: f.zoom(0.5)), Key.ZoomOut),
        Command(
            "View/Appearance", "Follow the system", always(partial(window.set_appearance, "system"))
        ),
        Command("View/Appearance", "Light", always(partial(window.set_appearance, "light"))),
        Command("View/Appearance", "Dark", always(partial(window.set_appearance, "dark"))),
        Command("Help", "About Motif Studio", always(window.show_about)),
    ]


TOOLBAR = (
    "Welcome",
    "Open…",
    "|",
    "Find motifs…",
    "Build HMM…",
    " ",
    "Copy image",
    "Export numbers…",
    "Export figure…",
)
"""Commands by their text, with "|" for a separator and " " for a stretch."""
SIDEBAR_MENU = ("Find motifs…", "Build HMM…", "Rename", "Remove")
