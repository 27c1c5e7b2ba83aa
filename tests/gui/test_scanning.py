import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit

from motifstudio.formats.reading import read_file
from tests.gui.newcomer import Newcomer


def test_a_typed_word_is_scanned_for_and_explained(app, cases, tmp_path):
    app.drop(cases / "17_reverse.fa")
    app.command("Scan…")
    next(
        e for e in app.dialog.findChildren(QLineEdit) if e.accessibleName() == "Or a word"
    ).setText("GATTC")
    app.dialog.form.editors["p_value"].write(1e-3)
    app.dialog.form.editors["background"].write("uniform")
    app.submit()
    assert (app.view.sites.start.tolist(), app.view.sites.reverse.tolist()) == (
        [2, 10],
        [False, True],
    )
    app.click_row(app.view.site_list, 0)
    assert app.view.why_panel.letters.score.letters == "GATTC"
    bed = app.export_data("Export sites…", tmp_path / "hits.bed").read_text()
    assert [line.split("\t")[1:3] for line in bed.splitlines()] == [["2", "7"], ["10", "15"]]


@pytest.mark.parametrize("dependence", ["", ", with dependence"])
def test_a_discovered_motif_scans_another_file(app, dependence):
    app.example("crp_promoters.fa")
    motif, name = app.workspace.address, app.view.report.name
    app.paste(">other\n" + "GGC" * 30 + "AAATGTGATCTAGATCACATTT" + "CCG" * 30)
    app.visit(motif)
    app.command("Scan…")
    app.choose("Motifs", name + dependence)
    app.choose("In", "Pasted text 1")
    app.submit()
    assert app.workspace.input.name == "Pasted text 1"
    assert 88 <= app.view.sites.start[app.view.sites.bits.argmax()] <= 96


def test_a_library_scan_ranks_the_planted_factor_first(app, tmp_path):
    flanks = np.random.default_rng(0).choice(list("ACGT"), (60, 2, 40))
    app.paste("\n".join("CCACGTGG".join(map("".join, pair)) for pair in flanks))
    app.run("Scan…")
    app.settle()
    assert app.view.title == "Ranking"
    everything = app.export_data("Export sites…", tmp_path / "hits.bed").read_text().splitlines()
    assert len(everything) == app.workspace.item.content.ranking.hits.sum()
    app.type(app.view.finder, "myc")
    app.click(app.view.open_button)
    app.settle()
    assert app.view.title == "Sites"
    assert len(app.view.sites) >= 55


def test_a_motif_is_named_from_jaspar(app):
    app.paste("TGCCCATATAAGGCA\nTGACCATATATGGTC\nTGCCCATATATGGTA\nTGACCTTATATGGGC\n" * 10)
    app.tab("Known")
    assert "SRF" in app.view.presenter.matches[0].matrix.title.upper()
    assert len(app.view.canvas.figure.logos) == len(app.view.presenter.matches) + 1


def test_two_alignments_are_contrasted(app):
    app.paste("AAKSA\nLLDSL\n" * 20)
    app.paste("AARSA\nLLRSL\n" * 20)
    app.tab("Contrast")
    heights, letters = (
        app.view.presenter.contrast.heights,
        app.view.presenter.contrast.first.alphabet.residues,
    )
    assert {letters[r]: heights[2, r] for r in np.flatnonzero(heights[2])} == {
        "R": 1,
        "K": -0.5,
        "D": -0.5,
    }


def test_an_ambiguous_matrix_is_asked_about_with_a_preview(app, cases):
    app.drop(cases / "15_square.pfm")
    dialog, consensus = app.dialog, set()
    for index in range(2):
        dialog.options.setCurrentIndex(index)
        consensus |= {word for word in ("CGTA", "TACG") if word in dialog.preview.toPlainText()}
    assert consensus == {"CGTA", "TACG"}
    app.click(dialog.open_button)
    app.settle()
    assert app.view.matrices[0].width == 4


def test_a_pasted_table_can_be_weighted_or_not(app, cases):
    app.drop(cases / "10_excel_paste.tsv")
    serines = set()
    for index in range(2):
        box = app.page.note.choices["counts"]
        box.textActivated.emit(box.itemText(index))
        app.settle()
        logo = app.view.figure.block.logo
        serines.add(round(logo.probabilities[4, logo.letters.index("S")], 6))
    assert serines == {0.9, 0.75}
    assert len(app.workspace.document.items) == 1


def test_regions_and_a_genome_give_sequences_or_features(app, tmp_path):
    app.paste(">chr1\nAAAACCCCGGGGTTTTACGT\n")
    (tmp_path / "peaks.bed").write_text("chr1\t4\t8\tp1\t0\t+\nchr1\t10\t14\tp2\t0\t-\n")
    app.drop(tmp_path / "peaks.bed")
    regions = app.workspace.address
    app.run("Extract regions…")
    app.settle()
    saved = read_file(app.export_data("Export sequences…", tmp_path / "p.sto", "Stockholm")).content
    assert [saved.text(0), saved.text(1)] == ["CCCC", "AACC"]
    app.visit(regions)
    app.command("Add as features…")
    app.choose("Genome", "Pasted text 1")
    app.submit()
    app.tab("Features")
    assert [feature.label for feature in app.view.figure.sequences.features] == ["p1", "p2"]


def test_scan_offers_only_what_suits_the_sequences(app):
    user = Newcomer(app.window)
    app.window.resize(1280, 760)
    app.paste("TGACTCA\nTGAGTCA\n" * 5)
    app.paste(">dna\n" + "ACGGTGACTCATT" * 9)
    app.paste(">protein\n" + "MKLVEFRASAPQIW" * 9)
    user.press("Scan")
    assert (user.options("Motifs"), user.options("Control set")) == ([], ["None"])
    user.pick("In", "Pasted text 2")
    assert user.options("Motifs")[::2] == ["Pasted text 1", "All of JASPAR 2026 CORE"]
    assert user.options("Control set") == ["None", "Pasted text 1"]
    user.pick("In", "Pasted text 3")
    user.press("Scan")
    user.reads("Type a word, or open a motif file")
    user.fill("Or a word", "RASA")  # Which could be read as DNA.
    user.press("Scan")
    assert app.view.sites.start.tolist() == list(range(6, 126, 14))


def test_a_typed_pattern_is_found_at_every_spacing(app):
    app.paste(">a\nMKCAACPLWE\n>b\nMCAAAACELW\n>c\nMKLWCAACEF\n>d\nMCAAAAACEW")
    app.command("Scan…")
    next(
        e for e in app.dialog.findChildren(QLineEdit) if e.accessibleName() == "Or a word"
    ).setText("C-x(2,4)-C-{P}.")
    app.submit()
    result = app.workspace.item.content
    hits = [found.hits(result.sequences) for found in result.found]
    assert [(each.width, each.sequence.tolist()) for each in hits] == [(5, [2]), (6, []), (7, [1])]
