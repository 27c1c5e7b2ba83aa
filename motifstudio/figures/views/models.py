"""Which model of an alignment the data support, what each generates, and how it scores."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial

import numpy as np

from motifstudio.analyses import motif_models
from motifstudio.analyses.common import motif_score
from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.common.messages import messages_table
from motifstudio.analyses.common.motif_score import typed_codes
from motifstudio.analyses.common.settings import Strands, on_both_strands
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.motif_models import Generated, MotifModels, prose, trial
from motifstudio.analyses.motif_models.trial import Trial
from motifstudio.analyses.scan import Scan
from motifstudio.core.arrays import Codes, Flags
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.interface import MODEL_NAMES
from motifstudio.figures.letter_bits import LetterBits, LetterBitsFigure
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.row import Row
from motifstudio.figures.samples import SamplesFigure
from motifstudio.figures.theme import Theme
from motifstudio.figures.views.captions import message_key
from motifstudio.figures.views.options import ANY_COUNT
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.subjects import is_aligned
from motifstudio.figures.views.work import Result
from motifstudio.formats.tables import Table
from motifstudio.project.address import Address
from motifstudio.project.document import Document
from motifstudio.project.selection import Selection

FITTING = "Fitting the four models"
SAMPLED = 200
"""More sequences would give a steadier share of phantoms, and take longer to generate."""
WORK_PER_CELL = 200


class AlignedPresenter(Presenter[object]):
    """A view that models an alignment, which may be an input or a motif's sites."""

    in_report = "modelling"

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        return is_aligned(document, address)

    @cached_property
    def source(self) -> Dataset | SiteReport:
        if isinstance(self.content, Dataset):
            return self.content
        return self.item.reports[self.address.motif or 0]

    @property
    def sample(self) -> str:
        """What is modelled, as a caption names it."""
        if isinstance(source := self.source, Dataset):
            return f"{self.subject} (n = {len(source.sequences):,})"
        return f"the sites of {self.subject} (n = {source.believed.sum():,})"

    @property
    def rows_name(self) -> str:
        """What is modelled, as the methods name it."""
        source = self.source
        return self.item.name if isinstance(source, Dataset) else f"the sites of {source.name}"

    def fitted(self, title: str, fit: Callable[[Sequences, Progress], Result]) -> Result:
        """Slow work on the whole alignment, which the other tabs share by its title."""
        source = self.source

        def run(progress: Progress) -> Result:
            rows = source.sequences if isinstance(source, Dataset) else source.alignment()
            return fit(rows, progress)

        return self.work(title, (), run, kernels="hmm", slow=True)

    def selection_of(self, rows: Flags) -> Selection:
        """The input's selection that stands for these rows of the alignment."""
        if isinstance(source := self.source, Dataset):
            return self.selection.with_rows(rows)
        sites = np.zeros(len(source.sites), bool)
        sites[source.believed] = rows
        return self.selection.with_sites(source.sites, sites, None, len(source.sequences))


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


class TrialPresenter(AlignedPresenter):
    id, title, order = "trial", "Try a sequence", 80
    in_report = "opened"

    def setup(self) -> None:
        source, self.alphabet = self.source, self.source.sequences.alphabet
        self.motif: motif_score.MotifScorer | None = None
        self.refits, both_strands = True, on_both_strands(None, self.alphabet)
        if isinstance(source, SiteReport):
            self.motif = motif_score.scorer_of(self.content, self.address.motif or 0, source)
            # A scan's hits were chosen by its motif, so a model of them would only blur it.
            self.refits = not isinstance(self.content, Scan) and bool(source.believed.any())
            both_strands = source.stranded
        self.both_strands = self.options.flag("both_strands", both_strands)
        self.example = ""
        """The sequence that is scored because none has been typed."""
        for name in MODEL_NAMES if self.refits else MODEL_NAMES[:1]:
            self.reserve(name, height=272)

    @property
    def models(self) -> MotifModels | None:
        return self.fitted(FITTING, motif_models.run) if self.refits else None

    @property
    def tried(self) -> Trial:
        models, codes = self.models, typed_codes(self.selection.typed, self.alphabet)
        codes = self._example(models) if codes is None else codes
        width = self.motif.width if self.motif else len(self.source.sequences[0])
        strands: Strands = "both" if self.both_strands.value else "one"
        run = partial(trial.run, self.alphabet, self.motif, models, codes, strands)
        size = WORK_PER_CELL * len(codes) * width
        return self.work("Scoring", (codes.tobytes(), strands), run, size)

    def _example(self, models: MotifModels | None) -> Codes:
        if models is None:
            assert isinstance(self.source, SiteReport)
            consensus: Codes = self.source.matrix.counts.argmax(axis=1).astype(np.uint8)
            return consensus
        first: Codes = models.alignment[0][models.alignment[0] != self.alphabet.gap]
        return first

    def draw(self) -> None:
        self.example = self.alphabet.decode(self._example(self.models))
        tried = self.tried
        self.headline = tried.summary
        for id, name in zip(self.shown, tried.costs, strict=True):
            self.redraw(id, (tried,), partial(self._figure, tried, name))

    def _figure(self, tried: Trial, name: str) -> LetterBitsFigure:
        bits, words = tried.shown(name).letter_bits, (tried.title(name), tried.remark(name))
        score = LetterBits(
            self.alphabet, tried.letters, bits, *words, tried.notes(name), tried.reach
        )
        return LetterBitsFigure(self.theme, score)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        figures = super().figures(theme, whole)
        return [Row(figures[:2]), Row(figures[2:])] if self.refits else figures

    def caption(self, whole: bool = True) -> str:
        return prose.of_trial(self.subject, self.sample, self.tried, self.alphabet.unit)

    def table(self) -> Callable[[], Table]:
        return self.tried.table

    def methods(self) -> Iterable[str]:
        return [prose.motif_models(self.rows_name, self.models)] if self.models else []
