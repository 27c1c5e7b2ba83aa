"""The motifs and alignments of a project, as things that can be compared with one another."""

from collections.abc import Callable, Iterator
from functools import partial

from motifstudio.analyses.dataset import Dataset, Library
from motifstudio.engine.sequences import Sequences
from motifstudio.engine.tally import Tally
from motifstudio.gui.views.view import View
from motifstudio.project.document import Item

MOST_FROM_A_LIBRARY = 5000


def subject_of(view: View) -> tuple[str, Tally]:
    """The name and columns of what the view's page is about."""
    item = view.item
    if isinstance(item.content, Library):
        matrix = item.content.matrices[view.selection.first_row]
        return matrix.title, Tally.of_matrix(matrix)
    if isinstance(item.content, Dataset):
        assert item.content.tally is not None
        return item.name, item.content.tally
    report = item.reports[view.address.motif or 0]
    return report.name, report.tally()


def comparable(view: View, name: str, letters: int) -> dict[str, Callable[[], Tally | Sequences]]:
    """All else whose alphabet has this many letters, by name, latest first."""
    others: dict[str, Callable[[], Tally | Sequences]] = {}
    for item in reversed(view.workspace.document.items):
        for title, subject in _subjects(item, letters):
            if (item.key, title) != (view.address.key, name):
                others[f"{title} ({len(others) + 1})" if title in others else title] = subject
    return others


def _subjects(item: Item, letters: int) -> Iterator[tuple[str, Callable[[], Tally | Sequences]]]:
    content = item.content
    if isinstance(content, Dataset) and content.sequences.alphabet.size == letters:
        yield item.name, partial(_itself, content.tally or content.sequences)
    elif isinstance(content, Library):
        matrices = content.matrices[:MOST_FROM_A_LIBRARY]
        yield from (
            (m.title, partial(Tally.of_matrix, m)) for m in matrices if m.alphabet.size == letters
        )
    reports = item.leading_reports
    yield from ((r.name, r.tally) for r in reports if r.sequences.alphabet.size == letters)


def _itself(subject: Tally | Sequences) -> Tally | Sequences:
    return subject
