"""The declaration of the dependence between positions, which the window shows as a tab."""

from motifstudio.analyses import dependence
from motifstudio.analyses.common.declaration import Analysis, Input
from motifstudio.analyses.motif_models.declaration import KERNELS
from motifstudio.core.records import record

DEPENDENCE = Analysis(
    id="dependence",
    help="Find the pairs of columns in an alignment that depend on each other.",
    inputs=(Input("alignment", "alignment"),),
    run=dependence.run,
    warm_up=KERNELS,
    result=dependence.Dependence,
    noun="Dependence",
    records=(
        record(
            "dependence",
            dependence.Dependence,
            "alignment information q_values edges saved_bits numbering",
        ),
    ),
    figure="results:dependence",
)
ANALYSES = (DEPENDENCE,)
