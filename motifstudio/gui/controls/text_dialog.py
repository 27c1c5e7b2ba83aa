"""Some plain text to read, select and copy."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QLayout, QPlainTextEdit, QPushButton, QWidget

from motifstudio.gui.controls.widgets import button, column, label, row


class Dialog(QDialog):
    """Deletes itself when it is closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, layout: QLayout, default: QPushButton, resizable: bool = False) -> None:
        """The `default` button takes Enter, and the focus."""
        if not resizable:
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        default.setDefault(True)
        default.setFocus()


class TextDialog(Dialog):
    """Some plain text to read, select and copy."""

    def __init__(self, window: QWidget, title: str, purpose: str, text: str) -> None:
        super().__init__(window, title)
        self.text = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName(title)
        self.text.document().setDocumentMargin(10)
        self.text.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.copy_button = button("Copy", self._copy, role="primary")
        self.buttons = row(None, button("Close", self.reject), self.copy_button)
        heading = (label(title, "headline"), label(purpose, "muted"))
        self.body = column(*heading, self.text, self.buttons, margin=20, spacing=12)
        self.lay_out(self.body, self.copy_button, resizable=True)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text.toPlainText())
        self.copy_button.setText("Copied")
