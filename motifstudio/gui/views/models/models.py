"""Which model of an alignment the data support, and what each would make up."""

from collections.abc import Callable
from functools import partial

from motifstudio.analyses import motif_models
from motifstudio.analyses.common.messages import messages_table
from motifstudio.analyses.motif_models import Generated, MotifModels
from motifstudio.core.progress import Progress
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.samples import SamplesFigure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import blank_canvas
from motifstudio.gui.controls.widgets import button, label, panes, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.memory import ANY_COUNT
from motifstudio.gui.views.models.aligned_view import Aligned, AlignedView
from motifstudio.gui.views.view import HEAVY_WORK
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

FITTING = "Fitting the four models"
SAMPLED = 200
MESSAGE_LENGTH = {
    "Message length": "A richer model fits better but costs more to state. The shortest total is "
    "the most probable model, and each bit of difference doubles the odds.",
}
GUIDE = {
    **MESSAGE_LENGTH,
    "matrix": "Independent columns.",
    "tree": "A column may depend on one other, at any distance.",
    "profile": "Independent columns, with insertions and deletions.",
    "branched": "Several profiles as alternative lanes: dependence and indels at once.",
    "Phantom": "Two letters that a matrix expects together, and that the data never show together.",
}


def _sample(models: MotifModels, seed: int, progress: Progress) -> dict[str, Generated]:
    return {
        name: motif_models.generated(models, name, SAMPLED, seed, progress) for name in models.names
    }


class ModelsView(AlignedView):
    title = "Models"

    def __init__(self, workspace: Workspace, address: Address, aligned: Aligned) -> None:
        super().__init__(workspace, address, aligned)
        self.models: MotifModels | None = None
        self._seed: int = self.memory.keep("seed", lambda: self._seed, 1, ANY_COUNT)
        self.bars = blank_canvas(self.theme, "Message lengths")
        self.samples = blank_canvas(self.theme, "Generated sequences")
        self.body.addWidget(panes((self.bars, 2), (self.samples, 3)), 1)
        self.again = button("Generate again", self._generate_again, role="link")
        self.panel.addLayout(row(label("MODELS", "section"), None, self.again))
        self.explain_terms(GUIDE)

    def refresh(self) -> None:
        models = self.derived(FITTING, motif_models.run)
        if models is not None and self.models is None:
            self.models = models
            self.headline.setText(models.summary)
            self.bars.display(MessagesFigure(self.theme, models.messages))
        if models is not None and not isinstance(self.samples.figure, SamplesFigure):
            self._generate()

    def _generate_again(self) -> None:
        self._seed += 1
        self._generate()

    def _generate(self) -> None:
        def show(samples: dict[str, Generated]) -> None:
            self.samples.display(SamplesFigure(self.theme, self.alphabet, samples))

        if self.models is not None:
            self.compute(
                "Generating sequences", HEAVY_WORK, partial(_sample, self.models, self._seed), show
            )

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [canvas.figure.on_paper(theme, whole) for canvas in (self.bars, self.samples)]

    def caption(self, whole: bool = True) -> str:
        if self.models is None or not isinstance(self.bars.figure, MessagesFigure):
            return ""
        return captions.paragraph(
            f"Models of {self.sample}, compared by message length.",
            captions.message_key(self.bars.figure),
            self.models.summary,
            f"Beneath, the first sequences of those that each model generated (seed {self._seed}). "
            "Red boxes mark phantoms: two letters that independent columns predict together, and "
            "that the data never show together.",
        )

    def table(self) -> Callable[[], Table]:
        return partial(messages_table, self.models.messages if self.models else ())
