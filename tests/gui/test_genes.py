"""From a genome and a pasted list of genes to their motif and its other targets."""

import csv
import re

from PySide6.QtTest import QTest

from motifstudio.core.progress import Progress
from motifstudio.project import file
from tests.analyses.test_gene_regions import genbank, letters
from tests.gui.newcomer import Newcomer

SOS_GENES = "recA, lexA, sulA, umuD, uvrA, uvrB, uvrD, recN, ruvA, dinB, dinD, dinG, dinI, polB"


def test_sos_genes_to_lexa_and_its_targets_in_eight_clicks(app, outside_data, tmp_path):
    app.window.resize(1280, 760)
    user = Newcomer(app.window)
    user.drop(*sorted((outside_data / "genome").iterdir()))
    user.paste(SOS_GENES)
    user.press("Gene regions")
    user.submit()
    user.command("Find motifs…")
    user.submit()
    assert re.search("CTG.{10}CAG", user.view.report.name)
    user.command("Scan…")
    user.pick("In", "ecoli_k12.fa")  # Two clicks.
    user.submit()

    assert {"Gene", "Distance"} <= {each.title for each in user.view.site_list.records.columns}
    written = user.export(tmp_path / "hits.tsv").read_text().splitlines()
    hits = sorted(csv.DictReader(written, delimiter="\t"), key=lambda hit: -float(hit["bits"]))
    upstream = {hit["gene"] for hit in hits[:25] if -150 < int(hit["distance"]) < 0}
    assert {"recA", "lexA", "sulA"} <= upstream


def test_genes_are_found_cut_and_saved(app, tmp_path):
    app.paste(genbank())
    app.tab("Genes")
    QTest.keyClicks(app.view.finder, "ensg00001")
    assert app.view.gene_table.records.order.tolist() == [1]
    app.paste("Abc1\nrecA")
    for others in (False, True):
        app.visit(app.workspace.document.items[1].opening_address)
        app.run("Gene regions…", upstream=20, others=others)
        app.settle()
        assert "Found no gene for 1 name: recA." in app.page.note.notices.text()

    saved = file.load(app.save(tmp_path / "genes.motifstudio"), Progress())
    genome, names, listed, control = (item.content for item in saved.document.items)
    assert genome.sequences.genes.named("xyz") == [1] and list(names.names) == ["Abc1", "recA"]
    assert listed.sequences.text(0) == letters((81, 100))
    assert control.sequences.text(0) == letters((901, 920), strand="-")
