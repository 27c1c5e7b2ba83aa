"""Scoring sequences with an HMM of any number of lanes, and following one through it."""

from itertools import pairwise

import numpy as np

from motifstudio.core.arrays import Codes, Floats
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.batches import Batch, log2_background, score_in_batches
from motifstudio.engine.models.hmm.forward import Forward
from motifstudio.engine.models.hmm.profile import (
    DELETE,
    INSERT,
    MATCH,
    BranchedHmm,
    Decoding,
    path_steps,
    state_names,
)
from motifstudio.engine.models.hmm.tables import Cells, Tables
from motifstudio.engine.models.hmm.viterbi import best_paths
from motifstudio.engine.models.interface import LetterCosts, Scores, Term, meanings

MOST_CELLS = 10**11  # Residues × match states for one sequence. More would take many minutes.

_DELETE_REACH = 50  # Rows summed round a delete. More is fuller, but may reach another hit.


class Decoder:
    """An HMM as a `Scorer`."""

    def __init__(self, hmm: BranchedHmm) -> None:
        self.hmm = hmm
        self._one_pass = [Tables.one_pass(lane) for lane in hmm.lanes]
        self.flanked = [tables.with_free_flanks() for tables in self._one_pass]

    def score(self, sequences: Sequences, progress: Progress) -> Scores:
        return score_in_batches(sequences, self.hmm.length, self._score_batch, progress)

    def bits(self, batch: Batch, progress: Progress) -> Floats:
        """Forward alone, with free flanks."""
        return _over_lanes(self._lane_bits(self.flanked, batch, progress))

    def align(self, batch: Batch, progress: Progress) -> Scores:
        """The scores and Viterbi paths, each in its likeliest lane; no `log2_probability`."""
        return self._align(batch, self._lane_bits(self.flanked, batch, progress), progress)

    def decode(self, codes: Codes, progress: Progress) -> Decoding:
        batch = Batch.of_one(codes)
        lane_bits = self._lane_bits(self.flanked, batch, progress.part(0, 0.25))
        scores = self._align(batch, lane_bits, progress.part(0.25, 0.5))
        lane = int(scores.lane[0])
        path, step_bits = self._path(codes, scores)
        # Forward and Backward both include the step's own emission.
        units = lane_bits[lane, 0] - np.log2(self.hmm.shares[lane]) + step_bits
        return Decoding(
            bits=float(scores.bits[0]),
            log2_probability=float(self._log2_probability(batch, progress.part(0.5, 0.75))[0]),
            lane=lane,
            lane_probabilities=np.exp2(lane_bits[:, 0] - scores.bits[0]),
            states=path.states,
            nodes=path.nodes,
            positions=np.where(path.states != DELETE, path.rows - 1, -1),
            confidence=_confidence(self.flanked[lane], path, codes, units, progress.part(0.75, 1)),
            step_bits=step_bits,
            costs=self._costs(codes, scores),
        )

    def letter_costs(self, codes: Codes, progress: Progress) -> LetterCosts:
        return self._costs(codes, self.align(Batch.of_one(codes), progress))

    def _costs(self, codes: Codes, scores: Scores) -> LetterCosts:
        """The lane, then each step's move and letter. With free flanks, ending costs nothing."""
        hmm, lane = self.hmm, int(scores.lane[0])
        (rows, states, nodes), step_bits = self._path(codes, scores)
        sources = np.append(0, nodes[:-1]), np.append(MATCH, states[:-1])
        move_bits = np.log2(self.flanked[lane].moves[*sources, states])
        usual = (meanings(hmm.alphabet) @ hmm.lanes[lane].background).tolist()
        names = ["Begin", *state_names(hmm.length)[nodes, states]]
        share = float(np.log2(hmm.shares[lane]))
        choice = Term(f"lane {lane + 1}", share, group="choice of lane", is_probability=True)
        terms = [choice] if len(hmm.lanes) > 1 else []
        for step, (source, state) in enumerate(pairwise(names)):
            residue = None if states[step] == DELETE else int(rows[step]) - 1
            move = f"{source} → {state}", float(move_bits[step]), residue
            terms.append(Term(*move, "deletions" * (residue is None), step, is_probability=True))
            if residue is not None:
                code = codes[residue]
                letter = f"{hmm.alphabet.symbols[code]} in {state}", float(step_bits[step]), residue
                terms.append(Term(*letter, step=step, background=usual[code]))
        columns, inserted = np.full(len(codes), -1), np.zeros(len(codes), np.bool_)
        columns[rows[states == MATCH] - 1] = hmm.columns[nodes[states == MATCH] - 1]
        inserted[rows[states == INSERT] - 1] = True
        return LetterCosts.of(float(scores.bits[0]), terms, columns, lane, inserted)

    def _path(self, codes: Codes, scores: Scores) -> tuple[Cells, Floats]:
        """The cells of one sequence's path, and the log-odds of what each emits."""
        states, nodes, _ = path_steps(scores.matched, scores.before)
        rows, matches = scores.before[0, 0] + np.cumsum(states != DELETE), states == MATCH
        odds = np.ones(len(states))
        emissions = self.flanked[scores.lane[0]].emissions
        odds[matches] = emissions[codes[rows[matches] - 1], nodes[matches] - 1]
        return Cells(rows, states, nodes), np.log2(odds)

    def _score_batch(self, batch: Batch, progress: Progress) -> Scores:
        lane_bits = self._lane_bits(self.flanked, batch, progress.part(0, 0.3))
        scores = self._align(batch, lane_bits, progress.part(0.3, 0.7))
        scores.log2_probability[:] = self._log2_probability(batch, progress.part(0.7, 1))
        return scores

    def _align(self, batch: Batch, lane_bits: Floats, progress: Progress) -> Scores:
        scores = Scores.blank(len(batch.starts), self.hmm.length)
        scores.bits[:], scores.lane[:] = _over_lanes(lane_bits), lane_bits.argmax(axis=0)
        for lane in np.unique(scores.lane):
            own = scores.lane == lane
            paths = best_paths(self.flanked[lane], batch.take(own), progress)
            scores.matched[own], scores.before[own] = paths
        return scores

    def _log2_probability(self, batch: Batch, progress: Progress) -> Floats:
        first = self.hmm.lanes[0]
        odds = _over_lanes(self._lane_bits(self._one_pass, batch, progress))
        return odds + log2_background(batch, first.alphabet, first.background, progress)

    def _lane_bits(self, lanes: list[Tables], batch: Batch, progress: Progress) -> Floats:
        """(lane, sequence): the log-odds of all the paths in a lane, its share included."""
        states = self.hmm.length * len(lanes)
        if batch.longest * states > MOST_CELLS:
            raise UserError(
                f"A sequence of {batch.longest:,} letters is too long for a model of "
                f"{states:,} states. Cut it into pieces of at most {MOST_CELLS // states:,}."
            )
        totals = [
            Forward(tables, batch).totals(progress.part(i / len(lanes), (i + 1) / len(lanes)))
            for i, tables in enumerate(lanes)
        ]
        bits: Floats = np.log2(self.hmm.shares)[:, None] + totals
        return bits


def _over_lanes(lane_bits: Floats) -> Floats:
    bits: Floats = np.logaddexp2.reduce(lane_bits, axis=0)
    return bits


def _confidence(
    tables: Tables, path: Cells, codes: Codes, units: Floats, progress: Progress
) -> Floats:
    """Forward times Backward for each step, in units of so many bits."""
    # A delete has no residue to pin it to one row, so the rows around it are summed.
    reach = np.where(path.states == DELETE, _DELETE_REACH, 0)
    first = (path.rows - reach).clip(min=0)
    counts = (path.rows + reach).clip(max=len(codes)) + 1 - first
    steps = np.arange(len(counts)).repeat(counts)
    rows = np.arange(len(steps)) + (first + counts - np.cumsum(counts))[steps]
    cells = Cells(rows, path.states[steps], path.nodes[steps])

    forward = Forward(tables, Batch.of_one(codes))
    backward = Forward(tables.mirrored(), Batch.of_one(codes[::-1]))
    bits = forward.bits_at(cells, progress)
    bits += backward.bits_at(cells.mirrored(len(codes), tables.nodes - 1), progress)
    return np.bincount(steps, np.exp2(bits - units[steps])).astype(float).clip(max=1)
