"""The repeats and constant flanks that a search did not learn from."""

from collections.abc import Callable
from functools import partial

from motifstudio.analyses.discover import Discovery, set_aside
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.set_aside import logos
from motifstudio.figures.theme import Theme
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.tables import Table
from motifstudio.project.address import Address
from motifstudio.project.document import Document


class SetAsidePresenter(Presenter[Discovery]):
    id, title, order = "set_aside", "Set aside", 10

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        found = document[address.key].content
        return address.motif is None and isinstance(found, Discovery) and bool(found.set_aside)

    def setup(self) -> None:
        self.families = set_aside.reports(self.content)
        self.headline = set_aside.sentence(self.families)
        titles = {each.number: each.title for each in self.families}
        self.family = self.options.add("family", 1, titles)
        self.figure = self.add("logo", LogoFigure(self.theme), 300)

    @property
    def chosen(self) -> set_aside.SetAsideReport:
        return self.families[self.family.value - 1]

    def draw(self) -> None:
        self.figure.display(self.chosen.as_logo(), self.chosen.title)

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return logos(theme, self.content)

    def caption(self, whole: bool = True) -> str:
        return (
            f"Sequence logos of what {self.item.name} did not learn from in {self.input_name}. "
            f"{self.headline} The height of a stack is its information in bits."
        )

    def table(self) -> Callable[[], Table]:
        return partial(set_aside.places, self.content)
