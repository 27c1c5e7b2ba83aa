"""A view's options outlast the view."""

import itertools
from dataclasses import replace

from motifstudio.figures import export
from motifstudio.figures.theme import LIGHT
from motifstudio.gui.views.catalogue import views_for
from motifstudio.project.address import Address
from tests.gui.walker import inputs

PLANTED, REPEATED = inputs()[9:11]
FAMILY = "WEIRD\n" * 30 + "WEIQH\n" * 20


def on_paper(view):
    return export.Page(view.figures(LIGHT, whole=False), 180).image(40), view.caption(whole=False)


def remade(app):
    before = app.view
    app.command("Dark")
    app.settle()
    assert app.view is not before
    return app.view


def test_zoom_and_options_survive_a_change_of_theme(app):
    app.paste(REPEATED)
    app.run("Compare models…")
    app.settle()
    app.tab("Information")
    plain = on_paper(app.view)
    app.click_row(app.view.repeat_list, 0)
    app.view.smoothing.setCurrentIndex(2)
    app.view.models["markov0"].setChecked(True)
    app.view.track.figure.look_at(100, 300)
    app.settle()
    left = on_paper(app.view)
    assert on_paper(remade(app)) == left != plain
    assert "Positions 101–300 of 428" in left[1]


def test_a_split_and_a_scrolled_alignment_come_back_without_selecting_anything(app):
    app.paste(FAMILY)
    app.command("Zoom out")
    app.view.canvas.down.setValue(7)
    scrolled = on_paper(app.view)
    app.tab("Dependence")
    app.view.split(3, app.view.presenter.logo.letters.index("Q"))
    app.command("Select nothing")
    split = on_paper(app.view)
    assert "with Q at 4 (n = 20) and without Q at 4 (n = 30)" in split[1]
    assert on_paper(remade(app)) == split
    assert app.view.selection.empty
    app.tab("Alignment")
    assert on_paper(app.view) == scrolled


def test_a_reopened_project_shows_the_tab_and_options_that_were_left(app, tmp_path):
    app.paste(PLANTED)
    app.run("Find motifs…")
    app.settle()
    app.tab("Map")
    app.view.among.setCurrentText("All candidates")
    app.command("Zoom in")
    left = on_paper(app.view)
    app.answer_file_dialog(tmp_path / "kept.motifstudio")
    app.command("Save")
    app.settle()
    app.command("New project")
    app.drop(tmp_path / "kept.motifstudio")
    assert (app.view.title, on_paper(app.view)) == ("Map", left)


def test_a_contrast_follows_its_partner_through_a_renaming(app):
    for text in ("ACGT\nACGA\n", "TTGT\nTTGA\n", "CCGT\nCCGA\n"):
        app.paste(text)
    app.tab("Contrast")
    app.view.other.setCurrentIndex(1)
    first = Address(app.workspace.document.items[0].key)
    app.window.sidebar.entries[first].setText(0, "Control")
    app.settle()
    assert remade(app).other.currentText() == "Control"


def test_a_caption_numbers_positions_as_the_ruler_does(app):
    app.paste(FAMILY)
    app.tab("Logo")
    item = app.view.item
    promoter = item.logo.changed(first_position=-2, skip_zero=True)
    app.workspace.edit(app.workspace.document.replacing(replace(item, logo=promoter)))
    app.view.select(app.view.selection.with_columns(range(1, 4)))
    assert app.view.chosen.text() == "positions −1 to +2"
    assert "positions −1 to +2 (n = 50" in app.view.caption()


def test_nonsense_in_place_of_every_option_gives_working_views(app):
    app.paste(FAMILY)
    app.run("Build HMM…")
    app.paste(REPEATED)
    app.run("Compare models…")
    app.settle()
    nonsense = itertools.cycle([-7, 10**30, "x", float("nan"), True, 2**31 - 1, 2.5])
    for address in list(app.window.sidebar.entries):
        app.workspace.go(address)
        for tab in views_for(app.workspace, address):
            app.page.open_tab(tab)
            app.settle()
            state, before = dict(app.view.presenter.options), app.view.unready
            app.command("Welcome")
            app.window.pages.rebuild()
            app.workspace.view_states[address, tab] = dict(zip(state, nonsense, strict=False))
            app.workspace.go(address)
            app.settle()
            assert (app.view.presenter.id, app.view.unready, app.errors) == (tab, before, [])
            assert before or on_paper(app.view)[1]
