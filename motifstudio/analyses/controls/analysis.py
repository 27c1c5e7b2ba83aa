"""Controls drawn from a genome, each matched to one sequence in length, GC and repeat content.

Each round reads random blocks of the genome and tiles them with windows of the lengths wanted.
Windows and sequences are binned by their shares of GC and of lower case, and paired within a bin.
When rounds stop finding partners for those left, the bins widen.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pydantic import Field

from motifstudio.analyses.common.settings import Settings
from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome, LoadedGenome
from motifstudio.core.places import Places
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted
from motifstudio.formats.chromosome_names import UNMATCHED, match_names

MOST_CONTROLS, MOST_LETTERS, LONGEST = 1_000_000, 200_000_000, 100_000
_BINS = ((100, 10), (50, 5), (20, 3), (10, 2), (10, 0), (4, 0), (0, 0))
"""How many there are of GC and of repeat content, from the closest match to any."""
_BLOCK, _LETTERS_A_ROUND = 1 << 13, 1 << 21
_LENGTH_RATIO = 1.1
"""Lengths within this share their windows, of which each uses the start."""
_IDLE_ROUNDS, _LEAST_YIELD = 8, 0.001
_CLOSE_GC, _CLOSE_REPEATS = 0.05, 0.2
_UNPLACED = -1


class ControlSettings(Settings):
    copies: int = Field(
        1, ge=1, le=20, title="For each sequence", description="Controls to draw for each sequence."
    )
    seed: int = Field(
        1,
        ge=0,
        le=2**31 - 1,
        title="Seed",
        description="Fixes the random choices: the same seed gives the same result.",
    )


class _Content(NamedTuple):
    """Shares of each stretch's known bases."""

    gc: Floats
    repeats: Floats

    def bins(self, counts: tuple[int, int], rows: Ints) -> Ints:
        gc, repeats = (np.rint(each[rows] * n) for each, n in zip(self, counts, strict=True))
        return np.asarray(gc * (counts[1] + 1) + repeats, np.int64)


def draw(
    sequences: Sequences, genome: Genome, settings: ControlSettings, progress: Progress
) -> tuple[Sequences, tuple[str, ...]]:
    """They hold no N, and overlap neither each other nor the sequences' places."""
    sequences = sequences.without_gaps(progress)
    _check(sequences, genome, settings)
    partners = np.repeat(np.flatnonzero(sequences.lengths), settings.copies)
    lengths = sequences.lengths[partners]
    wanted = _Content(*(each[partners] for each in _content(sequences, progress)))
    avoided, notices = _places_in(genome, sequences, progress)
    sampler = _GenomeWindows(genome, int(lengths.max()), avoided, settings.seed)
    # Sequences from elsewhere may have lost their case, and a genome may never have had any.
    has_case = sequences.lowercase is not None or sequences.places is not None
    by_repeats = sampler.is_masked(progress.part(0, 0)) and has_case
    if not by_repeats:
        which = "genome has" if has_case else "sequences have"
        notices.append(f"Repeat content was not matched, as the {which} no lower case.")

    starts = np.full(len(partners), _UNPLACED)
    for gc_bins, repeat_bins in _BINS:
        idle = 0
        while idle < _IDLE_ROUNDS and len(left := np.flatnonzero(starts == _UNPLACED)):
            progress.report(0.9 * (1 - len(left) / len(starts)))
            bins = (gc_bins, repeat_bins * by_repeats)
            found = sampler.round(lengths[left], wanted.bins(bins, left), bins, progress.part(0, 0))
            starts[left] = found
            idle = 0 if np.mean(found != _UNPLACED) > _LEAST_YIELD else idle + 1
    kept = starts != _UNPLACED
    if not kept.any():
        raise UserError("The genome has no room for controls, apart from N and the sequences.")
    if missing := int(np.count_nonzero(~kept)):
        notices.append(f"The genome had no room for {missing:,} of the {len(kept):,} controls.")
    controls = _cut(genome, starts[kept], lengths[kept], progress.part(0.9, 1))
    wanted = _Content(*(each[kept] for each in wanted))
    return controls, (_closeness(wanted, _content(controls, progress), by_repeats), *notices)


def _check(sequences: Sequences, genome: Genome, settings: ControlSettings) -> None:
    if not (sequences.alphabet.is_nucleotide and genome.alphabet.is_nucleotide):
        raise UserError("Controls are matched in GC content, so this needs DNA or RNA.")
    if isinstance(genome, LoadedGenome) and genome.sequences.ungapped is sequences:
        raise UserError("Choose the genome to draw from, and not the sequences themselves.")
    if not 0 < sequences.lengths.max() <= LONGEST:
        raise UserError(
            f"Controls are drawn for sequences of 1 to {LONGEST:,} bases, such as peaks. "
            "Choose those, and not their genome."
        )
    count, letters = len(sequences) * settings.copies, sequences.letter_count * settings.copies
    if count > MOST_CONTROLS or letters > MOST_LETTERS:
        raise UserError(
            f"That would be over the limit of {MOST_CONTROLS:,} controls or {MOST_LETTERS:,} "
            "bases. Take fewer sequences, or fewer controls for each."
        )


def _running_counts(codes: Codes, lowercase: Flags | None) -> list[Ints]:
    """Of known bases, of G and C, and of known bases in lower case, before each position."""
    known = codes < 4
    kinds = (
        known,
        (codes == 1) | (codes == 2),
        known & (False if lowercase is None else lowercase),
    )
    return [np.append(0, each.cumsum()) for each in kinds]


def _content(sequences: Sequences, progress: Progress) -> _Content:
    totals = np.zeros((3, len(sequences)), np.int64)
    for start, end in progress.chunks(sequences.letter_count, _LETTERS_A_ROUND):
        lowercase = None if sequences.lowercase is None else sequences.lowercase[start:end]
        edges = sequences.offsets.clip(start, end) - start
        counts = _running_counts(sequences.codes[start:end], lowercase)
        totals += np.diff([each[edges] for each in counts])
    return _Content(*totals[1:] / np.maximum(totals[0], 1))


def _places_in(genome: Genome, sequences: Sequences, progress: Progress) -> tuple[Ints, list[str]]:
    """(2, stretches): where the sequences lie in the chromosomes laid end to end."""
    stretches, lost = np.zeros((2, 0), np.int64), len(sequences)
    if places := sequences.known_places:
        found = match_names(genome.names, set(places.chromosomes) - {""}, progress)
        homes = np.array([found.get(name, UNMATCHED) for name in places.chromosomes])
        lost = int(np.count_nonzero(homes == UNMATCHED))
        parts = np.stack([np.arange(len(places)), places.starts, places.ends])
        parts = parts if places.blocks is None else np.hstack([parts, places.blocks])
        parts = parts[:, homes[parts[0]] != UNMATCHED]
        homes = homes[parts[0]]
        stretches = genome.offsets[homes] + np.minimum(parts[1:], genome.lengths[homes])
    notice = (
        f"The place in this genome of {counted(lost, 'sequence')} is not known, so a control may "
        "overlap one."
    )
    return stretches, [notice] * bool(lost)


class _GenomeWindows:
    """Positions count along the chromosomes laid end to end."""

    def __init__(self, genome: Genome, longest: int, avoided: Ints, seed: int) -> None:
        self._genome, self._random = genome, np.random.default_rng(seed)
        self._taken = np.array([[-1], [0]])
        self._take(*avoided)
        size = max(_BLOCK, 4 * longest)
        counts = -(-genome.lengths // size)
        self._homes = np.repeat(np.arange(len(genome)), counts)
        self._starts = _ranks(counts) * size
        self._ends = np.minimum(self._starts + size, genome.lengths[self._homes])

    def is_masked(self, progress: Progress) -> bool:
        return bool(self._read(progress)[2][2][-1])

    def round(self, lengths: Ints, wanted: Ints, bins: tuple[int, int], progress: Progress) -> Ints:
        """For each length and wanted bin, the start of a window, or _UNPLACED."""
        origins, sizes, counts = self._read(progress)
        firsts, found = sizes.cumsum() - sizes, np.full(len(lengths), _UNPLACED)
        for rows in self._alike(lengths):
            progress.check()
            length = int(lengths[rows].max())
            phases = self._random.integers(np.clip(sizes - length + 1, 1, length))
            fitting = (sizes - phases) // length
            blocks = np.repeat(np.arange(len(sizes)), fitting)
            within = phases[blocks] + _ranks(fitting) * length
            here, starts = firsts[blocks] + within, origins[blocks] + within
            known, gc, repeats = (each[here + length] - each[here] for each in counts)
            before = np.searchsorted(self._taken[0], starts + length) - 1
            is_free = (known == length) & (self._taken[1][before] <= starts)
            free = self._random.permutation(np.flatnonzero(is_free))
            offered = _Content(gc / length, repeats / length).bins(bins, free)
            takers, windows = _paired(wanted[rows], offered)
            found[rows[takers]] = chosen = starts[free[windows]]
            if len(chosen):
                self._take(chosen, chosen + lengths[rows[takers]])
        return found

    def _alike(self, lengths: Ints) -> Iterator[Ints]:
        """The longest first, as they are the hardest to find room for."""
        classes = (np.log(lengths) / np.log(_LENGTH_RATIO)).astype(np.int64)
        for each in np.unique(classes)[::-1]:
            yield self._random.permutation(np.flatnonzero(classes == each))

    def _read(self, progress: Progress) -> tuple[Ints, Ints, list[Ints]]:
        """Some blocks' starts and sizes, and the running counts of their joined letters."""
        share = min(_LETTERS_A_ROUND / self._genome.size, 1)
        count = max(round(share * len(self._homes)), 1)
        some = np.sort(self._random.choice(len(self._homes), count, replace=False))
        homes, starts, ends = self._homes[some], self._starts[some], self._ends[some]
        counts = _running_counts(*self._genome.cut(homes, starts, ends, progress))
        return self._genome.offsets[homes] + starts, ends - starts, counts

    def _take(self, starts: Ints, ends: Ints) -> None:
        """Row 0 is kept sorted, and row 1 holds the furthest end so far."""
        taken = np.hstack([self._taken, [starts, ends]])
        self._taken = taken[:, np.argsort(taken[0], kind="stable")]
        self._taken[1] = np.maximum.accumulate(self._taken[1])


def _ranks(counts: Ints) -> Ints:
    """
    >>> _ranks(np.array([2, 0, 3])).tolist()
    [0, 1, 0, 1, 2]
    """
    return np.asarray(np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts))


def _paired(wanted: Ints, offered: Ints) -> tuple[Ints, Ints]:
    """Indices that pair the k-th to want each bin with the k-th to offer it."""
    takers, givers = np.argsort(wanted, kind="stable"), np.argsort(offered, kind="stable")
    wanted, offered = wanted[takers], offered[givers]
    at = np.searchsorted(offered, wanted) + np.arange(len(wanted)) - np.searchsorted(wanted, wanted)
    served = at < np.searchsorted(offered, wanted, "right")
    return takers[served], givers[at[served]]


def _cut(genome: Genome, starts: Ints, lengths: Ints, progress: Progress) -> Sequences:
    homes = np.searchsorted(genome.offsets, starts, "right") - 1
    starts = starts - genome.offsets[homes]
    ends, chromosomes = starts + lengths, [genome.names[home] for home in homes.tolist()]
    codes, lowercase = genome.cut(homes, starts, ends, progress)
    ranges = zip(chromosomes, starts.tolist(), ends.tolist(), strict=True)
    return Sequences(
        genome.alphabet,
        codes,
        np.append(0, lengths.cumsum()),
        [f"{chromosome}:{start + 1}-{end}" for chromosome, start, end in ranges],
        lowercase if lowercase.any() else None,
        places=Places(chromosomes, starts, ends, np.zeros(len(starts), np.bool_)),
        genes=genome.sequences.genes if isinstance(genome, LoadedGenome) else None,
    )


def _closeness(wanted: _Content, got: _Content, by_repeats: bool) -> str:
    said = f"The controls average {got.gc.mean():.1%} GC, against {wanted.gc.mean():.1%}"
    is_far = abs(got.gc - wanted.gc) > _CLOSE_GC
    limits = f"{_CLOSE_GC * 100:.0f} points of GC"
    if by_repeats:
        said += f", and {got.repeats.mean():.1%} repeats, against {wanted.repeats.mean():.1%}"
        is_far |= abs(got.repeats - wanted.repeats) > _CLOSE_REPEATS
        limits += f" or {_CLOSE_REPEATS * 100:.0f} of repeats"
    if far := int(np.count_nonzero(is_far)):
        return f"{said}. For {far:,} of them, the best match found is off by over {limits}."
    return f"{said}."
