"""The controls of a logo that a plain form cannot make: positions, colours and saved styles."""

import json
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRegularExpression, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QRegularExpressionValidator
from PySide6.QtWidgets import QColorDialog, QInputDialog, QLineEdit, QMenu, QWidget

from motifstudio.analyses.logo.settings import STYLE, LogoSettings, unsuited_schemes
from motifstudio.core.alphabet import Alphabet
from motifstudio.figures.parts import lettering
from motifstudio.figures.theme import Theme
from motifstudio.gui.controls.forms import Editor
from motifstudio.gui.controls.widgets import button, column, grid, row

SWATCHES_IN_ROW = 5
STYLES_KEY = "logo styles"
"""In the user's settings, so that styles last from one project to the next."""
Style = dict[str, object]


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


def saved_styles() -> dict[str, Style]:
    styles: dict[str, Style] = json.loads(str(QSettings().value(STYLES_KEY, "{}")))
    return styles


def save_style(name: str, settings: LogoSettings) -> None:
    _keep(saved_styles() | {name: settings.model_dump(include=set(STYLE))})


def delete_style(name: str) -> None:
    _keep({other: style for other, style in saved_styles().items() if other != name})


def _keep(styles: dict[str, Style]) -> None:
    QSettings().setValue(STYLES_KEY, json.dumps(styles))


def styled(settings: LogoSettings, style: Style, alphabet: Alphabet) -> LogoSettings:
    """A scheme made for the other kind of alphabet is left out."""
    suited = STYLE - {"colours"} if style.get("colours") in unsuited_schemes(alphabet) else STYLE
    return settings.changed(**{name: style[name] for name in suited & style.keys()})


class StyleMenu(QMenu):
    def __init__(
        self, parent: QWidget, current: Callable[[], LogoSettings], apply: Callable[[Style], None]
    ) -> None:
        super().__init__(parent)
        self._owner, self._current, self._apply = parent, current, apply
        self._deleting = QMenu("Delete", self)
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        self._deleting.clear()
        self.addAction("Standard", partial(self._apply, LogoSettings().model_dump()))
        for name, style in sorted(saved_styles().items()):
            text = name.replace("&", "&&")
            self.addAction(text, partial(self._apply, style))
            self._deleting.addAction(text, partial(delete_style, name))
        self.addSeparator()
        self.addAction("Save this style…", self._ask_name)
        self.addMenu(self._deleting).setVisible(not self._deleting.isEmpty())

    def _ask_name(self) -> None:
        dialog = QInputDialog(self._owner)
        dialog.setWindowTitle("Save this style")
        dialog.setLabelText("Name (a style of the same name is replaced)")
        dialog.setOkButtonText("Save")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.textValueSelected.connect(
            lambda name: save_style(name.strip() or "Unnamed", self._current())
        )
        dialog.open()
