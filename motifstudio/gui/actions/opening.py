"""Getting data in: by dialog, drop, paste, the command line or an example."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from motifstudio.analyses import registry
from motifstudio.analyses.common.dataset import Dataset, GenomeReference, RegionSet, prepare
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.formats.choices import Ambiguous, Choice
from motifstudio.formats.projects import is_project
from motifstudio.formats.reading import Reading, read_file, read_text
from motifstudio.gui.actions import recent
from motifstudio.gui.actions.examples import Example
from motifstudio.gui.actions.file_dialog import ask_what_to_open
from motifstudio.gui.actions.questions import QuestionDialog
from motifstudio.gui.actions.saving import Saver
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.launch import recent_genomes
from motifstudio.gui.launch.candidates import of_item
from motifstudio.gui.launch.form import AnalysisForm
from motifstudio.gui.launch.runner import Runner
from motifstudio.gui.workspace import Guesses
from motifstudio.project.document import Item
from motifstudio.project.selection import Selection

CHROMOSOME = 100_000
"""The mean length from which sequences are remembered as a genome."""


@dataclass(frozen=True)
class InputSource:
    name: str
    read: Callable[[Progress, Mapping[str, str]], Reading]
    then: Callable[[Item], None] = lambda item: None
    credit: tuple[str, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    replacing: int | None = None
    """The key of an earlier reading of it."""
    logo: LogoSettings = field(default_factory=LogoSettings)
    beside: bool = False
    """Whether to stay in the present view, which is to be compared with it."""


class Opener:
    def __init__(self, runner: Runner, saver: Saver) -> None:
        self.runner, self.window, self.workspace = runner, runner.window, runner.workspace
        self.saver = saver

    def choose_files(self, beside: bool = False) -> None:
        self.open_files(ask_what_to_open(self.window), beside)

    def open_files(self, paths: Iterable[Path], beside: bool = False) -> None:
        """A project takes the place of this one, and the other files are then added to it."""
        others = list(paths)
        projects = [path for path in others if is_project(path)]
        if len(projects) > 1:
            self.workspace.failed.emit("A window holds one project. Open them one at a time.")
        elif projects:
            others.remove(projects[0])
            self.saver.open(projects[0], then=partial(self.open_files, others))
        else:
            opened: dict[Path, Item] = {}

            def note(path: Path, item: Item) -> None:
                _remember(path, item)
                is_new, opened[path] = path not in opened, item
                if is_new and len(opened) == len(others) and not beside:
                    self._lead_to_sequences(opened)

            for path in others:
                read, then = partial(read_file, path), partial(note, path)
                self._open(InputSource(path.name, read, then, beside=beside))

    def _lead_to_sequences(self, opened: Mapping[Path, Item]) -> None:
        """Peaks that come with a genome are there to be cut from it."""
        peaks = [item for item in opened.values() if _holds_peaks(item)]
        genomes = [path for path, item in opened.items() if _mean_length(item)]
        if len(peaks) == len(genomes) == 1 and peaks[0].key in self.workspace.document:
            recent_genomes.remember(genomes[0])
            self.workspace.go(peaks[0].opening_address)
            AnalysisForm(
                self.runner, registry.find("extract"), {"regions": of_item(peaks[0])}
            ).open()

    def open_example(self, example: Example) -> None:
        def follow_up(item: Item) -> None:
            self.workspace.select(item.key, Selection(typed=example.typed))
            if example.then:
                analysis = registry.find(example.then)
                chosen = {analysis.main_input.name: of_item(item)}
                self.runner.start(analysis, chosen, analysis.settings(), example.tab)

        read, credit = partial(read_file, example.path), f"Source: {example.credit}."
        self._open(InputSource(example.file, read, follow_up, (credit,), logo=example.logo))

    def paste(self, beside: bool = False) -> None:
        self.receive(QGuiApplication.clipboard().mimeData(), beside)

    def receive(self, data: QMimeData | None, beside: bool = False) -> None:
        """Open what was dropped or pasted: files, or the text itself."""
        urls = data.urls() if data else []
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.open_files(paths, beside)
        elif data and data.text().strip():
            name = self.workspace.document.unused_name("Pasted text", None)
            self._open(InputSource(name, partial(read_text, data.text(), name), beside=beside))
        else:
            self.workspace.failed.emit("There is nothing to open: copy some sequences first.")

    def _open(self, source: InputSource) -> None:
        def work(progress: Progress) -> tuple[object, tuple[Choice, ...]] | Ambiguous:
            try:
                reading = source.read(progress.part(0, 0.7), source.answers)
            except Ambiguous as doubt:
                return doubt
            credited = replace(reading, notices=(*reading.notices, *source.credit))
            return prepare(credited, progress.part(0.7, 1)), reading.choices

        def done(outcome: tuple[object, tuple[Choice, ...]] | Ambiguous) -> None:
            if isinstance(outcome, Ambiguous):
                again = partial(self._answer, source, outcome.key)
                QuestionDialog(self.window, source.name, outcome, again).open()
            else:
                self._add(source, *outcome)

        self.workspace.jobs.start(Job(f"Reading {source.name}", work, done, JobQueue.FILES))

    def _answer(self, source: InputSource, key: str, option: str) -> None:
        # Another sheet has other columns, so the answers about this one no longer hold.
        kept = {} if key == "sheet" else source.answers
        self._open(replace(source, answers={**kept, key: option}))

    def _add(self, source: InputSource, content: object, choices: tuple[Choice, ...]) -> None:
        document, item = self.workspace.document.with_input(source.name, content, source.replacing)
        if choices:
            overrule = partial(self._answer, replace(source, replacing=item.key, beside=False))
            self.workspace.guesses[content] = Guesses(choices, overrule)
        self.workspace.edit(document, None if source.beside else item.opening_address)
        source.then(item)


def _remember(path: Path, item: Item) -> None:
    recent.remember(path)
    if isinstance(item.content, GenomeReference) or _mean_length(item) >= CHROMOSOME:
        recent_genomes.remember(path)


def _holds_peaks(item: Item) -> bool:
    """Not genes or variants, which are regions too."""
    regions = item.content.regions if isinstance(item.content, RegionSet) else None
    return type(regions) is Regions and not regions.genes


def _mean_length(item: Item) -> float:
    """0 unless it holds DNA or RNA."""
    if not isinstance(item.content, Dataset | GenomeReference):
        return 0
    held = of_item(item).given.content
    return float(held.lengths.mean()) if held.alphabet.is_nucleotide else 0
