"""What all the dialogs share, and the two that have many uses."""

from collections.abc import Callable
from itertools import pairwise
from typing import Generic

from pydantic import ValidationError
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QDialog, QLayout, QPlainTextEdit, QPushButton, QWidget

from motifstudio.analyses.common.settings import complaint
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.gui.controls.forms import Model, SettingsForm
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


class SettingsDialog(Dialog, Generic[Model]):
    """The few questions asked before an analysis runs."""

    def __init__(
        self,
        parent: QWidget,
        verb: str,
        purpose: str,
        form: SettingsForm[Model],
        run: Callable[[Model], object],
        objection: Callable[[], str] = str,
    ) -> None:
        """`objection` says what stands in the way, if anything does."""
        super().__init__(parent, verb)
        self.form, self._run, self._objection = form, run, objection
        self.problem = label(role="danger")
        self.problem.hide()
        self.run_button = button(verb, self._submit, role="primary")
        introduction = label(purpose, "muted")
        introduction.setFixedWidth(400)
        cancel = button("Cancel", self.reject)
        buttons = row(None, cancel, self.run_button)
        parts = label(verb, "headline"), introduction, form, self.problem, buttons
        self.lay_out(column(*parts, margin=20, spacing=12), self.run_button)
        for earlier, later in pairwise([*form.in_order(), cancel, self.run_button]):
            self.setTabOrder(earlier, later)

    @called_by_qt
    def resizeEvent(self, event: QResizeEvent) -> None:
        """Unfolding the advanced settings must not push the buttons off the screen."""
        below = self.frameGeometry().bottom() - self.screen().availableGeometry().bottom()
        if self.isVisible() and below > 0:
            self.move(self.x(), self.y() - below)

    def _submit(self) -> None:
        self.run_button.setFocus()  # Commits a number that is still being typed.
        try:
            settings, problem = self.form.value(), self._objection()
        except ValidationError as error:
            problem = complaint(error)
        if problem:
            self.problem.setText(problem)
            self.problem.show()
        else:
            self.hide()
            self._run(settings)
            self.accept()
