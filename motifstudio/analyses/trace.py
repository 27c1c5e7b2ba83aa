"""One sequence's way through a profile HMM, step by step."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import wording
from motifstudio.analyses.build_hmm import HmmResult, follow
from motifstudio.engine.arrays import Codes, Floats, Ints
from motifstudio.engine.information import relative_entropy
from motifstudio.engine.models.hmm.profile import DELETE, INSERT, MATCH, BranchedHmm, ProfileHmm
from motifstudio.engine.progress import Progress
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
    """One-based."""
    confidence: float
    bits: float


@dataclass(frozen=True, eq=False)
class Trace:
    name: str
    length: int
    nodes: int
    bits: float
    steps: tuple[Step, ...]
    lane: int
    lane_probabilities: Floats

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
        return f"{self.name} scores {wording.signed(self.bits)} bits{lane}: {account}."


def trace(result: HmmResult, name: str, codes: Codes, progress: Progress) -> Trace:
    alphabet = result.model.alphabet
    decoding = follow(result, codes, progress)
    columns = (decoding.states, decoding.nodes, decoding.positions, decoding.confidence)
    steps = tuple(
        Step(
            State(kind, node),
            "-" if kind == DELETE else alphabet.symbols[codes[position]],
            None if kind == DELETE else position + 1,
            confidence,
            bits,
        )
        for kind, node, position, confidence, bits in zip(
            *(column.tolist() for column in columns), decoding.step_bits.tolist(), strict=True
        )
    )
    return Trace(
        name,
        len(codes),
        result.model.length,
        decoding.bits,
        steps,
        decoding.lane,
        decoding.lane_probabilities,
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


def path_table(hmm: ProfileHmm, trace: Trace | None) -> Table:
    """Each step of the path with its state's probabilities; without a path, the match states."""
    steps = trace.steps if trace else ()
    states = [step.state for step in steps] or [State(MATCH, n + 1) for n in range(hmm.length)]
    kinds, nodes = np.array(states).T
    emissions = np.full((len(states), hmm.alphabet.size), np.nan)
    emissions[kinds == MATCH] = hmm.match[nodes[kinds == MATCH] - 1]
    emissions[kinds == INSERT] = hmm.background
    followed: Table = {
        "position": [step.position for step in steps],
        "residue": [step.letter for step in steps],
        "confidence": [step.confidence for step in steps],
        "bits": [step.bits for step in steps],
    }
    return {
        "state": [str(state) for state in states],
        "column": [None if s.kind == INSERT else int(hmm.columns[s.node - 1]) + 1 for s in states],
        **(followed if steps else {}),
        **dict(
            zip(
                ("to_match", "to_insert", "to_delete"), hmm.transitions[nodes, kinds].T, strict=True
            )
        ),
        **dict(zip(hmm.alphabet.residues, emissions.T, strict=True)),
    }
