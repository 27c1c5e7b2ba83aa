"""Counts of sites, and the numbers of residues and columns, agree wherever they are shown."""

import csv

import numpy as np
import pytest
from Bio import motifs
from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses.logo import LogoSettings
from motifstudio.formats.reading import read_file
from motifstudio.project import methods
from motifstudio.project.document import with_logo

FLANK = "MKTAYIAKQRQISFVKSHFSRQLEERLGLIEVQ"


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def test_the_default_export_is_the_called_sites(app, tmp_path):
    app.example("crp_promoters.fa")
    report = app.view.report
    called = report.sites.probability >= 0.5
    rows = rows_of(app.export_data("Export sites…", tmp_path / "s.tsv"))
    assert [int(row["start"]) for row in rows] == (report.sites.start[called] + 1).tolist()
    assert f"{called.sum()} sites called" in app.view.headline.text()
    assert f"weighted by probability, {called.sum()} called" in app.view.caption()
    meme = app.export_data("Export motifs…", tmp_path / "m.meme")
    depth = report.matrix.counts.sum(axis=1).max()
    # The matrix also counts the windows that are too improbable to list.
    assert 0 < depth - report.sites.probability.sum() < 0.5
    weighted = round(depth)
    said = f"nsites is {weighted} with candidates weighted by probability, {called.sum()} called"
    assert said in meme.read_text()
    with meme.open() as file:
        assert motifs.parse(file, "minimal")[0].num_occurrences == weighted
    assert round(read_file(meme).content[0].counts[0].sum()) == weighted


def test_sites_are_read_by_the_range_in_a_name_and_written_along_the_row(app, tmp_path):
    row = FLANK[:10] + "WCWHW" + FLANK[10:15]
    app.paste(f">a/150-169\n{row}\n>b/169-150\n{row}\n>c/150-408\n{row}\n>d\n{row}K\n")
    app.command("Scan…")
    word = next(e for e in app.dialog.findChildren(QLineEdit) if "TGASTCA" in e.placeholderText())
    word.setText("WCWHW")
    app.submit()
    report = app.view.report
    places = ["a/150-169 160–164", "b/169-150 159–155", "c/150-408 11–15", "d 11–15"]
    assert [report.place(site) for site in range(len(report.sites))] == places
    rows = rows_of(app.export_data("Export sites…", tmp_path / "s.tsv"))
    assert [(r["start"], r["start_residue"]) for r in rows[:3]] == [
        ("11", "160"),
        ("11", "159"),
        ("11", "11"),
    ]
    bed = app.export_data("Export sites…", tmp_path / "s.bed").read_text()
    assert bed.startswith("a/150-169\t10\t15\t")


@pytest.mark.parametrize(
    ("turned", "said"), [(False, "G at position −2"), (True, "C at position +1")]
)
def test_a_contrast_is_numbered_and_turned_as_its_logo_is(app, turned, said):
    app.paste("ATACC\n" * 30)
    app.paste("AGACC\n" * 30)
    settings = LogoSettings(first_position=-3, skip_zero=True, reverse_complement=turned)
    document = app.workspace.document
    app.workspace.edit(document.replacing(with_logo(app.workspace.item, None, settings)))
    app.tab("Contrast")
    assert said in app.view.headline.text()
    assert np.unique(app.view.table()()["position"]).tolist() == [-3, -2, -1, 1, 2]


def test_the_methods_say_how_peaks_were_cut(app, cases):
    app.drop(cases / "genome.fa")
    app.drop(cases / "35_macs_peaks.xls")
    app.run("Extract regions…", width=11)
    app.settle()
    text = " ".join(methods.of_item(app.workspace.document, app.view.item, app.view.selection))
    assert "cut from genome.fa as the 11 letters centred on its summit" in text


def test_dependence_follows_a_logo_that_is_turned(app):
    app.paste("AACGT\nCCCGT\n" * 30)
    app.tab("Dependence")
    assert "1 and 2" in app.view.headline.text()
    turned = with_logo(app.workspace.item, None, LogoSettings(reverse_complement=True))
    app.workspace.edit(app.workspace.document.replacing(turned))
    app.settle()
    assert "4 and 5" in app.view.headline.text()


def test_paths_and_hits_are_numbered_by_the_range_in_a_name(app):
    row = FLANK[:20]
    app.paste("".join(f">{name}/150-169\n{row}\n" for name in "abcdef"))
    app.run("Build HMM…")
    app.settle()
    assert [step.position for step in app.view.figure.trace.steps] == [*range(150, 170)]
    app.tab("Posterior")
    assert set(app.view.table()()["residue"]) == {*range(150, 170)}
    app.run("Search with HMM…")
    app.settle()
    table = app.view.table()()
    assert [table[key][0] for key in ("start", "start_residue", "end_residue")] == [1, 150, 169]
    assert "/150-169, 150–169" in app.view.caption()
    assert app.view.canvas.figure.trace.steps[0].position == 150
