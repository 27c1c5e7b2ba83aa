"""Scoring sequences with a profile HMM, and following one through it."""

import numpy as np

from motifstudio.engine.arrays import Codes, Floats, Ints
from motifstudio.engine.batches import Batch, log2_background, score_in_batches
from motifstudio.engine.hmm.forward import Forward
from motifstudio.engine.hmm.profile import DELETE, INSERT, MATCH, Decoding, ProfileHmm, path_steps
from motifstudio.engine.hmm.tables import Tables
from motifstudio.engine.hmm.viterbi import best_paths
from motifstudio.engine.models import Scores
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences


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
        scores = self._score_batch(Batch.of_one(codes), progress.part(0, 0.6))
        states, nodes, _ = path_steps(scores.matched, scores.before)
        emits, matches = states != DELETE, states == MATCH
        rows = scores.before[0, 0] + np.cumsum(emits)
        step_bits = np.zeros(len(states))
        odds = self._flanked.emissions[codes[rows[matches] - 1], nodes[matches] - 1]
        step_bits[matches] = np.log2(odds)
        return Decoding(
            bits=float(scores.bits[0]),
            log2_probability=float(scores.log2_probability[0]),
            states=states,
            nodes=nodes,
            positions=np.where(emits, rows - 1, -1),
            confidence=self._confidence(
                codes, rows, states, nodes, step_bits, scores.bits[0], progress.part(0.6, 1)
            ),
            step_bits=step_bits,
        )

    def _confidence(
        self,
        codes: Codes,
        rows: Ints,
        states: Ints,
        nodes: Ints,
        step_bits: Floats,
        bits: float,
        progress: Progress,
    ) -> Floats:
        up_to = _bits_along(self._flanked, codes, rows, states, nodes, progress)
        back_rows = len(codes) - rows + (states != DELETE)
        back_nodes = self.hmm.length - nodes + (states != INSERT)
        onwards = _bits_along(
            self._flanked.mirrored(),
            codes[::-1],
            back_rows[::-1],
            states[::-1],
            back_nodes[::-1],
            progress,
        )[::-1]
        confidence: Floats = np.exp2(up_to + onwards - step_bits - bits).clip(0, 1)
        return confidence

    def _score_batch(self, batch: Batch, progress: Progress) -> Scores:
        bits = Forward(self._flanked, batch).finish(progress.part(0, 0.3))
        whole = Forward(self._one_pass, batch).finish(progress.part(0.3, 0.6))
        whole += log2_background(batch, self.hmm.alphabet, self.hmm.background, progress)
        return Scores(bits, whole, *best_paths(self._flanked, batch, progress.part(0.6, 1)))


def _bits_along(
    tables: Tables, codes: Codes, rows: Ints, states: Ints, nodes: Ints, progress: Progress
) -> Floats:
    forward, bits = Forward(tables, Batch.of_one(codes)), []
    for row, state, node in zip(rows.tolist(), states.tolist(), nodes.tolist(), strict=True):
        forward.read_to(row, progress)
        bits.append(forward.bits_at(state, node))
    return np.array(bits)
