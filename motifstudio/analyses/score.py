"""Fit a model to an alignment, and score other sequences with it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypedDict

import numpy as np
from pydantic import Field

from motifstudio.analyses.settings import Settings
from motifstudio.engine.alphabet import Alphabet
from motifstudio.engine.arrays import Ints
from motifstudio.engine.errors import UserError
from motifstudio.engine.hmm.profile import path_steps, state_names
from motifstudio.engine.models import ModelName, Scores
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

_STEPS_PER_BLOCK = 100_000


class ScoreSettings(Settings):
    model: ModelName | None = Field(
        None,
        title="Model",
        description="A matrix has independent columns; a profile HMM also allows insertions and "
        "deletions. By default, the one that describes the alignment in fewer bits.",
    )


class SequenceScore(TypedDict):
    name: str
    bits: float
    """Log-odds against the background, with free flanks."""
    log2_probability: float | None
    """Of the whole sequence as one pass; None if the model cannot emit that length."""
    path: list[str]
    """The best path's states, without the flanks."""
    columns: list[int | None]
    """For each residue, the one-based alignment column that it matched."""


@dataclass(frozen=True, eq=False)
class ScoreResult:
    model: ModelName
    message_bits: Mapping[ModelName, float]
    """What each model and the alignment cost together; empty when the settings named the model."""
    sequences: Sequences
    """As scored: without gaps, in the alignment's alphabet."""
    columns: Ints
    """The zero-based alignment column of each of the model's positions."""
    scores: Scores

    def records(self) -> Iterator[SequenceScore]:
        """Each sequence's score, in input order and ready for JSON."""
        names = state_names(len(self.columns))
        numbers = (self.columns + 1).astype(object)
        # Whole blocks are spelled out by numpy, which leaves Python only a slice for each record.
        work = np.cumsum(self.sequences.lengths + len(self.columns))
        for block in _slices(np.unique_counts(work // _STEPS_PER_BLOCK).counts):
            matched, before = self.scores.matched[block], self.scores.before[block]
            states, nodes, steps = path_steps(matched, before)
            path = names[nodes, states].tolist()
            lengths = self.sequences.lengths[block]
            columns = np.full(lengths.sum(), None)
            residues = before + (np.cumsum(lengths) - lengths)[:, None]
            columns[residues[matched]] = numbers[matched.nonzero()[1]]
            for name, bits, whole, own_steps, own_residues in zip(
                self.sequences.names[block],
                self.scores.bits[block].tolist(),
                self.scores.log2_probability[block].tolist(),
                _slices(steps),
                _slices(lengths),
                strict=True,
            ):
                yield {
                    "name": name,
                    "bits": bits,
                    "log2_probability": None if math.isnan(whole) else whole,
                    "path": path[own_steps],
                    "columns": columns[own_residues].tolist(),
                }


def run(
    alignment: Sequences, sequences: Sequences, settings: ScoreSettings, progress: Progress
) -> ScoreResult:
    # Imported late, so that settings and results can be used before numba has loaded.
    from motifstudio.engine.catalogue import MODELS
    from motifstudio.engine.columns import Tally

    queries = _read_as(sequences.ungapped, alignment.alphabet)
    progress.report(0, "Fitting the model")
    written = Tally.as_written(alignment, progress.part(0, 0.05))
    name, costs = settings.model, {}
    if name is None:
        comparing = progress.part(0.05, 0.1)
        costs = {name: kind.message_bits(written, comparing) for name, kind in MODELS.items()}
        name = min(costs, key=costs.__getitem__)
    model = MODELS[name].fit(written, progress.part(0.1, 0.2))
    progress.report(0.2, "Scoring")
    scores = model.score(queries, progress.part(0.2, 1))
    return ScoreResult(name, costs, queries, model.columns, scores)


def _read_as(sequences: Sequences, alphabet: Alphabet) -> Sequences:
    if sequences.alphabet is alphabet:
        return sequences
    try:
        return sequences.recoded(alphabet)
    except UserError as error:
        raise UserError(
            f"The alignment is {alphabet.label}, but the sequences to score have letters that "
            f"only protein has. Score sequences of the same kind as the alignment."
        ) from error


def _slices(lengths: Ints) -> Iterator[slice]:
    return (slice(start, end) for start, end in pairwise([0, *np.cumsum(lengths).tolist()]))
