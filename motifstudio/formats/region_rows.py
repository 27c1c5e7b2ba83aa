"""What the readers of regions share: one line's region, its positions, and gathering them."""

import re
import sys
from array import array
from collections.abc import Iterable
from typing import NamedTuple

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
    names: list[str] = []
    kinds, labels, numbers, blocks = [], [], array("q"), array("q")
    for region in regions:
        for block in region.blocks:
            blocks.extend((len(names), *block))
        names.append(sys.intern(region.name))
        kinds.append(sys.intern(region.kind))
        labels.append(region.label)
        numbers.extend((region.start, region.end, region.strand, region.summit))
        if len(names) > MOST_REGIONS:
            raise UserError(f"It is over the limit of {MOST_REGIONS:,} regions. Split it.")
    starts, ends, strands, summits = np.frombuffer(numbers, np.int64).reshape(-1, 4).T.copy()
    spliced = np.array(blocks, np.int64).reshape(-1, 3).T.copy() if blocks else None
    return Regions(names, starts, ends, strands, kinds, labels, summits, spliced)
