"""A motif or an alignment beside others: the known motifs most like it, and a contrast."""

from collections.abc import Callable, Iterator, Sequence

from motifstudio.analyses import contrast, logo, match
from motifstudio.analyses.common.captions import logo_facts
from motifstudio.analyses.common.dataset import Library
from motifstudio.analyses.contrast import Contrast, effective, other_strand
from motifstudio.analyses.contrast.prose import contrasting, describe_contrast
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.match import MotifMatch
from motifstudio.analyses.match.prose import describe_matches, known_motifs
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.engine.classic import ClassicRun
from motifstudio.figures.aligned_logos import AlignedLogosFigure, Placed, placed_match
from motifstudio.figures.views.options import Option
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.subjects import (
    WIDEST_MOTIF,
    Subject,
    columns_at,
    comparable,
    is_aligned,
    libraries,
)
from motifstudio.formats.tables import Table
from motifstudio.project.address import Address
from motifstudio.project.document import Document, unused

NOTHING = "Open a second motif, an alignment or a control set to compare this with."
REVERSED = " (reversed)"


class SimilarPresenter(Presenter[object]):
    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        """Not for contribution scores, which cannot be compared with motifs."""
        if isinstance(content := document[address.key].content, Library):
            return not any(matrix.contributions for matrix in content.matrices)
        return is_aligned(document, address)

    @property
    def query(self) -> tuple[str, object, Tally]:
        """The name, source and columns of what the tab is about."""
        return columns_at(self.item, self.motif_in_view or 0)

    @property
    def turned(self) -> bool:
        return self.logo_settings.reverse_complement and self.query[2].alphabet.is_nucleotide


class KnownPresenter(SimilarPresenter):
    id, title, order = "known", "Known", 40
    in_report = "known"

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        if not super().offered(document, address):
            return False
        item = document[address.key]
        tally = columns_at(item, address.motif or 0)[2]
        short = isinstance(item.content, Library) or tally.width <= WIDEST_MOTIF
        return short and bool(libraries(document, address.key, tally.alphabet))

    def setup(self) -> None:
        self.reserve("logos")
        self.library: Option[str | None] = Option(None, {})
        self._matrices()

    def _matrices(self) -> Sequence[Motif] | None:
        """Of the chosen library, among those that are open now. None for the one that ships."""
        offered = libraries(self.document, self.address.key, self.query[2].alphabet)
        self.options.offer("library", self.library, {v.identity: k for k, v in offered.items()})
        return offered[self.library.label].matrices if offered else None

    @property
    def matches(self) -> tuple[MotifMatch, ...]:
        (name, source, tally), matrices, turned = self.query, self._matrices(), self.turned

        def run(progress: Progress) -> tuple[MotifMatch, ...]:
            counts = effective(other_strand(tally) if turned else tally).counts
            alphabet = tally.alphabet
            query = Motif(name, alphabet, counts[:, : alphabet.size], tally.sample_known)
            return match.closest(query, matrices or match.jaspar(), progress)

        return self.work("Matching", (source, matrices, turned), run, kernels="scanning")

    def draw(self) -> None:
        (name, _, tally), matches, turned = self.query, self.matches, self.turned
        own, settings = self.logo_settings, self.item.logo.lettering
        numbered = settings.changed(first_position=own.first_position, skip_zero=own.skip_zero)

        def make() -> AlignedLogosFigure:
            drawn = logo.run(other_strand(tally) if turned else tally, numbered)
            self._own = Placed(name, "reversed" * turned, drawn)
            placed = [self._own, *(placed_match(found, settings) for found in matches)]
            return AlignedLogosFigure(self.theme, placed)

        self.headline = match.summary(matches)
        self.redraw("logos", (self.query[:2], matches, numbered, turned), make)

    @property
    def suggested_name(self) -> str:
        """A new name for a motif that was found here and clearly matches a known one."""
        if not isinstance(self.content, Discovery | ClassicRun) or not self.matches:
            return ""
        if (best := self.matches[0]).e_value > match.CONVINCING:
            return ""
        siblings = {r.name for i, r in enumerate(self.item.reports) if i != self.address.motif}
        # JASPAR's name is an accession, with the factor after it.
        factor = "" if self._matrices() else best.matrix.description
        name = unused(factor or best.matrix.name, siblings)
        return "" if name == self.query[0] else name

    def caption(self, whole: bool = True) -> str:
        return describe_matches(self._own.title, self._own.logo, self.library.label, self.matches)

    def methods(self) -> Iterator[str]:
        matrices = self._matrices() or match.jaspar()
        yield known_motifs(self.query[2].alphabet, self.library.label, matrices)

    def table(self) -> Callable[[], Table]:
        fields, matches = ("offset", "reverse", "similarity", "p_value", "e_value"), self.matches
        return lambda: {
            "motif": [m.matrix.title for m in matches],
            **{f: [getattr(m, f) for m in matches] for f in fields},
        }


class ContrastPresenter(SimilarPresenter):
    id, title, order = "contrast", "Contrast", 50
    in_report = "opened"

    def setup(self) -> None:
        self.reserve("logos")
        self.other: Option[str | None] = Option(None, {})

    def _partner(self) -> Subject:
        document, (_, source, tally) = self.document, self.query
        others = self.work(
            "Listing", (document, source), lambda _: comparable(document, source, tally), size=0
        )
        self.options.offer("other", self.other, {v.identity: k for k, v in others.items()})
        if not others:
            raise UserError(NOTHING)
        return others[self.other.label]

    @property
    def contrast(self) -> Contrast:
        (_, source, tally), other = self.query, self._partner()
        placing = self.logo_settings.numbering, self.turned
        return self.work(
            "Comparing",
            (source, other.source, placing),
            lambda progress: contrast.run(tally, other.columns(), progress, *placing),
            kernels="scanning",
        )

    def draw(self) -> None:
        found, name, other, turned = self.contrast, self.query[0], self.other.label, self.turned
        start, skip_zero = found.numbering
        framing = self.logo_settings.lettering.model_copy(
            update={"first_position": start, "skip_zero": skip_zero}
        )

        def make() -> AlignedLogosFigure:
            first, second = (logo.run(each, framing) for each in (found.first, found.second))
            self._logos = [
                Placed(name + REVERSED * turned, first.sample_size, first),
                Placed(other + REVERSED * (found.reverse != turned), second.sample_size, second),
            ]
            return AlignedLogosFigure(self.theme, self._logos, found)

        self.headline = found.summary
        self.redraw("logos", (found, name, other, framing), make)

    def caption(self, whole: bool = True) -> str:
        first, second = (f"{each.title}{logo_facts(each.logo)}" for each in self._logos)
        return describe_contrast(first, second, self.contrast)

    def table(self) -> Callable[[], Table]:
        return self.contrast.table

    def methods(self) -> Iterator[str]:
        yield contrasting(self.query[0], self.other.label, self.contrast)
