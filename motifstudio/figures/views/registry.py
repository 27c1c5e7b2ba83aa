"""Which tabs an item has. A presenter is found by being in this package, and is listed nowhere."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from motifstudio.figures.views.plain import PlainPresenter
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
