"""Which columns of an alignment go together, and what a matrix invents by ignoring it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motifstudio.analyses.common.numbering import FROM_ONE, Numbering
from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.forest import Edge
from motifstudio.formats.tables import Table

MOST_COLUMNS = 2000
MOST_CELLS = 4 * 10**11
"""Rows times columns squared."""
FALSE_DISCOVERY_RATE = 0.05
PHANTOM_COUNT = 5
"""A combination that is never seen is a phantom when independence predicts this many."""


@dataclass(frozen=True, eq=False)
class Dependence:
    alignment: Sequences
    information: Floats
    """(width, width): mutual information in bits, less what chance gives a sample of this size."""
    q_values: Floats
    """(width, width): the share of false pairs to expect among those at least this convincing."""
    edges: tuple[Edge, ...]
    """Of the tree model, the most valuable first."""
    saved_bits: float
    """How much shorter the tree's message is than the matrix's; 0 if it has no edges."""
    numbering: Numbering = FROM_ONE

    @property
    def significant(self) -> Flags:
        return self.q_values <= FALSE_DISCOVERY_RATE

    @property
    def summary(self) -> str:
        significant = self.significant
        count = int(np.count_nonzero(significant)) // 2
        if count == 0:
            rows = wording.counted(len(self.alignment), "sequence")
            return f"No two positions depend on each other more than chance explains in {rows}."
        first, second = divmod(int((self.information * significant).argmax()), len(significant))
        strongest = both(first, second, self.numbering)
        found = (
            f"Positions {strongest} depend on each other"
            if count == 1
            else f"{count:,} pairs of positions depend on each other, {strongest} most of all"
        )
        if self.saved_bits <= 0:
            return f"{found}, but too weakly for a tree to beat the matrix."
        saving = f"saves {wording.whole_bits(self.saved_bits)} over the matrix"
        return f"{found}; a tree of {wording.counted(len(self.edges), 'edge')} {saving}."

    def table(self) -> Table:
        """Every pair, in order of position."""
        first, second = np.triu_indices(len(self.information), 1)
        positions = np.array([*map(self.numbering.position, range(len(self.information)))])
        saved = np.full(self.information.shape, np.nan)
        for parent, child, bits in self.edges:
            saved[parent, child] = saved[child, parent] = bits
        return {
            "position_1": positions[first],
            "position_2": positions[second],
            "information_bits": self.information[first, second],
            "q_value": self.q_values[first, second],
            "significant": self.significant[first, second],
            "tree_edge_saves_bits": saved[first, second],
        }


def both(first: int, second: int, numbering: Numbering) -> str:
    """Two zero-based columns as people number them."""
    return " and ".join(map(numbering.label, sorted((first, second))))


class Phantom(NamedTuple):
    letters: str
    """The first column's and the second's."""
    predicted: float
    sentence: str


@dataclass(frozen=True, eq=False)
class Pair:
    """Two columns, in the rows that have a plain residue in both."""

    first: int
    second: int
    first_letters: str
    second_letters: str
    """Those that occur, commonest first."""
    seen: Ints
    """(first letters, second letters)"""

    @property
    def total(self) -> int:
        return int(self.seen.sum())

    @property
    def predicted(self) -> Floats:
        """The share of each combination under a matrix without pseudocounts."""
        return np.outer(self.seen.sum(axis=1) / self.total, self.seen.sum(axis=0) / self.total)

    @property
    def phantoms(self) -> tuple[Phantom, ...]:
        """The most predicted first."""
        predicted = self.predicted
        missing = (self.seen == 0) & (predicted * self.total >= PHANTOM_COUNT - 1e-9)
        found = [
            Phantom(
                self.first_letters[a] + self.second_letters[b],
                float(predicted[a, b]),
                self._sentence(a, b),
            )
            for a, b in np.argwhere(missing)
        ]
        return tuple(sorted(found, key=lambda phantom: -round(phantom.predicted, 12)))

    @property
    def summary(self) -> str:
        if phantoms := self.phantoms:
            share = _percent(sum(phantom.predicted for phantom in phantoms))
            count = wording.counted(len(phantoms), "combination")
            return f"A matrix gives {share} to {count} never seen. {phantoms[0].sentence}."
        if self.total == 0:
            return "No sequence has a letter at both positions."
        if min(self.seen.shape) == 1:
            return "One of these positions never varies, so it cannot depend on the other."
        expected = self.predicted * self.total
        a, b = divmod(int(((self.seen - expected) ** 2 / expected).argmax()), self.seen.shape[1])
        return f"No expected combination is missing. Furthest off is {self._sentence(a, b)}."

    def _sentence(self, a: int, b: int) -> str:
        letters = f"{self.first_letters[a]} then {self.second_letters[b]}"
        seen = f"seen {self.seen[a, b]:,} of {self.total:,}"
        return f"{letters}: predicted {_percent(self.predicted[a, b])}, {seen}"


def run(alignment: Sequences, progress: Progress) -> Dependence:
    # Imported late, so that results can be used before numba has loaded.
    from motifstudio.engine.models import pairs, tree
    from motifstudio.engine.models.columns import ColumnCounts

    count, width = alignment.rows.shape
    if width > MOST_COLUMNS or count * width**2 > MOST_CELLS:
        most = min(MOST_COLUMNS, int((MOST_CELLS / count) ** 0.5))
        raise UserError(
            f"Pairs can be compared in {most:,} columns of {count:,} sequences, and this alignment "
            f"has {width:,}. Cut it down to the region of interest."
        )
    progress.report(0, "Comparing pairs of positions")
    written = ColumnCounts.as_written(alignment, progress.part(0, 0.05))
    letters = pairs.by_column(alignment.rows, np.arange(width), progress)
    found = pairs.associations(letters, alignment.alphabet.size, progress.part(0.05, 0.7))
    q_values = _q_values(found.log_p, progress)
    forest, _ = tree.fit_tree(written, progress.part(0.7, 1))
    edges = tuple(sorted(forest.edges, key=lambda edge: -edge.saved_bits))
    saved_bits = float(sum(edge.saved_bits for edge in edges))
    return Dependence(alignment, found.information.clip(min=0), q_values, edges, saved_bits)


def pair(alignment: Sequences, i: int, j: int) -> Pair:
    """Two zero-based columns, in either order."""
    first, second = sorted((i, j))
    symbols, rows = len(alignment.alphabet.symbols), alignment.rows
    cells = rows[:, first].astype(np.int64) * symbols + rows[:, second]
    counts = np.bincount(cells, minlength=symbols**2).reshape(symbols, symbols)
    return _pair(alignment.alphabet, first, second, counts)


def dependent_pairs(alignment: Sequences, columns: Ints, progress: Progress) -> Iterator[Pair]:
    """The significant pairs among these columns, screened as they are for the tree."""
    from motifstudio.engine.models import pairs, tree
    from motifstudio.engine.models.columns import ColumnCounts

    written = ColumnCounts.as_written(alignment, progress.part(0, 0.1))
    columns, letters, log_p = tree.screen(written, columns, progress.part(0.1, 0.9))
    for a, b in np.argwhere(np.triu(_q_values(log_p, progress) <= FALSE_DISCOVERY_RATE)):
        progress.check()
        counts = pairs.joint_counts(letters[a], letters[b])
        yield _pair(alignment.alphabet, int(columns[a]), int(columns[b]), counts)


def _pair(alphabet: Alphabet, first: int, second: int, counts: Ints) -> Pair:
    counts = counts[: alphabet.size, : alphabet.size]
    down, across = (
        np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
        for totals in (counts.sum(axis=1), counts.sum(axis=0))
    )
    letters = [alphabet.decode(codes.astype(np.uint8)) for codes in (down, across)]
    return Pair(first, second, letters[0], letters[1], counts[np.ix_(down, across)])


def _q_values(log_p: Floats, progress: Progress) -> Floats:
    """Benjamini and Hochberg's, over all pairs."""
    first, second = np.nonzero(np.triu(log_p < 0, 1))
    p_values, tests = np.exp(log_p[first, second]), len(log_p) * (len(log_p) - 1) / 2
    progress.check()
    order = np.argsort(p_values)
    progress.check()
    rates = p_values[order] * tests / np.arange(1, len(order) + 1)
    q_values = np.ones(log_p.shape)
    q_values[first[order], second[order]] = np.minimum.accumulate(rates[::-1])[::-1].clip(max=1)
    progress.check()
    return np.minimum(q_values, q_values.T)


def _percent(share: float) -> str:
    """
    >>> _percent(0.24), _percent(0.00314)
    ('24%', '0.31%')
    """
    return f"{share:.0%}" if share >= 0.1 else f"{100 * share:.2g}%"
