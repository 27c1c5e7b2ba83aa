"""What a search does not learn from, as families that can be drawn and mapped."""

from collections.abc import Iterator

import numpy as np

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.results import SetAside

MOST_FAMILIES = 3
FEWEST_COPIES = 4
"""Fewer are overlapping or duplicated records, which a count describes well enough."""
LONGEST_CONSENSUS = 600
FADING = 0.03
"""The share of the most copies below which a consensus ends."""
MOST_LETTERS = 400_000
"""Of the copies that a consensus is worked out from."""


def flank_family(sequences: Sequences, places: range, from_end: bool) -> SetAside:
    """The letters at these places of every read that is long enough to have them."""
    owners = np.flatnonzero(sequences.lengths >= places.stop)
    start = np.full(len(owners), places.start)
    if from_end:
        start = sequences.lengths[owners] - places.stop
    firsts, size = sequences.offsets[owners] + start, sequences.alphabet.size
    counts = [
        np.bincount(sequences.codes[firsts + column], minlength=size)[:size]
        for column in range(len(places))
    ]
    return SetAside("flank", np.array(counts, np.float64), owners, start, start + len(places))


def repeat_families(
    sequences: Sequences, copies: Flags, both_strands: bool, progress: Progress
) -> Iterator[SetAside]:
    """The commonest first. Each consensus grows from its commonest k-mer, a letter at a time, by
    what most often follows the last k letters. That carries it across insertions and deletions.
    """
    size = sequences.alphabet.size
    k, at = (12 if size == 4 else 6), np.flatnonzero(copies)
    owner = np.searchsorted(sequences.offsets, at, side="right") - 1
    run = np.cumsum((np.diff(at, prepend=-2) > 1) | (np.diff(owner, prepend=-1) > 0)) - 1
    firsts = np.flatnonzero(np.diff(run, prepend=-1))
    starts = at[firsts] - sequences.offsets[owner[firsts]]
    ends, owners = starts + np.diff(firsts, append=len(at)), owner[firsts]
    if len(at) <= k:
        return
    whole = run[: 1 - k] == run[k - 1 :]
    strands = [_kmers(sequences.codes[at], k, size)[whole]]
    if both_strands:
        strands.append(_kmers(3 - sequences.codes[at][::-1], k, size)[::-1][whole])
    kmers, run = np.array(strands), run[: 1 - k][whole]
    for _ in range(MOST_FAMILIES):
        progress.check()
        seen, counts = np.unique(kmers[:, :MOST_LETTERS], return_counts=True)
        varied = np.all([seen % size ** (k - n) != seen // size**n for n in range(1, 7)], axis=0)
        if not varied.any() or counts[varied].max() < FEWEST_COPIES:
            return
        columns, path = _consensus(seen, counts, int((counts * varied).argmax()), k, size)
        members = np.unique(run[np.isin(kmers, path).any(axis=0)])
        if len(members) >= FEWEST_COPIES:
            yield SetAside("repeat", columns, owners[members], starts[members], ends[members])
        others = ~np.isin(run, members)
        kmers, run = kmers[:, others], run[others]


def _kmers(codes: Codes, k: int, size: int) -> Ints:
    numbers = np.zeros(len(codes) - k + 1, np.int64)
    for step in range(k):
        numbers = numbers * size + codes[step : step + len(numbers)]
    return numbers


def _consensus(seen: Ints, counts: Ints, seed: int, k: int, size: int) -> tuple[Floats, list[int]]:
    """(columns, residues) of the letters that follow each k - 1, and the k-mers on the way."""
    letters, top = np.arange(size), size ** (k - 1)

    def counted(kmers: Ints) -> Ints:
        index = np.searchsorted(seen, kmers).clip(max=len(seen) - 1)
        return np.asarray(counts[index] * (seen[index] == kmers))

    path, least = [int(seen[seed])], max(FADING * counts[seed], 2)
    for rightwards in (True, False):
        while len(path) < LONGEST_CONSENSUS:
            steps = (
                path[-1] % top * size + letters if rightwards else path[-1] // size + top * letters
            )
            found = counted(steps) * [step not in path for step in steps.tolist()]
            if found.max() < least:
                break
            path.append(int(steps[found.argmax()]))
        path.reverse()
    # The first k-mers' own columns are read leftwards, as nothing comes before them.
    columns = [counted(kmer % top + top * letters) for kmer in path[: k - 1]]
    digits = path[0] // size ** np.arange(k - 1, 0, -1) % size
    columns += [counts[seed] * (letters == digit) for digit in digits[len(columns) :]]
    columns += [counted(kmer - kmer % size + letters) for kmer in path]
    return np.array(columns, np.float64), path
