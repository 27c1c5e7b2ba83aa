"""The known motifs that are most like this one."""

from collections.abc import Callable

from motifstudio.analyses import logo, match
from motifstudio.analyses.contrast import effective, other_strand
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.match import MotifMatch
from motifstudio.core import wording
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.engine.classic import ClassicRun
from motifstudio.figures.aligned_logos import AlignedLogosFigure, Placed
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import blank_canvas
from motifstudio.gui.controls.forms import add_row, form_layout
from motifstudio.gui.controls.widgets import button, choice, framed, label
from motifstudio.gui.views import captions
from motifstudio.gui.views.sites.subjects import SHIPPED, libraries, offer, subject_of
from motifstudio.gui.views.view import HEAVY_WORK, View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import renamed, unused

LONGEST_NAME = 20
GUIDE = {
    "E-value": "How many motifs of a library this size would fit as well by chance.",
    "Your own library": "Open any motif file, and it is offered here.",
    "A caution": "Related factors bind alike, so a match names a family more than a protein.",
}


class KnownView(View):
    title = "Known"

    def __init__(self, workspace: Workspace, address: Address, _: object) -> None:
        super().__init__(workspace, address)
        self.matches: tuple[MotifMatch, ...] = ()
        self._shown: object = None
        self.canvas = blank_canvas(self.theme, "Closest known motifs", scrolls=True)
        self.body.addWidget(self.canvas, 1)
        self.library = choice("")
        self.library.activated.connect(self.refresh)
        self.adopt = button("", self._adopt_name, "Rename the motif after its best match.")
        form = form_layout()
        add_row(form, "Library", self.library, "Where to look.")
        self.add_to_inspector(label("KNOWN MOTIFS", "section"), framed(form), self.adopt)
        self.adopt.hide()
        self.explain_terms(GUIDE)

    def refresh(self) -> None:
        name, source, tally = subject_of(self)
        offered = libraries(self.workspace.document, self.address.key, tally.alphabet)
        offer(self, self.library, offered)
        chosen = offered[self.library.currentText()].matrices if offered else None
        own, settings = self.logo_settings, self.item.logo.lettering
        numbered = settings.changed(first_position=own.first_position, skip_zero=own.skip_zero)
        turned = own.reverse_complement and tally.alphabet.is_nucleotide
        tally = other_strand(tally) if turned else tally
        wanted = (name, source, chosen, numbered, turned)

        def work(progress: Progress) -> tuple[MotifMatch, ...]:
            counts = effective(tally).counts[:, : tally.alphabet.size]
            query = Motif(name, tally.alphabet, counts, tally.sample_known)
            return match.closest(query, chosen or match.jaspar(), progress)

        def show(matches: tuple[MotifMatch, ...]) -> None:
            self.matches, self._shown = matches, wanted
            self.headline.setText(match.summary(matches))
            self.adopt.setText(f"Name it {self._suggestion[:LONGEST_NAME].replace('&', '&&')}")
            self.adopt.setVisible(self._suggestion not in ("", name))
            query = Placed(name, "reversed" * turned, logo.run(tally, numbered))
            self.canvas.display(
                AlignedLogosFigure(self.theme, [query, *(_placed(m, settings) for m in matches)])
            )

        if wanted == self._shown:
            self.abandon("Matching")
        else:
            self.compute("Matching", HEAVY_WORK, work, show, "scanning")

    @property
    def _suggestion(self) -> str:
        """A name for a motif that was found here and clearly matches a known one."""
        if not self.matches or not isinstance(self.item.content, Discovery | ClassicRun):
            return ""
        if (best := self.matches[0]).e_value > match.CONVINCING:
            return ""
        siblings = {r.name for i, r in enumerate(self.item.reports) if i != self.address.motif}
        # JASPAR's name is an accession, with the factor after it.
        factor = best.matrix.description if self.library.currentData() == SHIPPED else ""
        return unused(factor or best.matrix.name, siblings)

    def _adopt_name(self) -> None:
        item = renamed(self.item, self.address.motif, self._suggestion)
        self.workspace.edit(self.workspace.document.replacing(item))

    def blank(self) -> None:
        self.adopt.hide()
        self._shown = None
        self.canvas.display(Remark(self.theme, ""))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.canvas.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        figure = self.canvas.figure
        if not isinstance(figure, AlignedLogosFigure):
            return ""
        query = figure.logos[0]
        subject = f"Sequence logo of {query.title}{captions.logo_facts(query.logo)}"
        if not self.matches:
            key = captions.logo_key(query.logo)
            return captions.paragraph(f"{subject}.", key, match.summary(self.matches))
        return captions.paragraph(
            f"{subject}, above the "
            f"{wording.counted(len(self.matches), 'motif')} of {self.library.currentText()} most "
            "like it, each at its best offset and strand.",
            captions.logo_key(query.logo),
            "An E-value is how many motifs of a library this size would fit as well by chance.",
            match.summary(self.matches),
        )

    def table(self) -> Callable[[], Table]:
        fields, matches = ("offset", "reverse", "similarity", "p_value", "e_value"), self.matches
        return lambda: {
            "motif": [m.matrix.title for m in matches],
            **{f: [getattr(m, f) for m in matches] for f in fields},
        }


def _placed(found: MotifMatch, settings: logo.LogoSettings) -> Placed:
    remark = f"E-value {wording.e_value(found.e_value)}" + " · reversed" * found.reverse
    return Placed(
        found.matrix.title,
        remark,
        logo.run(Tally.of_matrix(found.oriented), settings),
        found.offset,
    )
