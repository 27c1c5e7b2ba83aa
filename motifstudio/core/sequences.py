"""A set of sequences: one array of codes, cut by offsets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from motifstudio.core.alphabet import INVALID, Alphabet
from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.genes import Genes
from motifstudio.core.places import Located, Places
from motifstudio.core.progress import Progress

_LETTERS_AT_ONCE = 1 << 20


class Feature(NamedTuple):
    """An annotated stretch of one sequence, zero-based and half-open."""

    sequence: int
    start: int
    end: int
    reverse: bool
    kind: str
    label: str


@dataclass(frozen=True, eq=False, repr=False)
class Sequences:
    """Two or more sequences of one length are also an alignment.

    Kernels check no bounds, so construction is where the codes are validated.

    >>> from motifstudio.core.alphabet import DNA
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
    places: Places | None = None
    """Where they were cut from. Read `known_places`, which also tries the names."""
    genes: Genes | None = None
    """Of the genome that they are, or were cut from, in its coordinates."""

    def __post_init__(self) -> None:
        self.alphabet.check(self.codes)
        if len(self.offsets) != len(self.names) + 1 or self.offsets[-1] != self.letter_count:
            raise ValueError("the offsets do not fit the names and codes")
        if self.places is not None and len(self.places) != len(self.names):
            raise ValueError("the places do not fit the names")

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

    def __repr__(self) -> str:
        return f"<Sequences: {len(self):,} of {self.alphabet.label}>"

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: int) -> Codes:
        return self.between(self.offsets[index], self.offsets[index + 1])

    @property
    def letter_count(self) -> int:
        return len(self.codes)

    def between(self, start: int, end: int) -> Codes:
        """A stretch of the sequences laid end to end."""
        return self.codes[start:end]

    def at(self, indices: Ints) -> Codes:
        """Single letters of the sequences laid end to end."""
        return self.codes[indices]

    def text(self, index: int) -> str:
        return self.alphabet.decode(self[index])

    def place(self, index: int) -> tuple[int, int]:
        """The sequence that holds `codes[index]`, and the letter's index in it."""
        sequence = int(np.searchsorted(self.offsets[:-1], index, side="right")) - 1
        return sequence, int(index - self.offsets[sequence])

    @cached_property
    def known_places(self) -> Places | None:
        """From the regions that they were cut by, or else their names; None if none is known."""
        if self.places is not None or not self.alphabet.is_nucleotide:
            return self.places
        return Places.from_names(self.names, self.ungapped.lengths)

    def chromosome(self, index: int) -> str:
        """A sequence with no known place is its own chromosome."""
        places = self.known_places
        return (places.chromosomes[index] if places else "") or self.names[index]

    def in_genome(self, sequence: Ints, start: Ints, end: Ints, reverse: Flags) -> Located:
        """Stretches of the ungapped sequences, on their `chromosome`s."""
        if (places := self.known_places) is None:
            return Located(sequence, start, end, reverse)
        return places.locate(sequence, start, end, reverse)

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
        return self._without_gaps(Progress())

    def without_gaps(self, progress: Progress) -> Self:
        """`ungapped`, for a job that may be cancelled meanwhile."""
        if "ungapped" not in vars(self):
            vars(self)["ungapped"] = self._without_gaps(progress)
        return self.ungapped

    def _without_gaps(self, progress: Progress) -> Self:
        gap, length = self.alphabet.gap, len(self.codes)
        gaps = sum(
            int(np.count_nonzero(self.codes[start:end] == gap))
            for start, end in progress.chunks(length, _LETTERS_AT_ONCE)
        )
        if not gaps:
            return self
        codes, offsets = (
            np.empty(length - gaps, np.uint8),
            np.full_like(self.offsets, length - gaps),
        )
        lowercase = None if self.lowercase is None else np.empty(len(codes), np.bool_)
        done = 0
        for start, end in progress.chunks(length, _LETTERS_AT_ONCE):
            kept = np.flatnonzero(self.codes[start:end] != gap)
            opening = slice(*np.searchsorted(self.offsets, [start, end]))
            offsets[opening] = done + np.searchsorted(kept, self.offsets[opening] - start)
            codes[done : done + len(kept)] = self.codes[start:end][kept]
            if lowercase is not None and self.lowercase is not None:
                lowercase[done : done + len(kept)] = self.lowercase[start:end][kept]
            done += len(kept)
        return replace(self, codes=codes, offsets=offsets, lowercase=lowercase)

    def commonest_length(self) -> Self:
        """Only the sequences of the most frequent length, which makes them an alignment."""
        lengths, counts = np.unique(self.lengths, return_counts=True)
        return self.only(self.lengths == lengths[counts.argmax()])

    def only(self, chosen: Flags) -> Self:
        """Some of the sequences, without features."""
        names = [name for name, keep in zip(self.names, chosen, strict=True) if keep]
        kept = np.repeat(chosen, self.lengths)
        return replace(
            self,
            codes=self.codes[kept],
            offsets=np.append(0, self.lengths[chosen].cumsum()),
            names=names,
            lowercase=None if self.lowercase is None else self.lowercase[kept],
            features=(),
            weights=None if self.weights is None else self.weights[chosen],
            places=None if self.places is None else self.places.only(chosen),
        )

    def recoded(self, alphabet: Alphabet) -> Self:
        """The same letters read in another alphabet."""
        translation = alphabet.encode(self.alphabet.symbols.encode())
        codes = translation[self.codes]
        if INVALID in codes:
            stranger = self.alphabet.symbols[self.codes[codes.argmax()]]
            raise UserError(f"It cannot be {alphabet.label}, because it contains “{stranger}”.")
        return replace(self, alphabet=alphabet, codes=codes)
