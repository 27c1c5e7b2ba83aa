"""Where the sequences and the motifs that an analysis was given came from."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from motifstudio.analyses import match
from motifstudio.analyses.common.dataset import Dataset, Library
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.scan import Scan
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats.word import spacings_of
from motifstudio.project.document import Document, Item
from motifstudio.project.methods.phrases import Sentences, described, paragraph
from motifstudio.project.methods.references import Cite


@paragraph
def of_result(document: Document, item: Item) -> Sentences:
    """It is empty for an input, and for a result of files that were used as they were opened."""
    if item.parent is not None:
        yield from _made(document.input_of(item.key))
    for role, source in item.sources.items():
        used = document[source.key] if source.key is not None and source.key in document else None
        if used and isinstance(used.content, Dataset):
            if role == "control":
                yield f"The control set was {described(source.name, used.content.sequences)}."
            yield from _made(used)
        elif role in ("start", "motif"):
            yield from _named(document, source.name)
    if isinstance(item.content, Scan):
        name = item.sources["motifs"].name if "motifs" in item.sources else ""
        yield from _scanned(document, name, item.content.motifs)


def from_jaspar(matrices: Sequence[Motif]) -> Iterator[str]:
    """By their counts, whatever their file was called."""
    if all(matrix.name.startswith("MA") for matrix in matrices):
        shipped = {known.name: known for known in match.jaspar()}
        if all(each.name in shipped and _same(each, shipped[each.name]) for each in matrices):
            subject = "matrix was" if len(matrices) == 1 else "matrices were"
            yield f"The {subject} from JASPAR 2026 CORE ({Cite.JASPAR})."


def _made(item: Item) -> Iterator[str]:
    if isinstance(item.content, Dataset) and item.content.origin:
        yield item.content.origin


def _scanned(document: Document, name: str, matrices: Sequence[Motif]) -> list[str]:
    if cited := [*from_jaspar(matrices)]:
        return cited
    first = matrices[0]
    subject = "The motif was" if len(matrices) == 1 else "The motifs were"
    for item in document.items:
        if any(_same(first, matrix) for matrix in _matrices(item)):
            return [f"{subject} {_making(document, item)}."]
    for item in document.items:
        if isinstance(item.content, Dataset) and item.name == first.name:
            return [f"{subject} counted from {described(item.name, item.content.sequences)}."]
    with suppress(UserError):
        if _same(first, spacings_of(name, first.alphabet)[0]):
            return [f"{subject} given as the word {name}."]
    return [*_named(document, first.name)]


def _named(document: Document, name: str) -> Iterator[str]:
    """Nothing unless the name tells which motif it was."""
    holders = [(i, m) for i in document.items for m in _matrices(i) if name in (m.name, m.title)]
    if len(holders) == 1:
        item, matrix = holders[0]
        yield f"The motif {name} was {_making(document, item)}."
        yield from from_jaspar([matrix])


def _matrices(item: Item) -> Sequence[Motif]:
    if isinstance(item.content, Discovery | ClassicRun):
        return item.content.motifs
    return item.content.matrices if isinstance(item.content, Library) else ()


def _making(document: Document, item: Item) -> str:
    if isinstance(found := item.content, Discovery):
        searched = described(document.input_of(item.key).name, found.sequences)
        control = item.sources.get("control")
        against = f", against the control set {control.name}" if control else ""
        return f"found by Gibbs sampling of {searched}{against} ({item.name})"
    return f"read from {item.name}"


def _same(one: Motif, other: Motif) -> bool:
    return np.array_equal(one.counts, other.counts)
