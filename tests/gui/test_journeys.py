"""From a file to a result, as someone who has read nothing would go, on a 1280 by 800 screen."""

import gzip
import json
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from motifstudio.gui.window import Window
from motifstudio.project.address import Address
from tests.gui.newcomer import Newcomer, clipped

AMINO_ACIDS = list("ACDEFGHIKLMNPQRSTVWY")
CTCF_CORE = "TGGCCACCAGGGGGCGCTA"


def arrive(window):
    window.resize(1280, 760)
    user = Newcomer(window)
    user.menu("View", "Appearance", "Dark" if window.devicePixelRatio() == 2 else "Light")
    return user


@pytest.fixture
def user(app):
    return arrive(app.window)


def pdf_width_mm(path):
    points = re.search(rb"/MediaBox \[0 0 ([\d.]+)", path.read_bytes())[1]
    return float(points) * 25.4 / 72


def svg_words(path):
    return " ".join(text.strip() for text in ElementTree.parse(path).getroot().itertext())


def bed_rows(path):
    rows = (line.split("\t") for line in path.read_text().splitlines())
    return [(row[0], int(row[1]), int(row[2]), row[3], row[5]) for row in rows]


def export_bed(user, path):
    user.export_list("Export sites…")
    user.pick("Format", "BED")
    return bed_rows(user.press_and_save("Export sites", path))


def write_peaks(path, count, seed):
    """Of 100 bases, each with a site near its middle. Returns where the sites start."""
    random = np.random.default_rng(seed)
    starts, peaks = random.integers(31, 51, count), random.choice(list("ACGT"), (count, 100))
    for peak, start in zip(peaks, starts, strict=True):
        kept = np.flatnonzero(random.random(len(CTCF_CORE)) > 0.1)
        peak[start + kept] = np.array(list(CTCF_CORE))[kept]
    path.write_text("".join(f">peak{i}\n{''.join(peak)}\n" for i, peak in enumerate(peaks)))
    return starts


def spreadsheet(seed, **fixed):
    peptides = np.random.default_rng(seed).choice(AMINO_ACIDS, (60, 11))
    for letter, column in fixed.items():
        peptides[:, column] = letter
    return "Protein\tPeptide\n" + "".join(f"P{i}\t{''.join(p)}\n" for i, p in enumerate(peptides))


def test_an_alignment_is_cropped_renumbered_and_exported(user, examples, tmp_path):
    user.drop(examples / "fn3.sto")
    user.tab("Logo")
    logo = user.view.figure
    first, last = ((logo.left + logo.column_width * (p - 0.5), 60) for p in (16, 28))
    user.drag(user.view.canvas, first, last)
    user.reads("13 columns; position 24 says most, with 94% W")
    user.press("Keep this crop")
    user.press("Number from 1")
    user.reads("13 columns; position 9 says most, with 94% W")

    user.press("Export figure")
    user.pick("Format", "PDF")
    user.press("One column")
    user.wait_until(lambda: user.dialog.size_note.text().startswith("85"))
    (annotated,) = user.numbers("85 × # mm")
    user.press("Footnotes under logos")
    user.wait_until(lambda: user.numbers("85 × # mm")[0] < annotated)
    pdf = user.press_and_save("Save…", tmp_path / "logo.pdf")
    assert pdf_width_mm(pdf) == pytest.approx(85, abs=0.2)  # PDF pages come in whole points.
    user.menu("Figure", "Copy caption")
    caption = QApplication.clipboard().text()
    assert caption.startswith("Sequence logo of fn3.sto, positions 1 to 13 (n = 98;")


def test_a_genomes_weakest_sites_are_explained(user, examples, tmp_path):
    genome = examples / "haemophilus_influenzae.fa.gz"
    user.drop(genome)
    user.press("Find motifs…")
    user.fill("Most motifs", "1")
    user.press("Find motifs")
    called, false = user.numbers("# sites called; about # may be false")
    assert 1400 < called < 2200 and false < called / 10
    user.click_bar(0)
    assert user.numbers("its probability is #")[0] < 0.05
    seen, by_chance = user.numbers("bits or more: # seen, # expected by chance")
    assert by_chance < seen / 2

    user.press("Export figure")
    user.pick("Content", "Logo alone")
    words = svg_words(user.press_and_save("Save…", tmp_path / "uptake.svg"))
    assert "AAGTGCGGT" in words and "sites selected" not in words
    user.tab("Chance")
    rows = export_bed(user, tmp_path / "uptake.bed")
    assert len(rows) == called
    letters = "".join(gzip.decompress(genome.read_bytes()).decode().splitlines()[1:]).upper()
    core = {"+": "AAGTGCGGT", "-": "ACCGCACTT"}
    exact = sum(core[strand] in letters[start:end] for _, start, end, _, strand in rows)
    assert exact >= 0.95 * sum(map(letters.count, core.values()))


def test_a_motif_in_peaks_is_named_and_found_in_other_peaks(user, tmp_path):
    write_peaks(tmp_path / "peaks.fa", 120, seed=1)
    planted = write_peaks(tmp_path / "others.fa", 40, seed=2)
    user.drop(tmp_path / "others.fa", tmp_path / "peaks.fa")
    user.reads("probably not aligned")
    user.press("Find motifs…")
    user.press("Find motifs")
    user.tab("Known")
    user.reads("Most like .* CTCF")
    user.press("Name it CTCF")
    user.tab("Map")
    assert user.numbers("#% lie in the middle fifth")[0] > 80

    user.press("Scan")
    assert user.options("Motifs")[0] == "CTCF"
    user.pick("In", "others.fa")
    user.press("Scan")
    user.reads("hits stand out from chance .* in 40 of 40 sequences")
    rows = export_bed(user, tmp_path / "hits.bed")
    assert {name for *_, name, _ in rows} == {"CTCF"}
    for number, start in enumerate(planted):
        assert any(row[0] == f"peak{number}" and row[1] < start + 9 < row[2] for row in rows)


def test_an_insertion_is_followed_beside_the_matrixs_score(user, examples):
    user.drop(examples / "weird.txt")
    user.press("Build HMM")
    user.press("Build HMM")
    user.type(user.view.entry, "WETIRD")
    (hmm,) = user.numbers("WETIRD scores # bits.*5 matched, 1 inserted")
    (matrix,) = user.numbers("A position matrix.* gives it # bits")
    assert matrix < 0 < hmm
    user.visit(Address(user.view.item.parent))
    user.tab("Try a sequence")
    assert user.numbers("WETIRD scores from # under matrix") == [matrix]


def test_splice_donors_have_coupled_positions(user, examples):
    donors = (examples / "splice_donors.txt").read_text().split()
    user.drop(examples / "splice_donors.txt")
    user.tab("Dependence")
    user.reads("depend on each other, 1 and 2 most of all")
    logo = user.view.canvas.figure
    user.drag(user.view.canvas, (logo.to_x(0.5), logo.letters_area.top() + 6))
    starting_with_c = sum(donor.startswith("C") for donor in donors)
    assert user.numbers("the # of # with C at 1") == [starting_with_c, len(donors)]
    user.menu("Figure", "Add to page")
    user.tab("Models")
    user.reads("The (tree|branched) model .* describes the alignment")
    user.menu("Figure", "Add to page")
    user.visit(list(user.window.sidebar.entries)[-1])
    user.reads("2 panels, 180 × ")
    user.reads(r"\(A\) Dependence between positions .* \(B\) ")


def test_pasted_peptides_are_compared_with_a_control(user, tmp_path):
    QApplication.clipboard().setText(spreadsheet(1, R=2, S=5))
    user.press("Paste")
    user.reads("column “Peptide”")
    user.tab("Contrast")
    QApplication.clipboard().setText(spreadsheet(2, S=5))
    user.press("Paste one")
    assert user.options("Compare with") == ["Pasted text 2"]
    user.reads(r"\bR\b.* 3\b")

    user.press("Export figure")
    words = svg_words(user.press_and_save("Save…", tmp_path / "contrast.svg"))
    assert words.index("Pasted text 1") < words.index("Pasted text 2")
    user.answer_file_dialog(tmp_path / "contrast.tsv")
    user.export_list("Export numbers…")
    assert len((tmp_path / "contrast.tsv").read_text().splitlines()) > 11


def test_a_repeat_in_the_globin_region_outlasts_quitting(user, examples, tmp_path):
    user.drop(examples / "beta_globin.gb.gz")
    user.press("Compare models…")
    user.press("Compare models")
    user.reads("The (repeats|experts) model .* describes 73,308 bases")
    user.tab("Information")
    track = user.view.track.figure
    user.drag(user.view.track, (track.to_x(40_000.0), track.area.center().y()))
    sentence = user.view.headline.text()
    copy, _, source, _ = user.numbers("#–#.* #–#")
    assert copy - source == pytest.approx(4936, abs=100)  # From HBG2 to HBG1, as annotated.

    user.answer_file_dialog(project := tmp_path / "globin.motifstudio")
    user.menu("File", "Save")
    user.menu("File", "Quit")
    assert not user.window.isVisible()
    again = Window()
    try:
        again.show()
        user = arrive(again)
        user.press("globin.motifstudio")
        assert project.exists() and user.view.headline.text() == sentence
        assert [row.name for row in user.view.copies.figure.rows] == ["copy", "source"]
    finally:
        again.leave()
        again.deleteLater()


def test_the_check_notices_a_clipped_button(user):
    user.button("Paste").setFixedWidth(20)
    assert clipped(user.window) == ["Paste"]


@pytest.mark.skipif("QT_SCALE_FACTOR" in os.environ, reason="this is that run")
def test_every_journey_in_the_dark_at_double_scale(tmp_path):
    screen = {"name": "retina", "width": 2560, "height": 1600, "logicalDpi": 96}
    (tmp_path / "screens.json").write_text(json.dumps({"screens": [screen]}))
    platform = f"offscreen:configfile={tmp_path / 'screens.json'}"
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-n0", "-q", "-p", "no:cacheprovider", __file__],
        env=os.environ | {"QT_SCALE_FACTOR": "2", "QT_QPA_PLATFORM": platform},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
