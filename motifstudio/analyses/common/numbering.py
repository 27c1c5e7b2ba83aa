"""The numbers that people read under columns, and along sequences."""

import re
from typing import NamedTuple

import numpy as np

from motifstudio.core import wording
from motifstudio.core.arrays import Ints
from motifstudio.core.sequences import Sequences
from motifstudio.formats.tables import Table

_RANGE = re.compile(r"/([1-9][0-9]{0,14})-([1-9][0-9]{0,14})$")


class Numbering(NamedTuple):
    """
    >>> [Numbering(-2, skip_zero=True).label(column) for column in range(4)]
    ['−2', '−1', '+1', '+2']
    >>> [Numbering(-2).label(column) for column in range(4)]
    ['−2', '−1', '0', '1']
    """

    first: int = 1
    skip_zero: bool = False

    def position(self, column: int) -> int:
        """The position shown for a zero-based column."""
        counted = column + self._start
        return counted + (self.skip_zero and counted >= 0)

    def column(self, position: int) -> int:
        """A 0 that is skipped stands for +1."""
        return position - (self.skip_zero and position > 0) - self._start

    def label(self, column: int) -> str:
        return (wording.signed if self.skip_zero else wording.number)(self.position(column), 0)

    def starting_at(self, column: int) -> "Numbering":
        """The same numbers, for a frame whose first column is this one. It may be negative."""
        return self._replace(first=self.position(column))

    @property
    def _start(self) -> int:
        """The first column's place on a scale that has no hole."""
        return self.first - (self.skip_zero and self.first > 0)


FROM_ONE = Numbering()


class ResidueNumbers(NamedTuple):
    """The numbers shown for the letters of one sequence, gaps apart."""

    first: int = 1
    step: int = 1
    """-1 for a row that runs backwards along what it was cut from."""

    def of(self, index: int) -> int:
        """The number shown for a zero-based letter."""
        return self.first + self.step * int(index)

    def span(self, start: int, end: int) -> str:
        """
        >>> ResidueNumbers(150).span(0, 8), ResidueNumbers(408, -1).span(0, 8)
        ('150–157', '408–401')
        """
        return "–".join(dict.fromkeys(f"{self.of(index):,}" for index in (start, end - 1)))

    def backwards(self, length: int) -> "ResidueNumbers":
        """The numbering of the other strand of a sequence of this length."""
        return ResidueNumbers(self.of(length - 1), -self.step)


FROM_FIRST = ResidueNumbers()


def residue_numbers(sequences: Sequences, index: int) -> ResidueNumbers:
    """From the range that ends a name, as in Pfam and Jalview, or else from 1.

    A range of another length than the row's is ignored: which letters went cannot be told.

    >>> from motifstudio.core.alphabet import DNA
    >>> rows = Sequences.from_strings(["AC-T"] * 3, DNA, ["a/7-9", "b/9-7", "c/7-10"])
    >>> [residue_numbers(rows, row).span(0, 3) for row in range(3)]
    ['7–9', '9–7', '1–3']
    """
    if stated := _RANGE.search(sequences.names[index]):
        first, last = map(int, stated.groups())
        codes = sequences[index]
        if abs(last - first) + 1 == len(codes) - np.count_nonzero(codes == sequences.alphabet.gap):
            return ResidueNumbers(first, 1 if first <= last else -1)
    return FROM_FIRST


def numbers_from(sequences: Sequences, index: int) -> ResidueNumbers:
    """The residue numbers from `codes[index]` onwards, in sequences without gaps."""
    sequence, within = sequences.place(index)
    numbers = residue_numbers(sequences, sequence)
    return numbers._replace(first=numbers.of(within))


def numbered(sequences: Sequences, owners: Ints, indices: Ints) -> Ints:
    """The residue numbers of zero-based letters, each in the sequence that `owners` gives."""
    holders, holder = np.unique(owners, return_inverse=True)
    each = [residue_numbers(sequences, index) for index in holders.tolist()]
    first, step = np.array(each, np.int64).reshape(-1, 2)[holder].T
    numbers: Ints = first + step * indices
    return numbers


def residue_columns(sequences: Sequences, owners: Ints, table: Table, prefix: str = "") -> Table:
    """To go beside a table's `start` and `end`, which count from 1 along the sequence named.

    There are none unless they would differ from those.
    """
    ends = {f"{prefix}{end}": np.asarray(table[f"{prefix}{end}"]) for end in ("start", "end")}
    numbers = {name: numbered(sequences, owners, at - 1) for name, at in ends.items()}
    if all(np.array_equal(numbers[name], at) for name, at in ends.items()):
        return {}
    return {f"{name}_residue": column for name, column in numbers.items()}
