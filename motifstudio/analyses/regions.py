"""Regions put together with the sequences that they lie on: as features, or cut out."""

import re
from dataclasses import replace

import numpy as np
from pydantic import Field

from motifstudio.analyses import wording
from motifstudio.analyses.settings import Settings
from motifstudio.engine.arrays import Flags, Ints
from motifstudio.engine.errors import UserError
from motifstudio.engine.progress import Progress
from motifstudio.engine.regions import NO_SUMMIT, Regions
from motifstudio.engine.sequences import Feature, Sequences
from motifstudio.formats.wording import some_of

MOST_LETTERS = 1_000_000_000
_UNMATCHED = -1
_LETTERS_A_STEP = 1 << 20
_NAMES_A_STEP = 1 << 14

Notices = tuple[str, ...]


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
    features = list(sequences.features)
    for i in np.flatnonzero(usable):
        progress.check()
        place = int(homes[i]), int(regions.starts[i]), int(regions.ends[i])
        features.append(
            Feature(*place, bool(regions.strands[i] < 0), regions.kinds[i], regions.labels[i])
        )
    return replace(sequences, features=features), notices


def extract(
    genome: Sequences, regions: Regions, settings: ExtractSettings, progress: Progress
) -> tuple[Sequences, Notices]:
    """Each region's letters, read along its own strand."""
    genome = genome.without_gaps(progress)
    starts, ends = _windows(regions, settings.width)
    homes, usable, notices = _place(genome, regions, starts, ends, progress)
    if empty := int(np.count_nonzero(usable & (starts == ends))):
        notices += (f"Left out {wording.counted(empty, 'region')} of no length.",)
    chosen = np.flatnonzero(usable & (starts < ends))
    offsets = np.append(0, (ends - starts)[chosen].cumsum())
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
        reverse, origin = bool(regions.strands[i] < 0), genome.offsets[homes[i]]
        source = slice(origin + starts[i], origin + ends[i])
        target, step = slice(offsets[rank], offsets[rank + 1]), -1 if reverse else 1
        for first, last in progress.chunks(int(ends[i] - starts[i]), _LETTERS_A_STEP):
            letters = genome.codes[source][::step][first:last]
            codes[target][first:last] = genome.alphabet.complement[letters] if reverse else letters
        if lowercase is not None and genome.lowercase is not None:
            lowercase[target] = genome.lowercase[source][::step]
        names.append(_name(regions, i, starts, ends) + "(-)" * reverse)
    return Sequences(genome.alphabet, codes, offsets, names, lowercase), notices


def _windows(regions: Regions, width: int | None) -> tuple[Ints, Ints]:
    if width is None:
        return regions.starts, regions.ends
    reverse = regions.strands < 0
    middles = (regions.starts + regions.ends - reverse) // 2
    centres = np.where(regions.summits == NO_SUMMIT, middles, regions.summits)
    # On either strand, the centre is the letter after the first `width // 2`.
    starts = centres - (width - reverse) // 2
    return starts, starts + width


def _place(
    sequences: Sequences, regions: Regions, starts: Ints, ends: Ints, progress: Progress
) -> tuple[Ints, Flags, Notices]:
    """The sequence of each region, whether it lies within that, and what became of the rest."""
    homes, notices = _match_names(sequences, regions, progress)
    matched = homes != _UNMATCHED
    usable = matched & (starts >= 0) & (ends <= sequences.lengths[homes])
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
    for index, name in enumerate(sequences.names):
        progress.check()
        exact[name] = _UNMATCHED if name in exact else index
        for alias in {_plain(name), _plain(re.sub(r"\.\d+$", "", name))}:
            loose[alias] = _UNMATCHED if alias in loose else index
    found: dict[str, int] = {}
    homes = np.empty(len(regions), np.int64)
    for start, end in progress.chunks(len(regions), _NAMES_A_STEP):
        names = regions.names[start:end]
        for name in dict.fromkeys(names):
            found[name] = exact.get(name, loose.get(_plain(name), _UNMATCHED))
        homes[start:end] = [found[name] for name in names]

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


def _plain(name: str) -> str:
    """
    >>> _plain("chr1"), _plain("Chr01"), _plain("chrM") == _plain("MT")
    ('1', '1', True)
    """
    plain = re.sub(r"^(chromosome|chr)_?0?", "", name.lower())
    return "m" if plain == "mt" else plain


def _name(regions: Regions, index: int, starts: Ints, ends: Ints) -> str:
    return f"{regions.names[index]}:{starts[index] + 1}-{ends[index]}"
