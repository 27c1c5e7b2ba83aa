"""Errors, as lines above the views that stay until dismissed."""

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
        if message in self._banners:
            return
        contents = row(
            label(message), button("Dismiss", lambda: self.dismiss(message), role="link"), margin=10
        )
        contents.setStretch(0, 1)
        self._banners[message] = banner = framed(contents, "error")
        banner.setAccessibleName(f"Error: {message}")
        self._layout.addWidget(banner)
        self._show_latest()

    def dismiss(self, message: str) -> None:
        banner = self._banners.pop(message)
        banner.hide()
        banner.deleteLater()
        self._show_latest()

    def _show_latest(self) -> None:
        for age, banner in enumerate(reversed(self._banners.values())):
            banner.setVisible(age < MOST_SHOWN)
