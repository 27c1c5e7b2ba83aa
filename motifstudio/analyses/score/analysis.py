"""Fit a model to an alignment, and score other sequences with it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, TypedDict

import numpy as np
from pydantic import Field

from motifstudio.analyses import motif_models
from motifstudio.analyses.common.settings import Settings, Strands, on_both_strands
from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.hmm.profile import path_steps, state_names
from motifstudio.engine.models.interface import MODEL_NAMES, ModelName, Scorer, Scores
from motifstudio.engine.pairwise.strands import other_strand
from motifstudio.formats.stretches import region_columns
from motifstudio.formats.tables import Table

_STEPS_PER_BLOCK = 100_000
WITH_INDELS: tuple[ModelName, ...] = ("profile", "branched")


class ScoreSettings(Settings):
    model: ModelName | None = Field(
        None,
        title="Model",
        description="A matrix has independent columns, and a tree lets each depend on one other. "
        "A profile HMM allows insertions and deletions, and a branched HMM allows both. By "
        "default, the one that describes the alignment in the fewest bits, among those "
        "that can emit sequences of the lengths given.",
    )
    strands: Strands = Field(
        None,
        title="Strands",
        description="With both, a sequence is scored on its better one. By default, both for DNA "
        "and one for RNA and protein.",
    )


class SequenceScore(TypedDict):
    name: str
    bits: float
    """Log-odds against the background, with free flanks."""
    strand: Literal["+", "-"]
    """The one that the bits and the path are for."""
    log2_probability: float | None
    """Of the whole sequence as written, in one pass; None if the model cannot emit that length."""
    path: list[str]
    """The best path's states, without the flanks."""
    lane: int | None
    """The one-based lane that the path is in; None unless the model is branched."""
    columns: list[int | None]
    """For each residue as written, the one-based alignment column that it matched."""


@dataclass(frozen=True, eq=False)
class ScoreResult:
    model: ModelName
    message_bits: Mapping[ModelName, float]
    """What each candidate and the alignment cost together; empty if the settings named one."""
    sequences: Sequences
    """As scored: without gaps, in the alignment's alphabet."""
    settings: ScoreSettings
    columns: Ints
    """The zero-based alignment column of each of the model's positions."""
    scores: Scores
    """A path on the minus strand counts residues along that strand."""
    reverse: Flags

    @property
    def summary(self) -> str:
        costs = ", ".join(f"{n} {wording.whole_bits(b)}" for n, b in self.message_bits.items())
        among = " of those that allow indels" * (tuple(self.message_bits) == WITH_INDELS)
        return f"Model: {self.model}" + f", the shortest message{among} ({costs})" * bool(costs)

    def table(self) -> Table:
        return {
            "name": self.sequences.names,
            "bits": self.scores.bits,
            "strand": np.where(self.reverse, "-", "+"),
            "log2_probability": self.scores.log2_probability,
            "path": [" ".join(record["path"]) for record in self.records()],
            **region_columns(self.sequences, np.arange(len(self.sequences))),
        }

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
            for name, bits, reverse, whole, lane, own_steps, own_residues in zip(
                self.sequences.names[block],
                self.scores.bits[block].tolist(),
                self.reverse[block].tolist(),
                self.scores.log2_probability[block].tolist(),
                self.scores.lane[block].tolist(),
                _slices(steps),
                _slices(lengths),
                strict=True,
            ):
                yield {
                    "name": name,
                    "bits": bits,
                    "strand": "-" if reverse else "+",
                    "log2_probability": None if math.isnan(whole) else whole,
                    "path": path[own_steps],
                    "lane": lane + 1 if self.model == "branched" else None,
                    "columns": columns[own_residues][:: -1 if reverse else 1].tolist(),
                }


def run(
    alignment: Sequences, sequences: Sequences, settings: ScoreSettings, progress: Progress
) -> ScoreResult:
    # Imported late, so that settings and results can be used before numba has loaded.
    from motifstudio.engine.models.catalogue import scorer

    queries = read_as(sequences.without_gaps(progress), alignment.alphabet)
    both_strands = on_both_strands(settings.strands, alignment.alphabet)
    names = (settings.model,) if settings.model else _candidates(alignment, queries, progress)
    models = motif_models.run(alignment, progress.part(0, 0.2), names)
    totals = {name: m.total_bits for name, m in zip(names, models.messages, strict=True)}
    progress.report(0.2, "Scoring")
    model = models[models.best]
    scores, reverse = _score(scorer(model), queries, both_strands, progress.part(0.2, 1))
    return ScoreResult(
        models.best,
        {} if settings.model else totals,
        queries,
        settings,
        model.columns,
        scores,
        reverse,
    )


def _candidates(
    alignment: Sequences, queries: Sequences, progress: Progress
) -> tuple[ModelName, ...]:
    """A matrix or a tree cannot tell an insertion from a mismatch, so it needs its own length."""
    from motifstudio.engine.models.columns import MATCH_OCCUPANCY, ColumnCounts

    counting = progress.part(0, 0)
    evidence = ColumnCounts.as_written(alignment, counting).without_missing_ends(counting)
    width = len(evidence.match_columns(MATCH_OCCUPANCY))
    return MODEL_NAMES if (queries.lengths == width).all() else WITH_INDELS


def _score(
    model: Scorer, queries: Sequences, both_strands: bool, progress: Progress
) -> tuple[Scores, Flags]:
    """Each sequence on its better strand, and whether that is the minus strand."""
    scores = model.score(queries, progress.part(0, 1 / (1 + both_strands)))
    if not both_strands:
        return scores, np.zeros(len(queries), np.bool_)
    minus = model.score(other_strand(queries), progress.part(0.5, 1))
    reverse = minus.bits[::-1] > scores.bits + motif_models.TIED_BITS
    for field in ("bits", "lane", "matched", "before"):
        getattr(scores, field)[reverse] = getattr(minus, field)[::-1][reverse]
    return scores, reverse


def read_as(sequences: Sequences, alphabet: Alphabet) -> Sequences:
    if sequences.alphabet is alphabet:
        return sequences
    try:
        return sequences.recoded(alphabet)
    except UserError as error:
        raise UserError(
            f"The model is {alphabet.label}, but the sequences have letters that only protein "
            f"has. Use sequences of the same kind as the model."
        ) from error


def _slices(lengths: Ints) -> Iterator[slice]:
    return (slice(start, end) for start, end in pairwise([0, *np.cumsum(lengths).tolist()]))
