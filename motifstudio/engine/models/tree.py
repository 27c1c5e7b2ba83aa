"""Fitting a PWM, and the Chow-Liu (1968) tree that adds whichever edges pay for themselves."""

import math
from dataclasses import replace

import numpy as np

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.engine.models import pairs
from motifstudio.engine.models.background import background
from motifstudio.engine.models.columns import MATCH_OCCUPANCY, ColumnCounts, residue_counts
from motifstudio.engine.models.forest import Edge, Forest
from motifstudio.engine.models.priors import DirichletMixture, residue_prior, worth_naming

MOST_LINKED_COLUMNS = 1000  # Only the most variable can have edges. Time grows as the square.

_SCREENED_CELLS = 2_000_000_000
"""Rows × columns². Beyond it parents are shortlisted on a sample, which is quicker but less sure.
"""
_SHORTLIST = 4  # Parents tried for each column. More seldom finds a better one, and is slower.
_PULL_TO_COLUMN = 4.0  # Pseudocounts like the whole column. More is steadier, but hides dependence.


def fit_matrix(written: ColumnCounts, progress: Progress) -> tuple[Forest, Message]:
    """Columns that are mostly gaps are left out: they would put the rest out of register.

    The message has every column: which rows have a gap there, and what the others hold.
    """
    alphabet, prior = written.alphabet, residue_prior(written.alphabet)
    columns = written.without_missing_ends(progress).match_columns(MATCH_OCCUPANCY)
    residues = written.residues
    probabilities = prior.estimate(residues[columns], progress)
    no_edges = np.empty((0, alphabet.size, alphabet.size))
    total = 1 + prior.message_bits(residues, progress).sum()
    data = prior.data_bits(residues, progress).sum()
    if written.gaps.any():  # The first bit says so.
        filled = np.column_stack([written.letters, written.gaps])
        coin = DirichletMixture.jeffreys(2)
        total += coin.message_bits(filled, progress).sum()
        data += coin.data_bits(filled, progress).sum()
    matrix = Forest(alphabet, columns, probabilities, background(alphabet), (), no_edges)
    return matrix, Message("matrix", float(total - data), float(data), "independent columns")


def fit_tree(written: ColumnCounts, progress: Progress) -> tuple[Forest, Message]:
    """Gaps are coded as the matrix codes them; edges concern the letters."""
    matrix, plain = fit_matrix(written, progress.part(0, 0.1))
    alphabet, prior = written.alphabet, residue_prior(written.alphabet)
    columns, letters, log_p = screen(written, matrix.columns, progress.part(0.1, 0.7))
    residues = written.residues[columns]

    def given(parent: int, child: int) -> Floats:
        """The child's residues after each of the parent's, and last after any other symbol."""
        progress.check()
        size, symbols = alphabet.size, len(alphabet.symbols)
        counts = pairs.joint_counts(letters[parent], letters[child])[:symbols, :symbols]
        return residue_counts(alphabet, np.vstack([counts[:size], counts[size:].sum(axis=0)]))

    alone, gains = prior.message_bits(residues, progress), np.full(log_p.shape, -np.inf)
    for parent, child in _shortlist(log_p):
        counts = given(parent, child)
        gains[parent, child] = alone[child] - prior.message_bits(counts, progress).sum()

    # An edge names its child among the columns, and then its parent among the rest.
    parent_bits = math.log2(max(len(columns) - 1, 1))
    links = _best_forest(gains - parent_bits, progress)
    worth = np.zeros(len(columns))
    worth[links[:, 1]] = gains[links[:, 0], links[:, 1]] - parent_bits
    has_parent, naming_bits = worth_naming(worth)
    links = links[has_parent[links[:, 1]]]

    edges, conditionals = [], np.empty((len(links), alphabet.size, alphabet.size))
    data = plain.data_bits - prior.data_bits(residues[has_parent], progress).sum()
    for index, (parent, child) in enumerate(links):
        counts = given(parent, child)
        data += prior.data_bits(counts, progress).sum()
        column = matrix.probabilities[np.searchsorted(matrix.columns, columns[child])]
        conditionals[index] = counts[:-1] + _PULL_TO_COLUMN * column
        saved = float(worth[child] - naming_bits / len(links))
        edges.append(Edge(int(columns[parent]), int(columns[child]), saved))
    conditionals /= conditionals.sum(axis=2, keepdims=True)
    total = plain.total_bits + naming_bits - worth[has_parent].sum()
    detail = f"{len(edges) or 'no'} edge{'s' * (len(edges) != 1)}"
    message = Message("tree", float(total - data), float(data), detail)
    return replace(matrix, edges=tuple(edges), conditionals=conditionals), message


def screen(counts: ColumnCounts, columns: Ints, progress: Progress) -> tuple[Ints, Codes, Floats]:
    """Those of these columns that vary, their letters by column, and each pair's log p-value."""
    residues = counts.residues[columns]
    minority = residues.sum(axis=1) - residues.max(axis=1)
    most_variable = np.argsort(-minority, kind="stable")[:MOST_LINKED_COLUMNS]
    columns = columns[np.sort(most_variable[minority[most_variable] > 0])]
    letters = pairs.by_column(counts.rows.codes, columns, progress)
    stride = max(math.ceil(letters.size * len(letters) / _SCREENED_CELLS), 1)
    found = pairs.associations(letters[:, ::stride].copy(), counts.alphabet.size, progress)
    return columns, letters, found.log_p


def _shortlist(log_p: Floats) -> list[tuple[int, int]]:
    """Each column with its most telling partners, both ways round."""
    partners = np.argsort(log_p, axis=1, kind="stable")[:, :_SHORTLIST].tolist()
    telling = log_p < math.log(0.01)
    found = {(a, b) for a, others in enumerate(partners) for b in others if telling[a, b]}
    return sorted(found | {(b, a) for a, b in found})


def _best_forest(gains: Floats, progress: Progress) -> Ints:
    """(edges, 2), parents first, from the gain of each [parent, child]."""
    either_way = np.maximum(gains, gains.T)
    links: list[tuple[int, int]] = []
    free = np.count_nonzero(either_way > 0, axis=1) > 0
    while free.any():
        progress.check()
        root = int(free.argmax())
        # A gain depends a little on the edge's direction, so see what each other root would add.
        advantage = {root: 0.0}
        for parent, child in _grow(either_way, root, free.copy()):
            advantage[child] = advantage[parent] + gains[child, parent] - gains[parent, child]
        root = max(advantage, key=lambda column: round(advantage[column], 6))
        links += _grow(either_way, root, free)
    return np.array(links, np.int64).reshape(-1, 2)


def _grow(gains: Floats, root: int, free: Flags) -> list[tuple[int, int]]:
    """Prim's algorithm, for as long as edges gain anything. It takes its columns from `free`."""
    links: list[tuple[int, int]] = []
    newest = root
    offers, parents = np.zeros(len(gains)), np.zeros(len(gains), np.int64)
    while True:
        free[newest], offers[newest] = False, 0
        better = free & (gains[newest] > offers)
        offers[better], parents[better] = gains[newest, better], newest
        newest = int(offers.argmax())
        if offers[newest] == 0:
            return links
        links.append((int(parents[newest]), newest))
