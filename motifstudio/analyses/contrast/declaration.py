"""The declaration of a contrast, which the window shows as a tab."""

from motifstudio.analyses import contrast
from motifstudio.analyses.common.declaration import Analysis, Input
from motifstudio.analyses.common.inputs import Given, motifs_in
from motifstudio.analyses.common.settings import Settings
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import MOST_COLUMNS, Tally


def _first(given: Given, _: Settings, progress: Progress) -> Tally:
    if isinstance(given.content, Sequences):
        return Tally.of_alignment(given.content, progress, weighted=True)
    return Tally.of_matrix(motifs_in(given.content)[0])


def _second(given: Given, options: Settings, progress: Progress) -> Tally | Sequences:
    if isinstance(content := given.content, Sequences) and not (
        content.is_alignment and content.lengths[0] <= MOST_COLUMNS
    ):
        return content
    return _first(given, options, progress)


CONTRAST = Analysis(
    id="contrast",
    help="Find the letters that one motif or alignment has more or less of than another.",
    inputs=(
        Input(
            "first",
            "motif",
            "An alignment, or a motif file, whose first motif is used.",
            take=_first,
        ),
        Input(
            "second",
            "motif",
            "The same, or a control set of unaligned sequences.",
            label="Against",
            like="first",
            take=_second,
            fits={"": {}},
        ),
    ),
    run=contrast.run,
    result=contrast.Contrast,
    noun="Contrast",
    records=(
        record(
            "contrast",
            contrast.Contrast,
            "first second pairing offset reverse shared heights q_values numbering",
        ),
    ),
    figure="results:contrast",
)
ANALYSES = (CONTRAST,)
