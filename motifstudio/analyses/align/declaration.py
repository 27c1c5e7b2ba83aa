"""The declaration of Align."""

from collections.abc import Iterator

from motifstudio.analyses import align
from motifstudio.analyses.common.declaration import Analysis, AnalysisRun, Input, MenuEntry, rows
from motifstudio.analyses.common.warm_up import WarmUp, planted
from motifstudio.core import wording
from motifstudio.core.progress import Progress
from motifstudio.core.records import record


def _exercise(progress: Progress) -> None:
    sequences = planted()
    align.detail(align.run(sequences, sequences, align.AlignSettings(), progress), 0, progress)


def _lines(run: AnalysisRun) -> Iterator[str]:
    result: align.Alignments = run.result
    yield result.summary
    query_width, target_width = (max(map(len, s.names)) for s in (result.queries, result.targets))
    for pair in rows(result.table()):
        yield (
            f"{pair['query']:{query_width}}  {pair['target']:{target_width}}  "
            f"{wording.signed(pair['bits']):>9} bits  "
            f"{'related' if pair['related'] else 'unrelated':9}  "
            f"{pair['query_start']}-{pair['query_end']}  "
            f"{pair['target_start']}-{pair['target_end']} ({pair['strand']})"
        )


ALIGN = Analysis(
    id="align",
    help="Align every query with every target, and say which pairs are related.",
    inputs=(
        Input("queries", "sequences", "Sequences to align."),
        Input(
            "targets",
            "sequences",
            "Sequences to align them with. Without these, each pair of queries is aligned once.",
            label="Against",
            missing="Open a second sequence to align this one with.",
            tip="Every pair is aligned.",
            itself="Each other",
        ),
    ),
    settings=align.AlignSettings,
    run=align.run,
    warm_up=WarmUp("pairwise", _exercise),
    result=align.Alignments,
    noun="Alignments",
    records=(
        record(
            "alignments",
            align.Alignments,
            "queries targets within settings order query target bits reverse query_start query_end "
            "target_start target_end",
        ),
        record(
            "alignment settings",
            align.AlignSettings,
            "mode order both_strands local_bias false_positive_rate identity",
        ),
    ),
    menu=MenuEntry(
        "Align",
        "Align {queries}, allowing for biased composition.",
        "Aligning",
        order=31,
        shortcut="Ctrl+G",
        icon="equals",
        tip="Ask which sequences are related",
    ),
    lines=_lines,
    json=lambda run: rows(run.result.table()),
)
ANALYSES = (ALIGN,)
