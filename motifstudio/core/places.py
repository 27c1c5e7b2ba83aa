"""Where sequences lie in the genome that they were cut from: zero-based and half-open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.arrays import Flags, Floats, Ints

# bedtools: chr2:1000-1100(-), after "peak::" with -name. samtools: chr2:1001-1100/rc.
_RANGE = re.compile(
    r"(?:(?P<label>.{0,500})::)?(?P<chromosome>.{1,500}):(?P<start>\d[\d,]{0,14})-(?P<end>\d[\d,]{0,14})"
    r"(?:\((?P<strand>[-+.]?)\)|(?P<rc>/rc))?",
    re.ASCII,
)
# Galaxy and RSAT: hg19_chr9_98614912_98615221_+. Only "chr" tells where the assembly's name ends.
_UNDERSCORED = re.compile(
    r"(?:[A-Za-z0-9.]+_)?(?P<chromosome>chr\w{1,100})_(?P<start>\d{1,15})_(?P<end>\d{1,15})"
    r"_(?P<strand>[-+.])",
    re.ASCII,
)
_NAMES_TRIED = 5000


def _parsed(name: str) -> re.Match[str] | None:
    return _RANGE.fullmatch(name) or _UNDERSCORED.fullmatch(name)


class Located(NamedTuple):
    """Stretches in the genome, as columns."""

    sequence: Ints
    """The sequence that holds each, whose place gives the chromosome."""
    start: Ints
    end: Ints
    """Across an intron, `start` to `end` takes it in. Across an origin, `end` is the smaller."""
    reverse: Flags
    """On the genome's minus strand."""


@dataclass(frozen=True, eq=False)
class Places:
    """A row for each sequence."""

    chromosomes: Sequence[str]
    """Empty where the place is not known."""
    starts: Ints
    ends: Ints
    reverse: Flags
    """The sequence is the reverse complement of its stretch."""
    labels: Sequence[str] | None = None
    """The name of each peak or gene; empty where it has none."""
    scores: Floats | None = None
    """The score of each peak; NaN where it has none."""
    blocks: Ints | None = None
    """(3, blocks): the row, start and end of each part of the sequences that are spliced or cross
    an origin. Rows ascend, and a row's parts come as they join along the plus strand."""

    def __len__(self) -> int:
        return len(self.chromosomes)

    @classmethod
    def from_names(cls, names: Sequence[str], lengths: Ints) -> Self | None:
        """A name gives a place if its range, counted from 0 or from 1, has the right length.

        >>> places = Places.from_names(["chr2:11-20(-)", "a::chr2:10-20", "b"], np.full(3, 10))
        >>> places.chromosomes, places.starts.tolist(), places.labels
        (['chr2', 'chr2', ''], [10, 10, 0], ['', 'a', ''])
        """
        # Millions of reads are not worth going through if a spread of them has no such name.
        if not any(map(_parsed, names[:: len(names) // _NAMES_TRIED + 1])):
            return None
        chromosomes, labels = [""] * len(names), [""] * len(names)
        ends, reverse = lengths.copy(), np.zeros(len(names), np.bool_)
        for row, name in enumerate(names):
            if not (found := _parsed(name)):
                continue
            part, length = found.groupdict(), int(lengths[row])
            start, end = int(part["start"].replace(",", "")), int(part["end"].replace(",", ""))
            if end >= length and end - length in (start, start - 1):
                chromosomes[row], labels[row] = part["chromosome"], part.get("label") or ""
                ends[row], reverse[row] = end, part["strand"] == "-" or bool(part.get("rc"))
        if not any(chromosomes):
            return None
        named = ["" if label == "." else label for label in labels]
        return cls(chromosomes, ends - lengths, ends, reverse, named if any(named) else None)

    def only(self, chosen: Flags) -> Self:
        blocks = self.blocks
        if blocks is not None:
            blocks = blocks[:, chosen[blocks[0]]]
            blocks[0] = chosen.cumsum()[blocks[0]] - 1
        return replace(
            self,
            chromosomes=list(compress(self.chromosomes, chosen)),
            starts=self.starts[chosen],
            ends=self.ends[chosen],
            reverse=self.reverse[chosen],
            labels=None if self.labels is None else list(compress(self.labels, chosen)),
            scores=None if self.scores is None else self.scores[chosen],
            blocks=blocks,
        )

    def locate(self, sequence: Ints, start: Ints, end: Ints, reverse: Flags) -> Located:
        """Stretches of the sequences, in the genome. A row with no place must span 0 to its
        length on the plus strand, and so leaves its stretches as they are.
        """
        flipped = self.reverse[sequence]
        first = np.where(flipped, self.ends[sequence] - end, self.starts[sequence] + start)
        last = first + (end - start)
        if self.blocks is not None:
            for i in np.flatnonzero(np.isin(sequence, self.blocks[0])).tolist():
                parts = self.parts(int(sequence[i]), int(start[i]), int(end[i]))
                first[i], last[i] = parts[0][0], parts[-1][1]
        return Located(sequence, first, last, reverse ^ flipped)

    def parts(self, row: int, start: int, end: int) -> list[tuple[int, int]]:
        """The unbroken parts of one stretch of a sequence, as they join along the plus strand."""
        blocks = [(int(self.starts[row]), int(self.ends[row]))]
        if self.blocks is not None:
            first, last = np.searchsorted(self.blocks[0], [row, row + 1])
            blocks = self.blocks[1:, first:last].T.tolist() or blocks
        if self.reverse[row]:
            length = sum(right - left for left, right in blocks)
            start, end = length - end, length - start
        parts = []
        for left, right in blocks:
            if max(start, 0) < min(end, right - left):
                parts.append((left + max(start, 0), min(left + end, right)))
            start, end = start - (right - left), end - (right - left)
        return parts
