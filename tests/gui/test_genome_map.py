"""A scan of a genome on disk, with genes, in the window and after its file has gone."""

import csv

import numpy as np
from PySide6.QtWidgets import QLineEdit, QPushButton

from motifstudio.core.alphabet import DNA
from motifstudio.formats import reading

WORD = "TACTGTATGAGCATGGAGTC"


def test_a_genome_scan_zooms_to_letters_and_opens_without_its_file(app, tmp_path, monkeypatch):
    text = "".join(np.random.default_rng(0).choice(list("ACGT"), 4000))
    text = text[:1000] + WORD + text[1000:]
    (fasta := tmp_path / "genome.fa").write_text(f">chr1\n{text[2000:]}\n>chr2\n{text}\n")
    (gff := tmp_path / "genes.gff3").write_text(
        "##gff-version 3\nchr2\t.\tgene\t1061\t1900\t.\t+\t.\tID=g1;Name=recA\n"
    )
    monkeypatch.setattr(reading, "is_genome", lambda path, _: path == fasta)
    app.drop(fasta)
    genome = app.workspace.address
    app.drop(gff)
    app.visit(genome)
    app.command("Scan…")
    entries = app.dialog.findChildren(QLineEdit)
    next(entry for entry in entries if entry.accessibleName() == "Or a word").setText(WORD)
    app.dialog.form.editors["p_value"].write(1e-9)
    app.submit()

    def letters_in_view():
        app.tab("Sites")
        app.click_row(app.view.site_list, 0)
        app.tab("Map")
        app.click(app.view.closer)
        figure = app.view.figure
        span, origin = figure.span, len(text) - 2000
        assert figure.letter_width >= 8
        shown = range(origin + span.start, origin + span.stop)
        return DNA.decode(figure.codes_of(figure.sequences, shown)), text[span.start : span.stop]

    shown, true = letters_in_view()
    assert shown == true
    assert not app.view.missing.isVisible()
    assert [feature.label for feature in app.view.figure.features.features] == ["recA"]
    bars = app.view.presenter.spreads["genes"].histogram
    assert bars.edges[bars.bins[0]] <= -51 < bars.edges[bars.bins[0] + 1]

    app.save(project := tmp_path / "scan.motifstudio")
    moved = fasta.rename(tmp_path / "moved.fa")
    app.drop(project)
    app.settle()
    shown, true = letters_in_view()
    assert text[992:1028] in shown != true
    assert app.view.missing.isVisible()
    table = app.export_data("Export sites…", tmp_path / "hits.tsv").read_text()
    (hit,) = csv.DictReader(table.splitlines(), delimiter="\t")
    wanted = {"sequence": "chr2", "start": "1001", "site": WORD, "gene": "recA", "distance": "-51"}
    assert wanted.items() <= hit.items()

    app.click(app.view.missing.findChild(QPushButton))
    app.wait_until(lambda: app.dialog, 10)
    app.answer_file_dialog(moved)
    app.click(app.dialog.locate_button)
    app.wait_until(lambda: app.view.figure.genome, 10)
    assert letters_in_view() == (true, true)
    assert not app.view.missing.isVisible()
    assert not app.errors
