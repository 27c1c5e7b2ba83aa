"""The controls of a logo's settings that a plain form cannot make."""

from functools import partial

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import QColor, QRegularExpressionValidator
from PySide6.QtWidgets import QColorDialog, QLineEdit, QWidget

from motifstudio.analyses.logo.settings import LogoSettings
from motifstudio.core.alphabet import Alphabet
from motifstudio.figures.parts import lettering
from motifstudio.figures.theme import Theme
from motifstudio.gui.controls.forms import Editor
from motifstudio.gui.controls.widgets import button, column, grid, row

SWATCHES_IN_ROW = 5


def position_editor(when_empty: str) -> Editor:
    line = QLineEdit(placeholderText=when_empty)
    line.setValidator(QRegularExpressionValidator(QRegularExpression("([-+−]?[0-9]{1,10})?"), line))

    def read() -> int | None:
        text = line.text().replace("−", "-")
        return int(text) if text.strip("+-") else None

    return Editor(
        line, line.editingFinished, read, lambda v: line.setText("" if v is None else str(v))
    )


class Swatches(QWidget):
    """Each letter in its colour, to be clicked for another."""

    edited = Signal()

    def __init__(self, alphabet: Alphabet, theme: Theme) -> None:
        super().__init__()
        self.alphabet, self.theme = alphabet, theme
        self.entries: tuple[str, ...] = ()
        self._colours: dict[str, str] = {}
        self.buttons = {
            letter: button(letter, partial(self._ask, letter), f"Colour {letter}", "swatch")
            for letter in alphabet.residues
        }
        for swatch in self.buttons.values():
            swatch.setFont(lettering.font(14, bold=True))
            swatch.setFixedSize(26, 26)
        self.reset = button("Reset", lambda: self._enter(()), "Go back to the scheme.", "link")
        letters = grid(self.buttons.values(), SWATCHES_IN_ROW, spacing=3)
        self.setLayout(column(row(letters, None), row(self.reset, None), spacing=4))

    def editor(self) -> Editor:
        return Editor(self, self.edited, lambda: self.entries, partial(setattr, self, "entries"))

    def display(self, settings: LogoSettings) -> None:
        self.reset.setVisible(bool(settings.letter_colours))
        theme = self.theme.for_logo(self.alphabet, settings)
        for letter, swatch in self.buttons.items():
            colour = theme.letter(self.alphabet, letter)
            if self._colours.get(letter) != colour:
                self._colours[letter] = colour
                swatch.setStyleSheet(f"QPushButton {{ color: {colour} }}")

    def _ask(self, letter: str) -> None:
        dialog = QColorDialog(QColor(self._colours[letter]), self)
        dialog.setWindowTitle(f"Colour of {letter}")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        others = [entry for entry in self.entries if not entry.startswith(f"{letter}=")]
        dialog.colorSelected.connect(lambda new: self._enter((*others, f"{letter}={new.name()}")))
        dialog.open()

    def _enter(self, entries: tuple[str, ...]) -> None:
        self.entries = entries
        self.edited.emit()
