"""The declaration of Compare models."""

from collections.abc import Iterator

from pydantic import Field

from motifstudio.analyses import compare
from motifstudio.analyses.common import declaration
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, MenuEntry, Output
from motifstudio.analyses.common.settings import Settings
from motifstudio.analyses.common.warm_up import WarmUp, planted
from motifstudio.analyses.compare import repeats
from motifstudio.core import wording
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.records import record
from motifstudio.engine.compression.coded import Repeats
from motifstudio.formats.bedgraph import bedgraph, bin_width
from motifstudio.formats.tables import tsv


class TrackOptions(Settings):
    track_bin: int | None = Field(
        None,
        ge=1,
        description="Letters to average in the track. By default 1, "
        "or more beyond a million letters.",
    )


def _exercise(progress: Progress) -> None:
    compare.run(planted(), compare.CompareSettings(models="experts,repeats"), progress)


def _track(run: AnalysisRun, progress: Progress) -> Iterator[str]:
    result: compare.Comparison = run.result
    if not result.tracked:
        raise UserError("Motif models have no track. Add another model, such as markov0.")
    name = result.tracked[0]
    costs = compare.track(result, name, progress.part(0, 0.2))
    title = f"{name}, bits per {result.sequences.alphabet.unit}"
    width = min(run.options.track_bin or bin_width(len(costs)), len(costs))
    return bedgraph(title, costs, result.sequences, width, progress.part(0.2, 1))


def _repeats(run: AnalysisRun, _: Progress) -> Iterator[str]:
    if not run.result.repeats_from:
        raise UserError("Only the experts and repeats models find repeats. Add one.")
    return tsv(repeats.table(run.result))


def _lines(run: AnalysisRun) -> Iterator[str]:
    result: compare.Comparison = run.result
    yield from (result.summary, *[repeats.summary(result)] * bool(len(result.repeats)), "")
    table = [["model", "H", "D|H", "total", f"per {result.sequences.alphabet.unit}", ""]]
    for m in result.messages:
        bits = [*map(wording.number, (m.model_bits, m.data_bits, m.total_bits))]
        a_letter = wording.number(m.total_bits / result.letters, 4)
        table.append([m.name, *bits, a_letter, m.detail])
    width = 2 + max(len(cell) for row in table for cell in row[1:-1])
    for name, *cells, detail in table:
        yield f"{name:9}{''.join(cell.rjust(width) for cell in cells)}  {detail}".rstrip()


COMPARE = Analysis(
    id="compare",
    help="Find which model describes some sequences in the fewest bits.",
    inputs=(
        Input("sequences", "sequences"),
        Input(
            "context",
            "sequences",
            "Sequences that the experts and repeats models may copy from at no cost.",
            label="Context",
            tip="See what these sequences say about the input.",
            optional=True,
        ),
    ),
    settings=compare.CompareSettings,
    options=TrackOptions,
    run=compare.run,
    warm_up=WarmUp("coding", _exercise, always_needed=False),
    result=compare.Comparison,
    noun="Models",
    records=(
        record(
            "comparison",
            compare.Comparison,
            "sequences context settings letters notices messages tracks repeats repeats_from",
        ),
        record("comparison settings", compare.CompareSettings, "models charge_length"),
        record(
            "repeats",
            Repeats,
            "start end source_start source_end reverse in_context bits_saved identity",
        ),
    ),
    menu=MenuEntry(
        "Compare models",
        "Find the shortest explanation of {sequences}, and where its information lies.",
        "Comparing models of",
        order=30,
        shortcut="Ctrl+L",
        icon="scales",
        tip="Find the shortest explanation",
    ),
    outputs=(
        Output(
            "track",
            "Write the bits that each letter costs under the best model, as bedGraph.",
            {".bedgraph": _track, "": _track},
        ),
        Output("repeats", "Write the repeats that were found, as a table.", {"": _repeats}),
    ),
    lines=_lines,
    json=lambda run: {
        "letters": run.result.letters,
        "best": run.result.best.name,
        "models": list(declaration.rows(run.result.table())),
    },
)
ANALYSES = (COMPARE,)
