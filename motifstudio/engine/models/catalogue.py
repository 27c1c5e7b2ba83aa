"""The one way in to every model: fit it by name, and score with what comes back.

A fitted model is plain data that has `columns` and can `generate` sequences. Its message states it
and then the whole unweighted alignment, gaps included, so that any two can be compared.
"""

from collections.abc import Callable, Mapping
from functools import partial

from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.engine.models import tree
from motifstudio.engine.models.columns import MATCH_OCCUPANCY, ColumnCounts
from motifstudio.engine.models.forest import Forest
from motifstudio.engine.models.hmm import build
from motifstudio.engine.models.hmm.decoder import Decoder
from motifstudio.engine.models.hmm.profile import BranchedHmm
from motifstudio.engine.models.interface import ModelName, Scorer, is_weighted_by_default
from motifstudio.engine.models.sliding import UngappedScorer

Fitted = tuple[Forest | BranchedHmm, Message]


def _fit_hmm(written: ColumnCounts, progress: Progress, lanes: int | None) -> Fitted:
    weighted = is_weighted_by_default(written.alphabet, bool(written.gaps.any()))
    built = build.fit(written, lanes, weighted, MATCH_OCCUPANCY, progress)
    return built.hmm, built.message


FIT: Mapping[ModelName, Callable[[ColumnCounts, Progress], Fitted]] = {
    "matrix": tree.fit_matrix,
    "tree": tree.fit_tree,
    "profile": partial(_fit_hmm, lanes=1),
    "branched": partial(_fit_hmm, lanes=None),
}


def scorer(model: Forest | BranchedHmm) -> Scorer:
    return UngappedScorer(model) if isinstance(model, Forest) else Decoder(model)
