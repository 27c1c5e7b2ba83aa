"""Dialogs that ask how to read a file, and what to do before work is lost."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from motifstudio.formats.choices import Ambiguous
from motifstudio.gui.controls.dialogs import Dialog
from motifstudio.gui.controls.widgets import button, choice, column, label, row

Deed = Callable[[], object]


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


class _LossDialog(Dialog):
    """The answer that loses nothing is the default."""

    def ask(self, question: str, why: str, save: tuple[str, Deed], lose: tuple[str, Deed]) -> None:
        self.save_button = button(save[0], partial(self._choose, save[1]), role="primary")
        self.discard_button = button(lose[0], partial(self._choose, lose[1]))
        self.cancel_button = button("Cancel", self.reject)
        texts = label(question, "headline"), label(why, "muted")
        for text in texts:
            text.setFixedWidth(400)
        buttons = row(self.discard_button, None, self.cancel_button, self.save_button)
        self.lay_out(column(*texts, buttons, margin=20, spacing=14), self.save_button)

    def _choose(self, deed: Deed) -> None:
        self.hide()
        deed()
        self.accept()


class UnsavedDialog(_LossDialog):
    def __init__(self, parent: QWidget, name: str, gone: bool, save: Deed, let_go: Deed) -> None:
        question = f"Save the changes to {name}?" if name else "Save this project?"
        why = "One file keeps your inputs, results and figure styles."
        if gone:
            question, why = f"Save {name} again?", "Its file has been moved or deleted."
        super().__init__(parent, "Unsaved work")
        self.ask(question, why, ("Save", save), ("Don’t save", let_go))


class UnseenWorkDialog(_LossDialog):
    def __init__(
        self, parent: QWidget, name: str, copy: str, changed: bool, keep_both: Deed, replace: Deed
    ) -> None:
        question = f"{name} {'was changed outside this window' if changed else 'already exists'}"
        why = (
            "It may hold work that is not in this window.\n\n"
            f"“Keep both” leaves it alone and saves this window’s work beside it as “{copy}”. "
            "“Replace” erases it, and cannot be undone."
        )
        super().__init__(parent, "Keep both versions?")
        self.ask(question, why, ("Keep both", keep_both), ("Replace", replace))
