"""A set of sequences: one array of codes, cut by offsets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from motifstudio.engine.alphabet import INVALID, Alphabet
from motifstudio.engine.arrays import Codes, Flags, Floats, Ints
from motifstudio.engine.errors import UserError


class Feature(NamedTuple):
    """An annotated stretch of one sequence, zero-based and half-open."""

    sequence: int
    start: int
    end: int
    reverse: bool
    kind: str
    label: str


@dataclass(frozen=True, eq=False)
class Sequences:
    """Two or more sequences of one length are also an alignment.

    Kernels check no bounds, so construction is where the codes are validated.

    >>> from motifstudio.engine.alphabet import DNA
    >>> pair = Sequences.from_strings(["AC-T", "ACGT"], DNA)
    >>> pair.width, pair.ungapped.text(0)
    (4, 'ACT')
    """

    alphabet: Alphabet
    codes: Codes
    offsets: Ints
    """(count + 1,): sequence `i` is `codes[offsets[i]:offsets[i + 1]]`."""
    names: Sequence[str]
    lowercase: Flags | None = None
    """Which letters were written in lower case; None when there were none."""
    features: Sequence[Feature] = ()
    weights: Floats | None = None
    """(count,): how many times each sequence counts in a logo; None for once each."""

    def __post_init__(self) -> None:
        self.alphabet.check(self.codes)
        if len(self.offsets) != len(self.names) + 1 or self.offsets[-1] != len(self.codes):
            raise ValueError("the offsets do not fit the names and codes")

    @classmethod
    def from_strings(
        cls, texts: Sequence[str], alphabet: Alphabet, names: Sequence[str] | None = None
    ) -> Self:
        joined = "".join(texts)
        codes = alphabet.encode(joined.encode("latin-1", "ignore"))
        if not joined.isascii() or INVALID in codes:
            stranger = next(c for c in joined if alphabet.encode(c.encode())[0] == INVALID)
            raise UserError(f"“{stranger}” is not a letter of the {alphabet.label} alphabet.")
        offsets = np.cumsum([0, *map(len, texts)], dtype=np.int64)
        return cls(alphabet, codes, offsets, names or [str(i + 1) for i in range(len(texts))])

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: int) -> Codes:
        return self.codes[self.offsets[index] : self.offsets[index + 1]]

    def text(self, index: int) -> str:
        return self.alphabet.decode(self[index])

    def place(self, index: int) -> tuple[int, int]:
        """The sequence that holds `codes[index]`, and the letter's index in it."""
        sequence = int(np.searchsorted(self.offsets[:-1], index, side="right")) - 1
        return sequence, int(index - self.offsets[sequence])

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @cached_property
    def width(self) -> int | None:
        """The length that all sequences share, or None when they are ragged."""
        shared = len(self) > 0 and self.lengths.min() == self.lengths.max()
        return int(self.lengths[0]) if shared else None

    @property
    def is_alignment(self) -> bool:
        return len(self) >= 2 and self.width is not None

    @property
    def rows(self) -> Codes:
        """(count, width): the codes of an alignment, as a view."""
        if self.width is None:
            raise UserError(
                f"The sequences are not aligned: their lengths run from "
                f"{self.lengths.min():,} to {self.lengths.max():,}."
            )
        return self.codes.reshape(len(self), self.width)

    @cached_property
    def ungapped(self) -> Self:
        """The same sequences without gaps. Positions of sites always count in these."""
        parts = np.array_split(self.codes, len(self.codes) // (1 << 20) + 1)
        if not any(self.alphabet.gap in part for part in parts):
            return self
        kept = self.codes != self.alphabet.gap
        spans = zip(self.offsets[:-1].tolist(), self.offsets[1:].tolist(), strict=True)
        lengths = [int(np.count_nonzero(kept[start:end])) for start, end in spans]
        return self._keeping(kept, lengths, self.names)

    def commonest_length(self) -> Self:
        """Only the sequences of the most frequent length, which makes them an alignment."""
        lengths, counts = np.unique(self.lengths, return_counts=True)
        return self.only(self.lengths == lengths[counts.argmax()])

    def only(self, chosen: Flags) -> Self:
        """Some of the sequences, without features."""
        names = [name for name, keep in zip(self.names, chosen, strict=True) if keep]
        subset = self._keeping(np.repeat(chosen, self.lengths), self.lengths[chosen], names)
        weights = None if self.weights is None else self.weights[chosen]
        return replace(subset, features=(), weights=weights)

    def recoded(self, alphabet: Alphabet) -> Self:
        """The same letters read in another alphabet."""
        translation = alphabet.encode(self.alphabet.symbols.encode())
        codes = translation[self.codes]
        if INVALID in codes:
            stranger = self.alphabet.symbols[self.codes[codes.argmax()]]
            raise UserError(f"It cannot be {alphabet.label}, because it contains “{stranger}”.")
        return replace(self, alphabet=alphabet, codes=codes)

    def _keeping(self, kept: Flags, lengths: Sequence[int] | Ints, names: Sequence[str]) -> Self:
        return replace(
            self,
            codes=self.codes[kept],
            offsets=np.cumsum([0, *lengths], dtype=np.int64),
            names=names,
            lowercase=None if self.lowercase is None else self.lowercase[kept],
        )
