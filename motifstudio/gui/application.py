"""Starting the window as a program."""

import gc
import importlib
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QMargins, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from motifstudio.core.errors import UserError
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.gui.jobs import describe_fault
from motifstudio.gui.log import start_logging
from motifstudio.gui.window import Window

SWITCH_INTERVAL = 0.0002
"""Seconds. A frame takes the interpreter back from a busy worker hundreds of times."""
COLLECT_MS = 1000
SETTLE_MS = 60
FRAME = QMargins(4, 40, 4, 4)
"""Room for the title bar and borders, whose size is unknown until they are drawn."""


class Application(QApplication):
    """macOS hands over a double-clicked file as an event, and not as an argument."""

    asked_to_open = Signal(object)

    @called_by_qt
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.asked_to_open.emit([Path(event.file())])
            return True
        return super().event(event)


def start(files: Sequence[Path]) -> Window:
    application = QApplication.instance() or Application(sys.argv[:1])
    application.setOrganizationName("motifstudio")
    application.setApplicationName("motifstudio")
    # Wayland reads this as the window is shown, to find its icon and name.
    QApplication.setDesktopFileName("motifstudio")
    QApplication.setStyle("Fusion")
    window = Window()
    window.show()
    window.opener.open_files(files)
    if isinstance(application, Application):
        application.asked_to_open.connect(window.opener.open_files)
    QTimer.singleShot(SETTLE_MS, window, lambda: _settle(window))
    return window


def run(files: Sequence[Path]) -> int:
    start_logging()
    try:
        window = start(files)
    except Exception as error:  # Started from an icon, there is no terminal to read it in.
        describe_fault("Opening the window", error)
        raise
    _fit_screen(window)

    def show_error(
        kind: type[BaseException], error: BaseException, _: TracebackType | None
    ) -> None:
        message = str(error) if isinstance(error, UserError) else describe_fault("That step", error)
        window.banners.report(message)

    sys.excepthook = show_error
    signal.signal(signal.SIGINT, lambda *_: window.close())
    return QApplication.exec()


def _fit_screen(window: Window) -> None:
    """On a small screen the status bar would hang off the bottom, and a long job look stuck."""
    room = window.screen().availableGeometry().marginsRemoved(FRAME)
    if window.height() > room.height() and not (window.isMaximized() or window.isFullScreen()):
        window.resize(window.size().boundedTo(room.size()))


def _settle(window: Window) -> None:
    """Load, once the window is up, what it did not need in order to appear."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    # A collection that began on a worker thread could free a widget there, which crashes Qt.
    gc.disable()
    importlib.import_module("motifstudio.gui.shell.page")
    gc.freeze()
    window.status.watch_kernels()
    collector = QTimer(window, interval=COLLECT_MS)
    collector.timeout.connect(_collect)
    collector.start()


def _collect() -> None:
    counts, limits = gc.get_count(), gc.get_threshold()
    if due := [age for age in range(3) if counts[age] > limits[age]]:
        gc.collect(max(due))
