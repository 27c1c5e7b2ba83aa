"""Small widgets, made so that users' text is never taken for markup."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.theme import Theme
from motifstudio.gui.controls import style

FONTS = {
    "title": (26, True),
    "headline": (15, True),
    "strong": (13, True),
    "section": (11, True),
    "small": (11, False),
}

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""None is stretchable space, and a number beside a part is its share of the spare room."""


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    """`role` picks a look from the style sheet and `FONTS`."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if role in FONTS:
        made.setFont(lettering.font(*FONTS[role]))
    if role == "section":
        made.setContentsMargins(0, 6, 0, 0)
    if wrap:
        # Otherwise one long name would force the whole window wider.
        made.setMinimumWidth(40)
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def button(text: str, clicked: Callable[[], object], tip: str = "", role: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setToolTip(tooltip(tip))
    made.clicked.connect(lambda: clicked())
    return made


def icon_button(name: str, icon: str, theme: Theme, clicked: Callable[[], object]) -> QPushButton:
    made = button("", clicked, name, "tool")
    made.setIcon(style.icon(icon, theme))
    made.setAccessibleName(name)
    return made


class NumberBox(QDoubleSpinBox):
    def __init__(self, decimals: int, step: float, suffix: str = "") -> None:
        super().__init__(decimals=decimals, singleStep=step, suffix=suffix)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @called_by_qt
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdigit() and self.text() == self.specialValueText():
            self.selectAll()  # A digit replaces the word, which would otherwise refuse it.
        super().keyPressEvent(event)

    @called_by_qt
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a panel must not edit the boxes that pass under the pointer."""
        super().wheelEvent(event) if self.hasFocus() else event.ignore()


class Chooser(QComboBox):
    @called_by_qt
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a panel must not edit the boxes that pass under the pointer."""
        event.ignore()

    def choose(self, value: object) -> None:
        self.setCurrentIndex([self.itemData(index) for index in range(self.count())].index(value))

    def offer(self, texts: list[str]) -> None:
        """Change the options, keeping the one chosen if it is still among them."""
        if texts != [self.itemText(index) for index in range(self.count())]:
            chosen = self.currentText()
            self.clear()
            self.addItems(texts)
            self.setCurrentText(chosen)


def choice(name: str, options: Mapping[str, object] | None = None) -> Chooser:
    made = Chooser(minimumContentsLength=8)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    made.setAccessibleName(name)
    for text, value in (options or {}).items():
        made.addItem(text, value)
    return made


def find_box(hint: str, theme: Theme) -> QLineEdit:
    made = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
    made.addAction(style.icon("magnifying-glass", theme), QLineEdit.ActionPosition.LeadingPosition)
    made.setAccessibleName("Find")
    made.setFixedWidth(230)
    return made


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def grid(widgets: Iterable[QWidget], columns: int, spacing: int = -1) -> QGridLayout:
    made = QGridLayout()
    made.setSpacing(spacing)
    for index, widget in enumerate(widgets):
        made.addWidget(widget, *divmod(index, columns))
    return made


def framed(layout: QLayout, role: str = "") -> QWidget:
    made = QWidget()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(contents: QWidget, role: str = "") -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setProperty("role", role)
    made.setWidget(contents)
    return made


def _filled(box: Box, parts: tuple[Part, ...], margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    add_parts(box, *parts)
    return box


def add_parts(box: QBoxLayout, *parts: Part) -> None:
    for part, stretch in (each if isinstance(each, tuple) else (each, 0) for each in parts):
        if part is None:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)


def keep_room_when_hidden(widget: QWidget) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(True)
    widget.setSizePolicy(policy)
