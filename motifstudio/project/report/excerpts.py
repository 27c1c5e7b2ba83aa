"""The leading rows of a table, as people read them."""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core import wording
from motifstudio.core.arrays import Floats, Ints
from motifstudio.formats.tables import Table

LONGEST_CELL = 120


class Excerpt(NamedTuple):
    headings: list[str]
    numeric: list[bool]
    rows: list[list[str]]
    total: int
    ranked_by: str = ""
    note: str = ""
    """What the rows are, after their number."""

    @property
    def remark(self) -> str:
        shown, order = len(self.rows), f", by {self.ranked_by}" * bool(self.ranked_by)
        if shown == self.total:
            return f"{wording.counted(shown, 'row')}{self.note}{order}."
        return (
            f"The first {shown:,} of {self.total:,} rows{self.note}{order}; "
            f"{self.total - shown:,} left out. Export numbers gives them all."
        )


def excerpt(table: Table, most: int, ranked_by: str = "") -> Excerpt:
    """
    >>> found = excerpt({"name": ["a", "b", "c"], "bits": [1.0, 3.25, -2.0]}, 2, "bits")
    >>> found.rows, found.total
    ([['b', '3.25'], ['a', '1']], 3)
    """
    total = max(map(len, table.values()), default=0)
    chosen = (
        greatest(np.asarray(table[ranked_by], float), most) if ranked_by else range(total)[:most]
    )
    columns = [[column[row] for row in chosen] for column in table.values()]
    return Excerpt(
        [name.replace("_", " ") for name in table],
        [all(isinstance(cell, int | float | np.number) for cell in cells) for cells in columns],
        [list(map(_text, row)) for row in zip(*columns, strict=True)],
        total,
        ranked_by.replace("_", " "),
    )


def greatest(values: Floats, count: int) -> Ints:
    """Their places, best first, without sorting the rest."""
    best = np.argpartition(-values, min(count, len(values) - 1))[:count]
    ranked: Ints = best[np.lexsort([best, -values[best]])]
    return ranked


def _text(cell: object) -> str:
    """
    >>> [_text(cell) for cell in (-12345, 0.123456, 2.5e-30, 98765.43, True, None, math.nan)]
    ['−12,345', '0.1235', '2.5e−30', '98,765.4', 'yes', '', '']
    """
    if isinstance(cell, bool | np.bool_):
        return "yes" if cell else "no"
    if isinstance(cell, int | np.integer):
        return wording.number(int(cell), 0)
    if isinstance(cell, float | np.floating):
        if abs(value := float(cell)) >= 1000:
            return wording.number(value)
        return "" if math.isnan(value) else f"{value:z.4g}".replace("-", "−")
    text = "" if cell is None else str(cell)
    return text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}… ({len(text):,} in all)"
