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
        columns = [_cells(column[start : start + step]) for column in table.values()]
        yield "\n".join(map("\t".join, zip(*columns, strict=True))) + "\n"


def _cells(column: Column) -> list[str]:
    values = column.tolist() if isinstance(column, np.ndarray) else column
    kinds = set(map(type, values))
    if kinds == {int}:
        return list(map(str, values))
    if kinds == {str}:
        texts = {value: _cell(value) for value in set(values)}
        return [texts[value] for value in values]
    return [_cell(value) for value in values]


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value if value.isalnum() else _text(value)
    if isinstance(value, (float, np.floating)):
        return "" if math.isnan(value) else f"{value + 0.0:.6g}"
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _text(text: str) -> str:
    if _FORMULA.match(text) and not _HARMLESS.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
