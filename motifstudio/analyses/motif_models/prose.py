"""The methods paragraph and captions of an alignment's four models."""

from motifstudio.analyses.build_hmm import default_weighting
from motifstudio.analyses.common import captions
from motifstudio.analyses.common.phrases import (
    Provenance,
    Sentences,
    described_alignment,
    letter_prior,
    listed,
    paragraph,
    program,
)
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.motif_models import MotifModels
from motifstudio.analyses.motif_models.trial import MOTIF, Trial
from motifstudio.core import wording

MOTIF_MODELS = {
    "matrix": "a matrix of independent columns",
    "tree": f"a tree in which a column may depend on one other ({Cite.TREES})",
    "profile": f"a profile HMM ({Cite.PROFILES})",
    "branched": "a branched HMM of alternative profiles",
}


def methods(models: MotifModels, made: Provenance) -> str:
    return motif_models(made.input_name, models)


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


def of_models(sample: str, models: MotifModels, key: str, seed: int) -> str:
    return captions.paragraph(
        f"Models of {sample}, compared by message length.",
        key,
        models.summary,
        f"Beneath, the first sequences of those that each model generated (seed {seed}). Red boxes "
        "mark phantoms: two letters that independent columns predict together, and that the data "
        "never show together.",
    )


def of_trial(subject: str, sample: str, tried: Trial, unit: str) -> str:
    letters = wording.counted(len(tried.letters), unit)
    models = [f"{subject}, at its best place"] if MOTIF in tried.costs else []
    if fitted := [name for name in tried.costs if name != MOTIF]:
        models.append(f"the {listed(fitted)} models of {sample}")
    return captions.paragraph(
        f"Score of a sequence of {letters} under {', and under '.join(models)}.",
        "Bars are the bits that each letter saves against the background, or below the line "
        "costs. Letters in lower case are inserted or lie in the flanks.",
        tried.summary,
    )
