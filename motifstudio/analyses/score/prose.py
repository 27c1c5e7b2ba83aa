"""The methods paragraph of scoring."""

from motifstudio.analyses.common.phrases import (
    SHORTEST,
    Provenance,
    Sentences,
    described,
    paragraph,
    strands,
)
from motifstudio.analyses.common.settings import on_both_strands
from motifstudio.analyses.motif_models.prose import MOTIF_MODELS
from motifstudio.analyses.score import ScoreResult


@paragraph
def methods(result: ScoreResult, made: Provenance) -> Sentences:
    alphabet, how = result.sequences.alphabet, SHORTEST if result.message_bits else "as specified"
    yield (
        f"{made.program} was used to fit {MOTIF_MODELS[result.model]}, {how}, to "
        f"{made.sources['alignment']}, and to score {described(made.input_name, result.sequences)}"
        f"{strands(on_both_strands(result.settings.strands, alphabet), alphabet)}."
    )
    yield "Scores were log-odds, in bits, against the background, with free flanks."
