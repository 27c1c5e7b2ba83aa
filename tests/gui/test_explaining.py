import csv

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from motifstudio.formats.reading import read_file


@pytest.fixture
def crp(app):
    app.example("crp_promoters.fa")
    return app.view.report


def test_the_dragged_threshold_sets_what_is_exported_and_can_be_undone(app, crp, tmp_path):
    app.tab("Chance")
    figure, before = app.view.canvas.figure, app.view.bits.value()
    app.drag(app.view.canvas, (figure.to_x(before), 80), (figure.to_x(11.0), 80))
    bits = app.view.bits.value()
    assert bits == pytest.approx(11, abs=0.11)
    passing = crp.sites.bits >= bits
    assert f"{passing.sum()} seen" in app.view.headline.text()

    rows = [
        line.split("\t")
        for line in app.export_data("Export sites…", tmp_path / "s.bed").read_text().splitlines()
    ]
    assert [int(row[1]) for row in rows] == crp.sites.start[passing].tolist()
    table = csv.DictReader(
        app.export_data("Export sites…", tmp_path / "s.tsv").read_text().splitlines(),
        delimiter="\t",
    )
    assert [int(row["start"]) for row in table] == (crp.sites.start[passing] + 1).tolist()
    fasta = read_file(app.export_data("Export sites…", tmp_path / "s.fasta")).content
    assert np.array_equal(fasta.rows, crp.sites.take(passing).letters(crp.sequences))
    assert (
        len(app.export_data("Export sites…", tmp_path / "s.gff3").read_text().splitlines())
        == 1 + passing.sum()
    )

    app.command("Undo")
    assert app.view.bits.value() == before


@pytest.mark.parametrize("name", ["m.meme", "m.jaspar"])
def test_an_exported_motif_reads_back(app, crp, tmp_path, name):
    (matrix,) = read_file(app.export_data("Export motifs…", tmp_path / name)).content
    shares = [m.counts / m.counts.sum(axis=1, keepdims=True) for m in (matrix, crp.matrix)]
    assert shares[0] == pytest.approx(shares[1], abs=1e-3)


def test_a_site_clicked_on_the_map_is_selected_in_the_table(app, crp):
    app.tab("Map")
    figure, site = app.view.figure, int(crp.sites.called.argmax())
    x = figure.to_x(float(crp.sites.start[site] + crp.sites.width / 2))
    y = figure.area.top() + figure.row_height * (crp.sites.sequence[site] + 0.4)
    assert crp.letters(site) in figure.describe(QPointF(x, y))
    app.drag(app.view.canvas, (x, y))
    app.tab("Sites")
    assert np.flatnonzero(app.view.site_list.selected).tolist() == [site]


def test_the_distributions_count_the_called_sites(app, crp):
    app.tab("Map")
    position, *strand, spacing = (canvas.figure.histogram for canvas in app.view.spreads)
    called = crp.sites.take(crp.sites.called)
    assert position.counts.sum() == len(called)
    strands = [(~called.reverse).sum(), called.reverse.sum()]
    assert [bars.counts[0].tolist() for bars in strand] == [strands] * crp.oriented
    assert spacing.counts.sum() == len(called) - len(set(called.sequence))


def test_a_genbank_map_zooms_from_everything_to_a_feature(app, examples):
    app.drop(examples / "beta_globin.gb.gz")
    app.tab("Features")
    figure, features = app.view.figure, app.view.figure.sequences.features
    assert len(figure.span) == 73_308
    row = next(i for i, feature in enumerate(features) if feature.kind == "CDS")
    app.click_row(app.view.feature_list, row)
    assert features[row].start in figure.span
    assert len(figure.span) < 1000
    middle = QPointF(figure.area.center().x(), figure.area.top() + figure.row_height - 36)
    assert f"CDS {features[row].label}" in figure.describe(middle)


def test_a_typed_range_goes_there(app, crp):
    app.tab("Map")
    app.view.zoom_bar.place.selectAll()
    QTest.keyClicks(app.view.zoom_bar.place, "11 - 40\r")
    assert app.view.figure.span == range(10, 40)


def test_the_chains_say_how_many_agree(app, crp):
    app.tab("Chains")
    agreeing = sum(chain.agrees for chain in crp.chains)
    assert app.view.headline.text().startswith(f"{agreeing} of {len(crp.chains)} chains")
    app.click_row(app.view.chain_list, 1)
    assert app.view.canvases["bits"].figure.lit == 1


def test_a_motif_is_trimmed_flipped_renamed_and_all_of_it_undone(app, crp, qtbot):
    app.run("Trim or extend…", left=-2, right=3)
    app.settle()
    resized = app.view.report
    assert resized.sites.width == crp.sites.width + 1
    app.command("Flip")
    app.settle()
    assert app.view.report.matrix.counts == pytest.approx(resized.matrix.counts[::-1, ::-1])
    app.command("Rename")
    qtbot.keyClicks(app.window.sidebar.focusWidget(), "CRP\r")
    app.wait_until(lambda: app.view.report.name == "CRP", seconds=5)
    for _ in range(3):
        app.command("Undo")
    assert app.view.report.sites is crp.sites
