import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from motifstudio.project.address import Address
from tests.gui.driver import CTRL, LEFT, PLAIN, SHIFT


@pytest.fixture
def view(app):
    app.example("crp_promoters.fa")
    return app.view


def test_from_a_dropped_file_to_a_motif(app, examples):
    app.drop(examples / "crp_promoters.fa")
    app.run("Find motifs…", width=22)
    app.settle()
    assert (app.view.title, app.view.sites.width) == ("Sites", 22)
    assert f"{app.view.sites.called.sum()} sites" in app.view.headline.text()


def test_a_bar_selects_its_sites_everywhere(app, view):
    assert view.selection_logo.isHidden()
    app.click_bar(19)
    likely = view.sites.probability >= 0.95
    assert np.array_equal(view.site_list.selected, likely)
    assert view.selection_logo.figure.logo.depth == likely.sum() > 0
    assert view.full_logo.isVisible()
    app.click_bar(0, CTRL)
    either = likely | (view.sites.probability < 0.05)
    assert np.array_equal(view.presenter.selected_sites, either)
    app.visit(Address(view.item.parent))
    rows = np.flatnonzero(app.view.figure.block.selected_rows)
    assert set(rows) == set(view.sites.sequence[either])


def test_a_site_is_explained_letter_by_letter(app, view):
    app.click_row(view.site_list, 2)
    site = np.argsort(-view.sites.probability)[2]
    why = view.why_panel.why
    assert view.why_panel.letters.score.letters == view.sequences.alphabet.decode(
        view.sites.letters(view.sequences)[site]
    )
    assert why.letter_bits.sum() == pytest.approx(view.sites.bits[site], abs=1e-3)
    assert why.probability == pytest.approx(view.sites.probability[site])
    assert view.bars.figure.selected_counts.sum() == 1
    app.click_row(view.site_list, 5, SHIFT)
    assert view.presenter.selected_sites.sum() == 4


@pytest.mark.parametrize("title", ["Start", "Site", "Bits", "Frequency"])
def test_the_table_sorts_and_keeps_the_selection(app, view, title):
    app.click_row(view.site_list, 0)
    chosen = view.presenter.selected_sites
    header = view.site_list.horizontalHeader()
    section = [column.title for column in view.site_list.records.columns].index(title)
    QTest.mouseClick(
        header.viewport(), LEFT, PLAIN, QPoint(header.sectionPosition(section) + 20, 8)
    )
    app.settle()
    words = [bytes(word) for word in view.sites.letters(view.sequences)]
    values = words if title == "Site" else getattr(view.sites, title.lower()).tolist()
    assert [values[i] for i in view.site_list.records.order] == sorted(values)
    assert np.array_equal(view.site_list.selected, chosen)


def test_the_histogram_switches_quantity_and_subset(view):
    sites = view.sites
    view.among.setCurrentText("MAP solution")
    assert view.bars.figure.histogram.counts.sum() == sites.in_map.sum()
    view.among.setCurrentText("All candidates")
    for change, values in [
        (view.log_odds.click, sites.log_odds),
        (lambda: view.quantity.setCurrentText("Bits"), sites.bits),
        (lambda: view.quantity.setCurrentText("Frequency"), sites.frequency),
    ]:
        change()
        bars = view.bars.figure.histogram
        assert bars.counts[0].tolist() == np.histogram(values, bars.edges)[0].tolist()


def test_no_motif_is_an_answer(app, tmp_path):
    rows = np.random.default_rng(3).choice(list("ACGT"), (20, 100))
    app.paste("\n".join(map("".join, rows)))
    app.run("Find motifs…")
    app.settle()
    assert app.view.headline.text().startswith("No motif here")
    assert "No motif here" in app.export(tmp_path / "none.svg").read_text()


def test_a_bad_setting_is_explained_in_the_form(app):
    app.paste("ACGTACGT\nACGTACGA\n")
    app.run("Find motifs…", start_word="A")
    assert app.dialog.problem.text().startswith("Start word")
    app.dialog.reject()


def test_a_good_match_that_loses_names_the_site_it_lost_to(app):
    app.example("haemophilus_influenzae.fa.gz")
    app.click_bar(0)
    sites, focus = app.view.sites, app.view.selection.focus
    named = re.search(r"compete with the site at ([\d,]+)", app.view.why_panel.why.sentence)
    start = int(named[1].replace(",", "")) - 1
    assert abs(start - sites.start[focus]) < sites.width
    assert start in sites.start[sites.called]
