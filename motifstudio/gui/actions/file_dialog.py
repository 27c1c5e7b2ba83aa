"""Asking which files to open, and where one should go."""

import re
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from motifstudio.gui.actions import recent


def ask_where_to_save(
    window: QWidget, title: str, stem: str, suffix: str, confirm: bool = True
) -> Path | None:
    """Without `confirm`, asking before a file is replaced is left to the caller."""
    folder = Path(str(QSettings().value("export folder", recent.folder().as_posix())))
    suggestion = folder / (re.sub(r"[^\w-]+", "_", stem) + suffix)
    dialog = QFileDialog(window, title, str(suggestion), f"{suffix[1:].upper()} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not confirm)
    # Set on the dialog, so that it asks before replacing the file that will really be written.
    dialog.setDefaultSuffix(suffix)
    if not (chosen := _answer(dialog)):
        return None
    QSettings().setValue("export folder", str(chosen[0].parent))
    return chosen[0]


def ask_what_to_open(window: QWidget) -> list[Path]:
    dialog = QFileDialog(window, "Open", str(recent.folder()))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _answer(dialog)


def _answer(dialog: QFileDialog) -> list[Path]:
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return [Path(name) for name in chosen]
