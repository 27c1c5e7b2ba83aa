"""What `read` and the analyses return."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from html import escape
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import numpy as np

from motifstudio.analyses.common.dataset import Dataset, Library, prepare
from motifstudio.analyses.common.declaration import AnalysisRun
from motifstudio.analyses.common.inputs import FoundMotif, Given, matrices_in
from motifstudio.analyses.common.site_report import Findings
from motifstudio.analyses.logo import Logo
from motifstudio.api.drawing import IMAGE_SUFFIXES, Drawing, using_qt
from motifstudio.api.errors import SettingError, without_flags
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, some_of
from motifstudio.formats import projects, writers
from motifstudio.formats.hmmer import HmmFile
from motifstudio.formats.output import write_text
from motifstudio.formats.site_files import site_table
from motifstudio.formats.stretches import region_columns
from motifstudio.formats.tables import Table, tsv
from motifstudio.project import file, filing, methods
from motifstudio.project.address import Address
from motifstudio.project.document import Item
from motifstudio.project.saved import Project
from motifstudio.project.selection import Selection

if TYPE_CHECKING:
    from motifstudio.figures.parts.figure import Figure
    from motifstudio.figures.views.presenter import Presenter

NOTICES_PRINTED = 3

Columns = dict[str, Any]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MotifWithSites(Motif):
    """A found motif, which can therefore also serve as an alignment."""

    found: FoundMotif


def plain_motif(motif: Motif) -> Motif:
    return Motif(**{field.name: getattr(motif, field.name) for field in fields(Motif)})


class Result:
    """What an analysis gives. Any attribute that it lacks is looked up on its `value`."""

    def __init__(
        self, name: str, value: Any, notices: Iterable[str], run: AnalysisRun | None = None
    ) -> None:
        self.name, self.value, self._run = name, value, run
        self.notices = [without_flags(notice) for notice in dict.fromkeys(notices)]
        """Whatever was inferred, skipped or is odd, in the inputs or the analysis."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "value":
            raise AttributeError(name)
        return getattr(self.value, name)

    def __dir__(self) -> list[str]:
        return [*{*super().__dir__(), *(name for name in dir(self.value) if name[0] != "_")}]

    def __repr__(self) -> str:
        lines = [f"{self.name}: {self.summary}", *self.notices[:NOTICES_PRINTED]]
        if more := self.notices[NOTICES_PRINTED:]:
            lines.append(f"… and {len(more):,} more in .notices")
        return "\n  ".join(lines)

    def _repr_svg_(self) -> str | None:
        return self.figure()._repr_svg_() if isinstance(self.value, Logo) else None

    def _repr_html_(self) -> str | None:
        """A notebook prefers this to the bare logo, which would hide the notices."""
        svg = self._repr_svg_() if self.notices else None
        return svg and svg[svg.index("<svg") :] + f"<p>{escape(' '.join(self.notices))}</p>"

    @property
    def summary(self) -> str:
        """The result in a sentence."""
        return str((self._findings or self.value).summary)

    @cached_property
    def motifs(self) -> Sequence[Motif]:
        """Those that it read, found or scanned for."""
        if not (self._findings and Item(self.name, self.value).motifs):
            return self.value.matrices if isinstance(self.value, Library) else self.value.motifs
        return self._found(proven=True)

    @cached_property
    def candidates(self) -> Sequence[Motif]:
        """The best of what a search found that does not pay. They may be chance."""
        return self._found(proven=False)

    def _found(self, proven: bool) -> tuple[Motif, ...]:
        return tuple(
            MotifWithSites(**vars(report.matrix), found=FoundMotif(self.value, number, report))
            for number, report in enumerate(self._findings.reports if self._findings else ())
            if report.is_proven == proven
        )

    def table(self, view: str | None = None, motif: int | None = None) -> Columns:
        """A dict of columns, for pandas or polars: its sites, hits, scores or the like.

        `view` is one of `views(motif)`, for the numbers behind that figure.
        """
        if view is not None or motif is not None:
            table = self._view_table(view, motif)
        elif hasattr(self.value, "table"):
            table = self.value.table()
        elif self._findings:
            table = _all_sites(self._findings, self.value.sequences)
        else:
            table = self._view_table(None, None)
        return {name: _plain_column(column) for name, column in table.items()}

    def views(self, motif: int | None = None) -> list[str]:
        """The ids of the window's tabs for it, or for its motif of that index."""
        return list(self._presenters(motif))

    def figure(
        self, view: str | None = None, motif: int | None = None, whole: bool = True
    ) -> Drawing:
        """Its main figure, or that of one of `views(motif)`: whole, or the part on screen."""
        declared = self._run.analysis.figure if self._run else ""
        if declared and view is None and motif is None:
            return Drawing(
                self.name, partial(_declared_figures, declared, self._findings or self.value)
            )
        kind = self._presenter(view, motif)
        if kind.id == "result":  # The tab of a result that has only a sentence and a table.
            raise UserError(f"{self.name} has no figure. Its numbers are in table().")
        title = f"{self.name}, {kind.title}"
        return Drawing(title, partial(self._view_figures, view, motif, whole))

    def methods(self) -> str:
        """Paragraphs for a paper, with references."""
        paragraphs = methods.of_item(self._project.document, self._item, Selection())
        return methods.with_references(paragraphs)

    def save(self, path: str | PathLike[str], part: str = "", **page: Any) -> None:
        """Write a project, figure, table, motifs or sequences, as the name's ending says.

        `part` names one of the files that its command writes to a folder, such as "set_aside".
        The other keywords are those of `Drawing.save`.
        """
        path = Path(path).expanduser()
        suffix, texts = path.suffix.lower(), self._writers()
        if part and not page:
            write_text(path, self._part(part + suffix))
        elif suffix in IMAGE_SUFFIXES and not part:
            self.figure().save(path, **page)
        elif page:
            raise SettingError(f"{next(iter(page))}= is only for figures.")
        elif suffix == projects.SUFFIX:
            file.save(self._project, path, Progress())
        elif suffix in texts:
            write_text(path, texts[suffix]())
        else:
            known = ", ".join([projects.SUFFIX, *IMAGE_SUFFIXES, *texts])
            raise UserError(f"{path.name}: The name must end in one of {known}.")

    def _part(self, name: str) -> Iterable[str]:
        outputs = self._run.analysis.outputs if self._run else ()
        folders = (output.writers for output in outputs if output.folder)
        parts = {name: write for each in folders for name, write in each.items() if callable(write)}
        if self._run is None or name not in parts:
            raise SettingError(f"part: It has no {name}. It has {', '.join(parts) or 'no parts'}.")
        return parts[name](self._run, Progress())

    def _writers(self) -> Mapping[str, Callable[[], Iterable[str]]]:
        """By suffix. Where the command writes the same kind of file, it is written alike."""
        texts: dict[str, Callable[[], Iterable[str]]] = {".tsv": lambda: tsv(self.table())}
        if isinstance(self.value, Dataset):
            texts |= self._using(writers.ALIGNMENT_WRITERS, self.value.sequences)
        elif motifs := getattr(self, "motifs", ()):
            texts |= self._using(writers.MOTIF_WRITERS, writers.Motifs(motifs))
        for output in self._run.analysis.outputs if self._run else ():
            for name, write in reversed([*output.writers.items()]):  # The first of a kind wins.
                if self._run and callable(write) and "." in name:
                    texts[name[name.rindex(".") :]] = partial(write, self._run, Progress())
        return texts

    def _using(self, kinds: Sequence[writers.Writer[Any]], subject: object) -> dict[str, Any]:
        def text(writer: writers.Writer[Any]) -> Iterator[str]:
            self.notices += writer.notices(subject)
            return writer.write(subject)

        return {end: partial(text, w) for w in kinds for end in (w.suffix, *w.other_suffixes)}

    @cached_property
    def _findings(self) -> Findings | None:
        return Item(self.name, self.value).findings

    @cached_property
    def _project(self) -> Project:
        if self._run is None:
            raise UserError(f"{self.summary} So there is nothing to draw or save but its table.")
        return filing.project_of(self._run, Progress())

    @cached_property
    def _item(self) -> Item:
        return self._project.document.items[-1]

    def _presenters(self, motif: int | None) -> "dict[str, type[Presenter[Any]]]":
        from motifstudio.figures.views.registry import presenters_for

        if motif is not None and motif not in range(count := len(self._item.reports)):
            raise SettingError(f"motif={motif!r}: It has {counted(count, 'motif')} with sites.")
        return presenters_for(self._project.document, Address(self._item.key, motif))

    def _presenter(self, view: str | None, motif: int | None) -> "type[Presenter[Any]]":
        kinds = self._presenters(motif)
        if view is not None and view not in kinds:
            raise SettingError(f"view={view!r}: It has {', '.join(map(repr, kinds))}.")
        return kinds[view or next(iter(kinds))]

    def _presented(self, view: str | None, motif: int | None) -> "Presenter[Any]":
        address = Address(self._item.key, motif)
        presenter = self._presenter(view, motif)(self._project.document, address, Selection(), {})
        presenter.finish()
        if presenter.unready:
            raise UserError(presenter.unready)
        return presenter

    def _view_table(self, view: str | None, motif: int | None) -> Table:
        with using_qt():
            return self._presented(view, motif).table()()

    def _view_figures(self, view: str | None, motif: int | None, whole: bool) -> "list[Figure]":
        presenter = self._presented(view, motif)
        return presenter.figures(presenter.theme, whole)


class Data(Result):
    """What `read` gives. Sequences and motifs can be counted, looped over and indexed by name."""

    def __init__(self, given: Given, run: AnalysisRun | None = None) -> None:
        super().__init__(given.name, prepare(given, Progress()), given.notices, run)
        self.given = given
        if isinstance(given.content, HmmFile):
            self.motifs = matrices_in(given.content)
        if run is None:
            self._project = filing.project_of_input(self.name, self.value)

    @property
    def names(self) -> Sequence[str]:
        if isinstance(content := self.given.content, Sequences | Genome):
            return content.names
        return getattr(content, "names", None) or [motif.name for motif in self.motifs]

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, key: int | str | slice) -> Any:
        """A sequence's letters, or a motif. That may also go by its description."""
        if isinstance(content := self.given.content, Regions):
            raise TypeError("Regions cannot be indexed. Use table().")
        if isinstance(key, slice):
            return [self[index] for index in range(len(self))[key]]
        index, *others = self._indices[key] if isinstance(key, str) else [range(len(self))[key]]
        if others:
            names = [self.names[each] for each in sorted([index, *others])]
            raise KeyError(f"{key} could be any of {some_of(names, len(names))}.")
        if isinstance(content, Genome):
            return content.alphabet.decode(content.fetch(index, 0, int(content.lengths[index]))[0])
        return content.text(index) if isinstance(content, Sequences) else self.motifs[index]

    @cached_property
    def _indices(self) -> dict[str, set[int]]:
        indices: dict[str, set[int]] = {}
        described = [motif.description for motif in getattr(self, "motifs", ())]
        for index, name in [*enumerate(self.names), *enumerate(described)]:
            indices.setdefault(name, set()).add(index)
        return indices

    def table(self, view: str | None = None, motif: int | None = None) -> Columns:
        if view is None and motif is None and isinstance(self.value, Dataset):
            regions = region_columns(self.value.sequences, np.arange(len(self)))
            named = {name: _plain_column(column) for name, column in regions.items()}
            return {"name": list(self.names), "sequence": self[:], **named}
        if view is None and motif is None and isinstance(genome := self.given.content, Genome):
            return {"name": list(self.names), "length": genome.lengths.copy()}
        return super().table(view, motif)


def _declared_figures(declared: str, result: object) -> "list[Figure]":
    from motifstudio.figures.theme import LIGHT

    return list(resolve_name(f"motifstudio.figures.{declared}")(LIGHT, result))


def _all_sites(findings: Findings, sequences: Sequences) -> Table:
    proven = (report for report in findings.reports if report.is_proven)
    tables = [report.table(np.ones(len(report.sites), bool)) for report in proven]
    tables = tables or [site_table([], sequences)]
    shared = (name for name in tables[0] if all(name in table for table in tables))
    return {name: np.concatenate([table[name] for table in tables]) for name in shared}


def _plain_column(column: Any) -> Any:
    """Numbers stay arrays. Text becomes a list, as polars takes no array of objects for text."""
    if not isinstance(column, np.ndarray):
        return list(column)
    return column.copy() if column.dtype.kind in "biuf" else column.tolist()
