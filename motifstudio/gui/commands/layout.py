"""Every command, menu by menu, and those that the toolbar and the sidebar repeat."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QLineEdit

from motifstudio.analyses import registry
from motifstudio.analyses.common.declaration import Analysis, MenuEntry
from motifstudio.gui.actions import recent
from motifstudio.gui.actions.examples import EXAMPLES, JASPAR
from motifstudio.gui.actions.opening import Opener
from motifstudio.gui.commands.command import Command, Deed, Key, Menu, Targets, always, given, later
from motifstudio.gui.launch import form
from motifstudio.gui.shell.frame import Frame
from motifstudio.gui.views.figure_page import adding
from motifstudio.project.document import Item
from motifstudio.project.figure_page import FigurePage
from motifstudio.project.selection import Selection

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View

EXPORT_DATA = "Export data"
EXPORTS = (
    ("Export numbers…", "Export sites…", "Export motifs…"),
    ("Export sequences…", "Export HMM…", "Export track…"),
    ("Copy caption", "Methods…", "Export report…"),
)
"""The groups of the list that drops from that button."""


def toolbar_texts() -> list[str]:
    """Commands by their text, with "|" for a separator and " " for a stretch."""
    exports = ("Copy image", "Export figure…", EXPORT_DATA, "What am I looking at?")
    return ["Welcome", "Open…", "|", *_analysis_texts(with_icon=True), " ", *exports]


def sidebar_texts() -> list[str]:
    edits = ("Trim or extend…", "Flip", "Export sites…", "Export motifs…", "Rename", "Remove")
    return ["Run again with changes…", *_analysis_texts(with_icon=False), *edits]


def menus(window: Frame) -> dict[str, Menu]:
    the = Targets(window.pages)
    return {
        "&File": _file_menu(window, the),
        "&Edit": _edit_menu(window, the),
        "&Analyse": _analyse_menu(window, the),
        "F&igure": _figure_menu(window, the),
        "&View": _view_menu(window, the),
        "&Help": _help_menu(window, the),
    }


def _file_menu(window: Frame, the: Targets) -> Menu:
    opener, exporter, saver = window.opener, window.exporter, window.saver
    yield Command("New project", always(saver.new), Key.New)
    yield Command("Open…", always(opener.choose_files), Key.Open, "folder-open", "Open a file")
    yield Command(
        "Open recent",
        lambda: opener.choose_files if recent.files() else "No file has been opened yet.",
        options=partial(_recent, opener),
    )
    yield Command("Browse JASPAR", always(partial(opener.open_example, JASPAR)))
    for example in EXAMPLES:
        yield Command(f"Examples/{example.question}", always(partial(opener.open_example, example)))
    yield None
    yield Command("Save", given(the.project, lambda _: saver.save()), Key.Save)
    yield Command("Save as…", given(the.project, lambda _: saver.save_as()), "Ctrl+Shift+S")
    yield None
    exports: dict[str, tuple[Callable[[], object], str]] = {
        "Export sequences…": (the.sequences, "ask_sequences"),
        "Export sites…": (the.sites, "ask_sites"),
        "Export motifs…": (the.motifs, "ask_motifs"),
        "Export HMM…": (the.hmm, "export_hmm"),
        "Export track…": (the.tracks, "ask_track"),
    }
    for text, (target, function) in exports.items():
        yield Command(text, given(target, later(f"actions.data_exports:{function}", exporter)))
    yield None
    yield Command("Quit", always(window.close), "Ctrl+Q")


def _recent(opener: Opener) -> list[tuple[str, Deed]]:
    return [(str(path), partial(opener.open_files, [path])) for path in recent.files()]


def _edit_menu(window: Frame, the: Targets) -> Menu:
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
    plan = given(the.own_motif, later("launch.motif_edits:ask_ends", window.runner))
    yield Command("Trim or extend…", plan)
    yield Command(
        "Flip", given(the.stranded_motif, later("launch.motif_edits:flip", window.runner))
    )
    yield Command("Rename", given(the.renamable, lambda _: window.sidebar.rename_current()), "F2")
    yield Command("Remove", given(the.item, partial(_remove, window)), "Ctrl+W")


def _remove(window: Frame, item: Item) -> None:
    window.workspace.edit(window.workspace.document.removing(item.key))
    window.workspace.announced.emit(f"Removed {item.name}. Undo brings it back.")


def _analyse_menu(window: Frame, the: Targets) -> Menu:
    for _, group in groupby(_entries(), lambda each: each[1].order // 10):
        for text, entry, analysis in group:
            plan = partial(form.plan, window.runner, analysis)
            yield Command(text, plan, entry.shortcut, entry.icon, entry.tip)
        yield None
    plan_again = given(the.result, partial(form.ask_again, window.runner))
    yield Command("Run again with changes…", plan_again, "Ctrl+R")
    idle, status = "Nothing is running.", window.status
    yield Command("Cancel", lambda: status.cancel if status.cancellable else idle, "Ctrl+.")


def _analysis_texts(with_icon: bool) -> list[str]:
    return [text for text, entry, _ in _entries() if bool(entry.icon) == with_icon]


def _entries() -> list[tuple[str, MenuEntry, Analysis]]:
    found = [(a.menu.verb + "…" * form.asks(a), a.menu, a) for a in registry.every() if a.menu]
    return sorted(found, key=lambda each: each[1].order)


def _figure_menu(window: Frame, the: Targets) -> Menu:
    exporter = window.exporter
    plan = given(the.view, exporter.export_figure)
    yield Command("Export figure…", plan, "Ctrl+E", "export", "Save this view as SVG, PDF or PNG")
    plan = given(the.view, exporter.export_numbers)
    yield Command("Export numbers…", plan, "Ctrl+Shift+E", tip="Save this view's numbers")
    yield None
    plan = given(the.view, partial(_copy, window))
    yield Command("Copy image", plan, Key.Copy, "copy", "Copy this view to the clipboard")
    plan = given(the.view, partial(_copy_caption, whole=True))
    yield Command("Copy caption", plan, "Ctrl+Shift+C", tip="Copy a caption for the whole figure")
    plan = given(partial(_partly_shown, the), partial(_copy_caption, whole=False))
    yield Command("Copy caption of the part on screen", plan)
    yield None
    tip = "Make this view a lettered panel of a larger figure"
    plan = given(partial(_addable, the), adding.add_to_latest)
    yield Command("Add to page", plan, "Ctrl+Shift+A", tip=tip)
    yield Command("Add to another page", plan, options=partial(_pages, the))
    yield None
    plan = given(the.view, later("actions.writing_up:show_methods", window))
    yield Command("Methods…", plan, "Ctrl+Shift+M", tip="How this was made, in words for a paper")
    ask_report = later("actions.writing_up:ask_report", window, window.workspace)
    plan = given(the.project, lambda _: ask_report(window.saver.name))
    yield Command("Export report…", plan, tip="Save the whole project as one web page")


def _addable(the: Targets) -> "View[Any] | str":
    item = the.workspace.item
    on_page = item and isinstance(item.content, FigurePage)
    return "Go to the view to add first." if on_page else the.view()


def _pages(the: Targets) -> Iterator[tuple[str, Deed]]:
    if not isinstance(view := _addable(the), str):
        for page in adding.with_room(the.workspace.document):
            yield page.name, partial(adding.add, view, page)
        yield "New page", partial(adding.add, view, None)


def _partly_shown(the: Targets) -> "View[Any] | str":
    view = the.view()
    all_shown = not isinstance(view, str) and not view.presenter.shows_part
    return "All of this figure is on screen." if all_shown else view


def _copy_caption(view: "View[Any]", whole: bool) -> None:
    QGuiApplication.clipboard().setText(view.caption(whole))
    view.workspace.announced.emit("Copied the caption.")


def _copy(window: Frame, view: "View[Any]") -> None:
    """The keys copy any selected words, as in a text box. The button always means the image."""
    focus = window.focusWidget()
    by_keys = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
    if by_keys and isinstance(focus, QLabel) and focus.hasSelectedText():
        QGuiApplication.clipboard().setText(focus.selectedText())
    else:
        window.exporter.copy_image(view)


def _view_menu(window: Frame, the: Targets) -> Menu:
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


def _help_menu(window: Frame, the: Targets) -> Menu:
    yield Command(
        "Manual", always(later("help.manual:open_manual", window, window.workspace)), "F1"
    )
    plan, question = always(later("help.manual:explain", window)), "What am I looking at?"
    yield Command(question, plan, "Shift+F1", "question", question, brief="Explain")
    yield None
    yield Command("Report a problem…", always(later("help.about:report_a_problem", window)))
    yield Command("About Motif Studio", always(later("help.about:about", window)))
