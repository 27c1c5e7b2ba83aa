"""The document is a value: an edit makes a new one, so undo is keeping the old."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple, Self

from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.dataset import Dataset, Library
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.logo import LogoSettings
from motifstudio.engine.discovery.results import Motif

Content = Dataset | Library | Discovery | HmmResult

_keys = count(1)


class Address(NamedTuple):
    """An item, or one motif within it."""

    key: int
    motif: int | None = None


@dataclass(frozen=True, eq=False)
class Item:
    name: str
    content: Content
    parent: int | None = None
    """The key of the input that this result was computed from."""
    logo: LogoSettings = field(default_factory=LogoSettings)
    key: int = field(default_factory=lambda: next(_keys))


def motifs_of(item: Item) -> tuple[Motif, ...]:
    return item.content.motifs if isinstance(item.content, Discovery) else ()


def renamed(item: Item, motif: int | None, name: str) -> Item:
    """The item, or else one of its motifs, under a new name."""
    if motif is None or not isinstance(item.content, Discovery):
        return replace(item, name=name)
    motifs = tuple(
        replace(m, name=name) if i == motif else m for i, m in enumerate(motifs_of(item))
    )
    return replace(item, content=replace(item.content, motifs=motifs))


@dataclass(frozen=True, eq=False)
class Document:
    items: tuple[Item, ...] = ()

    def __getitem__(self, key: int) -> Item:
        return next(item for item in self.items if item.key == key)

    def __contains__(self, key: int) -> bool:
        return any(item.key == key for item in self.items)

    def children(self, parent: int | None) -> list[Item]:
        return [item for item in self.items if item.parent == parent]

    def input_of(self, key: int) -> Item:
        item = self[key]
        return item if item.parent is None else self.input_of(item.parent)

    def unused_name(self, stem: str, parent: int | None) -> str:
        taken = {item.name for item in self.children(parent)}
        return next(name for n in count(1) if (name := f"{stem} {n}") not in taken)

    def adding(self, item: Item) -> Self:
        return replace(self, items=(*self.items, item))

    def replacing(self, item: Item) -> Self:
        return replace(self, items=tuple(item if i.key == item.key else i for i in self.items))

    def removing(self, key: int) -> Self:
        """Results go with their input."""
        return replace(self, items=tuple(i for i in self.items if key not in (i.key, i.parent)))
