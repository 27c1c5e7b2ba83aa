"""Scoring sequences with a profile HMM, and following one through it."""

import numpy as np

from motifstudio.engine.arrays import Codes, Floats
from motifstudio.engine.batches import Batch, log2_background, score_in_batches
from motifstudio.engine.errors import UserError
from motifstudio.engine.hmm.forward import Forward
from motifstudio.engine.hmm.profile import DELETE, MATCH, Decoding, ProfileHmm, path_steps
from motifstudio.engine.hmm.tables import Cells, Tables
from motifstudio.engine.hmm.viterbi import best_paths
from motifstudio.engine.models import Scores
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

MOST_CELLS = 10**11
"""Residues times match states, for one sequence."""

_DELETE_REACH = 50
"""A delete that is visited more residues away than this belongs to another hit."""


class Decoder:
    """A profile HMM as a `Model`."""

    def __init__(self, hmm: ProfileHmm) -> None:
        self.hmm = hmm
        self.columns = hmm.columns
        self._one_pass = Tables.one_pass(hmm)
        self._flanked = self._one_pass.with_free_flanks()

    def score(self, sequences: Sequences, progress: Progress) -> Scores:
        return score_in_batches(sequences, self.hmm.length, self._score_batch, progress)

    def decode(self, codes: Codes, progress: Progress) -> Decoding:
        scores = self._score_batch(Batch.of_one(codes), progress.part(0, 0.75))
        states, nodes, _ = path_steps(scores.matched, scores.before)
        emits, matches = states != DELETE, states == MATCH
        rows = scores.before[0, 0] + np.cumsum(emits)
        step_bits = np.zeros(len(states))
        odds = self._flanked.emissions[codes[rows[matches] - 1], nodes[matches] - 1]
        step_bits[matches] = np.log2(odds)
        path = Cells(rows, states, nodes)
        # Forward and Backward both include the step's own emission.
        confidence = self._posterior(
            path, codes, scores.bits[0] + step_bits, progress.part(0.75, 1)
        )
        return Decoding(
            bits=float(scores.bits[0]),
            log2_probability=float(scores.log2_probability[0]),
            states=states,
            nodes=nodes,
            positions=np.where(emits, rows - 1, -1),
            confidence=confidence,
            step_bits=step_bits,
        )

    def _posterior(self, path: Cells, codes: Codes, units: Floats, progress: Progress) -> Floats:
        """Forward times Backward for each step, in units of so many bits."""
        # A delete has no residue to pin it to one row, so the rows around it are summed.
        reach = np.where(path.states == DELETE, _DELETE_REACH, 0)
        first = (path.rows - reach).clip(min=0)
        counts = (path.rows + reach).clip(max=len(codes)) + 1 - first
        steps = np.arange(len(counts)).repeat(counts)
        rows = np.arange(len(steps)) + (first + counts - np.cumsum(counts))[steps]
        cells = Cells(rows, path.states[steps], path.nodes[steps])

        forward = Forward(self._flanked, Batch.of_one(codes))
        backward = Forward(self._flanked.mirrored(), Batch.of_one(codes[::-1]))
        bits = forward.bits_at(cells, progress)
        bits += backward.bits_at(cells.mirrored(len(codes), self.hmm.length), progress)
        return np.bincount(steps, np.exp2(bits - units[steps])).astype(float).clip(max=1)

    def _score_batch(self, batch: Batch, progress: Progress) -> Scores:
        hmm = self.hmm
        if batch.longest * hmm.length > MOST_CELLS:
            raise UserError(
                f"A sequence of {batch.longest:,} letters is too long for a model of "
                f"{hmm.length:,} states. Cut it into pieces of at most "
                f"{MOST_CELLS // hmm.length:,}."
            )
        bits = Forward(self._flanked, batch).totals(progress.part(0, 0.3))
        whole = Forward(self._one_pass, batch).totals(progress.part(0.3, 0.6))
        whole += log2_background(batch, hmm.alphabet, hmm.background, progress)
        return Scores(bits, whole, *best_paths(self._flanked, batch, progress.part(0.6, 1)))
