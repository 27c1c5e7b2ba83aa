"""Finds the analyses: each package here with a `declaration.py` lists its own in `ANALYSES`.

A declaration is imported only when it is asked for, so a command loads just its own.
"""

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING

from motifstudio import analyses

if TYPE_CHECKING:
    from motifstudio.analyses.common.declaration import Analysis


def packages() -> list[str]:
    """Their names, without importing any. PyInstaller supports `iter_modules` in its archive."""
    found = pkgutil.iter_modules(analyses.__path__)
    return [each.name for each in found if each.ispkg and each.name != "common"]


def declared_in(package: str) -> "tuple[Analysis, ...]":
    return tuple(import_module(f"{analyses.__name__}.{package}.declaration").ANALYSES)


def every() -> "list[Analysis]":
    return [analysis for package in packages() for analysis in declared_in(package)]


def find(id: str) -> "Analysis":
    candidates = declared_in(id) if id in packages() else ()
    return {each.id: each for each in candidates}.get(id) or {each.id: each for each in every()}[id]


def of_result(result: object) -> "Analysis | None":
    """The one whose package defines the result's class. None for a file's contents."""
    inside, _, module = type(result).__module__.partition(f"{analyses.__name__}.")
    package = module.partition(".")[0]
    candidates = () if inside or package == "common" else declared_in(package)
    return next((each for each in candidates if isinstance(result, each.result)), None)
