"""Which model of an alignment the data support, and what each generates."""

from collections.abc import Callable, Iterable
from functools import partial

from motifstudio.analyses import motif_models
from motifstudio.analyses.common.messages import messages_table
from motifstudio.analyses.motif_models import Generated, MotifModels, prose
from motifstudio.core.progress import Progress
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.samples import SamplesFigure
from motifstudio.figures.views.aligned import AlignedPresenter
from motifstudio.figures.views.captions import message_key
from motifstudio.figures.views.options import ANY_COUNT
from motifstudio.formats.tables import Table

FITTING = "Fitting the four models"
SAMPLED = 200
"""More sequences would give a steadier share of phantoms, and take longer to generate."""


class ModelsPresenter(AlignedPresenter):
    id, title, order = "models", "Models", 70

    def setup(self) -> None:
        self.seed = self.options.add("seed", 1, ANY_COUNT)
        self.reserve("messages", height=225)
        self.reserve("samples", height=338)

    @property
    def models(self) -> MotifModels:
        return self.fitted(FITTING, motif_models.run)

    @property
    def samples(self) -> dict[str, Generated]:
        models, seed = self.models, self.seed.value

        def run(progress: Progress) -> dict[str, Generated]:
            generate = partial(motif_models.generated, models)
            return {name: generate(name, SAMPLED, seed, progress) for name in models.names}

        return self.work("Generating sequences", (seed,), run)

    def draw(self) -> None:
        theme, models = self.theme, self.models
        self.headline = models.summary
        self._key = message_key(
            self.redraw("messages", (), partial(MessagesFigure, theme, models.messages))
        )
        samples = partial(SamplesFigure, theme, models.alignment.alphabet, self.samples)
        self.redraw("samples", (self.seed.value,), samples)

    def caption(self, whole: bool = True) -> str:
        return prose.of_models(self.sample, self.models, self._key, self.seed.value)

    def table(self) -> Callable[[], Table]:
        return partial(messages_table, self.models.messages)

    def methods(self) -> Iterable[str]:
        yield prose.motif_models(self.rows_name, self.models)
