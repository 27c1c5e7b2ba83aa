"""Buttons to zoom a figure along a sequence, and a box to go to a position."""

import re
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from motifstudio.core import wording
from motifstudio.figures.parts.browser import Browser
from motifstudio.gui.controls.widgets import icon_button, label, row

STEP = 3


class ZoomBar(QWidget):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self.browser = browser
        self.place = QLineEdit()
        self.place.setToolTip("Type a position, or two with a dash between")
        self.place.setAccessibleName("Positions in view")
        self.place.setFixedWidth(200)
        self.place.returnPressed.connect(self._go)
        layout = row(self.place, spacing=4)
        for name, icon, factor in (
            ("Zoom in", "magnifying-glass-plus", STEP),
            ("Zoom out", "magnifying-glass-minus", 1 / STEP),
            ("Show all", "arrows-out-simple", 1 / browser.length),
        ):
            layout.addWidget(icon_button(name, icon, browser.theme, partial(browser.zoom, factor)))
        layout.addWidget(label("Drag to move; Ctrl and the wheel to zoom.", "small"), 1)
        self.setLayout(layout)
        browser.box.sigRangeChanged.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.place.setText(wording.span(self.browser.span))

    def _go(self) -> None:
        typed = re.findall(r"\d{1,12}", re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", self.place.text()))
        if len(typed) == 1:
            self.browser.frame(int(typed[0]) - 1, int(typed[0]))
        elif typed:
            self.browser.look_at(min(map(int, typed)) - 1, max(map(int, typed)))
        self._follow()
