"""What is selected in one input, shared by all its views and those of its results."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from motifstudio.core.arrays import Flags
from motifstudio.core.sites import Windows


@dataclass(frozen=True, eq=False)
class Selection:
    rows: Flags | None = None
    """None when nothing is selected; never all false. The same goes for `sites`."""
    columns: range | None = None
    among: Windows | None = None
    """The motif's sites that `sites` and `focus` refer to."""
    sites: Flags | None = None
    focus: int | None = None
    """The site in the inspector."""
    typed: str = ""
    """A sequence typed in place of a chosen row."""

    @property
    def empty(self) -> bool:
        return self.rows is None and self.columns is None and self.sites is None

    @property
    def first_row(self) -> int:
        return 0 if self.rows is None else int(self.rows.argmax())

    def with_rows(self, rows: Flags | None) -> Self:
        return replace(self, rows=_or_none(rows), among=None, sites=None, focus=None)

    def with_columns(self, columns: range | None) -> Self:
        return replace(self, columns=columns)

    def with_typed(self, typed: str) -> Self:
        return replace(self, typed=typed)

    def with_sites(
        self, among: Windows, sites: Flags | None, focus: int | None, row_count: int
    ) -> Self:
        """The sequences that hold the sites are selected with them."""
        sites, rows = _or_none(sites), None
        if sites is not None and row_count > 1:
            rows = np.zeros(row_count, bool)
            rows[among.sequence[sites]] = True
        focus = focus if sites is not None and focus is not None and sites[focus] else None
        return replace(self, rows=rows, among=among, sites=sites, focus=focus)

    def sites_of(self, among: Windows) -> Flags | None:
        """Those sites that were picked, or those in the rows that were picked."""
        if self.among is None and self.rows is not None:
            return _or_none(self.rows[among.sequence])
        return self.sites if same_places(self.among, among) else None

    def focus_in(self, among: Windows) -> int | None:
        return self.focus if same_places(self.among, among) else None


def toggled(current: Flags | None, picked: Flags, toggle: bool) -> Flags:
    """A plain click replaces the selection; with Ctrl it adds to it, or takes away."""
    return current ^ picked if toggle and current is not None else picked


def _or_none(flags: Flags | None) -> Flags | None:
    return flags if flags is not None and flags.any() else None


def same_places(held: Windows | None, asked: Windows) -> bool:
    """By value: sites are made afresh when a motif is flipped or its project is reopened."""
    if held is None or held is asked:
        return held is asked
    return held.width == asked.width and all(
        np.array_equal(getattr(held, column), getattr(asked, column))
        for column in ("start", "sequence")
    )
