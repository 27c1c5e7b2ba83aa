"""The methods paragraph of the four models."""

from motifstudio.analyses.build_hmm import default_weighting
from motifstudio.analyses.common.phrases import (
    Sentences,
    described_alignment,
    letter_prior,
    listed,
    paragraph,
    program,
)
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.motif_models import MotifModels

MOTIF_MODELS = {
    "matrix": "a matrix of independent columns",
    "tree": f"a tree in which a column may depend on one other ({Cite.TREES})",
    "profile": f"a profile HMM ({Cite.PROFILES})",
    "branched": "a branched HMM of alternative profiles",
}


@paragraph
def motif_models(name: str, models: MotifModels) -> Sentences:
    weights = "without sequence weights"
    if default_weighting(models.alignment):
        weights = f"with position-based weights ({Cite.WEIGHTS}) in the hidden Markov models"
    yield (
        f"{program()} was used to fit {listed([MOTIF_MODELS[each] for each in models.names])} to "
        f"{described_alignment(name, models.alignment)}, {weights}, under "
        f"{letter_prior(models.alignment.alphabet)}."
    )
    yield (
        f"They were compared by minimum message length ({Cite.MESSAGE_LENGTH}): the bits that "
        "state the model, plus those that state the whole alignment, gaps included, given it."
    )
    yield models.summary
