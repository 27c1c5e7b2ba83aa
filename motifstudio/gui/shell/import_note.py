"""The quiet banner over an input: what was inferred on reading it, and how to overrule that."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout

from motifstudio.analyses.common.dataset import (
    Dataset,
    GenomeReference,
    Library,
    RegionSet,
    dataset,
)
from motifstudio.core import wording
from motifstudio.core.alphabet import ALPHABETS
from motifstudio.core.progress import Progress
from motifstudio.formats.choices import Choice
from motifstudio.formats.gene_lists import GeneList
from motifstudio.gui.controls.widgets import Chooser, add_parts, button, choice, column, label, row
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.workspace import Guesses, Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import Item


class ImportNote(QFrame):
    def __init__(
        self,
        workspace: Workspace,
        key: int,
        content: Dataset | GeneList | GenomeReference | Library | RegionSet,
    ) -> None:
        super().__init__()
        self.workspace, self.key = workspace, key
        self.setProperty("role", "note")
        self.facts = label(f"{content.format}  ·  {content.summary}")
        self.notices = label(" ".join(content.notices), "muted")
        top = row((self.facts, 1))
        lines = column(top, self.notices, spacing=3)
        self.setLayout(lines)
        self.setContentsMargins(16, 7, 12, 7)
        self.notices.setVisible(bool(content.notices))
        if guesses := workspace.guesses.get(content):
            lines.addLayout(self._guesses(guesses))
        if not isinstance(content, Dataset):
            return
        self.dataset, sequences = content, content.sequences
        if sequences.width is None:
            tip = "Make an alignment of the sequences that have the most frequent length"
            self.trim = button("Keep the commonest length", self._keep_commonest, tip, "link")
            top.addWidget(self.trim)
        self.alphabet = choice("Alphabet", {a.label: a.name for a in ALPHABETS.values()})
        self.alphabet.setToolTip("Guessed from the letters. Change it if the guess is wrong.")
        self.alphabet.setCurrentText(sequences.alphabet.label)
        self.alphabet.activated.connect(self._recode)
        add_parts(top, label("Read as", "muted", wrap=False), self.alphabet)

    def _guesses(self, guesses: Guesses) -> QLayout:
        line = row()
        self.choices: dict[str, Chooser] = {}
        for guess in guesses.choices:
            box = self.choices[guess.key] = choice(guess.label, dict.fromkeys(guess.options))
            box.setMinimumContentsLength(14)
            box.setCurrentText(guess.chosen)
            box.textActivated.connect(partial(self._overrule, guesses, guess))
            add_parts(line, label(guess.label, "muted", wrap=False), box)
        line.addStretch()
        return line

    def _overrule(self, guesses: Guesses, guess: Choice, option: str) -> None:
        self.choices[guess.key].setCurrentText(guess.chosen)
        if option != guess.chosen:
            guesses.overrule(guess.key, option)

    def _recode(self) -> None:
        old, alphabet = self.dataset, ALPHABETS[self.alphabet.currentData()]
        # The box shows what is so, until the change has succeeded and replaced this page.
        self.alphabet.setCurrentText(old.sequences.alphabet.label)
        if alphabet is old.sequences.alphabet:
            return

        def replace_input(content: Dataset) -> None:
            name = self.workspace.document[self.key].name
            document, item = self.workspace.document.with_input(name, content, self.key)
            self.workspace.edit(document, item.opening_address)

        def work(progress: Progress) -> Dataset:
            notices = (f"Read as {alphabet.label} at your request.",)
            return dataset(old.sequences.recoded(alphabet), old.format, notices, progress)

        self._start(f"Reading as {alphabet.label}", work, replace_input)

    def _keep_commonest(self) -> None:
        old, name = self.dataset, self.workspace.document[self.key].name

        def work(progress: Progress) -> Dataset:
            kept = old.sequences.commonest_length()
            others = wording.counted(len(old.sequences) - len(kept), "sequence")
            return dataset(kept, old.format, (f"Left out: {others} of other lengths.",), progress)

        def add(content: Dataset) -> None:
            item = Item(f"{name}, length {content.sequences.width}", content)
            self.workspace.edit(self.workspace.document.adding(item), Address(item.key))

        self._start("Keeping the commonest length", work, add)

    def _start(
        self, title: str, work: Callable[[Progress], Dataset], done: Callable[[Dataset], None]
    ) -> None:
        item = self.workspace.document[self.key]
        wanted = partial(self.workspace.holds, item)
        self.workspace.jobs.start(Job(title, work, done, JobQueue.FILES, item.name, wanted))
