"""The sites that variants make and break, with the alleles of the one chosen."""

from motifstudio.analyses import logo
from motifstudio.analyses.common.captions import logo_facts
from motifstudio.analyses.variants import EFFECTS, VariantEffects, prose
from motifstudio.analyses.variants.lines import lines_of
from motifstudio.core.tally import Tally
from motifstudio.figures.alleles import AllelesFigure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.views.presenter import Presenter
from motifstudio.project.address import Address
from motifstudio.project.document import Document

NO_HITS = "Neither allele of any variant is a hit."


class VariantsPresenter(Presenter[VariantEffects]):
    id, title = "variants", "Variants"

    def setup(self) -> None:
        found = self.content
        self.headline, self.columns = found.summary, found.columns()
        rows = range(max(len(found), 1))
        self.row = self.options.add("row", found.strongest, rows)
        self.add("alleles", Remark(self.theme, NO_HITS), height=250)

    def draw(self) -> None:
        found, row, settings = self.content, self.row.value, self.item.logo.lettering
        if not len(found):
            return

        def make() -> AllelesFigure:
            self._logo = logo.run(Tally.of_matrix(found.motifs[found.motif[row]]), settings)
            title = f"{prose.heading(found, row)}: {EFFECTS[found.effect[row]]}"
            return AllelesFigure(self.theme, title, self._logo, lines_of(found, row))

        self.redraw("alleles", (row, settings), make)

    def caption(self, whole: bool = True) -> str:
        if not len(self.content):
            return f"Variants in {self.subject}. {NO_HITS}"
        return prose.of_alleles(self.subject, self.content, self.row.value, logo_facts(self._logo))


class UnscoredPresenter(Presenter[VariantEffects]):
    id, title, order = "unscored", "Not scored", 10
    report_figures = False

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        content = document[address.key].content
        return isinstance(content, VariantEffects) and bool(content.unscored)

    def setup(self) -> None:
        found = self.content
        self.headline = f"Not scored: {len(found.unscored):,} of {found.variants.summary}."
        self.columns = found.unscored.columns(found.variants)
        self.add("reasons", Remark(self.theme, " ".join(found.notices)), height=120)

    def caption(self, whole: bool = True) -> str:
        return f"Variants in {self.subject}. {self.headline}"
