"""The declaration of the four models of an alignment, which the window shows as a tab."""

from motifstudio.analyses import motif_models
from motifstudio.analyses.common.declaration import Analysis, Input
from motifstudio.analyses.common.warm_up import WarmUp
from motifstudio.core.alphabet import DNA
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.core.sequences import Sequences


def _exercise(progress: Progress) -> None:
    from motifstudio.analyses import build_hmm  # It is built on this package.

    alignment = Sequences.from_strings(["ACGT-A", "TGCA-A"] * 20 + ["AC-TGA"], DNA)
    models = motif_models.run(alignment, progress)
    for name in models.names:
        motif_models.letter_costs(models, name, alignment.ungapped[0], progress)
    result = build_hmm.run(alignment, build_hmm.HmmSettings(), progress)
    build_hmm.follow(result, alignment.ungapped[0])


KERNELS = WarmUp("hmm", _exercise, always_needed=False)
MOTIF_MODELS = Analysis(
    id="motif_models",
    help="Fit a matrix, a tree, a profile HMM and a branched HMM, and compare their messages.",
    inputs=(Input("alignment", "alignment"),),
    run=motif_models.run,
    warm_up=KERNELS,
    result=motif_models.MotifModels,
    noun="Motif models",
    records=(record("motif models", motif_models.MotifModels, "alignment names models messages"),),
    figure="results:message_lengths",
)
ANALYSES = (MOTIF_MODELS,)
