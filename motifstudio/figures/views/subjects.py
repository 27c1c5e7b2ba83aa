"""The motifs and alignments of a project, as things that can be compared with one another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from motifstudio.analyses.common.dataset import Dataset, Library
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.motif import Motif
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.project.address import Address
from motifstudio.project.document import Document, Item, unused

MOST_FROM_A_LIBRARY = 5000
WIDEST_MOTIF = 60
SHIPPED = "JASPAR 2026 CORE"

Named = TypeVar("Named")


class Subject(NamedTuple):
    identity: str
    """Outlasts renaming, and saving the project."""
    source: object
    """Stays the same object for as long as the columns stay the same."""
    columns: Callable[[], Tally | Sequences]


class OfferedLibrary(NamedTuple):
    identity: str
    matrices: Sequence[Motif] | None
    """None for the library that ships."""


def is_aligned(document: Document, address: Address) -> bool:
    """Whether it is an alignment or a motif's sites, and so has columns to model."""
    content = document[address.key].content
    return address.motif is not None or (isinstance(content, Dataset) and content.tally is not None)


def columns_at(item: Item, motif: int) -> tuple[str, object, Tally]:
    if isinstance(item.content, Library):
        matrix = item.content.matrices[motif]
        return matrix.title, matrix, Tally.of_matrix(matrix)
    if isinstance(item.content, Dataset):
        assert item.content.tally is not None
        return item.name, item.content, item.content.tally
    report = item.reports[motif]
    return report.name, report, report.tally()


def comparable(document: Document, but: object, tally: Tally) -> dict[str, Subject]:
    """All else in this kind of alphabet, by name, latest first."""
    subjects = (each for item in reversed(document.items) for each in _subjects(item, tally))
    return _told_apart(each for each in subjects if each[1].source is not but)


def libraries(document: Document, but: int, alphabet: Alphabet) -> dict[str, OfferedLibrary]:
    """Those that have motifs in this kind of alphabet, by name."""
    opened = (
        (item.name, OfferedLibrary(str(item.key), item.content.matrices))
        for item in document.items
        if isinstance(item.content, Library)
        and item.key != but
        and not any(matrix.contributions for matrix in item.content.matrices)
        and any(matrix.alphabet.size == alphabet.size for matrix in item.content.matrices)
    )
    return _told_apart(
        [*[(SHIPPED, OfferedLibrary("jaspar", None))] * alphabet.is_nucleotide, *opened]
    )


def _subjects(item: Item, tally: Tally) -> Iterator[tuple[str, Subject]]:
    content, alphabet = item.content, tally.alphabet
    if isinstance(content, Dataset) and content.sequences.alphabet.size == alphabet.size:
        # Beside a motif, long sequences are a background even if they are all of one length.
        columns = content.tally
        if columns and tally.width <= WIDEST_MOTIF < columns.width:
            columns = None
        yield item.name, Subject(str(item.key), content, lambda: columns or content.sequences)
    elif isinstance(content, Library):
        for index, matrix in enumerate(content.matrices[:MOST_FROM_A_LIBRARY]):
            if matrix.alphabet.size == alphabet.size and not matrix.contributions:
                tallied = partial(Tally.of_matrix, matrix)
                yield matrix.title, Subject(f"{item.key}/{index}", matrix, tallied)
    for index, report in enumerate(item.leading_reports):
        if report.sequences.alphabet.size == alphabet.size:
            yield report.name, Subject(f"{item.key}/{index}", report, report.tally)


def _told_apart(named: Iterable[tuple[str, Named]]) -> dict[str, Named]:
    told: dict[str, Named] = {}
    for name, value in named:
        told[unused(name, told)] = value
    return told
