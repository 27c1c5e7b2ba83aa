"""The kinds of model that can be fitted to an alignment, simplest first."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from motifstudio.engine import matrix_model
from motifstudio.engine.columns import MATCH_OCCUPANCY, Tally
from motifstudio.engine.hmm import build
from motifstudio.engine.hmm.decoder import Decoder
from motifstudio.engine.models import Model, ModelName
from motifstudio.engine.progress import Progress


class ModelKind(NamedTuple):
    fit: Callable[[Tally, Progress], Model]
    message_bits: Callable[[Tally, Progress], float]
    """The length of a message that states the model and then the alignment, gaps included."""


def _fit_profile(written: Tally, progress: Progress) -> Model:
    tally = build.evidence(written, weighted=True, progress=progress.part(0, 0.7))
    return Decoder(build.fit(tally, MATCH_OCCUPANCY, progress.part(0.7, 1)))


MODELS: Mapping[ModelName, ModelKind] = {
    "matrix": ModelKind(matrix_model.fit, matrix_model.message_bits),
    "profile": ModelKind(_fit_profile, build.message_bits),
}
