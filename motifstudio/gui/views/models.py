"""Which model of an alignment the data support, and how each scores a typed sequence."""

from motifstudio.analyses.motif_models.trial import MOTIF
from motifstudio.core.errors import UserError
from motifstudio.figures.views.models import ModelsPresenter, TrialPresenter
from motifstudio.gui.controls.widgets import button, grid, row
from motifstudio.gui.views.scoring import BreakdownPanel, SequenceEntry
from motifstudio.gui.views.view import View

MESSAGE_LENGTH = {
    "Message length": "A richer model fits better but costs more to state. The shortest total is "
    "the most probable model, and each bit of difference doubles the odds.",
}
MODELS_GUIDE = {
    **MESSAGE_LENGTH,
    "matrix": "Independent columns.",
    "tree": "A column may depend on one other, at any distance.",
    "profile": "Independent columns, with insertions and deletions.",
    "branched": "Several profiles as alternative lanes: dependence and indels at once.",
    "Phantom": "Two letters that a matrix expects together, and that the data never show together.",
}
TRIAL_GUIDE = {
    "Bars": "Bits that each letter saves against the background, with the move that reaches it. "
    "Lower case is inserted, or in the flanks.",
}
THINGS_TO_TRY = {
    "Things to try": "Insert a letter, and the matrix falls out of register. Mix two real "
    "sequences, and only the models with dependence object.",
}


class ModelsView(View[ModelsPresenter]):
    def build(self) -> None:
        self.bars = self.canvas_of("messages", "Message lengths")
        self.samples = self.canvas_of("samples", "Generated sequences")
        self.add_panes(messages=(self.bars, 2), samples=(self.samples, 3))
        self.again = button("Generate again", self._generate_again, role="link")
        self.add_section("MODELS", link=self.again)
        self.explain_terms(MODELS_GUIDE)

    def _generate_again(self) -> None:
        self.choose_option(self.presenter.seed, self.presenter.seed.value + 1)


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
