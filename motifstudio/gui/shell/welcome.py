"""The empty window: somewhere to drop a file, recent files, and the examples."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from motifstudio.figures.theme import Theme
from motifstudio.gui.actions import recent
from motifstudio.gui.actions.examples import EXAMPLES, Example
from motifstudio.gui.actions.opening import Opener
from motifstudio.gui.controls import style
from motifstudio.gui.controls.widgets import button, column, framed, grid, label, row, scrolling

CARDS_PER_ROW = 3
RECENT_SHOWN = 4


class Welcome(QWidget):
    def __init__(self, theme: Theme, opener: Opener) -> None:
        super().__init__()
        icon = style.application_icon().pixmap(QSize(52, 52), self.devicePixelRatio())
        purpose = "Find motifs, see why each site scores as it does, and export the figure."
        titles = column(
            label("Motif Studio", "title", False), label(purpose, "muted", False), spacing=2
        )
        self.cards = {e.file: _card(e, theme, partial(opener.open_example, e)) for e in EXAMPLES}
        cards = grid(self.cards.values(), CARDS_PER_ROW, spacing=10)
        for place in range(CARDS_PER_ROW):
            cards.setColumnStretch(place, 1)

        parts = column(
            row(QLabel(pixmap=icon), titles, None, spacing=14), _drop_zone(opener), spacing=14
        )
        if latest := recent.files()[:RECENT_SHOWN]:
            links = (_recent_link(path, opener) for path in latest)
            parts.addLayout(row(label("RECENT", "section", False), *links, None, spacing=16))
        parts.addLayout(column(label("OR START FROM A QUESTION", "section"), cards))
        body = framed(parts)
        body.setMaximumWidth(1000)
        centred = row(None, (body, 100), None)
        self.setLayout(column(scrolling(framed(column(None, centred, None, margin=20)))))


def _drop_zone(opener: Opener) -> QWidget:
    formats = "Any usual format, gzipped or not. Projects, motifs, regions and tables open too."
    words = column(
        label("Drop sequences or an alignment here", "headline"), label(formats, "muted"), spacing=4
    )
    pasting = button("Paste", opener.paste, "Open the sequences on the clipboard")
    opening = button("Open…", opener.choose_files, role="primary")
    return framed(row((words, 1), pasting, opening, margin=26), "dropzone")


def _recent_link(path: Path, opener: Opener) -> QPushButton:
    link = button("", lambda: opener.open_files([path]), str(path), "link")
    name = link.fontMetrics().elidedText(path.name, Qt.TextElideMode.ElideMiddle, 170)
    link.setText(name.replace("&", "&&"))
    return link


def _card(example: Example, theme: Theme, clicked: Callable[[], None]) -> QPushButton:
    card = button("", clicked, role="card")
    card.setAccessibleName(example.question)
    picture = QLabel(pixmap=style.icon(example.icon, theme, theme.accent).pixmap(22, 22))
    lines = label(example.question, "strong"), label(example.about), label(example.credit, "small")
    for line in lines:
        line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    words = column(*lines[:2], None, lines[2], spacing=3)
    card.setLayout(row(column(picture, None), (words, 1), margin=12, spacing=10))
    return card
