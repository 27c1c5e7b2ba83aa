"""What the views of an HMM share: a row of its alignment, or a typed sequence, to follow."""

import numpy as np

from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.numbering import FROM_FIRST, ResidueNumbers, residue_numbers
from motifstudio.core.arrays import Codes
from motifstudio.core.errors import UserError
from motifstudio.gui.controls.lists import name_chooser
from motifstudio.gui.controls.widgets import label, row
from motifstudio.gui.views.models.sequence_entry import SequenceEntry
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

LONGEST_NAMED_BY_LETTERS = 24
WORK_PER_CELL = 20


class FollowingView(View):
    def __init__(self, workspace: Workspace, address: Address, result: HmmResult) -> None:
        super().__init__(workspace, address)
        self.result, alignment = result, result.alignment
        self.chooser = name_chooser("Sequence to follow", alignment.names if alignment else ())
        self.chooser.setPlaceholderText("A row of the alignment")
        self.chooser.setFixedWidth(220)
        self.chooser.activated.connect(self._choose)
        self.entry = SequenceEntry(self, "or type a sequence" if alignment else "Type a sequence")
        self.body.addLayout(row(label("Follow", wrap=False), self.chooser, self.entry))
        self.chooser.setVisible(alignment is not None)
        account = label(" ".join([result.summary, *result.notices]))
        self.add_to_inspector(label("MODEL", "section"), account)

    def follow(self, name: str, codes: Codes, numbers: ResidueNumbers, work_size: int) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        try:
            name, codes, numbers = self._followed()
        except UserError as error:
            self.abandon("Decoding")
            self.headline.setText(str(error))
            self.blank()
        else:
            model = self.result.model
            size = WORK_PER_CELL * len(codes) * model.length * len(model.lanes)
            self.follow(name, codes, numbers, size)

    def _followed(self) -> tuple[str, Codes, ResidueNumbers]:
        alphabet, alignment = self.result.model.alphabet, self.result.alignment
        self.chooser.setCurrentIndex(-1)
        if (codes := self.entry.codes(alphabet)) is not None:
            short = len(codes) <= LONGEST_NAMED_BY_LETTERS
            return alphabet.decode(codes) if short else "The typed sequence", codes, FROM_FIRST
        if alignment is None:
            raise UserError("Type a sequence to follow it through this model.")
        chosen = self.selection.first_row
        self.chooser.setCurrentIndex(chosen)
        name, row_codes = alignment.names[chosen], alignment[chosen]
        title = f"Sequence {name}" if name.isdigit() else name
        return title, row_codes[row_codes != alphabet.gap], residue_numbers(alignment, chosen)

    def _choose(self, index: int) -> None:
        rows = np.arange(self.chooser.count()) == index
        self.select(self.selection.with_rows(rows).with_typed(""))
