"""The distribution of a score over all words under a Markov background.

Each word is a path through a graph whose nodes remember only the letters that still matter.
A letter matters until the letters that the background predicts from it, and its neighbours in a
tree, have been chosen. A matrix under a background of order 0 needs one node a column.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.engine.kernels import lean_kernel

MOST_NODES_A_LAYER = 1 << 14  # More allows higher orders under a tree, for more time and memory.
_MOVES_AT_ONCE = 1 << 24  # Times score steps. More means fewer calls, and a slower Cancel.


class WordGraph(NamedTuple):
    """Each move chooses a letter. A path ends when it moves past the last node."""

    start: Floats
    """The probability of starting at each of the first nodes."""
    target: Ints
    """(nodes, residues): the node that each move leads to."""
    probability: Floats
    """(components, nodes, residues): a word's is their product along its path, summed over the
    background's components."""
    cells: Ints
    """(terms, nodes, residues): the cells of a pattern that the move scores; -1 for none."""
    reach: int
    """No move goes this many nodes ahead."""

    def scores(self, table: Ints) -> Ints:
        """(nodes, residues): what each move adds, given a value for each cell of a pattern."""
        scores: Ints = np.append(table, 0)[self.cells].sum(axis=0)
        return scores

    def distribution(self, table: Ints, limit: int, progress: Progress) -> Floats:
        """(limit + 1,): the probability of each total, given a score of 0 or more a cell."""
        nodes, size = self.target.shape
        scores, totals = self.scores(table), np.zeros(limit + 1)
        ends = np.arange(nodes, self.target.max() + 1) % self.reach
        at_once = max(_MOVES_AT_ONCE // (size * (limit + 1)), 1)
        for probability in self.probability:
            mass = np.zeros((self.reach, limit + 1))
            mass[: len(self.start), 0] = self.start
            for first, last in progress.chunks(nodes, at_once):
                _propagate(self.target, probability, scores, first, last, mass)
            totals += mass[ends].sum(axis=0)
        return totals


def context_graph(width: int, background: Markov) -> WordGraph:
    """For a score with a cell for each (column, context, letter), contexts outside the word too."""
    contexts, size = background.transitions.shape
    cells = np.arange(width * contexts * size).reshape(1, -1, size)
    target = (cells[0] // (contexts * size) + 1) * contexts + cells[0] % contexts
    probability = np.tile(background.transitions, (1, width, 1))
    start = background.word_probabilities(background.order)
    return WordGraph(start, target, probability, cells, 2 * contexts)


def word_graph(
    parents: Sequence[int], background: Markov, folded: bool, progress: Progress
) -> WordGraph:
    """If `folded`, only the words that are their own reverse complement."""
    width, size, order = len(parents), background.size, background.order
    choice = [min(i, width - 1 - i) if folded else i for i in range(width)]
    contexts = [_context(at, order) for at in range(width)]
    scopes = [{choice[i] for i in (*contexts[at], parents[at])} for at in range(width)]
    next_letter = [_next_letter(background, known) for known in range(order + 1)]

    targets: list[Ints] = []
    probabilities, cells = [], []
    made: set[int] = set()
    remembered: list[int] = []
    nodes = 0
    for chosen, kept in _schedule(scopes, progress):
        progress.check()
        if size ** len(kept) > MOST_NODES_A_LAYER:
            raise UserError(
                "The tree's edges and the background tie too many columns together for exact "
                "p-values. Choose a lower background order, or the matrix model."
            )
        held = [*remembered, chosen]
        made.add(chosen)
        digits = dict(zip(held, np.indices([size] * len(held)).reshape(len(held), -1), strict=True))
        letters = {
            i: digits[c] if c == i else size - 1 - digits[c]
            for i, c in enumerate(choice)
            if c in digits
        }
        complete = [at for at, scope in enumerate(scopes) if chosen in scope and scope <= made]
        moves = size ** len(held)
        nodes += moves // size
        targets.append(np.full(moves, nodes + _number([digits[c] for c in kept], size)))
        probabilities.append(np.ones(moves))
        cells.append([(at * size + letters[parents[at]]) * size + letters[at] for at in complete])
        for at in complete:
            word = _number([letters[i] for i in contexts[at]], size)
            probabilities[-1] *= next_letter[min(at, order)][word]
        remembered = kept

    terms = np.full((max(map(len, cells)), nodes * size), -1)
    ends = np.cumsum([len(layer) for layer in targets])
    for layer, end in zip(cells, ends, strict=True):
        for term, scored in enumerate(layer):
            terms[term, end - len(scored) : end] = scored
    target = np.concatenate(targets).reshape(nodes, size)
    reach = int((target.max(axis=1) - np.arange(nodes)).max()) + 1
    probability = np.concatenate(probabilities).reshape(1, nodes, size)
    return WordGraph(np.ones(1), target, probability, terms.reshape(-1, nodes, size), reach)


def most_remembered(parents: Sequence[int], order: int, progress: Progress) -> int:
    """The letters that a node must remember at worst, under a background of this order."""
    scopes = [{*_context(at, order), parent} for at, parent in enumerate(parents)]
    return max(len(kept) for _, kept in _schedule(scopes, progress))


def _context(at: int, order: int) -> range:
    return range(max(at - order, 0), at + 1)


def _schedule(scopes: list[set[int]], progress: Progress) -> list[tuple[int, list[int]]]:
    """Each letter to choose, with those to remember afterwards: greedily, as few as can be."""
    waiting_for: dict[int, set[int]] = {}
    for scope in scopes:
        for member in scope:
            waiting_for.setdefault(member, set()).update(scope - {member})
    free, remembered, schedule = set(waiting_for), list[int](), []

    def after(chosen: int) -> list[int]:
        return [held for held in (*remembered, chosen) if waiting_for[held] - {chosen}]

    while free:
        progress.check()
        wanted = set().union(*(waiting_for[held] for held in remembered)) or {min(free)}
        chosen = min(wanted, key=lambda candidate: (len(after(candidate)), candidate))
        for neighbour in [*waiting_for[chosen], *remembered]:
            waiting_for[neighbour].discard(chosen)
        remembered = after(chosen)
        free.remove(chosen)
        schedule.append((chosen, remembered))
    return schedule


def _next_letter(background: Markov, known: int) -> Floats:
    """For each word of `known + 1` letters, the probability of its last given the others."""
    words = background.word_probabilities(known + 1).reshape(-1, background.size)
    return np.ravel(words / words.sum(axis=1, keepdims=True))


def _number(digits: list[Ints], base: int) -> Ints | int:
    return sum(digit * base**power for power, digit in enumerate(reversed(digits)))


@lean_kernel
def _propagate(
    target: Ints, probability: Floats, scores: Ints, first: int, last: int, mass: Floats
) -> None:
    """mass[target, s + score] += mass[node, s] × probability, for each move from these nodes.

    This is Staden's (1989) convolution, on a graph. The moves' tables are (nodes, residues);
    `mass` is (reach, totals), a ring in which a node's row is cleared for reuse once it is left.
    """
    for node in range(first, last):
        source = mass[node % len(mass)]
        for letter in range(target.shape[1]):
            onward = mass[target[node, letter] % len(mass), scores[node, letter] :]
            share = probability[node, letter]
            for i in range(len(onward)):
                onward[i] += share * source[i]
        for i in range(len(source)):
            source[i] = 0
