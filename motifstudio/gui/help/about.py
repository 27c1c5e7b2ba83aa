"""What a bug report needs, and the credits."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from motifstudio.gui.actions.examples import EXAMPLES
from motifstudio.gui.controls.dialogs import TextDialog
from motifstudio.gui.controls.widgets import button, label
from motifstudio.gui.log import log_file, versions

ABOUT = "Find sequence motifs, see why each site scores as it does, and export the figure."
PROBLEM = (
    "Say what you did, what you expected and what happened, and add these details and the log. "
    "The log may name your files. Motif Studio sends nothing by itself."
)
BUILT_WITH = (
    "Qt and PySide6 (LGPL 3), pyqtgraph, NumPy, Numba and Biopython. The font is Inter, and the "
    "icons are Phosphor's."
)


class Particulars(TextDialog):
    def __init__(self, window: QWidget, title: str, purpose: str) -> None:
        super().__init__(window, title, purpose, f"{versions()}\nLog: {log_file()}")
        self.text.setFixedSize(560, 96)
        self.show_log = button("Show the log's folder", _show_log)
        self.buttons.insertWidget(0, self.show_log)


def report_a_problem(window: QWidget) -> None:
    Particulars(window, "Report a problem", PROBLEM).open()


def about(window: QWidget) -> None:
    dialog = Particulars(window, "About Motif Studio", ABOUT)
    examples = "\n".join(f"{example.file}: {example.credit}" for example in EXAMPLES)
    for heading, text in {"BUILT WITH": BUILT_WITH, "EXAMPLE DATA": examples}.items():
        for widget in (label(heading, "section"), label(text, "muted")):
            dialog.body.insertWidget(dialog.body.count() - 1, widget)
    dialog.open()


def _show_log() -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_file().parent))
