"""Many pairs of sequences, shared among vector slots and threads."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.pairwise.forward import summed_bits
from motifstudio.engine.pairwise.grid import Grid, batches
from motifstudio.engine.pairwise.scoring import Moves, Profiles
from motifstudio.engine.pairwise.viterbi import PairViterbi

_WIDEST = 20_000  # Past this the shorter sequence lies along the columns: less memory, idler slots.


@dataclass(frozen=True, eq=False)
class Aligner:
    """`pairs` are (pair, 2) indices of sequences in the profiles."""

    odds: Profiles
    bits: Profiles
    moves: Moves
    local: bool

    def related_bits(self, pairs: Ints, progress: Progress) -> Floats:
        """Related against unrelated, summed over alignments."""
        bits = np.empty(len(pairs))

        def fill(members: Ints, grid: Grid, progress: Progress) -> None:
            bits[members] = summed_bits(grid, progress)[: len(members)]

        self._each_grid(self.odds, self.moves, pairs, fill, progress)
        if self.local:
            shorter, longer = np.sort(np.log2(self._lengths(pairs)), axis=1).T
            bits -= 2 * shorter - 1 + longer
        return bits

    def best_ends(self, pairs: Ints, progress: Progress) -> Ints:
        """(pair, sequence, start or end): zero-based and half-open."""
        ends = np.zeros((len(pairs), 2, 2), np.int64)
        if not self.local:
            ends[:, :, 1] = self._lengths(pairs)
            return ends

        def fill(members: Ints, grid: Grid, progress: Progress) -> None:
            ends[members] = PairViterbi.of(grid, progress).ends(grid)[: len(members)]

        turned = self._each_grid(self.bits, self.moves.in_bits(), pairs, fill, progress)
        return np.where(turned[:, None, None], ends, ends[:, ::-1])

    def _lengths(self, pairs: Ints) -> Ints:
        return self.odds.offsets[pairs + 1] - self.odds.offsets[pairs]

    def _each_grid(
        self,
        profiles: Profiles,
        moves: Moves,
        pairs: Ints,
        fill: Callable[[Ints, Grid, Progress], None],
        progress: Progress,
    ) -> Flags:
        """Returns which pairs had their first sequence down the rows."""
        lengths = self._lengths(pairs)
        firsts, seconds = (len(np.unique(side)) for side in pairs.T)
        turned: Flags = np.where(
            lengths.max(axis=1) > _WIDEST, lengths[:, 0] > lengths[:, 1], seconds < firsts
        )
        oriented = np.where(turned[:, None], pairs[:, ::-1], pairs)
        (columns, rows), (widths, heights) = oriented.T, self._lengths(oriented).T
        order = np.lexsort((-heights, columns))
        work = [
            sharing[batch]
            for sharing in np.split(order, np.flatnonzero(np.diff(columns[order])) + 1)
            for batch in batches(heights[sharing], int(widths[sharing[0]]))
        ]
        cells = widths * heights
        done, shares = np.empty(len(pairs)), cells / cells.sum()
        done[order] = shares[order].cumsum()

        def run(members: Ints) -> None:
            first, last = members[0], members[-1]
            grid = Grid.of(profiles.one(columns[first]), profiles, rows[members], moves, self.local)
            fill(members, grid, progress.part(done[first] - shares[first], done[last]))

        progress.share(run, work)
        return turned
