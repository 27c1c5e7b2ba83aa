"""The motifs and alignments of a project, as things that can be compared with one another."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from motifstudio.analyses.common.dataset import Dataset, Library
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.motif import Motif
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.gui.controls.widgets import Chooser
from motifstudio.gui.views.view import View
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


class Shelf(NamedTuple):
    identity: str
    matrices: Sequence[Motif] | None
    """None for the library that ships."""


def offer(view: View, box: Chooser, options: Mapping[str, Subject | Shelf]) -> None:
    """List them by name, keeping the one that was chosen whatever it is called now."""
    identities = [option.identity for option in options.values()]
    chosen = view.memory.keep("compared with", box.currentData, "", identities)
    box.offer(list(options))
    for index, identity in enumerate(identities):
        box.setItemData(index, identity)
    box.setCurrentIndex(identities.index(chosen) if chosen else 0)


def subject_of(view: View) -> tuple[str, object, Tally]:
    """The name, source and columns of what the view's page is about."""
    item = view.item
    if isinstance(item.content, Library):
        matrix = item.content.matrices[view.selection.first_row]
        return matrix.title, matrix, Tally.of_matrix(matrix)
    if isinstance(item.content, Dataset):
        assert item.content.tally is not None
        return item.name, item.content, item.content.tally
    report = item.reports[view.address.motif or 0]
    return report.name, report, report.tally()


def comparable(document: Document, but: object, tally: Tally) -> dict[str, Subject]:
    """All else in this kind of alphabet, by name, latest first."""
    subjects = (each for item in reversed(document.items) for each in _subjects(item, tally))
    return _told_apart(each for each in subjects if each[1].source is not but)


def libraries(document: Document, but: int, alphabet: Alphabet) -> dict[str, Shelf]:
    """Those that have motifs in this kind of alphabet, by name."""
    opened = (
        (item.name, Shelf(str(item.key), item.content.matrices))
        for item in document.items
        if isinstance(item.content, Library)
        and item.key != but
        and not any(matrix.contributions for matrix in item.content.matrices)
        and any(matrix.alphabet.size == alphabet.size for matrix in item.content.matrices)
    )
    return _told_apart([*[(SHIPPED, Shelf(SHIPPED, None))] * alphabet.is_nucleotide, *opened])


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
