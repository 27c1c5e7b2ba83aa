"""Try a sequence: its cost letter by letter under each model, as it is typed."""

from motifstudio.analyses.motif_models.trial import MOTIF
from motifstudio.core.errors import UserError
from motifstudio.figures.views.trial import TrialPresenter
from motifstudio.gui.controls.widgets import grid, row
from motifstudio.gui.views.models.breakdown_panel import BreakdownPanel
from motifstudio.gui.views.models.sequence_entry import SequenceEntry
from motifstudio.gui.views.view import View

TRIAL_GUIDE = {
    "Bars": "Bits that each letter saves against the background, with the move that reaches it. "
    "Lower case is inserted, or in the flanks.",
}
THINGS_TO_TRY = {
    "Things to try": "Insert a letter, and the matrix falls out of register. Mix two real "
    "sequences, and only the models with dependence object.",
}


class TrialView(View[TrialPresenter]):
    def build(self) -> None:
        presenter = self.presenter
        self.entry = SequenceEntry(self, "Type a sequence")
        self.both_strands = self.check_box(presenter.both_strands, "Both strands")
        scores = (self.canvas_of(id, "Score under one model", True) for id in presenter.shown)
        self.add_to_body(row(self.entry, self.both_strands), (grid(scores, 2), 1))
        self.both_strands.setVisible(presenter.alphabet.is_nucleotide)
        names = [MOTIF if presenter.motif else "matrix", *list(presenter.shown)[1:]]
        self._model = presenter.options.add("listed", names[0], names)
        self.listed, self.steps = self.drop_down(self._model, "Model to list"), BreakdownPanel(self)
        self.add_section("TRY A SEQUENCE")
        self.explain_terms(TRIAL_GUIDE | (THINGS_TO_TRY if presenter.refits else {}))
        self.add_to_inspector(self.listed, self.steps)
        self.stretch_inspector(self.steps)
        self.listed.setVisible(presenter.refits)

    def display(self) -> None:
        self.entry.display(self.selection.typed, self.presenter.example)
        try:
            self.steps.display(self.presenter.tried.breakdowns[self._model.value])
        except UserError:
            self.steps.display(None)
