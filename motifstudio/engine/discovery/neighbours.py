"""What a window has in common with the sites on it and beside it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.candidates import Candidates
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.discovery.posterior import Spans
from motifstudio.engine.discovery.text import LetterTracks, SearchText
from motifstudio.engine.kernels import lean_kernel

UNLIKELY = 0.01


class Claims(NamedTuple):
    """The letters that a motif's likely sites keep to themselves, in order."""

    begin: Ints
    end: Ints
    probability: Floats


def overlapping(begin: Ints, end: Ints, claims: Sequence[Claims]) -> Floats:
    """For each span, the expected number of sites that overlap it."""
    total = np.zeros(len(begin))
    for claim in claims:
        before = np.concatenate([[0], claim.probability.cumsum()])
        total += before[np.searchsorted(claim.begin, end)]
        total -= before[np.searchsorted(claim.end, begin, side="right")]
    return total


def same_sites(model: PwmModel, found: Candidates, spans: Spans, probability: Floats) -> Ints:
    """For each candidate, the one that stands for it: mostly itself.

    A site of a near palindrome may be in doubt between its two strands, and that of a simple
    repeat between its shifts. Then the likeliest reading stands for all of them.
    """
    best = np.arange(len(probability))
    if model.is_simple:
        _best_nearby(spans.begin, probability, (model.width + 1) // 2, best)
        while not np.array_equal(best, further := best[best]):
            best = further
        return best
    forward, reverse = np.flatnonzero(~found.reverse), np.flatnonzero(found.reverse)
    if len(reverse) and model.mirror_shift is not None:
        mirrored = found.start[forward] + model.mirror_shift
        nearest = reverse.take(np.searchsorted(found.start[reverse], mirrored), mode="clip")
        pairs = np.array([forward, nearest])[:, found.start[nearest] == mirrored]
        shares = probability[pairs]
        pairs = pairs[:, (shares.sum(axis=0) >= 0.25) & (shares.min(axis=0) >= UNLIKELY / 2)]
        better, worse = np.take_along_axis(pairs, np.argsort(-probability[pairs], axis=0), axis=0)
        best[worse] = better
    return best


def shared_flank_bits(
    text: SearchText,
    model: PwmModel,
    found: Candidates,
    spans: Spans,
    probability: Floats,
    progress: Progress,
) -> Floats:
    """For each candidate, the bits in its flanks that a neighbouring site already explains."""
    bits = np.zeros(len(probability))
    if len(bits) and spans.end[0] - spans.begin[0] < model.width:
        forward = np.where(model.active[:, None], np.log2(model.probabilities), -np.inf)
        scorer = np.array([forward, forward[::-1, ::-1]]), model.background.costs(text.kmers.depth)
        likely = np.flatnonzero(probability >= UNLIKELY)
        for first, last in progress.chunks(len(likely), 1 << 13):
            _add_shared(text.tracks, *scorer, found, spans, probability, likely[first:last], bits)
    return bits


@lean_kernel
def _best_nearby(begin: Ints, probability: Floats, reach: int, best: Ints) -> None:
    """best[c] = the likeliest candidate that begins within `reach` of c, the first among equals."""
    low = 0
    for c in range(len(begin)):
        while begin[low] < begin[c] - reach:
            low += 1
        other = best[c] = low
        while other < len(begin) and begin[other] <= begin[c] + reach:
            best[c] = other if probability[other] > probability[best[c]] else best[c]
            other += 1


@lean_kernel
def _add_shared(
    tracks: LetterTracks,
    matrices: Floats,
    costs: NDArray[np.float32],
    found: Candidates,
    spans: Spans,
    probability: Floats,
    sites: Ints,
    bits: Floats,
) -> None:
    """bits[c] += P(site) × the positive bits of each flank letter of c that one of `sites` covers.

    `matrices` is (strands, width, residues) of log probabilities.
    """
    width = matrices.shape[1]
    for site in sites:
        c = site
        while c > 0 and spans.begin[c - 1] > spans.begin[site] - 2 * width:
            c -= 1
        while c < len(bits) and spans.begin[c] < spans.begin[site] + 2 * width:
            start, matrix = found.start[c], matrices[int(found.reverse[c])]
            first, end = max(start, found.start[site]), min(start, found.start[site]) + width
            if spans.end[site] <= spans.begin[c]:
                end = min(end, spans.begin[c])
            elif spans.begin[site] >= spans.end[c]:
                first = max(first, spans.end[c])
            else:
                end = first  # a rival, not a neighbour
            for at in range(first, end):
                letter_bits = matrix[at - start, tracks.letters[at]] + costs[tracks.contexts[at]]
                bits[c] += probability[site] * max(letter_bits, 0)
            c += 1
