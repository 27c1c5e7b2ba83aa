"""What to do with sequences whose columns say nothing."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from motifstudio.gui.controls.widgets import button, column, label, row
from motifstudio.gui.views.view import View

STEPS = {
    "Find motifs…": "For a pattern that recurs anywhere.",
    "Scan…": "For a known motif, or all of JASPAR.",
    "Compare models…": "For repeats and biased stretches.",
}
UNALIGNED = "No column is conserved, so these sequences are probably not aligned."


class NextSteps(QWidget):
    """What to do with sequences whose columns say nothing."""

    def __init__(self, view: View[Any], of_one_length: bool) -> None:
        super().__init__()
        layout = column(label("WHAT NEXT?", "section"))
        if of_one_length:
            layout.addWidget(label(UNALIGNED, "quote"))
        for command, purpose in STEPS.items():
            link = button(command, partial(view.asked.emit, command), role="link")
            layout.addLayout(column(row(link, None), label(purpose, "muted"), spacing=1))
        self.setLayout(layout)
