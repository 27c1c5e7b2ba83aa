"""Scanning sequences for motifs that are already known."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses import match, scan
from motifstudio.analyses.dataset import Dataset, Library
from motifstudio.analyses.scan import MotifModel, ScanSettings
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.formats.word import matrix_from_word
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.launch.runner import Runner, offer, offer_sequences, sequences_of
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Item

Motifs = Sequence[CountMatrix | scan.Motif]
Source = Callable[[Progress], Motifs]

WIDEST_ALIGNMENT = 60


def ask(runner: Runner, latest: Item) -> None:
    workspace, inputs = runner.workspace, runner.datasets()
    form = SettingsForm(ScanSettings())
    source = offer(
        form,
        "Motifs",
        "What to look for.",
        [*_sources(workspace), ("All of JASPAR 2026 CORE", lambda _: match.jaspar())],
    )
    word = QLineEdit(placeholderText="such as TGASTCA")
    form.add("Or a word", word, "IUPAC codes are allowed.", "first")
    target = offer(
        form,
        "In",
        "Any sequences that are open.",
        sorted(inputs, key=lambda each: each[1] is not latest),
    )
    meaning = "Rank motifs by their excess over these sequences."
    control = offer_sequences(form, "Control set", meaning, inputs if len(inputs) > 1 else [])

    def run(settings: ScanSettings) -> None:
        scanned, typed, motifs, against = target(), word.text().strip(), source(), control()

        def work(progress: Progress) -> scan.Scan:
            chosen = [matrix_from_word(typed)] if typed else motifs(progress.part(0, 0.02))
            return scan.run(
                chosen, sequences_of(scanned), settings, progress.part(0.02, 1), against
            )

        runner.start(f"Scanning {scanned.name}", "Scan", scanned, "scanning", work)

    runner.ask("Scan", "Find every match to a motif, or to each of a library.", form, run)


def _sources(workspace: Workspace) -> Iterator[tuple[str, Source]]:
    """Whatever is in view comes first."""
    here, address = workspace.item, workspace.address
    if here and address and address.motif is not None:
        report = here.reports[address.motif]
        yield report.name, partial(_given, [report.matrix])
        yield (
            f"{report.name}, with dependence",
            partial(_fitted, report.name, report.alignment, "tree"),
        )
    for item in sorted(workspace.document.items, key=lambda item: (item is not here, -item.key)):
        content = item.content
        if isinstance(content, Library):
            chosen = content.matrices[workspace.selection(item.key).first_row]
            yield chosen.title, partial(_given, [chosen])
            if len(content.matrices) > 1:
                yield f"All of {item.name}", partial(_given, content.matrices)
        elif (
            isinstance(content, Dataset)
            and content.tally
            and content.tally.width <= WIDEST_ALIGNMENT
        ):
            yield item.name, partial(_fitted, item.name, partial(sequences_of, item), "matrix")
            yield (
                f"{item.name}, with dependence",
                partial(_fitted, item.name, partial(sequences_of, item), "tree"),
            )
        elif item is not here or address is None or address.motif is None:
            yield from (
                (report.name, partial(_given, [report.matrix])) for report in item.leading_reports
            )


def _given(motifs: Motifs, _: Progress) -> Motifs:
    return motifs


def _fitted(
    name: str, alignment: Callable[[], Sequences], model: MotifModel, progress: Progress
) -> Motifs:
    return [scan.of_alignment(name, alignment(), model, progress)]
