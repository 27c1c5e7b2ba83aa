"""What a plain matrix makes of a sequence, to set beside an HMM's score."""

from typing import NamedTuple

from motifstudio.analyses import motif_models
from motifstudio.analyses.motif_models import MotifModels
from motifstudio.core import wording
from motifstudio.core.arrays import Codes
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences


class MatrixScore(NamedTuple):
    fitted: MotifModels
    bits: float

    @property
    def sentence(self) -> str:
        return (
            "A position matrix, which allows no insertion or deletion, gives it "
            f"{wording.signed(self.bits)} bits."
        )


def matrix_score(
    alignment: Sequences | None, fitted: MotifModels | None, codes: Codes, progress: Progress
) -> MatrixScore | None:
    """`fitted` saves fitting again. None where there is no matrix, or it cannot take this."""
    if alignment is None:
        return None
    try:
        fitted = fitted or motif_models.run(alignment, progress, ["matrix"])
        costs = motif_models.letter_costs(fitted, "matrix", codes, progress)
    except UserError:
        return None
    return MatrixScore(fitted, costs.bits)
