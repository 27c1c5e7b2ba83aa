import csv
import re
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from motifstudio.figures import export
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import LIGHT
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.registry import PlainPresenter
from motifstudio.formats import reading
from motifstudio.formats.tables import tsv
from motifstudio.gui.controls import preview
from motifstudio.project.paper import Paper
from tests.figures.pictures import (
    fonts_in,
    in_chromium,
    missing_ink,
    output_of,
    rendered,
    spoilt_text,
    texts_in,
)
from tests.test_search_outputs import reads


def every_kind(base):
    return {each for kind in base.__subclasses__() for each in {kind} | every_kind(kind)}


def every_view(app, monkeypatch, genome):
    app.example("crp_promoters.fa")
    app.run("Scan…")
    app.settle()
    app.paste("ce1cg:2 A>G\nce1cg:9000 A>G\n")
    app.run("Score variants…", p_value=0.5)
    app.settle()
    app.example("weird.txt")
    app.run("Search with HMM…")
    app.paste("".join(f">r{i}\n{text}\n" for i, text in enumerate(reads())))
    app.run("Find motifs…")
    app.settle()
    app.example("jaspar2026_core.jaspar.gz")
    locus = "LOCUS       tiny 400 bp DNA\nFEATURES\n     gene            9..90\n"
    unit = "".join(np.random.default_rng(0).choice(list("acgt"), 200))
    app.paste(f"{locus}ORIGIN\n        1 {unit}{unit}\n//\n")
    for command in ("Compare models…", "Align…", "Scan…"):
        app.run(command)
        app.settle()
    app.paste("tiny\t0\t10\ntiny\t20\t50\n")
    app.command("Add to page")
    app.paste("Abc1\nrecA\n")
    genome.write_text(f">chr1\n{unit}\n")
    monkeypatch.setattr(reading, "is_genome", lambda path, _: path == genome)
    app.drop(genome)
    seen = set()
    for address in list(app.window.sidebar.entries):
        app.visit(address)
        for title in [app.page.tabs.tabText(i) for i in range(app.page.tabs.count())]:
            app.tab(title)
            if type(app.view.presenter) not in seen:
                seen.add(type(app.view.presenter))
                yield app.view


def test_every_view_fits_one_column_and_exports_alike_in_every_format(app, tmp_path, monkeypatch):
    kinds, expected = set(), {}
    for view in every_view(app, monkeypatch, tmp_path / "genome.fa"):
        kinds.add(type(view.presenter))
        assert (view.unready, app.errors) == ("", [])
        page = export.Page(view.figures(LIGHT, whole=not view.presenter.shows_part), 85)
        svg, pdf = (
            tmp_path / f"{type(view.presenter).__name__}{suffix}" for suffix in (".svg", ".pdf")
        )
        expected[svg.name] = page.image(120)
        # A stand-in font ends a line a little sooner, which tells most in a figure that is all
        # prose. A lost axis is a tenth of the ink.
        prose = {type(figure) for figure in view.presenter.shown.values()} == {Remark}
        allowed = 0.1 if prose else 0.05
        for path in (svg, pdf):
            page.save(path)
            assert missing_ink(rendered(path), expected[svg.name]) < allowed, path.name
        assert "<image" not in svg.read_text()
        assert spoilt_text(svg) == [], svg.name
        assert fonts_in(pdf) == {("CID TrueType", "yes")}
        written = Counter("".join(text for text, _ in texts_in(svg)).replace(" ", ""))
        # Inter has one glyph for both marks, and Qt's PDF names it by the lower code point.
        found = output_of("pdftotext", "-raw", pdf, "-").decode().replace("\u02ee", "”")
        assert not written - Counter(found), pdf.name
        header, *rows = csv.reader("".join(tsv(view.table()())).splitlines(), delimiter="\t")
        assert {len(row) for row in rows} == {len(header)}
    # No result here lacks a view of its own, so none gets the plain one.
    assert kinds == {kind for kind in every_kind(Presenter) if "id" in vars(kind)} - {
        PlainPresenter
    }
    sizes = {name: image.size() for name, image in expected.items()}
    for name, picture in in_chromium(sizes, tmp_path).items():
        assert missing_ink(picture, expected[name]) < 0.03, name


def test_the_paper_is_remembered_and_the_caption_copied(app, tmp_path):
    app.example("splice_donors.txt")
    app.tab("Logo")
    app.command("Export figure…")
    dialog = app.dialog
    app.click(dialog.presets[85])
    app.choose("Format", "PNG")
    app.choose("Background", "Transparent")
    dialog.dpi.setValue(600)
    app.click(dialog.copy_button)
    assert "n = 759" in QApplication.clipboard().text()
    app.answer_file_dialog(tmp_path / "logo.png")
    app.click(dialog.save_button)
    app.settle()
    saved = QImage(str(tmp_path / "logo.png"))
    assert (saved.width(), saved.pixelColor(0, 0).alpha()) == (2008, 0)
    app.command("Export figure…")
    assert app.dialog.paper == Paper(format="png", width_mm=85, dpi=600, transparent=True)
    app.wait_until(lambda: app.dialog.preview.image is not None)
    shown = app.dialog.preview.image
    assert shown.width() / shown.height() == pytest.approx(saved.width() / saved.height(), 0.01)
    app.dialog.reject()


def test_cancel_in_the_middle_of_drawing_saves_nothing(app, tmp_path, monkeypatch):
    monkeypatch.setattr(preview, "SLICE_SECONDS", 0)
    monkeypatch.setattr(app.window.exporter, "_ask_path", lambda *_: tmp_path / "big.svg")
    app.paste(("ACGT" * 50 + "\n") * 20)
    app.command("Export figure…")
    dialog, shares = app.dialog, []

    def cancel_halfway(value):
        shares.append(value / dialog.bar.maximum())
        if shares[-1] > 0.5:
            QTimer.singleShot(0, dialog, dialog.reject)

    dialog.bar.valueChanged.connect(cancel_halfway)
    app.click(dialog.save_button)
    app.settle()
    assert 0.5 < max(shares) < 0.7
    assert (app.dialog, app.errors, (tmp_path / "big.svg").exists()) == (None, [], False)


def test_a_lone_sequence_reads_in_order_on_a_narrow_page(app, tmp_path):
    letters = "".join(np.random.default_rng(0).choice(list("ACGT"), 130))
    app.paste(f">one\n{letters}\n")
    texts = texts_in(app.export(tmp_path / "one.svg", 85))
    assert "".join(text for text, _ in texts if text.isalpha()) == letters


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


def test_renamed_rows_are_announced(app, tmp_path):
    said = []
    app.window.workspace.announced.connect(said.append)
    app.paste(">a\nACGT\n>a\nACGA\n")
    app.export_data("Export sequences…", tmp_path / "a.sto", "Stockholm")
    assert "Renamed 1 row" in said[-1]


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
