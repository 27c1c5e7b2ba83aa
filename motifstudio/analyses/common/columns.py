"""A table's columns, declared once for the screen and for export."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from motifstudio.core.arrays import Flags, Ints
from motifstudio.formats import tables


def plain(cell: object) -> str:
    """
    >>> [plain(cell) for cell in (12345, True, 0.25, "a", None)]
    ['12,345', 'yes', '0.25', 'a', '']
    """
    if isinstance(cell, bool | np.bool_):
        return "yes" if cell else "no"
    if isinstance(cell, int | np.integer):
        return f"{cell:,}"
    if isinstance(cell, float | np.floating):
        return "" if np.isnan(cell) else f"{cell:.4g}"
    return "" if cell is None else str(cell)


class LazyValues(Sequence[Any]):
    """Values that are made only when they are read, for a table that may have millions of rows.

    >>> made = []
    >>> squares = LazyValues(10**9, lambda row: made.append(row) or row**2)
    >>> len(squares), squares[3], made
    (1000000000, 9, [3])
    """

    def __init__(self, count: int, cell: Callable[[int], object]) -> None:
        self._rows, self._cell = range(count), cell

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, row: Any) -> Any:
        rows = self._rows[row]
        return list(map(self._cell, rows)) if isinstance(rows, range) else self._cell(rows)


def names_at(names: Sequence[str], indices: Ints) -> LazyValues:
    return LazyValues(len(indices), lambda row: names[indices[row]])


class DataColumn(NamedTuple):
    id: str
    """Its heading in an exported table. Without one, it is for the screen alone."""
    values: tables.Column
    title: str = ""
    """Its heading on screen. Without one, it is for export alone."""
    width: int = 90
    meaning: str = ""
    text: Callable[[Any], str] = plain
    """How the screen shows a value."""

    @property
    def numeric(self) -> bool:
        first = self.values[0] if len(self.values) else 0
        return isinstance(first, int | float | np.number) and not isinstance(first, bool)


def strand_column(reverse: Flags | Sequence[bool]) -> DataColumn:
    signs = np.where(reverse, "-", "+")
    return DataColumn("strand", signs, "±", 28, "The strand.", lambda s: str(s).replace("-", "−"))


def table_of(columns: Iterable[DataColumn]) -> tables.Table:
    named = (column[:2] for column in columns if column.id)
    return {id: list(values) if isinstance(values, LazyValues) else values for id, values in named}
