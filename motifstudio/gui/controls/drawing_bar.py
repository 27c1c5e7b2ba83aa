"""Progress for drawing, which Qt allows only on the GUI thread."""

import time
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QProgressBar
from shiboken6 import isValid

from motifstudio.core.errors import Cancelled
from motifstudio.figures.export import Pace
from motifstudio.gui.controls.widgets import keep_room_when_hidden

Result = TypeVar("Result")

SLICE_SECONDS = 0.04
STEPS = 1000


class DrawingBar(QProgressBar):
    """For a modal dialog, since events are handled in the middle of the drawing."""

    def __init__(self) -> None:
        super().__init__(textVisible=False, maximum=STEPS)
        self.setAccessibleName("Drawing")
        keep_room_when_hidden(self)
        self._turn = 0
        self.hide()

    def run(self, draw: Callable[[Pace], Result]) -> Result | None:
        """Draws in slices. Gives None if stopped, or overtaken by another drawing."""
        self.stop()
        turn, due = self._turn, time.monotonic() + SLICE_SECONDS

        def overtaken() -> bool:
            return turn != self._turn or not isValid(self)

        def pace(share: float) -> None:
            nonlocal due
            if time.monotonic() < due:
                return
            self.setValue(max(self.value(), min(round(STEPS * share), STEPS)))
            self.show()
            QApplication.processEvents()
            if overtaken():
                raise Cancelled
            due = time.monotonic() + SLICE_SECONDS

        try:
            return draw(pace)
        except Cancelled:
            return None
        finally:
            if not overtaken():
                self.stop()

    def stop(self) -> None:
        self._turn += 1
        self.setValue(0)
        self.hide()
