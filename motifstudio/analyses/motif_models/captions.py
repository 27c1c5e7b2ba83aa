"""The captions of an alignment's models, and of a sequence scored under them."""

from motifstudio.analyses.common.captions import listed, paragraph
from motifstudio.analyses.motif_models import MotifModels
from motifstudio.analyses.motif_models.trial import MOTIF, Trial
from motifstudio.core import wording


def of_models(sample: str, models: MotifModels, key: str, seed: int) -> str:
    return paragraph(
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
    return paragraph(
        f"Score of a sequence of {letters} under {', and under '.join(models)}.",
        "Bars are the bits that each letter saves against the background, or below the line "
        "costs. Letters in lower case are inserted or lie in the flanks.",
        tried.summary,
    )
