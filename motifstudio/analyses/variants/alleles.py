"""Each variant's two alleles, between flanks that are cut from the genome."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from motifstudio.analyses.variants.unscored import LONGEST_ALLELE, Reason, Unscored
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Ints
from motifstudio.core.genome import Genome
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats.vcf import SYMBOLIC, Variants, trimmed

FLANK = 3
"""Letters that are drawn on each side of a site."""
_VARIANTS_A_STEP = 2000
_LONGEST_QUOTED = 20


@dataclass(frozen=True, eq=False)
class Alleles:
    sequences: Sequences
    """REF and then ALT, for each variant."""
    variant: Ints
    """Rising."""
    origin: Ints
    """Where in the genome's sequence the left flank starts."""
    left: Ints
    right: Ints
    """With `left`, how many letters the two share on each side of the change."""

    def change(self, rows: Ints) -> tuple[Ints, Ints]:
        """Its start and end in these sequences. They are equal where the other has extra bases."""
        return self.left[rows // 2], self.sequences.lengths[rows] - self.right[rows // 2]

    def rows_of(self, variants: Ints) -> Ints:
        """(variants, 2)"""
        return 2 * np.searchsorted(self.variant, variants)[:, None] + np.arange(2)

    def only(self, chosen: Flags) -> Self:
        columns = (each[chosen] for each in (self.variant, self.origin, self.left, self.right))
        return type(self)(self.sequences.only(chosen.repeat(2)), *columns)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        codes = np.concatenate([part.sequences.codes for part in parts])
        lengths = np.concatenate([part.sequences.lengths for part in parts])
        columns = zip(*((p.variant, p.origin, p.left, p.right) for p in parts), strict=True)
        sequences = _unnamed(parts[0].sequences.alphabet, codes.tobytes(), lengths)
        return cls(sequences, *map(np.concatenate, columns))


class AlleleCutter:
    """Gives the alleles a batch at a time, and meanwhile gathers those that cannot be scored."""

    def __init__(self, variants: Variants, genome: Genome, homes: Ints, widest: int) -> None:
        """`homes` has each variant's sequence in the genome, or -1."""
        self._variants, self._genome, self._homes = variants, genome, homes
        self._refused: dict[int, tuple[Reason, str]] = {}
        lengths = np.fromiter(map(len, variants.alts), np.int64, len(variants))
        self._longer = np.maximum(lengths, variants.ends - variants.starts)
        # An indel can move a site by its own length.
        self._flanks = widest + FLANK + np.abs(lengths - (variants.ends - variants.starts))

    def batches(self, letters: int) -> list[range]:
        """The variants, in runs whose alleles have about this many letters."""
        sizes = (2 * self._longer + 4 * self._flanks).clip(max=letters)
        firsts = np.unique(sizes.cumsum() // letters, return_index=True)[1].tolist()
        return list(map(range, firsts, [*firsts[1:], len(sizes)]))

    def cut(self, batch: range, progress: Progress) -> Alleles:
        variants, alphabet = self._variants, self._genome.alphabet
        at = np.fromiter(self._scorable(batch, progress), np.int64)
        homes, starts, ends = self._homes[at], variants.starts[at], variants.ends[at]
        origins = (starts - self._flanks[at]).clip(0)
        limits = np.minimum(ends + self._flanks[at], self._genome.lengths[homes])
        codes = self._genome.cut(homes, origins, limits, progress)[0].tobytes()
        places = np.array([at, origins, starts - origins, ends - origins, limits - origins]).T

        texts: list[bytes] = []
        rows, done = [], 0
        for first, last in progress.chunks(len(at), _VARIANTS_A_STEP):
            for index, origin, start, end, length in places[first:last].tolist():
                text, done = codes[done : done + length], done + length
                ref, alt = variants.refs[index], variants.alts[index]
                if text[start:end] != alphabet.encode(ref.encode()).tobytes():
                    found = alphabet.decode(np.frombuffer(text[start:end], np.uint8))
                    found = found[:_LONGEST_QUOTED] + "…" * (len(found) > _LONGEST_QUOTED)
                    self._refused[index] = Reason.OTHER_REF, found
                    continue
                shared, lost, gained = trimmed(ref, alt)
                left, after = start + shared, start + shared + len(lost)
                new = alphabet.encode(gained.encode()).tobytes()
                texts += text, text[:left] + new + text[after:]
                rows.append((index, origin, left, length - after))
        sequences = _unnamed(alphabet, b"".join(texts), np.fromiter(map(len, texts), np.int64))
        return Alleles(sequences, *np.array(rows, np.int64).reshape(-1, 4).T.copy())

    def _scorable(self, batch: range, progress: Progress) -> Iterator[int]:
        for first, last in progress.chunks(len(batch), _VARIANTS_A_STEP):
            for index in batch[first:last]:
                if (reason := self._objection(index)) is None:
                    yield index
                else:
                    self._refused[index] = reason, ""

    def _objection(self, index: int) -> Reason | None:
        variants, home = self._variants, self._homes[index]
        if variants.kinds[index] == SYMBOLIC:
            return Reason.SYMBOLIC
        if home < 0:
            return Reason.NO_SEQUENCE
        if variants.starts[index] < 0 or variants.ends[index] > self._genome.lengths[home]:
            return Reason.OUTSIDE
        if self._longer[index] > LONGEST_ALLELE:
            return Reason.TOO_LONG
        _, lost, gained = trimmed(variants.refs[index], variants.alts[index])
        if (lost + gained).strip("ACGTU"):
            return Reason.UNKNOWN_LETTERS
        return None if lost or gained else Reason.NO_CHANGE

    @property
    def unscored(self) -> Unscored:
        order = sorted(self._refused)
        reasons = np.array([self._refused[index][0] for index in order], np.int64)
        return Unscored(np.array(order, np.int64), reasons, [self._refused[i][1] for i in order])


def _unnamed(alphabet: Alphabet, codes: bytes, lengths: Ints) -> Sequences:
    offsets = np.append(0, lengths.cumsum())
    return Sequences(alphabet, np.frombuffer(codes, np.uint8).copy(), offsets, [""] * len(lengths))
