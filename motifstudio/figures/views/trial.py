"""Try a sequence: its cost letter by letter under each model."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from motifstudio.analyses import motif_models
from motifstudio.analyses.common import motif_score
from motifstudio.analyses.common.motif_score import typed_codes
from motifstudio.analyses.common.settings import Strands, on_both_strands
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.motif_models import MotifModels, prose, trial
from motifstudio.analyses.motif_models.trial import Trial
from motifstudio.analyses.scan import Scan
from motifstudio.core.arrays import Codes
from motifstudio.engine.models.interface import MODEL_NAMES
from motifstudio.figures.letter_bits import LetterBits, LetterBitsFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.row import Row
from motifstudio.figures.theme import Theme
from motifstudio.figures.views.aligned import AlignedPresenter
from motifstudio.figures.views.models import FITTING
from motifstudio.formats.tables import Table

WORK_PER_CELL = 200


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
