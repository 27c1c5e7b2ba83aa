"""What the readers of regions share: one line's region, its positions, and gathering them."""

import math
import re
import sys
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.regions import Regions
from motifstudio.core.wording import quoted

MOST_REGIONS = 5_000_000
STRANDS = {"+": 1, "-": -1, "−": -1, "–": -1, ".": 0, "?": 0, "*": 0, "": 0}
NUMBERED_STRANDS = STRANDS | {"1": 1, "+1": 1, "-1": -1}
"""With Ensembl's spelling, for a column that is known to hold the strand."""
COMMENT = r"#(?!N/A|[A-Z/0]+[!?])"
"""Not a spreadsheet's error, such as #REF!, which starts a row that must not go unnoticed."""

_POSITION = re.compile(r"[0-9]{1,15}(?:\.0+)?|[1-9](?:\.\d{1,9})?[eE]\+?(?:0?\d|10)")
"""R writes 100000 as 1e+05."""
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[, '’\u202f][0-9]{3}){1,4}")


class Region(NamedTuple):
    name: str
    start: int
    end: int
    strand: int
    summit: int
    kind: str
    label: str
    blocks: tuple[tuple[int, int], ...] = ()
    score: float = math.nan
    signal: float = math.nan


def score(cell: str) -> float:
    """NaN for whatever is not a number, such as BED's dot."""
    try:
        return math.nan if cell in (".", "") else float(cell)
    except ValueError:
        return math.nan


def position(cell: str) -> int | None:
    """
    >>> [position(cell) for cell in ("12", "1e+05", "1,200", "1.5", "-1")]
    [12, 100000, 1200, None, None]
    """
    if _POSITION.fullmatch(cell):
        return int(value) if (value := float(cell)).is_integer() else None
    return int(re.sub(r"\D", "", cell)) if _GROUPED.fullmatch(cell) else None


def span(number: int, line: str, first: str, last: str, counted_from: int) -> tuple[int, int]:
    """Zero-based and half-open."""
    start, end = position(first), position(last)
    if start is None or end is None or not counted_from <= start <= end:
        raise UserError(
            f"Line {number:,} needs a start of {counted_from} or more and an end that is not "
            f"before it, but is {quoted(line)}."
        )
    return start - counted_from, end


def gathered(regions: Iterable[Region]) -> Regions:
    return _ranked(as_read(regions))


def as_read(regions: Iterable[Region]) -> Regions:
    """A part of a file, to be `joined` to the rest."""
    names: list[str] = []
    kinds, labels, numbers, blocks = [], [], array("q"), array("q")
    measures = array("d")
    for region in regions:
        for block in region.blocks:
            blocks.extend((len(names), *block))
        names.append(sys.intern(region.name))
        kinds.append(sys.intern(region.kind))
        labels.append(region.label)
        numbers.extend((region.start, region.end, region.strand, region.summit))
        measures.extend((region.score, region.signal))
        check_count(len(names))
    starts, ends, strands, summits = np.frombuffer(numbers, np.int64).reshape(-1, 4).T.copy()
    spliced = np.array(blocks, np.int64).reshape(-1, 3).T.copy() if blocks else None
    scores, signals = np.array(measures).reshape(-1, 2).T.copy()
    return Regions(
        names,
        starts,
        ends,
        strands,
        kinds,
        labels,
        summits,
        spliced,
        scores=scores,
        signals=signals,
    )


def check_count(count: int) -> None:
    if count > MOST_REGIONS:
        raise UserError(f"It is over the limit of {MOST_REGIONS:,} regions. Split it.")


def joined(parts: Sequence[Regions]) -> Regions:
    def texts(column: str) -> list[str]:
        return list(chain.from_iterable(getattr(part, column) for part in parts))

    def numbers(column: str) -> Any:
        columns = ((getattr(part, column), len(part)) for part in parts)
        return np.concatenate([np.full(n, np.nan) if c is None else c for c, n in columns])

    firsts = np.cumsum([0, *map(len, parts)])
    blocks = [
        part.blocks + np.array([[first], [0], [0]])
        for part, first in zip(parts, firsts, strict=False)
        if part.blocks is not None
    ]
    regions = Regions(
        names=texts("names"),
        kinds=texts("kinds"),
        labels=texts("labels"),
        **{c: numbers(c) for c in ("starts", "ends", "strands", "summits", "scores", "signals")},
        blocks=np.concatenate(blocks, axis=1) if blocks else None,
    )
    return _ranked(regions)


def _ranked(regions: Regions) -> Regions:
    """A column of zeros or dots only fills BED's place. The signal then serves as the score."""
    measures = (each for each in (regions.scores, regions.signals) if each is not None)
    scores, signals, *_ = *(each for each in measures if np.nan_to_num(each).any()), None, None
    return replace(regions, scores=scores, signals=signals)
