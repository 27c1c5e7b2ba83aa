"""One sequence's path through a profile HMM, step by step."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from motifstudio.analyses.build_hmm import HmmResult, StatePosterior, follow, is_reversed
from motifstudio.analyses.common.breakdown import Breakdown
from motifstudio.analyses.common.numbering import (
    FROM_FIRST,
    Numbering,
    ResidueNumbers,
)
from motifstudio.analyses.common.site_positions import letter_numbers
from motifstudio.analyses.search import HmmHits
from motifstudio.core import wording
from motifstudio.core.arrays import Codes, Floats, Ints
from motifstudio.core.progress import Progress
from motifstudio.engine.information import relative_entropy
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH, BranchedHmm, ProfileHmm
from motifstudio.engine.models.interface import Term
from motifstudio.formats.tables import Table


class State(NamedTuple):
    kind: int
    node: int

    def __str__(self) -> str:
        return f"{'MID'[self.kind]}{self.node}"


class Step(NamedTuple):
    state: State
    letter: str
    """A dash for a deletion."""
    position: int | None
    """Its residue number."""
    confidence: float


@dataclass(frozen=True, eq=False)
class Trace:
    name: str
    length: int
    nodes: int
    breakdown: Breakdown
    steps: tuple[Step, ...]
    lane: int
    lane_probabilities: Floats
    reverse: bool
    numbers: ResidueNumbers
    """Of the sequence as written."""

    @property
    def bits(self) -> float:
        return self.breakdown.bits

    @cached_property
    def visits(self) -> dict[State, list[Step]]:
        visits: dict[State, list[Step]] = {}
        for step in self.steps:
            visits.setdefault(step.state, []).append(step)
        return visits

    @cached_property
    def columns(self) -> tuple[Ints, Ints, Floats]:
        """The kind, node and confidence of each step."""
        kinds, nodes = np.array([step.state for step in self.steps], np.int64).reshape(-1, 2).T
        return kinds, nodes, np.array([step.confidence for step in self.steps])

    @cached_property
    def moves(self) -> set[tuple[State, State]]:
        states = [step.state for step in self.steps]
        return set(pairwise([State(MATCH, 0), *states, State(MATCH, self.nodes + 1)]))

    @property
    def summary(self) -> str:
        kinds = [step.state.kind for step in self.steps]
        matched, inserted, deleted = (kinds.count(kind) for kind in (MATCH, INSERT, DELETE))
        outside = self.length - matched - inserted
        parts = {"matched": matched, "inserted": inserted, "deleted": deleted, "in flanks": outside}
        account = ", ".join(f"{count:,} {what}" for what, count in parts.items() if count)
        lane = f" in lane {self.lane + 1} ({self.lane_probabilities[self.lane]:.0%} sure)"
        lane *= len(self.lane_probabilities) > 1
        strand = " on the minus strand" * self.reverse
        return f"{self.name} scores {wording.signed(self.bits)} bits{strand}{lane}: {account}."


def trace(
    result: HmmResult,
    name: str,
    codes: Codes,
    progress: Progress,
    numbers: ResidueNumbers = FROM_FIRST,
) -> Trace:
    """DNA is followed on its better strand."""
    reverse = is_reversed(result, codes, progress.part(0, 0.2))
    return _trace(result, name, codes, reverse, numbers, progress.part(0.2, 1))


def trace_hit(hits: HmmHits, hit: int, progress: Progress) -> Trace:
    """The model's own terms, and one more that leads to the search's bits."""
    codes, numbers = hits.codes(hit), letter_numbers(hits.stretches[hit : hit + 1])
    found = _trace(hits.searcher, "It", codes, False, numbers, progress)
    bits = float(hits.bits[hit])
    terms = *found.breakdown.terms, Term("composition", bits - found.bits)
    return replace(found, breakdown=Breakdown(bits, terms))


def _trace(
    result: HmmResult,
    name: str,
    codes: Codes,
    reverse: bool,
    numbers: ResidueNumbers,
    progress: Progress,
) -> Trace:
    alphabet = result.model.alphabet
    codes = alphabet.complement[codes[::-1]] if reverse else codes
    decoding = follow(result, codes, progress)
    costs = decoding.costs.on_minus_strand() if reverse else decoding.costs
    columns = (decoding.states, decoding.nodes, decoding.positions, decoding.confidence)
    along = numbers.backwards(len(codes)) if reverse else numbers
    steps = tuple(
        Step(
            State(kind, node),
            "-" if kind == DELETE else alphabet.symbols[codes[position]],
            None if kind == DELETE else along.of(position),
            confidence,
        )
        for kind, node, position, confidence in zip(*(c.tolist() for c in columns), strict=True)
    )
    return Trace(
        name,
        len(codes),
        result.model.length,
        Breakdown(costs.bits, costs.terms),
        steps,
        decoding.lane,
        decoding.lane_probabilities,
        reverse,
        numbers,
    )


def favoured_letters(hmm: ProfileHmm, node: int) -> Floats:
    """A match state's emission probabilities, or 0 where the background's is higher.

    Priors would otherwise fill every small logo with slivers.
    """
    return np.where(hmm.match[node - 1] >= hmm.background, hmm.match[node - 1], 0)


def state_information(model: BranchedHmm) -> Floats:
    """(nodes,): averaged over the lanes, as shares of the most informative node's."""
    bits = model.shares @ [relative_entropy(lane.match, lane.background) for lane in model.lanes]
    return bits / float(bits.max(initial=1e-12))


def path_table(hmm: ProfileHmm, trace: Trace | None, numbering: Numbering) -> Table:
    """A row for each term of the score, with its state; without a path, the match states."""
    if trace is None:
        return _state_table(hmm, [State(MATCH, node + 1) for node in range(hmm.length)], numbering)
    steps = trace.steps
    by_step: Table = {
        "position": [step.position for step in steps],
        "residue": [step.letter for step in steps],
        "confidence": [step.confidence for step in steps],
        **_state_table(hmm, [step.state for step in steps], numbering),
    }
    # A step's letter carries its details; a deletion has only its move.
    last_terms = {term.step: row for row, term in enumerate(trace.breakdown.terms)}
    step_of = {row: step for step, row in last_terms.items() if step is not None}
    rows = range(len(trace.breakdown.terms))
    details: Table = {
        name: [column[step_of[row]] if row in step_of else None for row in rows]
        for name, column in by_step.items()
    }
    return {**trace.breakdown.table(), **details}


def posterior_table(found: StatePosterior, numbers: ResidueNumbers, least: float) -> Table:
    """A row for each residue and state whose probability is at least `least`."""
    rows, nodes = np.nonzero(np.maximum(found.match, found.insert) >= least)
    return {
        "residue": numbers.first + numbers.step * (rows + found.start),
        "state": nodes + 1,
        "match": found.match[rows, nodes],
        "insert": found.insert[rows, nodes],
    }


def _state_table(hmm: ProfileHmm, states: list[State], numbering: Numbering) -> Table:
    kinds, nodes = np.array(states).T
    emissions = np.full((len(states), hmm.alphabet.size), np.nan)
    emissions[kinds == MATCH] = hmm.match[nodes[kinds == MATCH] - 1]
    emissions[kinds == INSERT] = hmm.background
    moves = hmm.transitions[nodes, kinds].T
    columns = [numbering.position(column) for column in hmm.columns.tolist()]
    return {
        "state": [str(state) for state in states],
        "column": [None if s.kind == INSERT else columns[s.node - 1] for s in states],
        **dict(zip(("to_match", "to_insert", "to_delete"), moves, strict=True)),
        **dict(zip(hmm.alphabet.residues, emissions.T, strict=True)),
    }
