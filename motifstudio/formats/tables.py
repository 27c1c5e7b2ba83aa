"""Tables of columns as tab-separated text."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cell = str | float | bool | None
Column = Sequence[Cell] | NDArray[Any]
Table = Mapping[str, Column]

_CELLS_A_STEP = 20_000
_FORMULA = re.compile(r"\s*[=+@-]")
_HARMLESS = re.compile(r"[+-]|[+-]\d+\.?\d*(e[+-]?\d+)?|-[A-Z.*-]+")
"""Strands, numbers and gapped sequences, none of which can call a function or name a cell."""
_NEEDS_QUOTES = re.compile(r'["\t\r\n]')


def tsv(table: Table) -> Iterator[str]:
    r"""
    >>> "".join(tsv({"name": ["=1+1", None], "strand": ["+", "-"], "p": [1e-300, 2 / 3]}))
    "name\tstrand\tp\n'=1+1\t+\t1e-300\n\t-\t0.666667\n"
    """
    yield "\t".join(map(_text, table)) + "\n"
    rows = max(map(len, table.values()), default=0)
    step = 1 + _CELLS_A_STEP // max(len(table), 1)
    for start in range(0, rows, step):
        # One template for many rows is several times faster than a call for each cell.
        count, templates = min(step, rows - start), []
        cells: list[object] = [None] * (count * len(table))
        for index, column in enumerate(table.values()):
            template, cells[index :: len(table)] = _cells(column[start : start + step])
            templates.append(template)
        yield ("\t".join(templates) + "\n") * count % tuple(cells)


def _cells(column: Column) -> tuple[str, Sequence[object]]:
    """A template, and what to fill it with."""
    if isinstance(column, np.ndarray):
        if column.dtype.kind in "iu":
            return "%d", column.tolist()
        if column.dtype.kind == "f" and not np.isnan(column).any():
            return "%.6g", (column + 0.0).tolist()
    values = column.tolist() if isinstance(column, np.ndarray) else column
    distinct = set(values)
    texts = [value for value in distinct if isinstance(value, str)]
    if len(texts) < len(distinct):
        return "%s", list(map(_cell, values))
    if all(text.isalnum() or _text(text) == text for text in texts):
        return "%s", values
    cells: dict[object, str] = {text: _text(text) for text in texts}
    return "%s", [cells[value] for value in values]


def _cell(value: object) -> str:
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, (float, np.floating)):
        return "" if math.isnan(value) else f"{value + 0.0:.6g}"
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _text(text: str) -> str:
    if _FORMULA.match(text) and not _HARMLESS.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
