"""A box to type a sequence in. What is typed is shared by every view of the input."""

from typing import Any

from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses.common.motif_score import LONGEST_TYPED
from motifstudio.gui.views.view import View


class SequenceEntry(QLineEdit):
    def __init__(self, view: View[Any], hint: str) -> None:
        super().__init__(placeholderText=hint, maxLength=2 * LONGEST_TYPED, clearButtonEnabled=True)
        self.setAccessibleName("Sequence")
        self.textEdited.connect(lambda text: view.select(view.selection.with_typed(text)))

    def display(self, typed: str, example: str = "") -> None:
        """An empty box gets the example to edit, unless the user has just emptied it."""
        if not typed and (not self.hasFocus() or self.text() == example):
            typed = example
        if self.text() != typed:
            self.setText(typed)
