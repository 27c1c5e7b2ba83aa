"""Errors and offers, as lines above the views that stay until they are answered."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from motifstudio.gui.controls.widgets import button, column, framed, label, row

MOST_SHOWN = 4


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._layout = column(spacing=1)
        self.setLayout(self._layout)
        self._banners: dict[str, QWidget] = {}

    @property
    def messages(self) -> list[str]:
        return list(self._banners)

    def report(self, message: str) -> None:
        self.offer(message, {"Dismiss": partial(self.dismiss, message)}, "error")

    def offer(
        self, message: str, actions: Mapping[str, Callable[[], object]], role: str = "note"
    ) -> None:
        if message in self._banners:
            return
        links = (button(text, deed, role="link") for text, deed in actions.items())
        contents = row((label(message), 1), *links, margin=10, spacing=14)
        self._banners[message] = banner = framed(contents, role)
        banner.setAccessibleName(f"{role.capitalize()}: {message}")
        self._layout.addWidget(banner)
        self._show_latest()

    def dismiss(self, message: str) -> None:
        if banner := self._banners.pop(message, None):
            banner.hide()
            banner.deleteLater()
            self._show_latest()

    def _show_latest(self) -> None:
        for age, banner in enumerate(reversed(self._banners.values())):
            banner.setVisible(age < MOST_SHOWN)
