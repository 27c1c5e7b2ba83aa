"""Several views on one page."""

from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motifstudio.figures import export
from motifstudio.figures.theme import LIGHT
from motifstudio.figures.views.page import PagePresenter
from motifstudio.project.address import Address
from motifstudio.project.selection import Selection
from tests.gui.driver import LEFT, PLAIN
from tests.gui.walker import inputs

ROWS = "ACGTAC\n" * 6 + "ACGTTC\n" * 4
PLANTED = inputs()[9]


def add(app):
    """Returns the caption that the panel should have."""
    app.command("Add to page")
    return app.view.caption(whole=False)


def item_named(app, name):
    return next(item for item in app.workspace.document.items if item.name == name)


def drawn(app):
    app.wait_until(lambda: not app.view.busy)
    return app.view


def open_page(app, name="Page 1"):
    app.visit(Address(item_named(app, name).key))
    return drawn(app)


def picture(figures):
    return export.Page(figures, 180).image(40)


def two_logos(app):
    app.paste(ROWS)
    app.tab("Logo")
    first, item = add(app), app.view.item
    logo = item.logo.model_copy(update={"units": "probability"})
    app.workspace.edit(app.workspace.document.replacing(replace(item, logo=logo)))
    app.view.select(app.view.selection.with_columns(range(2, 5)))
    return first, add(app)


def test_panels_keep_their_own_options_and_export_with_their_letters(app, tmp_path):
    first, second = two_logos(app)
    assert "in bits" in first
    assert "positions 3 to 5 (n = 10)" in second
    app.command("Select nothing")
    open_page(app)
    app.command("Copy caption")
    assert QApplication.clipboard().text() == f"(A) {first} (B) {second}"
    svg = ElementTree.parse(app.export(tmp_path / "page.svg"))
    words = [(each.text or "").strip() for each in svg.iter("{http://www.w3.org/2000/svg}text")]
    assert {"A", "B", "bits", "probability"} <= set(words)


def test_a_panel_is_the_picture_that_its_view_gave(app):
    app.paste(PLANTED)
    app.run("Find motifs…")
    app.settle()
    app.click_row(app.view.site_list, 1)
    expected = []
    for tab in ("Sites", "Map", "Dependence"):
        app.tab(tab)
        if app.view.presenter.zoomable:
            app.command("Zoom in")
        add(app)
        expected.append(picture(app.view.figures(LIGHT, whole=False)))
    app.command("Select nothing")
    (page,) = open_page(app).figures(LIGHT, whole=True)
    for panel, wanted in zip(page.panels, expected, strict=True):
        for figure in panel.figures:
            figure.setParentItem(None)
        assert picture(panel.figures) == wanted


def test_arranging_is_undoable_and_panels_never_overlap(app):
    first, second = two_logos(app)
    add(app)
    view = open_page(app)
    arranger, printed = view.arranger, view.printed
    assert printed.places[0].top() == printed.places[1].top() < printed.places[2].top()
    QTest.mouseClick(printed, LEFT, PLAIN, printed.places[1].center().toPoint())
    app.click(arranger.earlier)
    arranger.wide.click()
    arranger.letters.setCurrentIndex(1)
    arranger.letters.activated.emit(1)
    assert view.caption() == f"(a) {second} (b) {first} (c) {second}"
    assert printed.places[0].top() < printed.places[1].top() == printed.places[2].top()
    assert not any(a.intersects(b) for a, b in combinations(printed.places, 2))
    for _ in range(3):
        app.click(arranger.remove)
    assert "no panels" in view.unready
    for _ in range(6):
        app.command("Undo")
    assert drawn(app).caption() == f"(A) {first} (B) {second} (C) {second}"


def test_a_panel_follows_a_renaming_and_waits_out_a_removal(app):
    app.paste(ROWS)
    app.paste("TTGTAC\n" * 9)
    app.paste("ACGGGG\n" * 9)
    app.tab("Contrast")
    assert "Pasted text 2" in add(app)
    partner = Address(item_named(app, "Pasted text 2").key)
    app.window.sidebar.entries[partner].setText(0, "<b>x</b>")
    app.settle()
    assert "<b>x</b> (n = 9" in (caption := open_page(app).caption())
    for name, reason in (("<b>x</b>", "is gone"), ("Pasted text 3", "has been removed")):
        app.visit(Address(item_named(app, name).key))
        app.command("Remove")
        assert reason in open_page(app).unready
        assert not app.window.commands["Export figure…"].isEnabled()
        app.command("Undo")
        assert open_page(app).caption() == caption


def test_an_edited_motif_is_redrawn_and_keeps_only_a_selection_that_still_applies(app):
    app.paste(PLANTED)
    app.run("Find motifs…")
    app.settle()
    app.click_row(app.view.site_list, 1)
    motif, name = app.workspace.address, app.view.report.name
    add(app)
    app.command("Flip")
    app.settle()
    flipped = app.view.report.name
    assert flipped != name
    assert flipped in open_page(app).caption()
    assert "selection (1 site)" in app.view.caption()
    app.visit(motif)
    app.run("Trim or extend…", left=-1)
    app.settle()
    expected = app.view.caption()
    assert open_page(app).caption() == f"(A) {expected}"
    assert "undone the selection in A" in app.view.headline.text()


def test_a_page_is_saved_reported_and_safe_from_every_command(app, tmp_path):
    two_logos(app)
    caption = open_page(app).caption()
    path = app.save(tmp_path / "page.motifstudio")
    app.command("New project")
    app.drop(path)
    assert drawn(app).caption() == caption
    alone = PagePresenter(app.workspace.document, app.workspace.address, Selection(), {})
    alone.finish()
    assert alone.caption() == caption
    for text in ("Find motifs…", "Build HMM…", "Export sequences…", "Flip", "Add to page"):
        assert not app.window.commands[text].isEnabled()
    for text in ("Select nothing", "Copy image", "Scan…", "Methods…", "Dark"):
        app.command(text)
        if app.dialog:
            app.dialog.reject()
    assert (drawn(app).caption(), app.errors) == (caption, [])


def test_cancelled_drawing_can_be_tried_again(app):
    app.paste(ROWS)
    app.tab("Models")
    caption = add(app)
    app.workspace.go(Address(item_named(app, "Page 1").key))
    app.command("Cancel")
    assert drawn(app).unready
    app.click(app.view.retry)
    assert drawn(app).caption() == f"(A) {caption}"
