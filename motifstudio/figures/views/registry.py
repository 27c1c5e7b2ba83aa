"""Which tabs an item has. A presenter is found by being in this package, and is listed nowhere."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from motifstudio.analyses.common.columns import DataColumn
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.views.presenter import Presenter
from motifstudio.project.address import Address
from motifstudio.project.document import Document


def presenters_for(document: Document, address: Address) -> dict[str, type[Presenter[Any]]]:
    """By id, in the order of their tabs."""
    kinds = (kind for kind in subclasses(Presenter, __package__) if "id" in vars(kind))
    offered = [kind for kind in kinds if kind.offered(document, address)]
    offered = offered or [PlainPresenter]
    return {kind.id: kind for kind in sorted(offered, key=lambda kind: kind.order)}


def subclasses(base: type, package: str) -> Iterator[Any]:
    """At any depth, once all the modules of the package are imported."""
    _import_all(package)
    kinds: list[type] = base.__subclasses__()
    for kind in kinds:
        yield kind
        yield from subclasses(kind, package)


@cache
def _import_all(package: str) -> None:
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)


class PlainPresenter(Presenter[Any]):
    """For a result that has no view of its own. It needs only a `summary` and a `table()`."""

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
