"""Try a sequence: its cost letter by letter under each model, as it is typed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout

from motifstudio.analyses import motif_models
from motifstudio.analyses.common import motif_score
from motifstudio.analyses.common.settings import Strands, on_both_strands
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.motif_models import MotifModels, trial
from motifstudio.analyses.motif_models.trial import Trial
from motifstudio.analyses.scan import Scan
from motifstudio.core import wording
from motifstudio.core.arrays import Codes
from motifstudio.core.errors import UserError
from motifstudio.core.motif import consensus
from motifstudio.engine.models.interface import MODEL_NAMES
from motifstudio.figures.letter_bits import LetterBits, LetterBitsFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.parts.row import Row
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import blank_canvas
from motifstudio.gui.controls.widgets import choice, label, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.models.aligned_view import Aligned, AlignedView
from motifstudio.gui.views.models.breakdown_panel import BreakdownPanel
from motifstudio.gui.views.models.models import FITTING
from motifstudio.gui.views.models.sequence_entry import SequenceEntry
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

WORK_PER_CELL = 200
GUIDE = {
    "Bars": "Bits that each letter saves against the background, with the move that reaches it. "
    "Lower case is inserted, or in the flanks.",
}
THINGS_TO_TRY = {
    "Things to try": "Insert a letter, and the matrix falls out of register. Mix two real "
    "sequences, and only the models with dependence object.",
}


class TrialView(AlignedView):
    title = "Try a sequence"

    def __init__(self, workspace: Workspace, address: Address, aligned: Aligned) -> None:
        super().__init__(workspace, address, aligned)
        self.trial: Trial | None = None
        source, content = aligned.source, self.item.content
        self.motif: motif_score.MotifScorer | None = None
        self.refits, both_strands = True, on_both_strands(None, self.alphabet)
        if isinstance(source, SiteReport):
            self.motif = motif_score.of(content, address.motif or 0, source)
            # A scan's hits were chosen by its motif, so a model of them would only blur it.
            self.refits = not isinstance(content, Scan) and bool(source.believed.any())
            both_strands = source.stranded
        self.entry = SequenceEntry(self, "Type a sequence")
        self.both_strands = QCheckBox("Both strands")
        self.both_strands.setChecked(both_strands)
        self.memory.keep_controls(both_strands=self.both_strands)
        self.both_strands.toggled.connect(self.refresh)
        self.canvases = [
            blank_canvas(self.theme, "Score under one model", scrolls=True)
            for _ in range(4 if self.refits else 1)
        ]
        grid = QGridLayout()
        for index, canvas in enumerate(self.canvases):
            grid.addWidget(canvas, *divmod(index, 2))
        self.body.addLayout(row(self.entry, self.both_strands))
        self.body.addLayout(grid, 1)
        self.both_strands.setVisible(self.alphabet.is_nucleotide)
        names = [trial.MOTIF if self.motif else "matrix", *MODEL_NAMES[1:] * self.refits]
        self.listed = choice("Model to list", {name: name for name in names})
        self.memory.keep_controls(listed=self.listed)
        self.listed.currentIndexChanged.connect(self._list_terms)
        self.steps = BreakdownPanel(self)
        self.add_to_inspector(label("TRY A SEQUENCE", "section"))
        self.explain_terms(GUIDE | (THINGS_TO_TRY if self.refits else {}))
        self.add_to_inspector(self.listed, self.steps)
        self.stretch_inspector(self.steps)
        self.listed.setVisible(self.refits)

    def refresh(self) -> None:
        models = self.derived(FITTING, motif_models.run) if self.refits else None
        if self.refits and models is None:
            return
        try:
            codes = self.entry.codes(self.alphabet)
        except UserError as error:
            self.refuse("Scoring", str(error))
            return
        if codes is None:
            codes = self._example(models)
            self.entry.suggest(self.alphabet.decode(codes))
        width = self.motif.width if self.motif else self.aligned.alignment.rows.shape[1]
        strands: Strands = "both" if self.both_strands.isChecked() else "one"
        work = partial(trial.run, self.alphabet, self.motif, models, codes, strands)
        self.compute("Scoring", WORK_PER_CELL * len(codes) * width, work, self._show)

    def _example(self, models: MotifModels | None) -> Codes:
        if models is None:
            assert isinstance(self.aligned.source, SiteReport)
            motif = self.aligned.source.matrix
            return consensus(motif.counts, motif.alphabet)
        first: Codes = models.alignment[0][models.alignment[0] != self.alphabet.gap]
        return first

    def blank(self) -> None:
        self.trial = None
        self._list_terms()
        for canvas in self.canvases:
            canvas.display(Remark(self.theme, ""))

    def _show(self, tried: Trial) -> None:
        self.trial = tried
        self.headline.setText(tried.summary)
        for canvas, name in zip(self.canvases, tried.costs, strict=True):
            bits, words = tried.shown(name).letter_bits, (tried.title(name), tried.remark(name))
            score = LetterBits(
                self.alphabet, tried.letters, bits, *words, tried.notes(name), tried.reach
            )
            canvas.display(LetterBitsFigure(self.theme, score))
        self._list_terms()

    def _list_terms(self) -> None:
        self.steps.display(self.trial.breakdowns[self.listed.currentData()] if self.trial else None)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        figures = [canvas.figure.on_paper(theme, whole) for canvas in self.canvases]
        return [Row(figures[:2]), Row(figures[2:])] if self.refits else figures

    def caption(self, whole: bool = True) -> str:
        if (tried := self.trial) is None:
            return ""
        letters = wording.counted(len(tried.letters), self.alphabet.unit)
        models = [f"{self.subject}, at its best place"] if self.motif else []
        if fitted := [name for name in tried.costs if name != trial.MOTIF]:
            models.append(f"the {captions.listed(fitted)} models of {self.sample}")
        return captions.paragraph(
            f"Score of a sequence of {letters} under {', and under '.join(models)}.",
            "Bars are the bits that each letter saves against the background, or below the line "
            "costs. Letters in lower case are inserted or lie in the flanks.",
            tried.summary,
        )

    def table(self) -> Callable[[], Table]:
        return self.trial.table if self.trial else dict
