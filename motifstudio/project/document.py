"""The document is a value: an edit makes a new one, so undo is keeping the old."""

import threading
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any, NamedTuple, Self

from motifstudio.analyses import registry
from motifstudio.analyses.common import classic_report
from motifstudio.analyses.common.dataset import Dataset, GenomeReference, Library, RegionSet
from motifstudio.analyses.common.phrases import this_version
from motifstudio.analyses.common.site_report import MOST_LISTED, Findings, SiteReport
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats.gene_lists import GeneList
from motifstudio.formats.stretches import PlacedStretches
from motifstudio.project.address import Address
from motifstudio.project.figure_page import FigurePage
from motifstudio.project.selection import Selection

BEST_FEW = 5
PLACING = ("from_position", "to_position", "first_position", "skip_zero", "reverse_complement")
PER_MOTIF = ("title", *PLACING)
"""The logo settings that each motif of a run or a file has to itself."""

_last_key = 0
_keys_lock = threading.Lock()


def new_key(after: int = 0) -> int:
    """One that no item has had, in this run or among the first `after` of a saved project."""
    global _last_key
    with _keys_lock:
        _last_key = max(_last_key, after) + 1
        return _last_key


class Source(NamedTuple):
    """Something besides its parent that a result was computed from."""

    name: str
    """As it was called then."""
    key: int | None = None
    """For an item, which may have been removed since."""


@dataclass(frozen=True, eq=False)
class Item:
    name: str
    content: object
    """What a file held, the result of an analysis, or a page of figures."""
    parent: int | None = None
    """The key of the input that this result was computed from."""
    logo: LogoSettings = field(default_factory=LogoSettings)
    thresholds: Mapping[int, float] = field(default_factory=dict)
    """Bits, for each motif whose threshold the user has set."""
    key: int = field(default_factory=new_key)
    sources: Mapping[str, Source] = field(default_factory=dict)
    """By the role that the analysis declares for each input."""
    version: str = field(default_factory=this_version)
    """Of the program that read or computed the content."""
    motif_logos: Mapping[int, LogoSettings] = field(default_factory=dict)
    """By motif. Only the settings in `PER_MOTIF` count; `logo` has the rest."""
    _findings: dict[object, Findings | None] = field(default_factory=dict, repr=False)
    """Shared with the item's edited copies, as a large scan's are slow to make."""

    @property
    def as_source(self) -> Source:
        return Source(self.name, self.key)

    def motif_in_view(self, address: Address, selection: Selection) -> int | None:
        """A run's motifs have addresses, while those of a file are selected in its list."""
        return selection.first_row if isinstance(self.content, Library) else address.motif

    def logo_of(self, motif: int | None) -> LogoSettings:
        if motif is None:
            return self.logo
        return _with_own(self.logo, self.motif_logos.get(motif) or self.logo.changed(title=None))

    @property
    def findings(self) -> Findings | None:
        """For an item that holds motifs with their sites."""
        if self.content not in self._findings:
            found, control = None, self.sources.get("control")
            if isinstance(self.content, ClassicRun):
                found = classic_report.findings(self.content)
            elif (analysis := registry.of_result(self.content)) and analysis.findings:
                found = analysis.findings(self.content, control.name if control else None)
            self._findings[self.content] = found
        return self._findings[self.content]

    @property
    def motifs(self) -> Sequence[Motif]:
        """Those that it read or found, and not those that it only looked for.

        A search's unproven candidates are among them, and their titles say so.
        """
        content: Any = self.content
        if isinstance(content, Library):
            return content.matrices
        analysis = registry.of_result(content)
        is_own = analysis.found_by if analysis else isinstance(content, ClassicRun)
        return [report.matrix for report in self.reports] if is_own else ()

    def prepare(self, progress: Progress) -> None:
        """Work out what listing it needs, so that a million hits do not stall the window."""
        for rank in range(min(len(self.reports), MOST_LISTED)):
            progress.check()
            self.reports[rank].tally()
        for report in self.reports[:1]:
            # Reads the places in the names, and matches the genes to them.
            PlacedStretches.of(report.sites, report.sequences)[:1].context()

    @property
    def opening_address(self) -> Address:
        """Where to take someone who has just made or opened it."""
        has_first = 0 < len(self.reports) <= MOST_LISTED and self.reports[0].is_proven
        return Address(self.key, 0 if has_first else None)

    @property
    def reports(self) -> Sequence[SiteReport]:
        return self.findings.reports if self.findings else ()

    @property
    def leading_reports(self) -> list[SiteReport]:
        """A library scan has thousands, of which the best few are worth listing."""
        leading = self.findings.leading if self.findings else []
        return leading if len(leading) == len(self.reports) else leading[:BEST_FEW]


class ChosenMotif(NamedTuple):
    item: Item
    number: int
    report: SiteReport


def renamed(item: Item, motif: int | None, name: str) -> Item:
    """The item, or else one of its motifs, under a new name."""
    if motif is None or not item.motifs:
        return replace(item, name=name)
    content: Any = item.content
    name = name.removesuffix(f" {item.motifs[motif].description}")
    fits = tuple(replace(m, name=name) if i == motif else m for i, m in enumerate(content.fits))
    return replace(item, content=replace(content, fits=fits))


def unused(name: str, taken: Container[str]) -> str:
    """The name, or failing that "name (2)" and so on."""
    return next(n for n in chain([name], (f"{name} ({i})" for i in count(2))) if n not in taken)


def with_logo(item: Item, motif: int | None, settings: LogoSettings) -> Item:
    """So that `logo_of(motif)` gives these. The other motifs take on only their look."""
    if motif is None:
        return replace(item, logo=settings)
    own = {**item.motif_logos, motif: _with_own(LogoSettings(), settings)}
    return replace(item, logo=_with_own(settings, item.logo), motif_logos=own)


def _with_own(shared: LogoSettings, own: LogoSettings) -> LogoSettings:
    return shared.model_copy(update={name: getattr(own, name) for name in PER_MOTIF})


def with_threshold(item: Item, motif: int, bits: float) -> Item:
    return replace(item, thresholds={**item.thresholds, motif: bits})


@dataclass(frozen=True, eq=False)
class Document:
    items: tuple[Item, ...] = ()

    def __getitem__(self, key: int) -> Item:
        return next(item for item in self.items if item.key == key)

    def __contains__(self, key: int) -> bool:
        return any(item.key == key for item in self.items)

    def check(self) -> None:
        """Keys are distinct, and every result is filed under an input."""
        parents = {None, *(item.key for item in self.children(None))}
        distinct = len({item.key for item in self.items}) == len(self.items)
        if not distinct or any(item.parent not in parents for item in self.items):
            raise ValueError("the items do not form a tree")
        for content in (item.content for item in self.items):
            is_plain = isinstance(
                content,
                Dataset
                | GeneList
                | GenomeReference
                | Library
                | RegionSet
                | ClassicRun
                | FigurePage,
            )
            if not is_plain and not registry.of_result(content):
                raise ValueError("an item holds neither an input nor a result")

    def children(self, parent: int | None) -> list[Item]:
        return [item for item in self.items if item.parent == parent]

    def input_of(self, key: int) -> Item:
        item = self[key]
        return item if item.parent is None else self.input_of(item.parent)

    def unused_name(self, stem: str, parent: int | None) -> str:
        taken = {item.name for item in self.children(parent)}
        return next(name for n in count(1) if (name := f"{stem} {n}") not in taken)

    def with_input(self, name: str, content: object, reread: int | None) -> tuple[Self, Item]:
        """It takes the place of an earlier reading, unless results were computed from that."""
        if reread is not None and reread in self and not self.children(reread):
            item = Item(self[reread].name, content, key=reread)
            return self.replacing(item), item
        item = Item(unused(name, {each.name for each in self.children(None)}), content)
        return self.adding(item), item

    def adding(self, item: Item) -> Self:
        return replace(self, items=(*self.items, item))

    def replacing(self, item: Item) -> Self:
        return replace(self, items=tuple(item if i.key == item.key else i for i in self.items))

    def removing(self, key: int) -> Self:
        """Results go with their input."""
        return replace(self, items=tuple(i for i in self.items if key not in (i.key, i.parent)))
