"""Where the commands appear."""

from itertools import chain

from motifstudio.gui.commands import analyse, edit, figure, file, help, report, view
from motifstudio.gui.commands.command import Menu
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.shell.frame import Frame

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
    return ["Welcome", "Open…", "|", *analyse.texts(with_icon=True), " ", *exports]


def sidebar_texts() -> list[str]:
    edits = ("Trim or extend…", "Flip", "Export sites…", "Export motifs…", "Rename", "Remove")
    return ["Run again with changes…", *analyse.texts(with_icon=False), *edits]


def menus(window: Frame) -> dict[str, Menu]:
    the = Targets(window.pages)
    return {
        "&File": file.menu(window, the),
        "&Edit": edit.menu(window, the),
        "&Analyse": analyse.menu(window, the),
        "F&igure": chain(figure.menu(window, the), report.menu(window, the)),
        "&View": view.menu(window, the),
        "&Help": help.menu(window, the),
    }
