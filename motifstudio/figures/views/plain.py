"""A sentence and a table, for a result that has no view of its own."""

from typing import Any

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.views.presenter import Presenter
from motifstudio.project.address import Address
from motifstudio.project.document import Document


class PlainPresenter(Presenter[Any]):
    """The result needs only a `summary` and a `table()`."""

    id, title = "result", "Result"
    report_figures = False

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        return False  # The registry falls back on it.

    def setup(self) -> None:
        self.headline = self.content.summary
        self.add("summary", Remark(self.theme, self.headline))
        table = self.content.table()
        self.columns = [DataColumn(id, table[id], id.replace("_", " "), 130) for id in table]

    def caption(self, whole: bool = True) -> str:
        return f"{self.item.name} in {self.input_name}. {self.headline}"
