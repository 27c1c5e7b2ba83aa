"""The declaration of the four models of an alignment, which the window shows as a tab."""

from motifstudio.analyses import motif_models
from motifstudio.analyses.common.declaration import Analysis, Input
from motifstudio.analyses.motif_models import methods
from motifstudio.core.records import record

MOTIF_MODELS = Analysis(
    id="motif_models",
    help="Fit a matrix, a tree, a profile HMM and a branched HMM, and compare their messages.",
    inputs=(Input("alignment", "alignment"),),
    run=motif_models.run,
    result=motif_models.MotifModels,
    noun="Motif models",
    records=(record("motif models", motif_models.MotifModels, "alignment names models messages"),),
    figure="results:message_lengths",
    methods=lambda models, made: methods.motif_models(made.input_name, models),
)
ANALYSES = (MOTIF_MODELS,)
