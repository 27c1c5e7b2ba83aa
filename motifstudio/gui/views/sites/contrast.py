"""This motif or alignment against another: the letters that it has more and less of."""

from collections.abc import Callable
from functools import partial

from motifstudio.analyses import contrast, logo
from motifstudio.analyses.contrast import Contrast
from motifstudio.figures.aligned_logos import AlignedLogosFigure, Placed
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import blank_canvas
from motifstudio.gui.controls.widgets import button, choice, framed, label, row
from motifstudio.gui.views import captions
from motifstudio.gui.views.sites.subjects import comparable, offer, subject_of
from motifstudio.gui.views.view import HEAVY_WORK, View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

NOTHING = "Open a second motif, an alignment or a control set to compare this with."
REVERSED = " (reversed)"
GUIDE = {
    "Above the line": "Letters that are commoner here than in the other, in percentage points.",
    "Lining up": "Alignments of one width go column for column, and motifs at their best offset "
    "and strand. Other sequences serve as a background.",
}


class ContrastView(View):
    title = "Contrast"

    def __init__(self, workspace: Workspace, address: Address, _: object) -> None:
        super().__init__(workspace, address)
        self.contrast: Contrast | None = None
        self._shown: object = None
        self.other = choice("Compare with")
        self.other.setFixedWidth(320)
        self.other.activated.connect(self.refresh)
        self.canvas = blank_canvas(self.theme, "Aligned logos and their difference", scrolls=True)
        self._chooser = framed(row(label("Compare with", wrap=False), self.other, None))
        opening = button("Open a control set…", partial(self.asked.emit, "open beside"))
        pasting = button("Paste one", partial(self.asked.emit, "paste beside"))
        self._getting = framed(row(opening, pasting, None))
        self.body.addWidget(self._chooser)
        self.body.addWidget(self._getting)
        self.body.addWidget(self.canvas, 1)
        self.add_to_inspector(label("CONTRAST", "section"))
        self.explain_terms(GUIDE)

    def refresh(self) -> None:
        name, source, tally = subject_of(self)
        others = comparable(self.workspace.document, source, tally)
        offer(self, self.other, others)
        self._chooser.setVisible(bool(others))
        self._getting.setVisible(not others)
        if not others:
            self.refuse("Comparing", NOTHING)
            return
        other = self.other.currentText()
        settings = self.logo_settings
        turned = settings.reverse_complement and tally.alphabet.is_nucleotide
        placing = settings.numbering, turned
        wanted = (name, source, other, others[other].source, settings.lettering, placing)

        def show(found: Contrast) -> None:
            self.contrast, self._shown = found, wanted
            self.headline.setText(found.summary)
            start, skip_zero = found.numbering
            framing = settings.lettering.model_copy(
                update={"first_position": start, "skip_zero": skip_zero}
            )
            first, second = (logo.run(each, framing) for each in (found.first, found.second))
            logos = [
                Placed(name + REVERSED * turned, first.sample_size, first),
                Placed(other + REVERSED * (found.reverse != turned), second.sample_size, second),
            ]
            self.canvas.display(AlignedLogosFigure(self.theme, logos, found))

        if wanted == self._shown:
            self.abandon("Comparing")
        else:
            self.compute(
                "Comparing",
                HEAVY_WORK,
                lambda progress: contrast.run(tally, others[other].columns(), progress, *placing),
                show,
                "scanning",
            )

    def blank(self) -> None:
        self.contrast = self._shown = None
        self.canvas.display(Remark(self.theme, ""))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.canvas.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        figure, found = self.canvas.figure, self.contrast
        if found is None or not isinstance(figure, AlignedLogosFigure):
            return ""
        first, second = (f"{p.title}{captions.logo_facts(p.logo)}" for p in figure.logos)
        return captions.paragraph(
            f"Sequence logos of {first} and {second}, above their difference.",
            "Letters above the line are commoner in the first and those below in the second, "
            "in percentage points.",
            found.significant is not None
            and "Pale letters are within chance (Fisher's exact test, false discovery rate "
            f"{contrast.SIGNIFICANT:.0%}).",
            found.summary,
        )

    def table(self) -> Callable[[], Table]:
        return self.contrast.table if self.contrast else dict
