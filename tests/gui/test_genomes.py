"""From peaks and a genome that stays in its file, to their sequences and controls."""

from functools import partial

import numpy as np
import pytest

from motifstudio.formats.genomes import fasta_index
from motifstudio.formats.reading import read_file
from motifstudio.gui.actions import opening
from motifstudio.gui.launch import runner

LETTERS = "".join(np.random.default_rng(1).choice(list("ACGT"), 20_000))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(fasta_index, "cache_folder", lambda: tmp_path / "cache")
    for module in (opening, runner):
        monkeypatch.setattr(module, "read_file", partial(read_file, large=10_000))
    genome, peaks = tmp_path / "genome.fa", tmp_path / "peaks.narrowPeak"
    genome.write_text(f">chr1\n{LETTERS}\n")
    rows = (f"chr1\t{i}000\t{i}400\tp{i}\t{i}\t.\t2\t3\t4\t70\n" for i in range(1, 6))
    peaks.write_text("".join(rows))
    return peaks, genome


def test_a_project_opens_without_its_genome_and_asks_when_it_is_needed(app, files, tmp_path):
    app.drop(*files)
    app.dialog.form.editors["best"].write(2)
    app.submit()
    cut = app.workspace.item.content.sequences
    assert cut.text(0) == LETTERS[5020:5120] and list(cut.places.labels) == ["p5", "p4"]
    project = app.save(tmp_path / "peaks.motifstudio")
    moved = files[1].rename(tmp_path / "moved.fa")
    app.drop(project)
    regions, genome, _ = app.workspace.document.items
    assert regions.content.regions.scores.tolist() == [1, 2, 3, 4, 5]
    here = app.workspace.address
    app.visit(genome.opening_address)
    assert "20,000 bases" in app.page.note.facts.text() and not app.dialog
    app.visit(here)
    app.run("Draw controls…")
    app.settle()
    app.answer_file_dialog(moved)
    app.click(app.dialog.locate_button)
    app.settle()
    assert app.workspace.item.name.startswith("Controls for") and not app.errors


def test_a_genome_used_before_is_offered_again(app, second, files):
    app.drop(files[1])
    later = second()
    later.drop(files[0])
    later.command("Extract regions…")
    later.choose("Genome", "genome.fa (used before)")
    later.submit()
    assert later.workspace.item.content.sequences.text(0) == LETTERS[1020:1120]
    assert later.workspace.document.items[1].name == "genome.fa"
