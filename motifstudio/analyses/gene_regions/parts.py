"""Where each part of a gene lies on its chromosome."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from motifstudio.analyses.gene_regions.settings import GeneRegionSettings
from motifstudio.core.arrays import Flags, Ints
from motifstudio.core.genes import Genes

Parts = list[tuple[int, int]]
Stretches = dict[str, Parts]
"""The parts of each of a gene's regions, left to right, by the suffix of its name."""


def stretches_of(
    genes: Genes, lengths: Ints, is_circular: Flags, settings: GeneRegionSettings
) -> Callable[[int], Stretches]:
    """`lengths` and `is_circular` are of the genes' chromosomes."""
    room = _room(genes, lengths, is_circular) if settings.stop_at_gene else None

    def stretches(gene: int) -> Stretches:
        home = genes.chromosome[gene]
        if settings.region == "upstream":
            before = settings.upstream if room is None else min(settings.upstream, int(room[gene]))
            found = {"": [_round_start(genes, gene, before, settings.downstream)]}
        elif settings.region in ("utr5", "utr3"):
            found = {"": _untranslated(genes, gene, settings.region == "utr5")}
        else:
            found = _of_introns(genes, gene, settings)
        length, circle = int(lengths[home]), bool(is_circular[home])
        fitted = {suffix: _within(parts, length, circle) for suffix, parts in found.items()}
        return {suffix: parts for suffix, parts in fitted.items() if parts}

    return stretches


def _round_start(genes: Genes, gene: int, before: int, after: int) -> tuple[int, int]:
    start, end = int(genes.starts[gene]), int(genes.ends[gene])
    return (end - after, end + before) if genes.reverse[gene] else (start - before, start + after)


def _untranslated(genes: Genes, gene: int, five_prime: bool) -> Parts:
    first, last = genes.coding[:, gene].tolist()
    if first == last:
        return []
    if five_prime != genes.reverse[gene]:
        return [(start, min(end, first)) for start, end in genes.exons_of(gene)]
    return [(max(start, last), end) for start, end in genes.exons_of(gene)]


def _of_introns(genes: Genes, gene: int, settings: GeneRegionSettings) -> Stretches:
    """Numbered along the gene."""
    reverse, flank = bool(genes.reverse[gene]), settings.flank
    introns = [(left[1], right[0]) for left, right in pairwise(genes.exons_of(gene))]
    if settings.region != "introns":
        side = (settings.region == "acceptors") != reverse
        introns = [(intron[side] - flank, intron[side] + flank) for intron in introns]
    numbered = enumerate(introns[:: -1 if reverse else 1], 1)
    return {f"_{settings.region[:-1]}{number}": [part] for number, part in numbered}


def _within(parts: Parts, length: int, is_circular: bool) -> Parts:
    """Cut short at a chromosome's ends. On a circle, they may cross the origin instead."""
    parts = [(start, end) for start, end in parts if start < end]
    if is_circular and parts and parts[-1][1] - parts[0][0] <= length:
        turn = parts[0][0] // length * length
        return [(start - turn, end - turn) for start, end in parts]
    clipped = ((max(start, 0), min(end, length)) for start, end in parts)
    return [(start, end) for start, end in clipped if start < end]


def _room(genes: Genes, lengths: Ints, is_circular: Flags) -> Ints:
    """The bases between each gene's start and the nearest that another gene covers upstream."""
    room = np.zeros(len(genes), np.int64)
    order = np.argsort(genes.chromosome, kind="stable")
    for own in np.split(order, np.flatnonzero(np.diff(genes.chromosome[order])) + 1):
        home, starts, ends = genes.chromosome[own[0]], genes.starts[own], genes.ends[own]
        turn = int(lengths[home]) if is_circular[home] else 1 << 40
        # Mirrored, a gene on the minus strand is like one on the plus strand.
        left, right = _gaps_before(starts, ends, turn), _gaps_before(-ends, -starts, turn)
        room[own] = np.where(genes.reverse[own], right, left)
    return room


def _gaps_before(starts: Ints, ends: Ints, turn: int) -> Ints:
    order = np.argsort(starts)
    covered = np.maximum.accumulate(np.append(ends.max() - turn, ends[order]))
    gaps: Ints = np.maximum(starts - covered[np.searchsorted(starts[order], starts)], 0)
    return gaps
