"""What am I looking at? A view's section of the manual."""

import math

from PySide6.QtCore import Qt, QUrl

from motifstudio.gui.controls.text_dialog import Dialog
from motifstudio.gui.controls.widgets import button, column, label, row
from motifstudio.gui.help.manual import open_manual
from motifstudio.gui.help.pages import VIEWS, ManualSection, explanation
from motifstudio.gui.help.reader import Reader
from motifstudio.gui.shell.frame import Frame

WIDTH = 276


class ViewHelp(Dialog):
    """Not modal, so that views can be tried while it is read. It follows the one in front."""

    def __init__(self, window: Frame) -> None:
        super().__init__(window, "What am I looking at?")
        self._window = window
        self._shown: object = None
        self.heading = label(role="headline", wrap=False)
        self.reader = Reader("Explanation", margin=0)
        self.reader.setLineWrapMode(Reader.LineWrapMode.FixedPixelWidth)
        self.reader.setLineWrapColumnOrWidth(WIDTH)
        self.reader.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.reader.anchorClicked.connect(self._read_on)
        self.more = button(
            "Open the manual", lambda: self._read_on(QUrl(f"#{self._section.anchor}")), role="link"
        )
        close = button("Close", self.accept, role="primary")
        layout = column(self.heading, self.reader, row(self.more, None, close), margin=14)
        self.lay_out(layout, close)
        window.workspace.changed.connect(self._follow)
        window.workspace.refreshed.connect(self._follow)
        self._follow()
        # Over the inspector, clear of the view itself.
        corner = window.pages.mapToGlobal(window.pages.rect().topRight())
        self.move(corner.x() - self.sizeHint().width(), corner.y())

    @property
    def _section(self) -> ManualSection:
        view = self._window.pages.view
        return explanation(view.title if view else "Welcome")

    def _follow(self) -> None:
        section, theme = wanted = self._section, self._window.workspace.theme
        if wanted != self._shown:
            self._shown = wanted
            self.heading.setText(section.heading)
            self.reader.display(section.body, theme)
            self.reader.setFixedSize(WIDTH, math.ceil(self.reader.document().size().height()) + 2)

    def _read_on(self, link: QUrl) -> None:
        self.accept()
        link.setPath(link.path() or VIEWS)
        open_manual(self._window, self._window.workspace, link)


def explain(window: Frame) -> None:
    shown = next(filter(ViewHelp.isVisible, window.findChildren(ViewHelp)), None)
    shown = shown or ViewHelp(window)
    shown.show()
    shown.activateWindow()
