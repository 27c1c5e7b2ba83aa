"""Asking which way to read a file, with a preview of each."""

from collections.abc import Callable

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from motifstudio.formats.choices import Ambiguous
from motifstudio.gui.controls.text_dialog import Dialog
from motifstudio.gui.controls.widgets import button, choice, column, label, row


class QuestionDialog(Dialog):
    """Asks which way to read a file, with a preview of each."""

    def __init__(
        self, parent: QWidget, name: str, doubt: Ambiguous, answer: Callable[[str], None]
    ) -> None:
        super().__init__(parent, "How should this be read?")
        self.options = choice("Reading", dict(doubt.previews))
        self.preview = QPlainTextEdit(readOnly=True)
        self.preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.preview.setAccessibleName("Preview")
        self.options.currentIndexChanged.connect(self._show_preview)
        self._show_preview()
        self.open_button = button("Open", self.accept, role="primary")
        self.accepted.connect(lambda: answer(self.options.currentText()))
        buttons = row(None, button("Cancel", self.reject), self.open_button)
        parts = label(name, "headline"), label(doubt.question), self.options, self.preview, buttons
        self.lay_out(column(*parts, margin=20, spacing=12), self.open_button, resizable=True)
        self.options.setFocus()
        self.resize(520, 380)

    def _show_preview(self) -> None:
        self.preview.setPlainText(self.options.currentData())
