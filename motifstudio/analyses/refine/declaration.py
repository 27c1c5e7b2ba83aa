"""The declaration of Refine with indels."""

from functools import partial

from motifstudio.analyses import refine
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.build_hmm.declaration import sites_as_input
from motifstudio.analyses.common.declaration import Analysis, Input, MenuEntry
from motifstudio.analyses.common.inputs import FoundMotif
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.motif_models.declaration import KERNELS
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress


def _run(motif: object, progress: Progress) -> HmmResult:
    if not isinstance(motif, FoundMotif) or not isinstance(motif.result, Discovery):
        raise UserError("This works on motifs that Find motifs has found.")
    return refine.run(motif.result, motif.number, progress)


REFINE = Analysis(
    id="refine",
    help="Train an HMM from a discovered motif, so that its sites may have indels.",
    inputs=(Input("motif", "found motif"),),
    run=_run,
    warm_up=KERNELS,
    result=HmmResult,
    noun="HMM",
    new_input=partial(sites_as_input, "Gapped sites"),
    menu=MenuEntry("Refine with indels", doing="Making an HMM of", order=21),
    command=False,
)
ANALYSES = (REFINE,)
