"""The form that an analysis's declaration makes."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses import registry
from motifstudio.analyses.common.declaration import Analysis, Input, MenuEntry
from motifstudio.analyses.common.inputs import FoundMotif, Given
from motifstudio.analyses.common.settings import NucleotidesOnly, Settings
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats.chromosome_names import UNMATCHED, match_names
from motifstudio.formats.nearest_genes import genes_in, lie_on
from motifstudio.gui.controls.dialogs import SettingsDialog
from motifstudio.gui.controls.forms import Offer, Place, SettingsForm, offer
from motifstudio.gui.controls.widgets import label
from motifstudio.gui.launch.candidates import (
    NOT_IN_VIEW,
    Candidate,
    candidate,
    in_view,
    of_item,
    offered,
)
from motifstudio.gui.launch.runner import Runner
from motifstudio.project.document import Item, Source

_NAMES_TRIED = 500


def asks(analysis: Analysis) -> bool:
    return bool(analysis.settings.model_fields) or any(each.label for each in analysis.inputs)


def plan(runner: Runner, analysis: Analysis) -> Callable[[], object] | str:
    """What its menu entry would do now, or why it cannot."""
    fixed = {}
    for each in analysis.inputs:
        if not each.label and not each.optional:
            if not (found := in_view(runner.workspace, each.kind)):
                return NOT_IN_VIEW[each.kind]
            fixed[each.name] = found
    if not fixed and not offered(runner.workspace, analysis.main_input):
        return NOT_IN_VIEW[analysis.main_input.kind]
    if asks(analysis):
        return lambda: AnalysisForm(runner, analysis, fixed).open()
    return partial(runner.start, analysis, fixed, analysis.settings())


def ask_again(runner: Runner, earlier: Item) -> None:
    """The new result goes beside the earlier one."""
    analysis, document = registry.of_result(earlier.content), runner.workspace.document
    assert analysis is not None
    fixed = {}
    for each in (each for each in analysis.inputs if not each.label):
        source = earlier.sources.get(each.role or each.name)
        if each is analysis.main_input:
            fixed[each.name] = of_item(document.input_of(earlier.key))
        elif source and each.kept:
            fixed[each.name] = candidate(source.name, each.kept(earlier.content), source.key)
        elif source:
            if source.key is None or source.key not in document:
                raise UserError(_gone(source))
            fixed[each.name] = of_item(document[source.key])
    AnalysisForm(runner, analysis, fixed, earlier).open()


class AnalysisForm:
    """The settings, with a list of what is open for each input that is not `fixed` already."""

    def __init__(
        self,
        runner: Runner,
        analysis: Analysis,
        fixed: Mapping[str, Candidate],
        earlier: Item | None = None,
    ) -> None:
        self._runner, self._analysis, self._fixed, self._earlier = runner, analysis, fixed, earlier
        self._alphabet = next((each.alphabet for each in fixed.values()), None)
        is_protein = self._alphabet is not None and not self._alphabet.is_nucleotide
        fields = analysis.settings.model_fields.items()
        without = [name for name, each in fields if is_protein and NucleotidesOnly in each.metadata]
        self._form = SettingsForm(self._settings(), without)
        listed = [each for each in analysis.inputs if each.label]
        self._candidates = {each.name: self._offered(each) for each in listed}
        self._words: dict[str, QLineEdit] = {}
        self._offers = {each.name: self._add(each) for each in listed}
        if leader := self._offers.get(analysis.main_input.name):
            for each in listed:
                if each is not analysis.main_input:
                    self._offers[each.name].follow(leader, partial(_goes_with, each))

    def open(self) -> None:
        entry = self._analysis.menu or MenuEntry("Run again", self._analysis.help)
        purpose = entry.purpose or self._analysis.help
        for name, each in self._fixed.items():
            is_motif = isinstance(each.given.content, FoundMotif)
            purpose = purpose.replace(f"{{{name}}}", "the sites of " * is_motif + each.name)
        window = self._runner.window
        SettingsDialog(window, entry.verb, purpose, self._form, self._start, self._objection).open()

    def _settings(self) -> Settings:
        analysis, main = self._analysis, self._fixed.get(self._analysis.main_input.name)
        earlier = self._earlier and self._earlier.content
        settings: Settings | None = getattr(earlier, "settings", None)
        if settings is None and analysis.suggest and main:
            content = main.given.content
            is_motif = isinstance(content, FoundMotif)
            return analysis.suggest(content.report.sequences if is_motif else content)
        return settings or analysis.settings()

    def _offered(self, wanted: Input) -> list[Candidate]:
        main = self._fixed.get(self._analysis.main_input.name)
        found = [
            each
            for each in offered(self._runner.workspace, wanted)
            if each.suits(self._alphabet) and _goes_with(wanted, each, main)
        ]
        if wanted.kept and self._earlier and (source := self._source(wanted)):
            again = candidate(source.name, wanted.kept(self._earlier.content), source.key)
            found = [again, *(each for each in found if each.name != source.name)]
        if wanted.itself and main and len(main.given.content) > 1:
            found.append(main)
        if not found and not wanted.optional and not wanted.typed:
            alphabet = f"{self._alphabet.label} " if self._alphabet else ""
            raise UserError(wanted.missing.format(alphabet=alphabet))
        return found

    def _add(self, wanted: Input) -> Offer[Candidate | None]:
        main, found = self._analysis.main_input.name, self._candidates[wanted.name]
        # Nobody needs a list of one input to choose a second from.
        is_second = wanted.optional and wanted.kind == "sequences" and main in self._candidates
        if is_second and len(found) == 1:
            found = []
        options: list[tuple[str, Candidate | None]] = [("None", None)] * wanted.optional
        options += [(wanted.itself if e is self._fixed.get(main) else e.name, e) for e in found]
        if wanted.kind == "genes":  # They are used unless the user says not to.
            options.sort(key=lambda option: option[1] is None)
        place: Place = "advanced" if wanted.advanced else "usual" if wanted.optional else "first"
        chosen = self._chosen(wanted, [each for _, each in options])
        made = offer(
            self._form, wanted.label, wanted.tip, options, place, chosen, not wanted.optional
        )
        if wanted.typed:
            title, example, tip = wanted.prompt
            self._words[wanted.name] = QLineEdit(placeholderText=f"such as {example}")
            self._form.add(title, self._words[wanted.name], tip, "first")
        return made

    def _source(self, wanted: Input) -> Source | None:
        if self._earlier and wanted is self._analysis.main_input:
            return self._runner.workspace.document.input_of(self._earlier.key).as_source
        return self._earlier.sources.get(wanted.role or wanted.name) if self._earlier else None

    def _chosen(self, wanted: Input, options: list[Candidate | None]) -> int:
        """What was used before. Failing that, the input in view, or one that suits the motifs."""
        ranked = [(index, each) for index, each in enumerate(options) if each]
        if source := self._source(wanted):
            for index, each in ranked:
                if each.name == source.name if source.key is None else each.given.key == source.key:
                    return index
            self._form.add(wanted.label, label(_gone(source), "danger"), "", "first")
        elif self._earlier and None in options:
            return options.index(None)
        elif wanted is self._analysis.main_input and not self._fixed:
            here = self._runner.workspace.input
            first = next(iter(self._candidates.values()))
            elsewhere = {i for i, each in ranked if here is None or each.given.key != here.key}
            unsuited = {i for i, each in ranked if not each.suits(first[0].alphabet)}
            variants = in_view(self._runner.workspace, "variants")
            unnamed = {i for i, each in ranked if variants and not _called_on(variants, each)}
            return min(dict(ranked), key=lambda i: (i in elsewhere, i in unnamed, i in unsuited))
        elif wanted.kind == "variants" and (shown := in_view(self._runner.workspace, wanted.kind)):
            return next((i for i, each in ranked if each.given.key == shown.given.key), 0)
        return 0

    def _typed(self, name: str) -> str:
        return self._words[name].text().strip() if name in self._words else ""

    def _objection(self) -> str:
        for each in self._analysis.inputs:
            if each.label and not self._offers[each.name].options and not self._typed(each.name):
                return each.missing.format(alphabet="more ")
        return ""

    def _start(self, settings: Settings) -> None:
        chosen = dict(self._fixed)
        for name, offered_here in self._offers.items():
            if not self._typed(name) and (picked := offered_here()):
                chosen[name] = picked
        alphabet = chosen[self._analysis.main_input.name].alphabet
        for each in self._analysis.inputs:
            if each.typed and alphabet and (word := self._typed(each.name)):
                typed = Given(word, partial(each.typed, word, alphabet))
                chosen[each.name] = Candidate(typed, alphabet)
        self._runner.start(self._analysis, chosen, settings)


def _goes_with(wanted: Input, other: Candidate | None, main: Candidate | None) -> bool:
    """Sites may be scanned for their own motif, but no sequences are their own control."""
    if other is None or main is None:
        return True
    if wanted.kind == "genes" and isinstance(main.given.content, Sequences | Genome):
        return lie_on(genes_in(other.given.content), main.given.content)
    is_main = wanted.kind == "sequences" and other.given.key == main.given.key
    return other.suits(main.alphabet) and not is_main


def _called_on(variants: Candidate, genome: Candidate) -> bool:
    """Whether the first variant lies on one of its first few sequences."""
    names, wanted = genome.given.content.names[:_NAMES_TRIED], variants.given.content.names[:1]
    return UNMATCHED not in match_names(names, wanted, Progress()).values()


def _gone(source: Source) -> str:
    return f"{source.name} was used before, and is no longer open."
