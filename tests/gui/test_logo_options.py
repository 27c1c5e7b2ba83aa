import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QContextMenuEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.logo_editors import saved_styles
from motifstudio.project.address import Address


@pytest.fixture
def view(app, examples):
    app.drop(examples / "splice_donors.txt")
    app.tab("Logo")
    return app.view


def pick(menu, text):
    (action,) = (action for action in menu.actions() if action.text() == text)
    action.trigger()
    menu.close()


def right_click(canvas, index, text):
    figure, viewport = canvas.figure, canvas.view.viewport()
    point = QPoint(round(figure.left + figure.column_width * (index + 0.5)), 60)
    mouse = QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(viewport, QContextMenuEvent(mouse, point, viewport.mapToGlobal(point)))
    pick(QApplication.activePopupWidget(), text)


def positions(view):
    return view.table()()["position"].tolist()


def test_a_stack_is_made_plus_one_and_the_crop_keeps_its_letters(app, view):
    right_click(view.canvas, 1, "Start here")
    right_click(view.canvas, 3, "End here")
    assert positions(view) == [2, 3, 4, 5]
    right_click(view.canvas, 2, "Make this +1")
    assert positions(view) == [-2, -1, 1, 2]
    right_click(view.canvas, 2, "Make this 0")
    assert positions(view) == [-2, -1, 0, 1]
    forward = view.figure.logo.counts
    app.click(view.options.form.editors["reverse_complement"].widget)
    assert (view.figure.logo.counts == forward[::-1, ::-1]).all()
    for _ in range(5):
        app.command("Undo")
    assert positions(view) == list(range(1, 10))


def test_selected_columns_become_a_crop_that_spares_the_alignment(app, view):
    view.select(view.selection.with_columns(range(3, 6)))
    app.click(view.options.keep)
    assert view.selection.empty
    assert positions(view) == [4, 5, 6]
    app.tab("Alignment")
    assert len(positions(app.view)) == 9
    app.tab("Logo")
    app.click(view.options.uncrop)
    assert len(positions(view)) == 9


def test_a_style_is_saved_applied_to_another_alphabet_and_deleted(app, view):
    options = view.options
    options.form.editors["colours"].write("base-pairing")
    options.form.editors["error_bars"].write(True)
    options.form.editors["first_position"].write(7)
    options.swatches.buttons["A"].click()
    app.dialog.setCurrentColor(QColor("#123456"))
    app.dialog.accept()
    app.click(options.styles)
    pick(options.style_menu, "Save this style…")
    app.dialog.setTextValue("R&D/<b>")
    app.dialog.accept()

    app.paste("WEIRD\nWEIQH\n")
    app.tab("Logo")
    options = app.view.options
    app.click(options.styles)
    pick(options.style_menu, "R&&D/<b>")
    assert app.view.item.logo.model_dump(exclude_defaults=True) == {
        "error_bars": True,
        "letter_colours": ("A=#123456",),
    }
    app.click(options.styles)
    pick(options.style_menu.actions()[-1].menu(), "R&&D/<b>")
    options.style_menu.close()
    assert saved_styles() == {}


def test_other_views_follow_the_numbering_and_lettering(app, view):
    right_click(view.canvas, 3, "Make this +1")
    view.options.form.editors["t_or_u"].write("U")
    view.select(view.selection.with_columns(range(2, 5)))
    assert view.chosen.text() == "positions −1 to +2"
    app.command("Select nothing")
    app.tab("Dependence")
    assert set(app.view.table()()["position_2"].tolist()) == {-2, -1, 1, 2, 3, 4, 5, 6}
    app.view.split(4, 3)
    assert "with U at +2" in app.view.caption()
    app.tab("Known")
    assert {placed.logo.letters for placed in app.view.canvas.figure.logos} == {"ACGU"}


def test_each_motif_has_its_own_title_and_range_and_shares_its_look(app, tmp_path):
    flanks = np.random.default_rng(0).choice(list("ACGT"), (80, 2, 30))
    words = ["TTGACGCATAGC", "CCGATTACAGGT"] * 40
    app.paste("\n".join(w.join(map("".join, pair)) for w, pair in zip(words, flanks, strict=True)))
    app.run("Find motifs…")
    app.settle()
    key, editors = app.view.item.key, app.view.options.form.editors
    editors["title"].write("First")
    editors["first_position"].write(-4)
    editors["units"].write("probability")
    right_click(app.view.full_logo, 2, "End here")
    assert "with candidates weighted by probability" in app.view.caption()
    app.drop(app.save(tmp_path / "two.motifstudio"))

    app.visit(Address(key, 1))
    second = app.view.full_logo.figure
    assert (second.heading, second.logo.position(0)) == (app.view.report.name, 1)
    assert (len(second.columns), second.logo.ceiling) == (app.view.sites.width, 1)
    app.visit(Address(key))
    first, second = (app.view.canvases[id].figure for id in ("logo_1", "logo_2"))
    assert first.heading.startswith("1. First") and "First" not in second.heading
    assert first.logo.table()["position"].tolist() == [-4, -3, -2]
    app.visit(Address(key, 0))
    app.command("Flip")
    app.settle()
    flipped = app.view.full_logo.figure
    assert (flipped.heading, len(flipped.columns)) == ("First", app.view.sites.width)


def test_numbering_stays_with_its_matrix_in_a_file_of_several(app):
    rows = "A [9 0 1]\nC [0 9 1]\nG [0 0 7]\nT [1 1 1]\n"
    app.paste(f">one\n{rows}>two\n{rows}")
    app.view.options.form.editors["first_position"].write(-1)
    app.click(app.view.options.form.editors["reverse_complement"].widget)
    assert positions(app.view) == [-1, 0, 1]
    app.click_row(app.view.findChild(ColumnTable), 1)
    assert positions(app.view) == [1, 2, 3]
    app.command("Methods…")
    assert (
        "reverse complement was drawn for one."
        in app.dialog.findChild(QPlainTextEdit).toPlainText()
    )
    app.dialog.reject()
