"""What is declared about an analysis. Its menu entry, form, command, Python function, Run again
and saving are all made from this. See "Adding an analysis" in docs/architecture.md.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from motifstudio.analyses.common import inputs
from motifstudio.analyses.common.inputs import Given
from motifstudio.analyses.common.settings import Settings
from motifstudio.analyses.common.warm_up import WarmUp
from motifstudio.core.alphabet import Alphabet, AlphabetName
from motifstudio.core.progress import Progress
from motifstudio.core.records import Record
from motifstudio.formats.nearest_genes import genes_in
from motifstudio.formats.reading import NO_ANSWERS
from motifstudio.formats.tables import Table, tsv

if TYPE_CHECKING:
    from motifstudio.analyses.common.dataset import Dataset
    from motifstudio.analyses.common.phrases import Provenance
    from motifstudio.analyses.common.site_report import Findings

_SHARE_FOR_INPUTS = 0.1

InputKind = Literal[
    "sequences",
    "genome",
    "alignment",
    "motifs",
    "motif",
    "found motif",
    "hmm",
    "regions",
    "variants",
    "genes",
    "gene list",
]

_TAKE: Mapping[InputKind, Callable[[Any], object]] = {
    "motifs": inputs.motifs_in,
    "motif": lambda content: inputs.motifs_in(content)[0],
    "regions": inputs.regions_in,
    "genes": genes_in,
    "gene list": inputs.gene_list_in,
}


class Prompt(NamedTuple):
    """The form's box for typing an input."""

    label: str = "Or a word"
    example: str = "TGASTCA"
    tip: str = "IUPAC codes, or a PROSITE pattern such as C-x(2,4)-{P}."


@dataclass(frozen=True)
class Input:
    name: str
    """Of the command's argument and the function's parameter."""
    kind: InputKind
    help: str = ""
    label: str = ""
    """Of its list of open inputs in the form. Without one, the window uses what is in view."""
    tip: str = ""
    """For that list."""
    missing: str = "Open some {alphabet}sequences first."
    """What to say if that list would be empty."""
    optional: bool = False
    advanced: bool = False
    itself: str = ""
    """If it may be the main input over again, what the form calls that. It is the default."""
    like: str = ""
    """An earlier input, in whose alphabet a file is read."""
    blamed: bool = True
    """Whether a command names its file when the analysis fails."""
    role: str = ""
    """Its id among a saved result's sources, if that is not its name."""
    take: Callable[[Given, Any, Progress], object] | None = None
    """From what was given and the options, where its kind's usual way will not do."""
    fits: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Ways to make motifs of aligned sites: what the form adds to their name, and the options."""
    typed: Callable[[str, Alphabet], object] | None = None
    """Makes it from a word typed into the form."""
    prompt: Prompt = field(default_factory=Prompt)
    kept: Callable[[Any], object] | None = None
    """Gets it back from a result, so that Run again does not need it to be open."""
    if_empty: tuple[str, ...] = ()
    """If Python may give it no motifs, the columns of the empty table that it then gets."""

    def value(self, given: Given, options: Settings, progress: Progress) -> object:
        if self.take:
            return self.take(given, options, progress)
        if self.kind == "genome":
            return inputs.genome_in(given.content, progress)
        if self.kind in ("sequences", "alignment"):
            return inputs.sequences_in(given.content, progress)
        return _TAKE[self.kind](given.content) if self.kind in _TAKE else given.content


@dataclass(frozen=True, eq=False)
class AnalysisRun:
    analysis: "Analysis"
    given: Mapping[str, Given]
    values: Mapping[str, Any]
    """Both by the input's name, without those that were left out."""
    settings: Any
    options: Any
    result: Any = None
    output: Path | None = None
    """Where a command wrote it."""

    def performed(self, progress: Progress) -> "AnalysisRun":
        """`run` takes the required inputs, any settings and the progress, then the rest by name."""
        analysis, values = self.analysis, dict(self.values)
        required = [values.pop(each.name) for each in analysis.inputs if not each.optional]
        settings = [self.settings] * bool(analysis.settings.model_fields)
        return replace(self, result=analysis.run(*required, *settings, progress, **values))

    @property
    def blamed(self) -> list[str]:
        named = (each.name for each in self.analysis.inputs if each.blamed)
        return [self.given[name].name for name in named if name in self.given]

    @property
    def notices(self) -> list[str]:
        return [*inputs.notices_of(*self.given.values()), *self.analysis.notices(self)]


class OtherFigure(NamedTuple):
    function: str
    """As module:function under figures/. It takes a theme and the result."""


Write = (
    Callable[[AnalysisRun, Progress], Iterable[str]] | OtherFigure | Literal["figure", "project"]
)
"""Gives a file's text, or leaves it to the command, which can draw and save."""


def table_text(run: AnalysisRun, _: Progress) -> Iterator[str]:
    return tsv(run.result.table())


class Output(NamedTuple):
    name: str
    """Of the command's flag. "output" is also -o."""
    help: str
    writers: Mapping[str, Write] = {".tsv": table_text}
    """By suffix, where "" stands for any; for a folder, by the name of each file in it."""
    required: bool = False
    folder: bool = False


class MenuEntry(NamedTuple):
    verb: str
    purpose: str = ""
    """Heads the form. "{sequences}" stands for the name of that input, if it is the one in view."""
    doing: str = "Analysing"
    """In the status bar, before the main input's name."""
    order: int = 90
    """Entries that share their tens are grouped."""
    shortcut: str = ""
    icon: str = ""
    """Phosphor's name for it. With one it is in the toolbar, and without, the sidebar's menu."""
    tip: str = ""


def rows(table: Table) -> Iterator[dict[str, Any]]:
    """Ready for JSON, where NaN is null."""
    columns = (c.tolist() if isinstance(c, np.ndarray) else c for c in table.values())
    for row in zip(*columns, strict=True):
        yield {name: cell if cell == cell else None for name, cell in zip(table, row, strict=True)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Analysis:
    id: str
    """Names its command and its Python function, and never changes."""
    help: str
    inputs: tuple[Input, ...]
    main: str = ""
    """The input that the result is filed under, if not the first."""
    settings: type[Settings] = Settings
    options: type[Settings] = Settings
    """Flags on how to take inputs or write outputs. They are not in the form, and not saved."""
    suggest: Callable[[Any], Settings] | None = None
    """The settings that the form opens with, from the main input's sequences."""
    run: Callable[..., Any]
    warm_up: WarmUp | None = None

    result: type
    """It has a `summary` sentence and a `table()`, unless the fields below do without them."""
    noun: str = ""
    """Results are called "noun 1", "noun 2" and so on. Without one, none is kept in a project."""
    records: tuple[Record, ...] = ()
    """Of the result and all that it holds, beyond those in project/schema.py."""
    new_input: "Callable[[AnalysisRun, Progress], tuple[str, Dataset] | None] | None" = None
    """Sequences that it makes, and their name. Its result is then filed under those."""
    findings: "Callable[[Any, str | None], Findings] | None" = None
    """Its motifs with their sites, given the name of any control set."""
    found_by: str = ""
    """For the methods, if its motifs are new ones. They can be renamed in its `fits`."""
    methods: "Callable[[Any, Provenance], str] | None" = None
    """Writes its paragraph. By default, that is `methods` in its package's prose.py, if any."""
    figure: str = ""
    """As module:function under figures/. It takes a theme, and the findings or else the result."""

    menu: MenuEntry | None = None
    command: bool = True
    outputs: tuple[Output, ...] = (Output("output", "Its table (.tsv)."),)
    notices: Callable[[AnalysisRun], Iterable[str]] = lambda run: getattr(run.result, "notices", ())
    lines: Callable[[AnalysisRun], Iterable[str]] = lambda run: [run.result.summary]
    """What the command prints after the notices."""
    json: Callable[[AnalysisRun], dict[str, Any] | Iterator[Any]] = lambda run: {
        "summary": run.result.summary,
        "rows": list(rows(run.result.table())),
    }
    """An object, which gains the notices, or a list's items, which are printed as they come."""

    @property
    def main_input(self) -> Input:
        return next(each for each in self.inputs if self.main in ("", each.name))

    def taking(
        self, given: Mapping[str, Given], settings: Settings, options: Settings, progress: Progress
    ) -> AnalysisRun:
        """From what is open already. `perform` also reads files and runs it."""
        used = (each for each in self.inputs if each.name in given)
        values = {each.name: each.value(given[each.name], options, progress) for each in used}
        return AnalysisRun(self, given, values, settings, options)

    def perform(
        self,
        arguments: Mapping[str, Path | Given | None],
        settings: Settings,
        options: Settings,
        progress: Progress,
        alphabet: AlphabetName | None = None,
        answers: Mapping[str, str] = NO_ANSWERS,
    ) -> AnalysisRun:
        """On files or objects, by the input's name. `alphabet` and `answers` overrule guesses."""
        given: dict[str, Given] = {}
        values: dict[str, object] = {}
        share = _SHARE_FOR_INPUTS / len(self.inputs)
        for rank, each in enumerate(self.inputs):
            part = progress.part(rank * share, (rank + 1) * share)
            if (argument := arguments.get(each.name)) is not None:
                if isinstance(argument, Path):
                    as_genome = each.kind == "genome"
                    argument = Given.of(
                        inputs.read(argument, part.part(0, 0.7), answers, as_genome)
                    )
                like = inputs.alphabet_of(values.get(each.like))
                given[each.name] = inputs.recoded(argument, like.name if like else alphabet)
                with inputs.about(argument.name):
                    values[each.name] = each.value(given[each.name], options, part.part(0.7, 1))
            elif each.itself:
                main = self.main_input.name
                given[each.name], values[each.name] = given[main], values[main]
        if self.warm_up and self.warm_up.always_needed:
            self.warm_up.compile_once(progress)
        ready = AnalysisRun(self, given, values, settings, options)
        with inputs.about(*ready.blamed):
            return ready.performed(progress.part(_SHARE_FOR_INPUTS, 1))
