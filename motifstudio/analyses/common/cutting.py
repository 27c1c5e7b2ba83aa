"""Cuts regions out of a genome. It needs no pydantic, so that `convert` starts quickly."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from motifstudio.core import wording
from motifstudio.core.arrays import Codes, Flags, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome, LoadedGenome
from motifstudio.core.places import Places
from motifstudio.core.progress import Progress
from motifstudio.core.regions import NO_SUMMIT, Regions
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import some_of
from motifstudio.formats.chromosome_names import UNMATCHED, match_names

MOST_LETTERS = 1_000_000_000
_LETTERS_A_STEP = 1 << 20
_NAMES_A_STEP = 1 << 14

Centre = Literal["summit", "middle"]
Notices = tuple[str, ...]
Parts = list[tuple[int, int]]


def cut(
    genome: Genome,
    regions: Regions,
    progress: Progress,
    width: int | None = None,
    centre: Centre = "summit",
    best: int | None = None,
) -> tuple[Sequences, Notices]:
    """Each region's letters, read along its own strand. The `best` come best first."""
    starts, ends = _windows(regions, width, centre)
    sizes, exons = ends - starts, {}
    for i in np.flatnonzero(regions.is_spliced).tolist():
        progress.check()
        exons[i] = _spliced_window(regions.parts(i), width, bool(regions.strands[i] < 0))
        starts[i], ends[i] = exons[i][0][0], exons[i][-1][1]
        sizes[i] = sum(end - start for start, end in exons[i])
    homes, usable, notices = place(genome, regions, starts, ends, progress)
    if empty := int(np.count_nonzero(usable & (sizes == 0))):
        notices += (f"Left out {wording.counted(empty, 'region')} of no length.",)
    chosen = np.flatnonzero(usable & (sizes > 0))
    if best is not None and best < len(chosen):
        chosen, remark = _best(regions, chosen, best)
        notices += (remark,)
    offsets = np.append(0, sizes[chosen].cumsum())
    if not 0 < offsets[-1] <= MOST_LETTERS:
        raise UserError(
            f"The regions come to {offsets[-1]:,} letters, and must come to between 1 and "
            f"{MOST_LETTERS:,}. Give them a width."
        )
    homes, starts, ends = homes[chosen], starts[chosen], ends[chosen]
    reverse, lengths = regions.strands[chosen] < 0, genome.lengths[homes]
    if reverse.any() and not genome.alphabet.is_nucleotide:
        raise UserError("Some regions are on the minus strand, which a protein does not have.")

    is_broken = regions.is_spliced[chosen] | (starts < 0) | (ends > lengths)
    broken = []
    for row in np.flatnonzero(is_broken).tolist():
        progress.check()
        parts = exons.get(int(chosen[row])) or [(int(starts[row]), int(ends[row]))]
        broken += [(row, *part) for part in wrapped(parts, int(lengths[row]))]
    blocks = np.array(broken, np.int64).reshape(-1, 3).T.copy()
    whole = np.stack([np.arange(len(chosen)), starts, ends])[:, ~is_broken]
    pieces = np.concatenate([whole, blocks], axis=1)
    rows, firsts, lasts = pieces[:, np.argsort(pieces[0], kind="stable")]
    codes, lowercase = genome.cut(homes[rows], firsts, lasts, progress.part(0, 0.8))
    if reverse.any():
        _turn(codes, lowercase, offsets, reverse, genome.alphabet.complement, progress)

    turns = np.where(starts < 0, lengths, 0)  # As in GFF3, what crosses the origin runs on.
    starts, ends = starts + turns, ends + turns
    names: list[str] = []
    chromosomes: list[str] = []
    labels: list[str] = []
    for first, last in progress.chunks(len(chosen), _NAMES_A_STEP):
        columns = (each[first:last].tolist() for each in (chosen, starts + 1, ends, reverse))
        names += [
            f"{regions.names[i]}:{start}-{end}{'(-)' * minus}"
            for i, start, end, minus in zip(*columns, strict=True)
        ]
        chromosomes += map(genome.names.__getitem__, homes[first:last].tolist())
        labels += map(regions.labels.__getitem__, chosen[first:last].tolist())
    places = Places(
        chromosomes,
        starts,
        ends,
        reverse,
        labels if any(labels) else None,
        None if regions.scores is None else regions.scores[chosen],
        blocks if broken else None,
    )
    genes = genome.sequences.genes if isinstance(genome, LoadedGenome) else None
    masked = lowercase if lowercase.any() else None
    made = Sequences(
        genome.alphabet, codes, offsets, names, masked, places=places, genes=genes or regions.genes
    )
    return made, notices


def _best(regions: Regions, among: Ints, count: int) -> tuple[Ints, str]:
    """Ties go by signal, since peak callers cap their scores, and then by order in the file."""
    if regions.scores is None:
        raise UserError(
            "The regions have no scores to choose the best by. Give them in BED’s fifth column, "
            "or in a table’s column called score."
        )
    keys = [-each[among] for each in (regions.signals, regions.scores) if each is not None]
    order = np.lexsort(keys)
    remark = f"Kept the {count:,} of {len(among):,} regions with the highest scores."
    if all(key[order[count - 1]] == key[order[count]] for key in keys):
        remark += " Some tie for the last place, and the first in the file were taken."
    return among[order[:count]], remark


def _turn(
    codes: Codes, lowercase: Flags, offsets: Ints, reverse: Flags, pairs: Codes, progress: Progress
) -> None:
    """Reverse-complement these sequences in place, by swapping the letters of their halves."""
    firsts, lasts = offsets[:-1][reverse], offsets[1:][reverse] - 1
    swaps = np.append(0, ((lasts - firsts) // 2 + 1).cumsum())
    for start, end in progress.chunks(int(swaps[-1]), _LETTERS_A_STEP):
        counts, steps = np.diff(swaps.clip(start, end)), np.arange(start, end)
        left = np.repeat(firsts - swaps[:-1], counts) + steps
        right = np.repeat(lasts + swaps[:-1], counts) - steps
        codes[left], codes[right] = pairs[codes[right]], pairs[codes[left]]
        lowercase[left], lowercase[right] = lowercase[right], lowercase[left]


def _windows(regions: Regions, width: int | None, centre: Centre) -> tuple[Ints, Ints]:
    if width is None:
        return regions.starts.copy(), regions.ends.copy()
    reverse = regions.strands < 0
    middles = (regions.starts + regions.ends - reverse) // 2
    is_summit = (regions.summits != NO_SUMMIT) & (centre == "summit")
    # On either strand, the centre is the letter after the first `width // 2`.
    starts = np.where(is_summit, regions.summits, middles) - (width - reverse) // 2
    return starts, starts + width


def _spliced_window(exons: Parts, width: int | None, reverse: bool) -> Parts:
    """A width is centred on the middle of the joined exons, and may reach into their flanks.

    >>> _spliced_window([(0, 10), (90, 100)], 4, False)
    [(8, 10), (90, 92)]
    """
    if width is None:
        return exons
    length = sum(end - start for start, end in exons)
    skip = (length - reverse) // 2 - (width - reverse) // 2
    flanked = [list(exon) for exon in exons]
    flanked[0][0] += min(skip, 0)
    flanked[-1][1] += width
    skip, parts = max(skip, 0), []
    for start, end in flanked:
        if (taken := min(end - start - skip, width)) > 0:
            parts.append((start + skip, start + skip + taken))
            width -= taken
        skip = max(skip - (end - start), 0)
    return parts


def wrapped(parts: Parts, length: int) -> Iterator[tuple[int, int]]:
    """Any part that crosses the origin of a circle, as two.

    >>> list(wrapped([(105, 135)], 120)), list(wrapped([(-5, 3)], 120))
    ([(105, 120), (0, 15)], [(115, 120), (0, 3)])
    """
    for start, end in parts:
        if start < 0:
            yield from ((start + length, length), (0, end))
        elif end > length:
            yield from ((start, length), (0, end - length))
        else:
            yield start, end


def place(
    genome: Genome, regions: Regions, starts: Ints, ends: Ints, progress: Progress
) -> tuple[Ints, Flags, Notices]:
    """The sequence of each region, whether it lies within that, and what became of the rest."""
    homes, notices = _homes(genome, regions, progress)
    matched = homes != UNMATCHED
    lengths = genome.lengths[homes]
    usable = matched & (starts >= 0) & (ends <= lengths)
    wrapping = [
        i
        for i in np.flatnonzero(matched & ~usable & (starts < lengths) & (ends - starts <= lengths))
        if regions.names[i] in regions.circular
    ]
    if wrapping:
        usable[wrapping] = True
        count = wording.counted(len(wrapping), "region")
        notices.append(f"Read {count} across the origin of a circular sequence.")
    if len(outside := np.flatnonzero(matched & ~usable)):
        examples = some_of([_name(regions, i, starts, ends) for i in outside[:3]], len(outside))
        if not usable.any():
            raise UserError(
                f"No region lies within its sequence: {examples}. Is this the same assembly?"
            )
        notices.append(
            f"Left out {wording.counted(len(outside), 'region')} reaching past the end of a "
            f"sequence: {examples}."
        )
    return homes, usable, tuple(notices)


def _homes(genome: Genome, regions: Regions, progress: Progress) -> tuple[Ints, list[str]]:
    wanted: dict[str, None] = {}
    for start, end in progress.chunks(len(regions), _NAMES_A_STEP):
        wanted |= dict.fromkeys(regions.names[start:end])
    found, exact = match_names(genome.names, wanted, progress), set(genome.names)
    homes = np.empty(len(regions), np.int64)
    for start, end in progress.chunks(len(regions), _NAMES_A_STEP):
        homes[start:end] = [found[name] for name in regions.names[start:end]]

    lost = [name for name, index in found.items() if index == UNMATCHED]
    if len(lost) == len(found):
        raise UserError(
            f"The regions lie on {some_of(lost, len(lost))}, and the sequences are called "
            f"{some_of(genome.names, len(genome))}. Each name must fit just one sequence."
        )
    notices = []
    if renamed := [name for name in found if name not in exact and found[name] != UNMATCHED]:
        notices.append(
            f"Took {some_of(renamed, len(renamed))} to mean "
            f"{some_of([genome.names[found[name]] for name in renamed[:3]], len(renamed))}."
        )
    if lost:
        count = wording.counted(int(np.count_nonzero(homes == UNMATCHED)), "region")
        notices.append(
            f"Left out {count} on names that fit no sequence, or several: "
            f"{some_of(lost, len(lost))}."
        )
    return homes, notices


def _name(regions: Regions, index: int, starts: Ints, ends: Ints) -> str:
    return f"{regions.names[index]}:{starts[index] + 1}-{ends[index]}"
