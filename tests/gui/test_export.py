import csv
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from motifstudio.figures import export
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.tables import tsv
from motifstudio.gui.views.view import View
from tests.figures.pictures import missing_ink, rendered


def every_kind(base):
    return {each for kind in base.__subclasses__() for each in {kind} | every_kind(kind)}


def every_view(app):
    app.example("crp_promoters.fa")
    app.run("Scan…")
    app.example("weird.txt")
    app.run("Search with HMM…")
    app.example("jaspar2026_core.jaspar.gz")
    locus = "LOCUS       tiny 400 bp DNA\nFEATURES\n     gene            9..90\n"
    unit = "".join(np.random.default_rng(0).choice(list("acgt"), 200))
    app.paste(f"{locus}ORIGIN\n        1 {unit}{unit}\n//\n")
    for command in ("Compare models…", "Align…", "Scan…"):
        app.run(command)
        app.settle()
    app.paste("tiny\t0\t10\ntiny\t20\t50\n")
    seen = set()
    for address in list(app.window.sidebar.entries):
        app.visit(address)
        for title in [app.page.tabs.tabText(i) for i in range(app.page.tabs.count())]:
            app.tab(title)
            if type(app.view) not in seen:
                seen.add(type(app.view))
                yield app.view


def test_every_view_exports_alike_in_every_format(app, tmp_path):
    kinds = set()
    for view in every_view(app):
        kinds.add(type(view))
        assert (view.unready, app.errors) == ("", [])
        page = export.Page(view.figures(LIGHT, whole=not view.shows_part), 120)
        for suffix in (".svg", ".pdf"):
            page.save(path := tmp_path / f"{type(view).__name__}{suffix}")
            # A stand-in font ends a line a little sooner; a lost axis is a tenth of the ink.
            assert missing_ink(rendered(path), page.image(120)) < 0.04, path.name
        assert "<image" not in path.with_suffix(".svg").read_text()
        header, *rows = csv.reader("".join(tsv(view.table()())).splitlines(), delimiter="\t")
        assert {len(row) for row in rows} == {len(header)}
    assert kinds == {kind for kind in every_kind(View) if hasattr(kind, "title")}


def test_a_figure_is_saved_at_the_width_asked_for(app, tmp_path):
    app.example("splice_donors.txt")
    app.tab("Logo")
    png, svg, pdf = (app.export(tmp_path / f"logo.{s}", 120) for s in ("png", "svg", "pdf"))
    assert QImage(str(png)).width() == round(120 / 25.4 * 300)
    assert ElementTree.parse(svg).getroot().get("width") == "120mm"
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+)", pdf.read_bytes())
    assert float(box[1]) == pytest.approx(120 / 25.4 * 72, abs=0.5)


def test_an_axis_is_numbered_on_paper(app, tmp_path):
    app.example("weird.txt")
    app.tab("Posterior")
    texts = list(ElementTree.parse(app.export(tmp_path / "heat.svg")).getroot().itertext())
    assert texts.count("5") == 2


def test_selected_sequences_are_exported(app, tmp_path):
    app.paste(">a\nACGT\n>b\nACGA\n>c\nTTTT\n")
    app.view.select(app.view.selection.with_rows(np.array([False, True, False])))
    app.command("Export sequences…")
    app.choose("Sequences", "Selected (1)")
    app.answer_file_dialog(tmp_path / "b.fasta")
    app.submit()
    assert (tmp_path / "b.fasta").read_text().split() == [">b", "ACGA"]


def test_the_numbers_are_those_of_the_selection(app, tmp_path):
    app.paste("ACGT\nACGA\nTTTT\n")
    app.view.select(
        app.view.selection.with_rows(np.array([1, 1, 0], bool)).with_columns(range(2, 4))
    )
    app.tab("Logo")
    rows = list(
        csv.DictReader(app.export(tmp_path / "logo.tsv").read_text().splitlines(), delimiter="\t")
    )
    assert [(row["position"], row["G"], row["T"]) for row in rows] == [
        ("3", "1", "0"),
        ("4", "0", "0.5"),
    ]


def test_names_stay_text_in_svg(app, tmp_path):
    app.paste("><b>x</b>\nACGT\n>a&b\nACGA\n")
    texts = set(ElementTree.parse(app.export(tmp_path / "names.svg")).getroot().itertext())
    assert {"<b>x</b>", "a&b"} <= texts


def test_copy_puts_the_figure_on_the_clipboard(app):
    app.example("splice_donors.txt")
    app.command("Copy image")
    assert QApplication.clipboard().image().width() == round(180 / 25.4 * 300)


def test_a_huge_alignment_exports_the_part_on_screen(app):
    app.paste(("ACGT" * 250 + "\n") * 500)
    app.command("Export figure…")
    assert app.dialog.extent.currentText() == "Part on screen"
    assert app.dialog.save_button.isEnabled()
    app.dialog.reject()


def test_a_save_that_fails_says_so(app, tmp_path, monkeypatch):
    app.example("splice_donors.txt")
    monkeypatch.setattr(app.window.exporter, "_ask_path", lambda *_: tmp_path / "gone" / "x.tsv")
    app.command("Export numbers…")
    app.settle()
    assert app.errors[0].startswith("x.tsv: It cannot be written")
