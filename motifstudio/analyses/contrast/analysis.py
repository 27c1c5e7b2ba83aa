"""Two motifs side by side, and the letters that one has more or less of than the other."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from motifstudio.analyses.common.numbering import FROM_ONE, Numbering
from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.engine import matching, tails
from motifstudio.engine.overlay import best_overlay
from motifstudio.formats.tables import Table

SIGNIFICANT = 0.05
_TESTS_AT_ONCE = 2000

Pairing = Literal["best", "columns", "background"]


@dataclass(frozen=True, eq=False)
class Contrast:
    first: Tally
    second: Tally
    """On the first's strand. Both are padded with empty columns to one frame."""
    pairing: Pairing
    """At the best offset, column for column, or every column against the same letter counts."""
    offset: int
    """The first's column under the second's first, before padding."""
    reverse: bool
    shared: Flags
    """(columns,): where both have letters."""
    heights: Floats
    """(columns, residues): a letter's share in the first less its share in the second, or 0."""
    q_values: Floats | None
    """(columns, residues), NaN where there was nothing to test; None without both sample sizes."""
    numbering: Numbering = FROM_ONE
    """Of the frame, so that the first's columns keep their own numbers."""

    @property
    def significant(self) -> Flags | None:
        return None if self.q_values is None else self.q_values <= SIGNIFICANT

    @property
    def summary(self) -> str:
        lie = {
            "columns": "Column for column",
            "background": "Against the control's overall letter frequencies",
            "best": f"With the second {'reversed and ' * self.reverse}at offset "
            f"{wording.signed(self.offset, 0)}",
        }[self.pairing]
        if not self.shared.any():
            return f"{lie}, no column has letters in both."
        if np.abs(self.heights).max() < 1e-9:
            where = "" if self.shared.all() else " where both have letters"
            return f"{lie}, their letter frequencies are the same{where}."
        significant = self.significant
        if significant is not None and not significant.any():
            return f"{lie}, no letter differs by more than chance would explain."
        sizes = np.abs(self.heights) * (1 if significant is None else significant)
        # Of a swap between two letters, name the one that was gained.
        column, letter = np.unravel_index((sizes + 1e-9 * self.heights).argmax(), sizes.shape)
        shares = (f"{_shares(tally)[column, letter]:.0%}" for tally in (self.first, self.second))
        largest = (
            f"{self.first.alphabet.residues[letter]} at position "
            f"{self.numbering.label(int(column))} ({' against '.join(shares)})"
        )
        if significant is None:
            return f"{lie}, {largest} differs most; without sample sizes it cannot be tested."
        count = int(significant.sum())
        differ = f"{wording.counted(count, 'letter')} {'differs' if count == 1 else 'differ'}"
        return f"{lie}, {differ} significantly, most of all {largest}."

    def table(self) -> Table:
        """A row for each letter of each shared column."""
        columns, letters = np.nonzero(np.broadcast_to(self.shared[:, None], self.heights.shape))
        q_values = np.full(self.heights.shape, np.nan) if self.q_values is None else self.q_values
        return {
            "position": np.array([*map(self.numbering.position, columns.tolist())], np.int64),
            "letter": np.array(list(self.first.alphabet.residues))[letters],
            "first": _shares(self.first)[columns, letters],
            "second": _shares(self.second)[columns, letters],
            "difference": self.heights[columns, letters],
            "q_value": q_values[columns, letters],
        }


def run(
    first: Tally,
    second: Tally | Sequences,
    progress: Progress,
    numbering: Numbering = FROM_ONE,
    turned: bool = False,
) -> Contrast:
    """`Sequences` are a control set, which is a background unless aligned to the same width.

    If `turned`, both are given on the other strand, along which `numbering` counts the first.
    """
    alphabet = first.alphabet
    if second.alphabet.size != alphabet.size:
        raise UserError(f"{alphabet.label} cannot be compared with {second.alphabet.label}.")
    first = effective(first)
    second = effective(second) if isinstance(second, Tally) else second
    pairing: Pairing = "columns"
    offset, reverse = 0, False
    if isinstance(second, Sequences):
        if second.is_alignment and second.width == first.width:
            second = Tally.of_alignment(second, progress.part(0, 0.5))
        else:
            second, pairing = _everywhere(second, first.width, progress), "background"
    elif not (first.from_alignment and second.from_alignment and first.width == second.width):
        pairing, both_strands = "best", "dna" in (alphabet.name, second.alphabet.name)
        ours, theirs = (_shares(t) - 1 / alphabet.size for t in (first, second))
        offset, reverse, _ = best_overlay(ours, theirs, both_strands)

    if turned:
        offset = first.width - offset - second.width
        first, second = other_strand(first), other_strand(second)
    left, right = min(offset, 0), max(first.width, offset + second.width)
    first = _padded(first, -left, right - first.width)
    second = other_strand(second) if reverse else second
    second = _padded(second, offset - left, right - offset - second.width)
    shared = np.logical_and(_letters(first).any(axis=1), _letters(second).any(axis=1))
    heights = (_shares(first) - _shares(second)) * shared[:, None]
    q_values = None
    if first.sample_known and second.sample_known:
        q_values = _q_values(_letters(first), _letters(second), progress.part(0.5, 1))
    numbering = numbering.starting_at(left)
    return Contrast(first, second, pairing, offset, reverse, shared, heights, q_values, numbering)


def effective(tally: Tally) -> Tally:
    """Weighted counts as those of the equal rows that would be as noisy, which a test can trust."""
    if tally.worth is None:
        return tally
    worth = tally.worth[:, None]
    lowercase = None if tally.lowercase is None else tally.lowercase * worth
    return replace(tally, counts=tally.counts * worth, lowercase=lowercase, worth=None)


def _letters(tally: Tally) -> Floats:
    return tally.counts[:, : tally.alphabet.size]


def _shares(tally: Tally) -> Floats:
    return matching.frequencies(_letters(tally))


def _everywhere(control: Sequences, width: int, progress: Progress) -> Tally:
    alphabet, counts = control.alphabet, np.zeros(control.alphabet.size)
    for start, end in progress.chunks(len(control.codes), 1 << 20):
        counts += np.bincount(control.codes[start:end], minlength=len(counts))[: len(counts)]
    return Tally.of_matrix(Motif("", alphabet, np.tile(counts, (width, 1))))


def other_strand(tally: Tally) -> Tally:
    complement, lowercase = tally.alphabet.complement, tally.lowercase
    return replace(
        tally,
        counts=tally.counts[::-1, complement],
        composition=tally.composition[::-1],
        lowercase=None if lowercase is None else lowercase[::-1, complement],
        worth=None if tally.worth is None else tally.worth[::-1],
    )


def _padded(tally: Tally, before: int, after: int) -> Tally:
    margins = [(before, after), (0, 0)]
    lowercase = None if tally.lowercase is None else np.pad(tally.lowercase, margins)
    return replace(tally, counts=np.pad(tally.counts, margins), lowercase=lowercase)


def _q_values(first: Floats, second: Floats, progress: Progress) -> Floats:
    """Fisher's test of each letter against the rest of its column, corrected for all the tests."""
    a, c = first.round(), second.round()
    b, d = (counts.sum(axis=1, keepdims=True) - counts for counts in (a, c))
    tested = (a + b > 0) & (c + d > 0) & (a + c > 0) & (b + d > 0)
    a, b, c, d = a[tested], b[tested], c[tested], d[tested]
    log_p = np.empty(len(a))
    for start, end in progress.chunks(len(a), _TESTS_AT_ONCE):
        part = slice(start, end)
        log_p[part] = tails.fisher(a[part], b[part], c[part], d[part], progress)
        progress.report(end / len(a))
    q_values = np.full(first.shape, np.nan)
    q_values[tested] = tails.false_discovery_rates(np.exp(log_p).clip(1e-300))
    return q_values
