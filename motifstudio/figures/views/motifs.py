"""Lists of motifs: those of a matrix file, of a search, and of a library scan."""

from collections.abc import Callable
from typing import Any

from motifstudio.analyses.common.captions import logo_facts, logo_key, paragraph
from motifstudio.analyses.common.dataset import Library
from motifstudio.analyses.common.site_report import Findings
from motifstudio.analyses.logo import Logo, LogoSettings, contributions
from motifstudio.analyses.scan import Scan
from motifstudio.analyses.scan.tables import ranking_columns
from motifstudio.core import wording
from motifstudio.figures.findings import Own, logos_of, titled_logo
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme
from motifstudio.figures.views.captions import logo_extent
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.tables import Table
from motifstudio.project.address import Address
from motifstudio.project.document import Document

WORK_PER_HIT = 100


class LibraryPresenter(Presenter[Library]):
    id, title = "motifs", "Motifs"

    def setup(self) -> None:
        self.figure = self.add("logo", LogoFigure(self.theme))

    def draw(self) -> None:
        matrix = self.content.matrices[self.selection.first_row]
        shown = contributions.of_matrix(matrix, self.logo_settings)
        self.headline = shown.summary
        self.figure.display(shown, matrix.title)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return super().figures(theme, whole=True)

    def caption(self, whole: bool = True) -> str:
        figure = self.figure
        return paragraph(
            f"Sequence logo of {figure.title} from {self.subject}"
            f"{logo_extent(figure, whole=True)}{logo_facts(figure.logo)}.",
            logo_key(figure.logo),
        )

    def table(self) -> Callable[[], Table]:
        return self.figure.logo.table if self.figure.logo else dict


class FindingsPresenter(Presenter[object]):
    id, title = "motifs", "Motifs"

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        item = document[address.key]
        return address.motif is None and bool(item.findings) and not isinstance(item.content, Scan)

    def setup(self) -> None:
        assert self.item.findings is not None
        self.findings, self.headline = self.item.findings, self.item.findings.summary
        self._logos = [
            self.add(f"logo_{rank + 1}", LogoFigure(self.theme, one_line=True))
            for rank in range(len(self.findings.reports))
        ]

    def draw(self) -> None:
        for rank, figure in enumerate(self._logos):
            figure.display(*titled_logo(self.findings, rank, self.item.logo, self.item.logo_of))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return logos_of(theme, self.findings, self.item.logo, self.item.logo_of)

    def caption(self, whole: bool = True) -> str:
        return describe_motifs(self, self.findings, self.item.logo, self.item.logo_of)

    def table(self) -> Callable[[], Table]:
        return lambda: self.findings.table


class RankingPresenter(Presenter[Scan]):
    id, title = "ranking", "Ranking"

    def setup(self) -> None:
        assert self.item.findings is not None
        self.findings, self.headline = self.item.findings, self.content.summary
        self.rank = self.options.add("rank", 0, range(len(self.content.ranking.hits)))
        self.figure = self.add("logo", LogoFigure(self.theme, one_line=True))
        self.columns = ranking_columns(self.content)

    @property
    def chosen_logo(self) -> tuple[Logo, str]:
        inputs = self.findings, self.rank.value, self.item.logo.lettering
        size = WORK_PER_HIT * self.content.ranking.hits[self.rank.value]
        return self.work("Gathering its hits", inputs, lambda _: titled_logo(*inputs), size)

    def draw(self) -> None:
        self.figure.display(*self.chosen_logo)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return logos_of(theme, self.findings, self.item.logo.lettering)

    def caption(self, whole: bool = True) -> str:
        motifs = describe_motifs(self, self.findings, self.item.logo.lettering)
        return f"{motifs} Motifs are ranked by their excess of hits."


def describe_motifs(
    view: Presenter[Any], findings: Findings, settings: LogoSettings, own: Own = None
) -> str:
    """The caption for `logos_of`."""
    logos = [titled_logo(findings, rank, settings, own)[0] for rank in range(len(findings.leading))]
    if not logos:
        return f"{view.item.name} in {view.input_name}. {findings.summary}"
    unproven = sum(not report.is_proven for report in findings.leading)
    kinds = {"motif": len(findings.reports) - unproven, "unproven candidate": unproven}
    count = " and ".join(wording.counted(many, noun) for noun, many in kinds.items() if many)
    first = f"the first {len(logos)} of " * (len(logos) < len(findings.reports))
    each = (
        f"{findings.number(index, 'Motif')} is {report.matrix.title}{logo_facts(shown)}."
        for index, (report, shown) in enumerate(zip(findings.leading, logos, strict=True))
    )
    return paragraph(
        f"{view.item.name} in {view.input_name}: {first}{count}, as sequence logos.",
        logo_key(logos[0]),
        *each,
    )
