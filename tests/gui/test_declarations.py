"""The package in docs/architecture.md, dropped in, is all that a new analysis takes."""

import json
import re
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QToolBar

from motifstudio import analyses
from motifstudio.analyses import registry
from motifstudio.cli import main
from motifstudio.project import methods
from motifstudio.project.selection import Selection

DOCS = Path(__file__).parents[2] / "docs" / "architecture.md"
COMMANDS = {
    "discover": "crp_promoters.fa -o {out} --motifs 1",
    "scan": "weird.txt weird.txt -o {out}.tsv",
    "variants": "{out}.txt crp_promoters.fa ce1cg:2A>G -o {out}.tsv --p-value 0.5",
    "match": "{out}.txt",
    "score": "weird.txt weird.txt",
    "search": "weird.txt weird.txt -o {out}.tsv",
    "compare": "random_100.fa",
    "align": "low_information.fa low_information.fa",
    "build_hmm": "weird.txt",
    "contrast": "weird.txt weird.txt",
    "dependence": "weird.txt",
    "motif_models": "weird.txt",
}


@pytest.fixture
def toy(tmp_path, monkeypatch):
    (package := tmp_path / "analyses" / "composition").mkdir(parents=True)
    (package / "__init__.py").touch()
    (source,) = re.findall(r"```python\n([^`]*ANALYSES[^`]*)```", DOCS.read_text("utf-8"))
    (package / "declaration.py").write_text(source, "utf-8")
    monkeypatch.setattr(analyses, "__path__", [*analyses.__path__, str(package.parent)])
    (sequences := tmp_path / "two.fa").write_text(">a\nGGGCAT\n>b\nATATAC\n")
    yield sequences
    for name in [name for name in sys.modules if ".analyses.composition" in name]:
        del sys.modules[name]


def test_a_new_package_gets_a_command_whose_project_opens(toy, app, tmp_path, capsys):
    table, project = tmp_path / "gc.tsv", tmp_path / "gc.motifstudio"
    flags = ["--letters", "A", "-o", table, "--project", project, "--json"]
    assert main(["composition", str(toy), *map(str, flags)]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert rows == [{"sequence": "a", "count": 1}, {"sequence": "b", "count": 3}]
    assert table.read_text() == "sequence\tcount\na\t1\nb\t3\n"
    app.drop(project)
    assert app.view.headline.text() == "There are 4 of A."


def test_a_new_package_gets_a_form_runs_again_and_is_saved(toy, app, second, tmp_path):
    action = app.window.commands["Count letters…"]
    assert app.window.findChild(QToolBar).widgetForAction(action) and not action.isEnabled()
    app.drop(toy)
    app.run("Count letters…", letters="T")
    app.settle()
    app.command("Run again with changes…")
    assert app.dialog.form.value().letters == "T"
    app.dialog.form.editors["letters"].write("GC")
    app.submit()
    saved = app.save(tmp_path / "work.motifstudio")
    (later := second()).drop(saved)
    results = [(each.name, each.content.summary) for each in later.workspace.document.items[1:]]
    assert results == [("Counts 1", "There are 3 of T."), ("Counts 2", "There are 5 of GC.")]
    assert later.view.headline.text() == "There are 5 of GC."


def test_every_command_that_keeps_a_result_is_tried_below():
    assert {each.id for each in registry.every() if each.command and each.noun} == set(COMMANDS)


@pytest.mark.parametrize("id", COMMANDS)
def test_a_commands_project_opens_on_its_result_and_runs_again(
    id, app, examples, tmp_path, monkeypatch
):
    monkeypatch.chdir(examples)
    (tmp_path / "out.txt").write_text("TGACTCA\nTGAGTCA\n" * 5)
    words = [word.format(out=tmp_path / "out") for word in COMMANDS[id].split()]
    project = tmp_path / "a.motifstudio"
    assert main([id.replace("_", "-"), *words, "--project", str(project)]) == 0
    app.drop(project)
    first, workspace = app.workspace.item, app.workspace
    assert registry.of_result(first.content).id == id
    assert app.view.headline.text() and not app.view.unready
    assert "Motif Studio" in methods.of_item(workspace.document, first, Selection())[0]
    app.run("Run again with changes…")
    app.settle()
    again = workspace.item
    assert (again.name, again.parent, app.errors) == (first.name[:-1] + "2", first.parent, [])
    assert (again.findings or again.content).summary == (first.findings or first.content).summary


def test_a_logos_project_opens_on_the_motif_as_it_was_drawn(app, examples, tmp_path):
    flags = ["--motif", "CTCF", "--units", "probability", "--project", tmp_path / "a.motifstudio"]
    arguments = [examples / "jaspar2026_core.jaspar.gz", "-o", tmp_path / "a.tsv", *flags]
    assert main(["logo", *map(str, arguments)]) == 0
    app.drop(tmp_path / "a.motifstudio")
    item = app.workspace.item
    assert "CTCF" in item.motifs[app.workspace.selection(item.key).first_row].title
    assert item.logo.units == "probability"


@pytest.mark.parametrize(
    "arguments",
    [
        "discover {sequences} -o .",
        "dependence {sequences} --project run.motifstudio",
        "info {sequences} --project run.motifstudio",
        "compare {sequences} --track run.motifstudio",
    ],
)
def test_a_command_replaces_its_own_project_and_never_a_persons(
    arguments, app, cases, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    sequences, project = cases / "11_small_sample.fa", tmp_path / "run.motifstudio"
    words = [word.format(sequences=sequences) for word in arguments.split()]
    assert main(["info", str(sequences), "--project", str(project)]) == main(words) == 0
    project.unlink()
    app.drop(sequences)
    whole = app.save(project).read_bytes()
    for work in (whole, whole[:-40]):
        project.write_bytes(work)
        assert main(words) == 1
        assert "run.motifstudio: It is a project that may hold" in capsys.readouterr().err
        assert project.read_bytes() == work
