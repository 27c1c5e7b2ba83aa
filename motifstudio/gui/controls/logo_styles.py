"""Looks for logos, kept by name from one project to the next."""

import json
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from motifstudio.analyses.logo.settings import STYLE, LogoSettings, unsuited_schemes
from motifstudio.core.alphabet import Alphabet

KEY = "logo styles"
Style = dict[str, object]


def saved_styles() -> dict[str, Style]:
    styles: dict[str, Style] = json.loads(str(QSettings().value(KEY, "{}")))
    return styles


def save_style(name: str, settings: LogoSettings) -> None:
    _keep(saved_styles() | {name: settings.model_dump(include=set(STYLE))})


def delete_style(name: str) -> None:
    _keep({other: style for other, style in saved_styles().items() if other != name})


def _keep(styles: dict[str, Style]) -> None:
    QSettings().setValue(KEY, json.dumps(styles))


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
