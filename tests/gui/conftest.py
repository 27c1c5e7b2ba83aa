import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings
from PySide6.QtWidgets import QApplication

from motifstudio.gui.actions import recovery
from motifstudio.gui.window import Window
from tests.gui.driver import Driver


@pytest.fixture
def app(qtbot, tmp_path, monkeypatch):
    """A driver for a fresh window, with settings of its own."""
    QApplication.setOrganizationName("motifstudio-tests")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    QSettings().setValue("export folder", str(tmp_path))
    monkeypatch.setattr(recovery, "recovery_folder", lambda: tmp_path / "recovery")
    gc.disable()  # As in the program: a collection on a worker could free a widget there.
    before = len(QApplication.allWidgets())
    window = Window()
    window.resize(1280, 800)
    window.show()
    qtbot.waitExposed(window)
    yield Driver(window)
    window.leave()
    window.deleteLater()
    for _ in range(2):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(0)
    gc.enable()
    assert len(QApplication.allWidgets()) <= before + 1, "widgets leaked (one may be a tooltip)"


@pytest.fixture
def second(app):
    """Makes another window, as the next launch would."""
    windows = []

    def launch():
        windows.append(Window())
        windows[-1].show()
        driver = Driver(windows[-1])
        driver.settle()
        return driver

    yield launch
    for window in windows:
        window.leave()
        window.deleteLater()
