"""Asking before work is lost: this window's, or what another has saved."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from motifstudio.gui.controls.widgets import button, column, label, row

Deed = Callable[[], object]


class _LossDialog(QDialog):
    """The answer that loses nothing is the default."""

    def __init__(
        self,
        parent: QWidget,
        question: str,
        why: str,
        save: tuple[str, Deed],
        lose: tuple[str, Deed],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.save_button = button(save[0], partial(self._choose, save[1]), role="primary")
        self.discard_button = button(lose[0], partial(self._choose, lose[1]))
        self.cancel_button = button("Cancel", self.reject)
        texts = label(question, "headline"), label(why, "muted")
        for text in texts:
            text.setFixedWidth(400)
        buttons = row(self.discard_button, None, self.cancel_button, self.save_button)
        layout = column(*texts, buttons, margin=20, spacing=14)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.save_button.setDefault(True)
        self.save_button.setFocus()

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
        super().__init__(parent, question, why, ("Save", save), ("Don’t save", let_go))
        self.setWindowTitle("Unsaved work")


class UnseenWorkDialog(_LossDialog):
    def __init__(
        self, parent: QWidget, name: str, copy: str, changed: bool, keep_both: Deed, replace: Deed
    ) -> None:
        question = (
            f"{name} was changed outside this window" if changed else f"{name} already exists"
        )
        why = (
            "It may hold work that is not in this window.\n\n"
            f"“Keep both” leaves it alone and saves this window’s work beside it as “{copy}”. "
            "“Replace” erases it, and cannot be undone."
        )
        super().__init__(parent, question, why, ("Keep both", keep_both), ("Replace", replace))
        self.setWindowTitle("Keep both versions?")
