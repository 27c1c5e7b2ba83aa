"""Starting the window as a program."""

import gc
import importlib
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from motifstudio.engine.errors import UserError
from motifstudio.gui.jobs import describe_fault
from motifstudio.gui.window import Window

SWITCH_INTERVAL = 0.0002
"""Seconds. A frame takes the interpreter back from a busy worker hundreds of times."""
COLLECT_MS = 1000
SETTLE_MS = 60


def start(files: Sequence[Path]) -> Window:
    application = QApplication.instance() or QApplication(sys.argv[:1])
    application.setOrganizationName("motifstudio")
    application.setApplicationName("motifstudio")
    QApplication.setStyle("Fusion")
    window = Window()
    window.show()
    window.opener.open_files(files)
    QTimer.singleShot(SETTLE_MS, window, lambda: _settle(window))
    return window


def run(files: Sequence[Path]) -> int:
    window = start(files)

    def show_error(
        kind: type[BaseException], error: BaseException, _: TracebackType | None
    ) -> None:
        message = str(error) if isinstance(error, UserError) else describe_fault("That step", error)
        window.banners.report(message)

    sys.excepthook = show_error
    signal.signal(signal.SIGINT, lambda *_: window.close())
    return QApplication.exec()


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
