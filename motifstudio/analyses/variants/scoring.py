"""The best window of each allele, for the variants that have a hit on either."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from motifstudio.analyses.scan.preparation import Prepared
from motifstudio.analyses.variants.alleles import Alleles
from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.scanning.null import null
from motifstudio.engine.scanning.pattern import Pattern, PatternHits

UNKNOWN = 4


class BestWindows(NamedTuple):
    """One motif's rows. Arrays of (rows, 2) have REF and then ALT."""

    variant: Ints
    bits: Floats
    """(rows, 2): NaN where no window fits."""
    p_value: Floats
    """(rows, 2): NaN unless it is a hit."""
    start: Ints
    """(rows, 2): in the allele with its flanks."""
    reverse: Flags
    """(rows, 2)"""


def joined(parts: Iterable[BestWindows]) -> BestWindows:
    return BestWindows(*map(np.concatenate, zip(*parts, strict=True)))


def of_batch(alleles: Alleles, prepared: Prepared, progress: Progress) -> list[BestWindows]:
    """For each motif."""
    found = prepared.scanner.scan(alleles.sequences, progress.part(0, 0.6))
    letters = alleles.sequences.codes.clip(max=UNKNOWN)

    def score(hits: PatternHits) -> BestWindows:
        return _score(alleles, letters, hits, prepared.backgrounds.strands(hits.pattern))

    return progress.part(0.6, 1).map(score, found)


def _score(alleles: Alleles, letters: Codes, found: PatternHits, strands: int) -> BestWindows:
    """`found` is from a scan of the alleles, and `letters` their codes, none above `UNKNOWN`."""
    pattern, offsets = found.pattern, alleles.sequences.offsets
    hits = found.hits(alleles.sequences)
    first, last = alleles.change(hits.sequence)
    touching = (hits.start < last) & (hits.start + pattern.width > first)
    row = hits.sequence[touching]
    pairs, rank = np.unique(row // 2, return_inverse=True)
    p_value = np.full((len(pairs), 2), np.nan)
    np.fmin.at(p_value, (rank, row % 2), hits.p_value[touching])

    rows = (2 * pairs[:, None] + np.arange(2)).ravel()
    bits, start, reverse = _best_windows(alleles, letters, rows, pattern, strands)
    scored = BestWindows(
        pairs, bits.reshape(-1, 2), p_value, start.reshape(-1, 2), reverse.reshape(-1, 2)
    )
    _follow_moved_sites(scored, letters, offsets, pattern.width)
    return scored._replace(variant=alleles.variant[pairs])


def _best_windows(
    alleles: Alleles, letters: Codes, rows: Ints, pattern: Pattern, strands: int
) -> tuple[Floats, Ints, Flags]:
    """The bits, start and strand of the best that overlaps each row's change or junction."""
    sequences, (first, last) = alleles.sequences, alleles.change(rows)
    lowest = np.maximum(first - pattern.width + 1, 0)
    counts = (np.minimum(last, sequences.lengths[rows] - pattern.width + 1) - lowest).clip(0)
    before = counts.cumsum() - counts
    starts = np.repeat(lowest - before, counts) + np.arange(counts.sum())
    places = np.repeat(sequences.offsets[rows], counts) + starts
    both = np.array([_bits(letters, places, pattern, bool(minus)) for minus in range(strands)])
    bits, some = both.max(axis=0), counts > 0

    best = np.full(len(rows), -np.inf)
    best[some] = np.maximum.reduceat(bits, before[some])
    some &= np.isfinite(best)
    ties = np.flatnonzero(bits == np.repeat(best, counts))
    chosen = ties[np.searchsorted(ties, before[some])]
    start, reverse = np.zeros(len(rows), np.int64), np.zeros(len(rows), np.bool_)
    start[some], reverse[some] = starts[chosen], both[0, chosen] < bits[chosen]
    return np.where(some, best, np.nan), start, reverse


def _bits(letters: Codes, places: Ints, pattern: Pattern, minus: bool) -> Floats:
    """Summed and rounded as a scan does, so that they are equal. −∞ with an unknown letter."""
    table = pattern.bits[:, ::-1, ::-1] if minus else pattern.bits
    table = np.concatenate([table, table[:, :1]], axis=1)
    table = np.concatenate([table, np.full((pattern.width, UNKNOWN + 1, 1), -np.inf)], axis=2)
    shifts = range(pattern.width)[:: -1 if minus else 1]
    total, is_tree = np.zeros(len(places)), pattern.is_tree
    for column, parent in enumerate(pattern.parents):
        own = letters[shifts[column] :].take(places)
        if is_tree:
            own += (UNKNOWN + 1) * letters[shifts[parent] :].take(places)
        total += table[column].take(own)
    return total.astype(np.float32).astype(np.float64)


def _follow_moved_sites(scored: BestWindows, letters: Codes, offsets: Ints, width: int) -> None:
    """An allele also has the other's site if the same letters lie as far from either end.

    In a repeat, an indel can be written in several places, so a site may overlap it as written
    and yet be intact.
    """
    _, bits, p_value, start, _ = scored
    columns = np.arange(width)
    for own, other in ((0, 1), (1, 0)):
        row, partner = 2 * scored.variant + own, 2 * scored.variant + other
        length, room = (offsets[each + 1] - offsets[each] for each in (row, partner))
        for there in (start[:, own].copy(), start[:, own] + room - length):
            better = ~np.isnan(p_value[:, own]) & ~(bits[:, other] >= bits[:, own])
            at = np.flatnonzero(better & (room != length) & (there >= 0) & (there + width <= room))
            site = letters[(offsets[row[at]] + start[at, own])[:, None] + columns]
            copy = letters[(offsets[partner[at]] + there[at])[:, None] + columns]
            at = at[(site == copy).all(axis=1)]
            for each in (bits, p_value, scored.reverse):
                each[at, other] = each[at, own]
            start[at, other] = there[at]


def p_values(
    scored: BestWindows,
    alleles: Alleles,
    prepared: Prepared,
    motif: int,
    threshold: float,
    progress: Progress,
) -> Floats:
    """(rows, 2): those of the hits, and for the other windows what a scan at p ≤ 1 gives."""
    filled = scored.p_value.copy()
    missing = np.isnan(filled) & ~np.isnan(scored.bits)
    if missing.any():
        pattern, backgrounds = prepared.patterns[motif], prepared.backgrounds
        sequences, columns = alleles.sequences, np.arange(pattern.width)
        places = (sequences.offsets[alleles.rows_of(scored.variant)] + scored.start)[missing]
        words = sequences.codes[places[:, None] + columns]
        words = np.where(scored.reverse[missing][:, None], 3 - words[:, ::-1], words)
        graph = backgrounds.words(pattern, progress)
        whole = null(pattern, graph, 1.0, False, backgrounds.coarseness, progress)
        deficits = whole.deficits[columns, words[:, pattern.parents], words].sum(axis=1)
        found = whole.p_values.take(np.searchsorted(whole.levels, deficits), mode="clip")
        # Its grid is coarser than the threshold's, and must not make a hit of what is none.
        filled[missing] = found.clip(np.nextafter(threshold, 1))
    return filled
