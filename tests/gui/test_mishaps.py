"""What happens off the happy path."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from motifstudio.analyses import discover, motif_models, registry
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.gui.views.sequences import LogoView
from motifstudio.project.address import Address
from tests.gui.driver import CTRL, PLAIN
from tests.gui.walker import Walker


def titles(app):
    return [app.page.tabs.tabText(index) for index in range(app.page.tabs.count())]


def held_up(app, monkeypatch, module, kernels):
    """Makes the module's `run` wait for the event that this returns."""
    go, run = threading.Event(), module.run

    def waiting(*arguments, **named):
        while not go.wait(0.002):
            arguments[-1].check()
        return run(*arguments, **named)

    app.workspace.kernels.wait_for(kernels, Progress())
    monkeypatch.setattr(module, "run", waiting)
    monkeypatch.setitem(vars(registry.find(module.__name__.rpartition(".")[2])), "run", waiting)
    return go


def test_a_random_walk_meets_no_fault(app, cases, tmp_path, qtbot):
    files = [cases / "classic_gibbs.txt", cases / "15_square.pfm"]
    with qtbot.capture_exceptions() as raised:
        Walker(app, 1, tmp_path, files).walk(120)
    assert [error for _, error, _ in raised if not isinstance(error, UserError)] == []
    assert app.workspace.past


def test_a_tab_cannot_be_exported_until_it_is_done_and_a_cancelled_one_can_restart(
    app, monkeypatch
):
    go = held_up(app, monkeypatch, motif_models, "hmm")
    app.paste("WEIRD\nWEIQH\n" * 5)
    app.turn_to("Models")
    copy = app.window.commands["Copy image"]
    assert not copy.isEnabled()
    app.command("Cancel")
    assert app.view.headline.text() == "Fitting the four models was stopped."
    assert not copy.isEnabled()
    go.set()
    app.click(app.view.retry)
    app.settle()
    assert copy.isEnabled()
    assert app.view.retry.isHidden()


def test_a_refused_sequence_leaves_no_stale_scores(app):
    app.paste("WEIRD\nWEIQH\n" * 5)
    app.tab("Try a sequence")
    app.type(app.view.entry, "WE1")
    assert not any(hasattr(canvas.figure, "score") for canvas in app.view.canvases.values())
    assert "“1”" in app.window.commands["Export numbers…"].toolTip()


def test_a_result_is_dropped_when_its_input_is_read_anew(app, monkeypatch):
    go = held_up(app, monkeypatch, discover, "discovery")
    app.paste("ACGTACGTAC\nACGAACGTAC\n")
    app.run("Find motifs…")
    app.page.note.alphabet.setCurrentText("Protein")
    app.page.note.alphabet.activated.emit(0)
    app.wait_until(lambda: app.view.sequences.alphabet.name == "protein")
    go.set()
    app.settle()
    assert len(app.workspace.document.items) == 1


def test_a_fault_in_showing_a_tab_is_a_banner(app, monkeypatch):
    monkeypatch.setattr(LogoView, "refresh", lambda _: 1 / 0)
    app.paste("ACGT\nACGA\n")
    app.tab("Logo")
    assert "ZeroDivisionError" in app.errors[0]


def test_the_wheel_edits_no_box_that_it_passes_over(app):
    app.paste("ACGT\nACGA\n")
    form, before = app.view.options.form, app.workspace.document
    boxes = [form.editors[name].widget for name in ("units", "first_position")]
    for box in (*boxes, app.page.note.alphabet):
        here, phase = QPointF(5, 5), Qt.ScrollPhase.NoScrollPhase
        turn = (QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, PLAIN, phase, False)
        QApplication.sendEvent(box, QWheelEvent(here, here, *turn))
    app.settle()
    assert app.workspace.document is before


def test_the_tab_is_kept_between_motifs_and_no_text_box_takes_the_focus(app, cases):
    app.drop(cases / "17_reverse.fa")
    app.paste("".join(f">M{i}\nA [9 0 {i}]\nC [0 9 0]\nG [0 0 9]\nT [0 0 0]\n" for i in (1, 2)))
    app.command("Scan…")
    app.choose("Motifs", "All of Pasted text 1")
    app.submit()
    key = app.workspace.document.items[-1].key
    app.visit(Address(key, 0))
    app.view.site_list.setFocus()
    app.tab("Map")
    assert not isinstance(app.window.focusWidget(), QLineEdit)
    app.visit(Address(key, 1))
    assert app.view.title == "Map"


def test_known_is_offered_for_protein_only_with_a_protein_library(app):
    app.paste("WEIRD\nWEIQH\n" * 5)
    protein = app.workspace.address
    assert "Known" not in titles(app)
    rows = "\n".join(" ".join("01"[r == c] for r in "ACDEFGHIKLMNPQRSTVWY") for c in "WEIRD")
    app.paste(
        "MEME version 4\nALPHABET= ACDEFGHIKLMNPQRSTVWY\nMOTIF odd\n"
        f"letter-probability matrix: alength= 20 w= 5 nsites= 9\n{rows}\n"
    )
    app.visit(protein)
    app.tab("Known")
    assert app.view.presenter.matches[0].matrix.name == "odd"


def test_huge_counts_on_few_rows_do_not_make_a_contrast_significant(app):
    for rows in ("ACGTAC\t900\nACGTTC\t800", "TCGTAC\t900\nTCGTTC\t700"):
        app.paste(f"sequence\tcount\n{rows}\n")
        counts = app.page.note.choices["counts"]
        counts.textActivated.emit(counts.itemText(1 - counts.currentIndex()))
        app.settle()
    assert app.view.presenter.content.tally.depth == 1600
    app.tab("Contrast")
    assert np.abs(app.view.presenter.contrast.heights).max() == pytest.approx(1)
    assert not app.view.presenter.contrast.significant.any()


def test_a_contrast_follows_an_edit_to_the_other_motif(app):
    app.example("crp_promoters.fa")
    motif = app.workspace.address
    app.paste("ACGTAC\nACGTTC\n")
    pasted = app.workspace.address
    app.tab("Contrast")
    width = app.view.presenter.contrast.second.counts.any(axis=1).sum()
    app.visit(motif)
    app.run("Trim or extend…", left=-2)
    app.settle()
    app.visit(pasted)
    assert app.view.presenter.contrast.second.counts.any(axis=1).sum() == width - 2


def test_the_first_position_numbers_every_view(app):
    app.paste("WEIRD\n" * 30 + "WEIQH\n" * 20)
    app.view.options.form.editors["first_position"].write(-3)
    app.view.select(app.view.selection.with_columns(range(1, 4)))
    assert app.view.chosen.text() == "positions −2 to 0"
    app.tab("Dependence")
    assert app.view.headline.text().startswith("Positions 0 and 1 depend")
    assert app.view.detail.figure.x_title.endswith("0 and 1")


def test_two_ambiguous_files_dropped_together_are_both_asked_about(app, cases):
    app.drop(cases / "15_square.pfm", cases / "11_small_sample.fa", cases / "15_square.pfm")
    for _ in range(2):
        app.click(app.dialog.open_button)
        app.settle()
    names = {item.name for item in app.workspace.document.items}
    assert names == {"15_square.pfm", "15_square.pfm (2)", "11_small_sample.fa"}


def test_typing_a_number_replaces_automatic(app):
    app.paste("ACGT\nACGA\n")
    app.command("Find motifs…")
    width = app.dialog.form.editors["width"]
    QTest.keyClick(width.widget, Qt.Key.Key_End)
    QTest.keyClicks(width.widget, "16")
    width.widget.interpretText()
    assert width.read() == 16
    app.dialog.reject()


def test_copy_takes_selected_words_before_the_figure(app, qtbot):
    app.paste("ACGT\nACGA\n")
    app.window.activateWindow()
    qtbot.waitActive(app.window)
    headline = app.view.headline
    headline.setFocus()
    headline.setSelection(0, 3)
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == headline.text()[:3]
    app.command("Copy image")
    assert not QApplication.clipboard().image().isNull()
