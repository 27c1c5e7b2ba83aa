"""Which model of an alignment the data support, and what each generates."""

from motifstudio.figures.views.models import ModelsPresenter
from motifstudio.gui.controls.widgets import button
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
