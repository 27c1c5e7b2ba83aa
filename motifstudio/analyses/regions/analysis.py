"""Regions put together with the sequences that they lie on: as features, or cut out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from pydantic import Field

from motifstudio.analyses.common.settings import Settings
from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.regions import NO_SUMMIT, Regions
from motifstudio.core.sequences import Feature, Sequences
from motifstudio.core.wording import some_of

MOST_LETTERS = 1_000_000_000
_UNMATCHED = -1
_LETTERS_A_STEP = 1 << 20
_NAMES_A_STEP = 1 << 14

Notices = tuple[str, ...]
Parts = list[tuple[int, int]]


class ExtractSettings(Settings):
    width: int | None = Field(
        None,
        ge=1,
        le=1_000_000,
        title="Width",
        description="Letters to take around each summit, or each middle; otherwise whole regions.",
    )


def annotate(
    sequences: Sequences, regions: Regions, progress: Progress | None = None
) -> tuple[Sequences, Notices]:
    """The sequences with the regions added to their features."""
    progress = progress or Progress()
    homes, usable, notices = _place(
        sequences.without_gaps(progress), regions, regions.starts, regions.ends, progress
    )
    features, lengths = list(sequences.features), sequences.ungapped.lengths
    for i in np.flatnonzero(usable):
        progress.check()
        home, reverse = int(homes[i]), bool(regions.strands[i] < 0)
        features += [
            Feature(home, start, end, reverse, regions.kinds[i], regions.labels[i])
            for start, end in _wrapped(regions.parts(i), int(lengths[home]))
        ]
    return replace(sequences, features=features), notices


def extract(
    genome: Sequences, regions: Regions, settings: ExtractSettings, progress: Progress
) -> tuple[Sequences, Notices]:
    """Each region's letters, read along its own strand."""
    genome = genome.without_gaps(progress)
    starts, ends = _windows(regions, settings.width)
    sizes, exons = ends - starts, {}
    for i in np.flatnonzero(regions.is_spliced).tolist():
        progress.check()
        exons[i] = _spliced_window(regions.parts(i), settings.width, bool(regions.strands[i] < 0))
        starts[i], ends[i] = exons[i][0][0], exons[i][-1][1]
        sizes[i] = sum(end - start for start, end in exons[i])
    homes, usable, notices = _place(genome, regions, starts, ends, progress)
    if empty := int(np.count_nonzero(usable & (sizes == 0))):
        notices += (f"Left out {wording.counted(empty, 'region')} of no length.",)
    chosen = np.flatnonzero(usable & (sizes > 0))
    offsets = np.append(0, sizes[chosen].cumsum())
    if not 0 < offsets[-1] <= MOST_LETTERS:
        raise UserError(
            f"The regions come to {offsets[-1]:,} letters, and must come to between 1 and "
            f"{MOST_LETTERS:,}. Give them a width."
        )
    if (regions.strands[chosen] < 0).any() and not genome.alphabet.is_nucleotide:
        raise UserError("Some regions are on the minus strand, which a protein does not have.")

    codes = np.empty(offsets[-1], np.uint8)
    lowercase = None if genome.lowercase is None else np.empty(offsets[-1], bool)
    names = []
    for rank, i in enumerate(chosen):
        progress.report(rank / len(chosen))
        reverse, home = bool(regions.strands[i] < 0), homes[i]
        origin, length, step = genome.offsets[home], int(genome.lengths[home]), 1 - 2 * reverse
        parts = list(_wrapped(exons.get(int(i)) or [(int(starts[i]), int(ends[i]))], length))
        done = offsets[rank]
        for start, end in parts[::step]:
            source, target = slice(origin + start, origin + end), slice(done, done + end - start)
            for first, last in progress.chunks(end - start, _LETTERS_A_STEP):
                read = genome.codes[source][::step][first:last]
                codes[target][first:last] = genome.alphabet.complement[read] if reverse else read
            if lowercase is not None and genome.lowercase is not None:
                lowercase[target] = genome.lowercase[source][::step]
            done += end - start
        if starts[i] < 0:  # As in GFF3, what crosses the origin runs on past the end.
            starts[i], ends[i] = starts[i] + length, ends[i] + length
        names.append(_name(regions, i, starts, ends) + "(-)" * reverse)
    return Sequences(genome.alphabet, codes, offsets, names, lowercase), notices


def extraction(regions: Regions, settings: ExtractSettings, name: str, genome: str) -> str:
    """What `extract` does with these, in a sentence for the methods."""
    how = "whole"
    if settings.width:
        peaked = regions.summits != NO_SUMMIT
        centre = (
            "summit" if peaked.all() else "summit, or else middle" if peaked.any() else "middle"
        )
        how = f"as the {wording.counted(settings.width, 'letter')} centred on its {centre}"
    spliced = ", with its exons joined" * (regions.blocks is not None)
    stranded = ", and read along its own strand" * bool((regions.strands < 0).any())
    return (
        f"Each region of {name} (n = {len(regions):,}) was cut from {genome} "
        f"{how}{spliced}{stranded}."
    )


def _windows(regions: Regions, width: int | None) -> tuple[Ints, Ints]:
    if width is None:
        return regions.starts.copy(), regions.ends.copy()
    reverse = regions.strands < 0
    middles = (regions.starts + regions.ends - reverse) // 2
    centres = np.where(regions.summits == NO_SUMMIT, middles, regions.summits)
    # On either strand, the centre is the letter after the first `width // 2`.
    starts = centres - (width - reverse) // 2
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


def _wrapped(parts: Parts, length: int) -> Iterator[tuple[int, int]]:
    """Any part that crosses the origin of a circle, as two.

    >>> list(_wrapped([(105, 135)], 120)), list(_wrapped([(-5, 3)], 120))
    ([(105, 120), (0, 15)], [(115, 120), (0, 3)])
    """
    for start, end in parts:
        if start < 0:
            yield from ((start + length, length), (0, end))
        elif end > length:
            yield from ((start, length), (0, end - length))
        else:
            yield start, end


def _place(
    sequences: Sequences, regions: Regions, starts: Ints, ends: Ints, progress: Progress
) -> tuple[Ints, Flags, Notices]:
    """The sequence of each region, whether it lies within that, and what became of the rest."""
    homes, notices = _match_names(sequences, regions, progress)
    matched = homes != _UNMATCHED
    lengths = sequences.lengths[homes]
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


def _match_names(
    sequences: Sequences, regions: Regions, progress: Progress
) -> tuple[Ints, list[str]]:
    exact: dict[str, int] = {}
    loose: dict[str, int] = {}
    unversioned: dict[str, int] = {}
    for index, name in enumerate(sequences.names):
        progress.check()
        exact[name] = _UNMATCHED if name in exact else index
        # ENA and older NCBI headers hold the accession between bars.
        spellings = {_plain(name), *map(_plain, filter(None, name.split("|")[1:]))}
        bare = {_without_version(spelling) for spelling in spellings}
        for table, aliases in (
            (loose, spellings | bare),
            (unversioned, bare if bare == spellings else ()),
        ):
            for alias in aliases:
                table[alias] = _UNMATCHED if alias in table else index
    wanted: dict[str, None] = {}
    for start, end in progress.chunks(len(regions), _NAMES_A_STEP):
        wanted |= dict.fromkeys(regions.names[start:end])
    versions = Counter(_without_version(name) for name in wanted if name != _without_version(name))

    def home(name: str) -> int:
        """Two versions of an accession have different positions, so one never fits the other."""
        bare = _without_version(name)
        last = unversioned.get(_plain(bare), _UNMATCHED) if versions[bare] == 1 else _UNMATCHED
        return exact.get(name, loose.get(_plain(name), last))

    found = {name: home(name) for name in wanted}
    homes = np.empty(len(regions), np.int64)
    for start, end in progress.chunks(len(regions), _NAMES_A_STEP):
        homes[start:end] = [found[name] for name in regions.names[start:end]]

    lost = [name for name, index in found.items() if index == _UNMATCHED]
    if len(lost) == len(found):
        raise UserError(
            f"The regions lie on {some_of(lost, len(lost))}, and the sequences are called "
            f"{some_of(sequences.names, len(sequences))}. Each name must fit just one sequence."
        )
    notices = []
    if renamed := [name for name in found if name not in exact and found[name] != _UNMATCHED]:
        notices.append(
            f"Took {some_of(renamed, len(renamed))} to mean "
            f"{some_of([sequences.names[found[name]] for name in renamed[:3]], len(renamed))}."
        )
    if lost:
        count = wording.counted(int(np.count_nonzero(homes == _UNMATCHED)), "region")
        notices.append(
            f"Left out {count} on names that fit no sequence, or several: "
            f"{some_of(lost, len(lost))}."
        )
    return homes, notices


def _without_version(name: str) -> str:
    return re.sub(r"\.\d+$", "", name)


def _plain(name: str) -> str:
    """
    >>> _plain("chr1"), _plain("Chr01"), _plain("chrM") == _plain("MT")
    ('1', '1', True)
    """
    plain = re.sub(r"^(chromosome|chr)_?0?", "", name.lower())
    return "m" if plain == "mt" else plain


def _name(regions: Regions, index: int, starts: Ints, ends: Ints) -> str:
    return f"{regions.names[index]}:{starts[index] + 1}-{ends[index]}"
