"""What a tab shows can be had without its widget."""

from dataclasses import dataclass

import pytest
from PySide6.QtWidgets import QApplication

from motifstudio.analyses.common import histogram, site_report
from motifstudio.analyses.scan import SIGNIFICANT
from motifstudio.core.errors import Cancelled
from motifstudio.core.progress import Progress
from motifstudio.figures import export
from motifstudio.figures.parts.browser import FEWEST_LETTERS, Browser
from motifstudio.figures.theme import LIGHT
from motifstudio.figures.views.registry import presenters_for
from motifstudio.formats.tables import tsv
from motifstudio.project.address import Address
from motifstudio.project.document import Item
from tests.gui.everything import CASES, TESTS, every_view, go_to


def contents(presenter):
    if presenter.unready:
        return presenter.unready
    page = export.Page(presenter.figures(LIGHT, whole=False), 180)
    numbers = "".join(tsv(presenter.table()()))
    return presenter.headline, presenter.caption(whole=False), numbers, page.prepare(".svg")()


def without_widget(view, progress=None):
    """Made from nothing but what a project saves."""
    document, state = view.workspace.document, dict(view.presenter.options)
    kind = presenters_for(document, view.address)[view.presenter.id]
    widgets = len(QApplication.allWidgets())
    presenter = kind(document, view.address, view.selection, state)
    presenter.finish(progress or Progress())
    assert len(QApplication.allWidgets()) == widgets
    assert not presenter.options.lost
    return presenter


def test_every_view_is_the_same_without_its_widget_when_scrolled_and_zoomed(app):
    app.drop(TESTS / "project" / "version1.motifstudio")
    seen, cropped = set(), set()
    for _, view in every_view(app):
        if (place := (view.title, type(view.presenter.content), view.presenter.shows_part)) in seen:
            continue
        seen.add(place)
        if isinstance(zoomable := view.presenter.zoomable, Browser):
            # Whole positions, as a project saves them.
            zoomable.look_at(0, max(zoomable.length // 2, FEWEST_LETTERS))
        elif zoomable:
            zoomable.zoom(3)
        for figure in view.presenter.shown.values():
            figure.scroll_to(3, 40)
        app.settle()
        assert contents(without_widget(view)) == contents(view.presenter), view.title
        if view.presenter.shows_part:
            cropped.add(view.title)
    assert cropped >= {"Alignment", "Features", "Map"}


def test_saved_choices_outlast_their_labels(app, monkeypatch):
    app.drop(CASES / "classic_gibbs.txt")
    go_to(app, "classic_gibbs.txt", 0)
    app.view.among.setCurrentText("All listed sites")
    app.view.quantity.setCurrentText("Bits")
    monkeypatch.setitem(site_report.SUBSETS, "listed", "Every site")
    assert "(Every site, n = " in without_widget(app.view).caption()
    assert "by the match to the motif (bits)" in without_widget(app.view).caption()


def test_the_name_of_the_significant_hits_gives_the_scans_own_limit():
    assert site_report.SUBSETS["significant"].endswith(f" {SIGNIFICANT}")


def test_work_is_done_again_only_when_its_inputs_change(app, monkeypatch):
    app.drop(CASES / "classic_gibbs.txt")
    go_to(app, "classic_gibbs.txt", 0)
    calls, real = [], histogram.by_measure
    monkeypatch.setattr(histogram, "by_measure", lambda *given: calls.append(1) or real(*given))
    app.click_row(app.view.site_list, 0)
    app.click_row(app.view.site_list, 1)
    assert not calls
    app.view.quantity.setCurrentText("Bits")
    assert len(calls) == 1


def test_work_without_a_widget_can_be_cancelled(app):
    app.paste("ACGTAC\nACGAAC\n")
    app.tab("Known")
    (progress := Progress()).cancel()
    with pytest.raises(Cancelled):
        without_widget(app.view, progress)


@dataclass(eq=False)
class Counts:
    summary = "Two words were counted."

    def table(self):
        return {"word": ["AC", "<b>"], "times_seen": [12000, 3]}


def test_a_result_with_no_view_of_its_own_shows_its_sentence_and_table(app, tmp_path):
    app.paste("ACGT\nACGA\n")
    item = Item("Counts 1", Counts(), app.workspace.item.key)
    app.workspace.edit(app.workspace.document.adding(item), Address(item.key))
    app.settle()
    rows = app.view.rows.model()
    cells = [[rows.index(row, column).data() for column in range(2)] for row in range(2)]
    assert (app.view.headline.text(), cells) == (Counts.summary, [["AC", "12,000"], ["<b>", "3"]])
    assert app.export(tmp_path / "n.tsv").read_text() == "word\ttimes_seen\nAC\t12000\n<b>\t3\n"
    app.command("What am I looking at?")
    assert not app.errors
