import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QLabel, QPushButton

from motifstudio import cli
from motifstudio.analyses import registry
from motifstudio.analyses.common.dataset import Dataset, Library, RegionSet
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats.tables import tsv
from motifstudio.gui.actions import recent, recovery
from motifstudio.project.figure_page import FigurePage
from tests.gui.everything import every_view, go_to, make_everything, named
from tests.project.test_version_1 import SAMPLE

ROWS = ">a\nACGTAC\n>b\nACGTTC\n"


def shown(app):
    return {
        place: view.unready or (view.headline.text(), "".join(tsv(view.table()())))
        for place, view in every_view(app)
    }


def names(app):
    return [item.name for item in app.workspace.document.items]


def press(app, text):
    app.click(next(b for b in app.window.banners.findChildren(QPushButton) if b.text() == text))
    app.settle()


def test_every_view_reads_the_same_after_saving_and_reopening(app, second, tmp_path):
    make_everything(app)
    kinds = {each.result for each in registry.every() if each.menu}
    kinds |= {Dataset, Library, RegionSet, ClassicRun, FigurePage}
    assert {type(item.content) for item in app.workspace.document.items} == kinds
    path, address = app.save(tmp_path / "all.motifstudio"), app.workspace.address
    focus = app.view.selection.focus

    later = second()
    later.drop(path)
    assert later.workspace.address == address
    assert later.view.selection.focus_in(later.view.sites) == focus is not None
    assert later.window.windowTitle().startswith("all")
    assert not later.window.isWindowModified()
    assert shown(later) == shown(app)

    go_to(later, "Search 1", 0)
    later.tab("Sites")
    width = later.view.sites.width
    later.run("Trim or extend…", left=-1)
    later.settle()
    assert later.view.sites.width == width - 1
    assert later.window.isWindowModified()
    assert not later.errors


def test_every_view_of_the_version_1_sample_opens(app):
    app.drop(SAMPLE)
    assert (app.workspace.item.name, app.view.title) == ("Search 1", "Map")
    titles = set()
    for (_, title), view in every_view(app):
        assert view.unready or view.caption().endswith("."), title
        titles |= set() if view.unready else {title}
    assert len(titles) >= 20
    assert not app.errors


def test_closing_asks_and_cancel_keeps_the_window(app, tmp_path):
    app.paste(ROWS)
    app.window.close()
    app.click(app.dialog.cancel_button)
    assert app.window.isVisible()
    app.window.close()
    app.answer_file_dialog(tmp_path / "kept")
    app.click(app.dialog.save_button)
    app.wait_until(lambda: not app.window.isVisible())
    assert recent.files() == [tmp_path / "kept.motifstudio"]


def test_a_failed_save_keeps_the_window_and_its_work(app, tmp_path):
    app.paste(ROWS)
    (folder := tmp_path / "stick").mkdir()
    app.save(folder / "p.motifstudio").unlink()
    folder.rmdir()
    app.paste(ROWS)
    app.window.close()
    app.click(app.dialog.save_button)
    app.settle()
    assert app.errors == ["p.motifstudio: It cannot be written: its folder does not exist."]
    assert app.window.isVisible()
    assert app.window.isWindowModified()


def test_undoing_back_to_what_was_saved_needs_no_saving(app, tmp_path):
    app.paste(ROWS)
    app.save(tmp_path / "p.motifstudio")
    app.command("Remove")
    assert app.window.saver.unsaved
    app.command("Undo")
    assert not app.window.saver.unsaved


def test_reopening_the_open_project_reads_what_has_just_been_saved(app, tmp_path):
    app.paste(ROWS)
    path = app.save(tmp_path / "p.motifstudio")
    app.paste(ROWS)
    app.drop(path)
    app.click(app.dialog.save_button)
    app.settle()
    assert names(app) == ["Pasted text 1", "Pasted text 2"]
    assert not app.workspace.past


def test_a_damaged_project_leaves_the_open_one_alone(app, tmp_path):
    app.paste(ROWS)
    path = app.save(tmp_path / "p.motifstudio")
    (cut := tmp_path / "cut.motifstudio").write_bytes(path.read_bytes()[:-30])
    app.drop(cut)
    assert app.errors[0].startswith("cut.motifstudio: It is damaged or incomplete")
    assert names(app) == ["Pasted text 1"]
    assert app.window.saver.path == path


def test_files_dropped_with_a_project_join_it(app, tmp_path, cases):
    app.paste(ROWS)
    path = app.save(tmp_path / "p.motifstudio")
    app.command("New project")
    assert not names(app)
    app.drop(cases / "04_iupac.fa", path.rename(tmp_path / "mailed.zip"))
    assert names(app) == ["Pasted text 1", "04_iupac.fa"]


def test_work_on_a_commands_project_is_saved_where_its_next_run_cannot_replace_it(
    app, examples, tmp_path
):
    cli.main(["discover", str(examples / "crp_promoters.fa"), "-o", str(tmp_path), "--motifs", "1"])
    written = (tmp_path / "run.motifstudio").read_bytes()
    app.drop(tmp_path / "run.motifstudio")
    assert (app.view.title, app.window.saver.unsaved) == ("Sites", False)
    app.paste(ROWS)
    app.answer_file_dialog(tmp_path / "mine")
    app.command("Save")
    app.settle()
    assert app.window.saver.path == tmp_path / "mine.motifstudio"
    assert (tmp_path / "run.motifstudio").read_bytes() == written


CRASH = """
import os, pathlib, sys
from PySide6.QtCore import QSettings
from motifstudio.gui import application
from motifstudio.gui.actions import recovery
from motifstudio.gui.window import Window
from tests.gui.driver import Driver

folder = pathlib.Path(sys.argv[1])
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
recovery.recovery_folder, recovery.SOONEST_MS = lambda: folder / "recovery", 10
program = application.QApplication([])
app = Driver(Window())
app.paste("ACGT\\nACGA")
app.save(folder / "p.motifstudio")
app.paste("WEIRD\\nWEIQH")
app.wait_until(lambda: not app.window.saver.autosave._timer.isActive())
app.settle()
os.kill(os.getpid(), 9)
"""


def test_work_is_offered_back_after_a_crash(app, second, tmp_path):
    root = Path(__file__).parents[2]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    crash = subprocess.run([sys.executable, "-c", CRASH, tmp_path], cwd=root, env=environment)
    assert crash.returncode in (-9, 9)

    undecided = second()
    assert "changes to p.motifstudio can be restored" in undecided.errors[0]
    assert not second().errors, "a running window holds it"
    undecided.window.close()

    later = second()
    press(later, "Restore")
    assert names(later) == ["Pasted text 1", "Pasted text 2"]
    assert later.window.isWindowModified()
    assert list(recovery.recovery_folder().iterdir())
    later.command("Save")
    later.settle()
    assert not list(recovery.recovery_folder().iterdir())
    app.drop(tmp_path / "p.motifstudio")
    assert names(app) == names(later)


def test_work_that_was_let_go_is_not_offered_back(app, second, monkeypatch):
    monkeypatch.setattr(recovery, "SOONEST_MS", 1)
    first = second()
    first.paste(ROWS)
    first.wait_until(lambda: list(recovery.recovery_folder().glob("*/autosave*")))
    first.window.close()
    first.click(first.dialog.discard_button)
    assert not first.window.isVisible()
    assert not second().errors


def test_the_layout_is_remembered(app, second):
    app.window.resize(700, 600)
    size = app.window.size()
    app.window.close()
    assert second().window.size().height() == size.height() != 800


def test_every_edit_is_undone_and_redone(app):
    def state():
        app.settle()
        item = named(app, "Search 1") if "Search 1" in names(app) else None
        return item and (item.reports[0].name, item.reports[0].sites, item.thresholds, item.logo)

    def rename():
        app.window.sidebar.entries[app.workspace.address].setText(0, "CRP")

    def restyle():
        item = app.workspace.item
        styled = replace(item, logo=item.logo.model_copy(update={"units": "probability"}))
        app.workspace.edit(app.workspace.document.replacing(styled))

    def set_threshold():
        app.tab("Chance")
        area = app.view.canvas.figure.area
        app.drag(app.view.canvas, area.center().toTuple())

    app.example("crp_promoters.fa")
    states = [state()]
    for edit in (
        lambda: app.run("Trim or extend…", left=-2),
        lambda: app.command("Flip"),
        rename,
        restyle,
        set_threshold,
        lambda: app.command("Remove"),
    ):
        edit()
        assert state() != states[-1]
        states.append(state())
    for command, expected in (("Undo", states[-2::-1]), ("Redo", states[1:])):
        for each in expected:
            app.command(command)
            assert state() == each


def test_running_again_starts_from_the_results_own_settings_and_inputs(app, examples):
    app.paste("".join(f">c{i}\n{'ACGGT' * 20}\n" for i in range(20)))
    app.drop(examples / "crp_promoters.fa")
    app.command("Find motifs…")
    app.choose("Control set", "Pasted text 1")
    app.dialog.form.editors["seed"].write(7)
    app.submit()
    app.run("Run again with changes…", width=22)
    app.settle()
    first, again = named(app, "Search 1"), named(app, "Search 2")
    assert again.content.settings == first.content.settings.model_copy(update={"width": 22})
    assert again.sources == first.sources == {"control": named(app, "Pasted text 1").as_source}

    go_to(app, "Pasted text 1")
    app.command("Remove")
    go_to(app, "Search 1")
    app.command("Run again with changes…")
    texts = [each.text() for each in app.dialog.findChildren(QLabel)]
    assert "Pasted text 1 was used before, and is no longer open." in texts
    app.dialog.reject()
