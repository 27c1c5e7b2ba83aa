import os
import re
import shutil
import subprocess
from collections import defaultdict
from html.parser import HTMLParser

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from motifstudio import cli
from motifstudio.analyses.common.references import Cite
from motifstudio.core.errors import UserError
from motifstudio.gui.actions import writing_up
from motifstudio.project.report import writing
from tests.gui.everything import CASES, EXAMPLES, dna, go_to

MARKUP, FORMULA = "<b>x</b>", "=1+1"
WORD = "TTGACGCATGTC"


class Report(HTMLParser):
    """Read by the standard library, which shares nothing with what wrote it."""

    def __init__(self, path):
        super().__init__()
        self.source, self._tag = path.read_text("utf-8"), ""
        self.tags, self.values, self.texts = set(), defaultdict(list), defaultdict(list)
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self._tag = tag
        self.tags.add(tag)
        for name, value in attributes:
            self.values[name].append(value)

    def handle_data(self, data):
        self.texts[self._tag].append(data)


def begin(app, path, **settings):
    app.answer_file_dialog(path)
    app.run("Export report…", **settings)
    return app.dialog


def export(app, path, **settings):
    begin(app, path, **settings)
    app.wait_until(lambda: app.dialog is None)
    assert not app.errors
    return Report(path)


@pytest.fixture
def awkward(app, tmp_path):
    """A scan in which a file, two sequences and a motif have names that could be misread."""
    names = [MARKUP, FORMULA, "</svg><script>alert(1)</script>", "bell\x07"]
    file = tmp_path / f"{FORMULA}.fa"
    file.write_text("".join(f">{n}\n{dna(30 + i, i)}{WORD}\n" for i, n in enumerate(names)))
    app.drop(file)
    rows = (f"{base} [ {' '.join(str(9 * (base == b)) for b in WORD)} ]" for base in "ACGT")
    app.paste(f">{MARKUP}\n" + "\n".join(rows))
    app.run("Scan…")
    app.settle()
    return app


def test_names_stay_text_in_the_window_the_report_and_tables(awkward, tmp_path):
    app = awkward
    table = app.export(tmp_path / "sites.tsv").read_text()
    assert f"{MARKUP}\t'{FORMULA}\t" in table and f"{MARKUP}\t{MARKUP}\t" in table
    app.command("Methods…")
    app.click(app.dialog.copy_button)
    shown = app.dialog.text.toPlainText()
    assert f"scan {FORMULA}.fa (4 DNA" in shown and f"for {MARKUP} (1 motif)" in shown
    assert QApplication.clipboard().text() == shown
    app.dialog.reject()

    report = export(app, tmp_path / "report.html", known=False)
    assert not report.tags & {"b", "script"}
    assert {MARKUP, FORMULA} <= set(report.texts["td"]) & set(report.texts["text"])
    assert f"Motif 1: {MARKUP}" in report.texts["h3"] and f"{FORMULA}.fa" in report.texts["a"]


def test_a_report_has_every_kind_of_result_and_needs_nothing_else(app, tmp_path):
    app.drop(CASES.parent / "project" / "version1.motifstudio")
    before = app.workspace.project
    report = export(app, tmp_path / "report.html", rows=3, known=False)
    after = app.workspace.project
    assert (after.document, after.address) == (before.document, before.address)
    assert after.selections == before.selections and after.view_states == before.view_states

    items, text = before.document.items, "".join(report.texts["p"])
    assert report.texts["h3"].count("Methods") >= len(items)
    for item in items:
        assert item.name in report.texts["a"]
        assert set(getattr(item.content, "notices", ())) <= set(report.texts["li"])
    for paper in Cite:
        assert (paper.citation in text) == (paper.reference in text)
    assert Cite.MODELLING_ALIGNMENT.reference in text
    pairs = "The first 3 of 153 rows, by bits; 150 left out."
    assert any(caption.startswith(pairs) for caption in report.texts["caption"])

    ids = report.values["id"]
    links = [link for link in report.values["href"] if not link.startswith("data:image/png")]
    assert len(set(ids)) == len(ids)
    assert {*links, *re.findall(r"url\((?!data:)([^)]*)", report.source)} <= {f"#{i}" for i in ids}
    assert not report.values["src"] and report.source.count("@font-face") == 1
    assert report.values["content"][0].startswith("default-src 'none'; style-src 'sha256-")


def test_the_command_writes_the_windows_report_and_builds_no_widget(app, tmp_path):
    app.drop(sample := CASES.parent / "project" / "version1_views.motifstudio")
    wanted = export(app, tmp_path / "window.html", rows=3, known=False)
    widgets, path = set(QApplication.allWidgets()), tmp_path / "command.html"
    assert cli.main(["report", str(sample), "-o", str(path), "--rows", "3", "--no-known"]) == 0
    assert set(QApplication.allWidgets()) <= widgets
    assert Report(path).texts == wanted.texts and Report(path).values["d"] == wanted.values["d"]


def test_the_command_refuses_what_is_no_project_or_no_web_page(tmp_path, capsys):
    sample = CASES.parent / "project" / "version1.motifstudio"
    for file, name, words in (
        (CASES / "17_reverse.fa", "report.html", "not a project"),
        (sample, "report.pdf", "must end in .html"),
    ):
        assert cli.main(["report", str(file), "-o", str(tmp_path / name)]) == 1
        assert words in capsys.readouterr().err and not (tmp_path / name).exists()


def test_an_input_is_reported_whole_and_its_tabs_add_their_methods(app, tmp_path):
    app.drop(CASES / "03_softmasked.fa", EXAMPLES / "splice_donors.txt")
    go_to(app, "splice_donors.txt")
    app.view.select(app.view.selection.with_rows(np.arange(759) < 2))
    for tab, words in {
        "Logo": "n = 2 of 759 sequences",
        "Contrast": "Fisher's exact test",
        "Try a sequence": "(n = 759 sequences, 9 columns), without sequence weights",
    }.items():
        app.tab(tab)
        app.command("Methods…")
        assert words in app.dialog.text.toPlainText()
        app.dialog.reject()
    text = "".join(export(app, tmp_path / "report.html", modelling=True).texts["p"])
    for words in ("(n = 759 sequences)", "JASPAR 2026 CORE (2,633 motifs)", "G-test", "Fisher"):
        assert words in text


def test_a_page_has_the_methods_of_its_panels(app):
    app.drop(EXAMPLES / "splice_donors.txt")
    source = app.workspace.address
    for tab in ("Logo", "Dependence"):
        app.visit(source)
        app.tab(tab)
        app.command("Add to page")
        app.settle()
    go_to(app, app.workspace.document.items[-1].name)
    app.command("Methods…")
    text = app.dialog.text.toPlainText()
    assert app.view.title == "Page" and text.count("Sequence logos (") == 1 and "G-test" in text
    app.dialog.reject()


def test_the_size_of_a_report_does_not_follow_that_of_its_inputs(app, tmp_path):
    app.paste("".join(f">{i}\n{dna(40, i % 500)}\n" for i in range(20_000)))
    app.paste(
        "".join(
            f">m{i}\n"
            + "".join(f"{b} [ {' '.join(str(9 * (b == c)) for c in dna(9, i))} ]\n" for b in "ACGT")
            for i in range(200)
        )
    )
    app.command("Scan…")
    app.choose("Motifs", "All of Pasted text 2")
    app.submit()
    report = export(app, tmp_path / "report.html", known=False)
    assert len(report.source) < 4_000_000
    text = "".join(report.texts["p"] + report.texts["caption"])
    for words in ("Only a part is drawn", "first 5 of the 200 motifs", "190 left out"):
        assert words in text


def test_results_with_nothing_in_them_are_reported_as_such(app, tmp_path):
    app.paste(">a\nA\n>b\nC\n")
    app.drop(CASES / "17_reverse.jaspar", EXAMPLES / "random_100.fa")
    for command, settings in {"Find motifs…": {}, "Scan…": {"p_value": 1e-9}}.items():
        app.run(command, **settings)
        app.settle()
    text = "".join(export(app, tmp_path / "report.html", known=False, modelling=True).texts["p"])
    assert "No motif met this standard." in text and "Even a perfect match" in text


@pytest.mark.parametrize("stage", ["at once", "Chance", "Saving"])
def test_cancelling_leaves_the_old_file(awkward, tmp_path, stage):
    app, folder = awkward, tmp_path / "out"
    folder.mkdir()
    (path := folder / "report.html").write_text("old")
    settings = writing_up.ReportSettings(known=False)
    report = writing_up.Report(app.workspace.project, settings, "Title")
    reporter = writing_up.Reporter(app.window, app.workspace, report, path)
    reporter.open()
    while stage != "at once" and stage not in reporter.doing.text():
        QApplication.processEvents()
    app.click(reporter.cancel_button)
    assert app.dialog is None
    app.workspace.jobs.close()  # Waits for the workers.
    assert path.read_text() == "old" and list(folder.iterdir()) == [path] and not app.errors


def test_a_failure_to_write_ends_in_a_banner(app, tmp_path, monkeypatch):
    def refuse(*_):
        raise UserError("The disk is full.")

    monkeypatch.setattr(writing, "write_text", refuse)
    app.drop(CASES / "17_reverse.fa")
    begin(app, tmp_path / "report.html")
    app.wait_until(lambda: app.dialog is None)
    assert app.errors == ["The disk is full."]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_chromium_shows_it_without_a_complaint(awkward, tmp_path):
    export(awkward, path := tmp_path / "report.html", known=False)
    flags = ["--headless", "--disable-background-networking", "--disable-gpu"]
    flags += ["--no-sandbox"] * (os.name == "posix" and os.geteuid() == 0)
    flags += [f"--user-data-dir={tmp_path / 'profile'}", "--enable-logging=stderr"]
    flags += [f"--screenshot={tmp_path / 'page.png'}", "--window-size=1280,1600"]
    run = subprocess.run(
        ["chromium", *flags, path.as_uri()], capture_output=True, text=True, timeout=80, check=True
    )
    # A breach of the policy, a bad font and a bad shape are all reported on the console.
    assert "CONSOLE" not in run.stderr
    image = QImage(str(tmp_path / "page.png"))
    colours = {
        image.pixelColor(x, y).name() for x in range(300, 1280, 4) for y in range(0, 1500, 4)
    }
    assert {"#009e73", "#0072b2", "#e9a500", "#cf3f14"} <= colours  # The logo's letters.
    assert image.pixelColor(5, 5).name() == "#f5f6f8"  # The contents, so the style was allowed.
