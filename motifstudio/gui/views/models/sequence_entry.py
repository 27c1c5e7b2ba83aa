"""A box to type a sequence in. What is typed is shared by every view of the input."""

from PySide6.QtWidgets import QLineEdit

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes
from motifstudio.core.errors import UserError
from motifstudio.core.sequences import Sequences
from motifstudio.gui.views.view import View

LONGEST = 100_000


class SequenceEntry(QLineEdit):
    def __init__(self, view: View, hint: str) -> None:
        super().__init__(placeholderText=hint, maxLength=2 * LONGEST, clearButtonEnabled=True)
        self.view = view
        self.setAccessibleName("Sequence")
        self.textEdited.connect(lambda text: view.select(view.selection.with_typed(text)))
        self._suggestion = ""

    def suggest(self, letters: str) -> None:
        """Give the user something to edit, unless they have just emptied the box."""
        if not self.hasFocus():
            self._suggestion = letters
            self.setText(letters)

    def codes(self, alphabet: Alphabet) -> Codes | None:
        """What has been typed, without spaces or gaps; None if nothing has."""
        typed = self.view.selection.typed
        if self.text() != typed and (typed or self.text() != self._suggestion):
            self.setText(typed)
        if len(typed) > LONGEST:
            raise UserError(f"A typed sequence can have {LONGEST:,} letters. Open it as a file.")
        codes = Sequences.from_strings(["".join(typed.split())], alphabet).ungapped.codes
        return codes if len(codes) else None
