"""A contribution matrix in the window, in a saved project and on the command line."""

import pytest

from motifstudio.analyses.logo.prose import matrix_logos
from motifstudio.cli import main
from motifstudio.core.progress import Progress
from motifstudio.project import file


def test_it_is_drawn_exported_and_saved(app, cases, tmp_path):
    app.drop(cases / "29_cwm.meme")
    assert "G at position 3, with +0.168" in app.view.headline.text()
    assert "below the axis" in app.view.caption()
    assert "units" not in app.view.options.form.editors
    assert ">contribution<" in app.export(tmp_path / "logo.svg").read_text()
    rows = app.export(tmp_path / "logo.tsv").read_text().splitlines()
    assert rows[2].split() == ["2", "-0.01", "-0.01", "-0.01", "0.15"]
    saved = file.load(app.save(tmp_path / "cwm.motifstudio"), Progress())
    (matrix,) = saved.document.items[0].content.matrices
    assert matrix.contributions
    methods = matrix_logos(saved.document.items[0].content, saved.document.items[0].logo)
    assert "drawn as given" in methods
    assert "bits" not in methods
    assert matrix.counts[2].tolist() == [-0.016, -0.016, 0.168, -0.016]


def test_a_scan_in_the_window_asks_for_probabilities(app, cases):
    app.drop(cases / "17_reverse.fa")
    app.drop(cases / "29_cwm.meme")
    app.run("Scan…")
    app.settle()
    assert any("needs probabilities" in message for message in app.errors)


@pytest.mark.parametrize("command", ["scan", "match", "convert"])
def test_commands_ask_for_probabilities(qapp, cases, tmp_path, capsys, command):
    rest = {
        "scan": [cases / "17_reverse.fa", "-o", tmp_path / "hits.tsv"],
        "match": [],
        "convert": ["-o", tmp_path / "out.jaspar"],
    }
    assert main([command, *map(str, [cases / "29_cwm.meme", *rest[command]])]) != 0
    assert "needs probabilities" in capsys.readouterr().err
