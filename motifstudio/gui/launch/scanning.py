"""Scanning sequences for motifs that are already known."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses import match, scan
from motifstudio.analyses.common.dataset import Dataset, Library
from motifstudio.analyses.scan import MotifModel, ScanSettings
from motifstudio.core.alphabet import DNA, Alphabet
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.launch.offers import offer, offer_second_input, settings_of, source_of, sources
from motifstudio.gui.launch.runner import Runner, sequences_if_any, sequences_of
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Item, Source, Sources

Motifs = Sequence[Motif]

WIDEST_ALIGNMENT = 60
NO_MOTIF = "No motif that is open suits these sequences. Type a word, or open a motif file."


class Supply(NamedTuple):
    name: str
    alphabet: Alphabet
    motifs: Callable[[Progress], Motifs]


def ask(runner: Runner, latest: Item, earlier: Item | None = None) -> None:
    inputs, form = runner.datasets(), SettingsForm(settings_of(earlier, ScanSettings()))
    jaspar = Supply("All of JASPAR 2026 CORE", DNA, lambda _: match.jaspar())
    supplies = [*_supplies(runner.workspace), jaspar]
    if earlier and isinstance(earlier.content, scan.Scan):
        name, done = earlier.sources["motifs"].name, earlier.content
        again = Supply(name, done.sequences.alphabet, partial(_given, done.motifs))
        supplies = [again, *(supply for supply in supplies if supply.name != name)]
    # Sequences that the motif in view can be looked for in are the likelier target.
    suited = runner.datasets(supplies[0].alphabet)
    if suited and runner.workspace.input is not latest:
        latest = suited[0][1]
    named = [(each.name, each) for each in supplies]
    supply = offer(form, "Motifs", "Those that suit the sequences.", named, even_one=True)
    word = QLineEdit(placeholderText="such as TGASTCA")
    form.add("Or a word", word, "IUPAC codes, or a PROSITE pattern such as C-x(2,4)-{P}.", "first")
    target = offer(form, "In", "Any sequences that are open.", inputs, before=latest.as_source)
    meaning = "Rank motifs by their excess over these sequences."
    controls = inputs if len(inputs) > 1 else []
    control = offer_second_input(
        form, "Control set", meaning, controls, source_of(earlier, "control")
    )
    supply.follow(target, lambda each, scanned: _suits(each.alphabet, scanned))
    control.follow(target, _can_control)

    def run(settings: ScanSettings) -> None:
        scanned, typed = target(), word.text().strip()
        sequences, against = sequences_of(scanned), sequences_if_any(control())
        chosen = _word(typed, sequences.alphabet) if typed else supply()

        def work(progress: Progress) -> scan.Scan:
            motifs = chosen.motifs(progress.part(0, 0.02))
            return scan.run(motifs, sequences, settings, progress.part(0.02, 1), against)

        used: Sources = {"motifs": Source(chosen.name), **sources("control", control())}
        runner.start(f"Scanning {scanned.name}", "Scan", scanned, "scanning", work, sources=used)

    def objection() -> str:
        return "" if supply.options or word.text().strip() else NO_MOTIF

    runner.ask(
        "Scan", "Find every match to a motif, or to each of a library.", form, run, objection
    )


def _suits(alphabet: Alphabet, scanned: Item) -> bool:
    return alphabet.size == sequences_of(scanned).alphabet.size


def _can_control(control: Item | None, scanned: Item) -> bool:
    return control is None or (
        control is not scanned and _suits(sequences_of(control).alphabet, scanned)
    )


def _word(typed: str, alphabet: Alphabet) -> Supply:
    return Supply(typed, alphabet, lambda _: scan.of_word(typed, alphabet))


def _supplies(workspace: Workspace) -> Iterator[Supply]:
    """Whatever is in view comes first."""
    here, address = workspace.item, workspace.address
    if here and address and address.motif is not None:
        report = here.reports[address.motif]
        yield _single(report.name, report.matrix)
        tree = partial(_fitted, report.name, report.alignment, "tree")
        yield Supply(f"{report.name}, with dependence", report.matrix.alphabet, tree)
    for item in sorted(workspace.document.items, key=lambda item: (item is not here, -item.key)):
        content = item.content
        if isinstance(content, Library):
            chosen = content.matrices[workspace.selection(item.key).first_row]
            yield _single(chosen.title, chosen)
            if len(content.matrices) > 1:
                yield Supply(
                    f"All of {item.name}", chosen.alphabet, partial(_given, content.matrices)
                )
        elif (
            isinstance(content, Dataset)
            and content.tally
            and content.tally.width <= WIDEST_ALIGNMENT
        ):
            fit, alphabet = (
                partial(_fitted, item.name, partial(sequences_of, item)),
                content.tally.alphabet,
            )
            yield Supply(item.name, alphabet, partial(fit, "matrix"))
            yield Supply(f"{item.name}, with dependence", alphabet, partial(fit, "tree"))
        elif item is not here or address is None or address.motif is None:
            yield from (_single(report.name, report.matrix) for report in item.leading_reports)


def _single(name: str, matrix: Motif) -> Supply:
    return Supply(name, matrix.alphabet, partial(_given, [matrix]))


def _given(motifs: Motifs, _: Progress) -> Motifs:
    return motifs


def _fitted(
    name: str, alignment: Callable[[], Sequences], model: MotifModel, progress: Progress
) -> Motifs:
    return [scan.of_alignment(name, alignment(), model, progress)]
