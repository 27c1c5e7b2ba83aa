"""What a window has in common with the sites on it and beside it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.discovery.candidates import Candidates
from motifstudio.engine.discovery.sampler import MotifCandidates
from motifstudio.engine.discovery.text import MAX_WIDTH, LetterTracks
from motifstudio.engine.kernels import lean_kernel

UNLIKELY = 0.01


class _Likely(NamedTuple):
    """The likely sites of all motifs, in order of start."""

    start: Ints
    stop: Ints
    begin: Ints
    end: Ints
    """Of the core."""
    probability: Floats


def overlapping(
    begin: Ints, end: Ints, motifs: Sequence[MotifCandidates], probabilities: Sequence[Floats]
) -> Floats:
    """For each span, the expected number of these motifs' sites whose cores overlap it."""
    total = np.zeros(len(begin))
    for other, probability in zip(motifs, probabilities, strict=True):
        order = np.argsort(other.begin, kind="stable")
        before = np.concatenate([[0], probability[order].cumsum()])
        total += before[np.searchsorted(other.begin[order], end)]
        total -= before[np.searchsorted(other.end[order], begin, side="right")]
    return total


def strand_pairs(motif: MotifCandidates, probability: Floats) -> tuple[Ints, Ints]:
    """The likely sites of a near palindrome that are in doubt between their two strands.

    Returns the candidates on the better strand, and those on the other.
    """
    model, candidates = motif.model, motif.candidates
    forward, reverse = np.flatnonzero(~candidates.reverse), np.flatnonzero(candidates.reverse)
    if not len(reverse) or model.mirror_shift is None:
        return forward[:0], reverse[:0]
    mirrored = candidates.start[forward] + model.mirror_shift
    nearest = reverse.take(np.searchsorted(candidates.start[reverse], mirrored), mode="clip")
    pairs = np.array([forward, nearest])[:, candidates.start[nearest] == mirrored]
    shares = probability[pairs]
    pairs = pairs[:, (shares.sum(axis=0) >= 0.25) & (shares.min(axis=0) >= UNLIKELY / 2)]
    better, worse = np.take_along_axis(pairs, np.argsort(-probability[pairs], axis=0), axis=0)
    return better, worse


def borrowed_bits(
    motifs: Sequence[MotifCandidates], probabilities: Sequence[Floats], progress: Progress
) -> list[Floats]:
    """For each candidate, the bits in its flanks that a neighbouring site already explains."""
    parts = []
    for (model, _, candidates, begin, end, _), probability in zip(
        motifs, probabilities, strict=True
    ):
        likely = np.flatnonzero(probability >= UNLIKELY)
        start = candidates.start[likely]
        parts.append((start, start + model.width, begin[likely], end[likely], probability[likely]))
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    sites = _Likely._make(column[order] for column in columns)
    return [_borrowed(motif, sites, progress) for motif in motifs]


def _borrowed(motif: MotifCandidates, sites: _Likely, progress: Progress) -> Floats:
    model, text, candidates = motif.model, motif.site_prior.text, motif.candidates
    bits = np.zeros(len(candidates.start))
    forward = np.where(model.active[:, None], np.log2(model.probabilities), -np.inf)
    scorer = np.array([forward, forward[::-1, ::-1]]), model.background.costs(text.census.depth)
    for first, last in progress.chunks(len(bits), 1 << 16):
        site = int(np.searchsorted(sites.start, candidates.start[first] - MAX_WIDTH))
        cores = motif.begin, motif.end
        _add_borrowed(text.tracks, *scorer, candidates, *cores, sites, site, first, last, bits)
    return bits


@lean_kernel
def _add_borrowed(
    tracks: LetterTracks,
    matrices: Floats,
    costs: NDArray[np.float32],
    candidates: Candidates,
    begin: Ints,
    end: Ints,
    sites: _Likely,
    first_site: int,
    first: int,
    last: int,
    bits: Floats,
) -> None:
    """bits[c] += P(site) × the positive bits of each flank letter of c that a site covers."""
    for c in range(first, last):
        start, matrix = candidates.start[c], matrices[int(candidates.reverse[c])]
        while first_site < len(sites.start) and sites.stop[first_site] <= start:
            first_site += 1
        for site in range(first_site, len(sites.start)):
            if sites.start[site] >= start + len(matrix):
                break
            if sites.end[site] <= begin[c]:
                shared = range(start, min(sites.stop[site], begin[c]))
            elif sites.begin[site] >= end[c]:
                shared = range(max(sites.start[site], end[c]), start + len(matrix))
            else:
                continue  # a rival, not a neighbour
            for at in shared:
                letter_bits = matrix[at - start, tracks.letters[at]] + costs[tracks.contexts[at]]
                bits[c] += sites.probability[site] * max(letter_bits, 0)
