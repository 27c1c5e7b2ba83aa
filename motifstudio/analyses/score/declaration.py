"""The declaration of scoring, which the window shows as a tab."""

from collections.abc import Iterator

from motifstudio.analyses import score
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input
from motifstudio.analyses.motif_models.declaration import KERNELS
from motifstudio.core import wording
from motifstudio.core.records import record
from motifstudio.engine.models.interface import Scores


def _lines(run: AnalysisRun) -> Iterator[str]:
    result: score.ScoreResult = run.result
    yield result.summary
    width = max(map(len, result.sequences.names))
    for each in result.records():
        lane = [f"lane {each['lane']}:"] if each["lane"] else []
        strand = [f"({each['strand']})"] * result.sequences.alphabet.is_nucleotide
        scored = f"{each['name']:{width}}  {wording.signed(each['bits']):>8} bits "
        yield " ".join([scored, *strand, *lane, *each["path"]])


SCORE = Analysis(
    id="score",
    help="Fit a model to an alignment, and score each of some sequences with it.",
    inputs=(
        Input("alignment", "alignment", label="Alignment"),
        Input("sequences", "sequences", like="alignment", blamed=False),
    ),
    main="sequences",
    settings=score.ScoreSettings,
    run=score.run,
    warm_up=KERNELS,
    result=score.ScoreResult,
    noun="Scores",
    records=(
        record(
            "scoring",
            score.ScoreResult,
            "model message_bits sequences settings columns scores reverse",
        ),
        record("scoring settings", score.ScoreSettings, "model strands"),
        record("scores", Scores, "bits log2_probability lane matched before"),
    ),
    lines=_lines,
    json=lambda run: run.result.records(),
)
ANALYSES = (SCORE,)
