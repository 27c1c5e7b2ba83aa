"""Every word as a path through a graph, which remembers only the letters that still matter.

A letter matters until the letters that the background predicts from it, and its neighbours in a
tree, have been chosen. A matrix under a background of order 0 needs one node a column.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.engine.markov import Markov

MOST_NODES_A_LAYER = 1 << 14


class Paths(NamedTuple):
    """Paths start at node 0 and end one past the last. Each move chooses a letter."""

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


def paths(parents: Sequence[int], background: Markov, folded: bool, progress: Progress) -> Paths:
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
    return Paths(target, probability, terms.reshape(-1, nodes, size), reach)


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
