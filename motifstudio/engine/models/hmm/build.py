"""From an alignment to an HMM: every row is one path, so fitting is counting."""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Codes, Floats
from motifstudio.core.markov import jeffreys_estimate
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.engine.models.background import background
from motifstudio.engine.models.columns import ColumnCounts, Rows
from motifstudio.engine.models.hmm import branching, estimates
from motifstudio.engine.models.hmm.path_encoder import PathEncoder, Usage, add_counts
from motifstudio.engine.models.hmm.profile import BranchedHmm
from motifstudio.engine.models.priors import DirichletMixture


class Built(NamedTuple):
    hmm: BranchedHmm
    message: Message
    """For the model and the alignment, down to where each gap is written."""
    row_lanes: Codes
    """The likeliest lane of each row."""
    effective_count: float


class _Sorted(NamedTuple):
    """All the rows, shared among the lanes."""

    memberships: Floats
    counts: Usage
    bits_back: float
    layout_bits: float


def fit(
    written: ColumnCounts, lanes: int | None, weighted: bool, occupancy: float, progress: Progress
) -> Built:
    """A profile HMM for each lane. With `lanes` None, as many as make the message shortest."""
    alphabet = written.alphabet
    evidence = written.without_missing_ends(progress.part(0, 0.1))
    if weighted:
        evidence = evidence.weighted(progress.part(0.1, 0.2))
    columns = evidence.match_columns(occupancy)
    encoder = PathEncoder(alphabet, columns, len(written.symbols))
    found = None
    if lanes != 1:
        found = branching.find_lanes(encoder, written.rows, lanes, progress.part(0.2, 0.7))
    rows = _sort(encoder, written.rows, found, progress.part(0.7, 0.85))
    sizes = rows.memberships.sum(axis=0)

    split, total = estimates.best_split(alphabet, rows.counts, progress)
    data = estimates.data_bits(alphabet, rows.counts, split, progress)
    if lanes != 1:
        total += branching.choice_bits(sizes, progress)
        data += float(DirichletMixture.jeffreys(len(sizes)).data_bits(sizes, progress))
    kinds = np.array([len(columns), len(written.symbols) - len(columns)])
    model_bits = total - data + float(DirichletMixture.jeffreys(2).message_bits(kinds, progress))
    inserted = np.delete(written.residues, columns, axis=0).sum(axis=0)
    data += rows.layout_bits - rows.bits_back - float(inserted @ np.log2(background(alphabet)))
    name, number, noun = (
        ("profile", len(columns), "match state") if lanes == 1 else ("branched", len(sizes), "lane")
    )
    message = Message(name, model_bits, data, f"{number:,} {noun}{'s' * (number != 1)}")

    if not (split.moves.any() or split.letters.any()):  # Lanes that were asked for still differ.
        split = estimates.Split(~split.moves, ~split.letters)
    counts = count(encoder, evidence.rows, rows.memberships, progress.part(0.85, 1))
    shares, usual = jeffreys_estimate(sizes), background(alphabet)
    hmm = BranchedHmm(
        estimates.profiles(alphabet, columns, usual, split.pooled(counts), progress), shares
    )
    row_lanes = rows.memberships.argmax(axis=1).astype(np.uint8)
    return Built(hmm, message, row_lanes, float(evidence.rows.weights.sum()))


def count(encoder: PathEncoder, rows: Rows, memberships: Floats, progress: Progress) -> Usage:
    """The weight of the rows on every step of every lane."""
    counts = encoder.blank(memberships.shape[1])
    for span in rows.spans(memberships.shape[1], progress):
        block = rows.take(span)
        add_counts(encoder.encode(block), memberships[span] * block.weights[:, None], counts)
    return encoder.usage(counts)


def _sort(
    encoder: PathEncoder, rows: Rows, lanes: branching.Lanes | None, progress: Progress
) -> _Sorted:
    memberships = np.ones((len(rows.codes), len(lanes.log2_shares) if lanes else 1))
    counts, bits_back, layout_bits = encoder.blank(memberships.shape[1]), 0.0, 0.0
    for span in rows.spans(memberships.shape[1], progress):
        steps = encoder.encode(rows.take(span))
        if lanes:
            memberships[span] = lanes.memberships(steps)
            bits_back += branching.bits_back(memberships[span])
        add_counts(steps, memberships[span], counts)
        layout_bits += steps.layout_bits
    return _Sorted(memberships, encoder.usage(counts), bits_back, layout_bits)
