"""A save never replaces work that its window has not seen."""

import os
import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import QLockFile, Qt
from PySide6.QtTest import QTest

from motifstudio.core.progress import Progress
from motifstudio.gui.actions import project_file, recovery
from motifstudio.project import file
from tests.gui.test_projects import names, press

FIRST, OURS, THEIRS = "ACGT\nACGA", "WEIRD\nWEIQH", "GGGGCC\nGGGGCA\nGGGGCT"


def add(app, text, name):
    app.paste(text)
    app.window.sidebar.entries[app.workspace.address].setText(0, name)
    app.settle()


def save(app):
    app.command("Save")
    app.settle()


def answer(app, button):
    app.click(getattr(app.dialog, button))
    app.settle()


def held(path):
    return [item.name for item in file.load(path, Progress()).document.items]


@pytest.fixture
def path(app, tmp_path):
    (tmp_path / "work").mkdir()
    add(app, FIRST, "first")
    path = app.save(tmp_path / "work" / "p.motifstudio")
    add(app, OURS, "ours")
    return path


@pytest.fixture
def other(path, second):
    """Another window, which has added to the project and saved it."""
    other = second()
    other.drop(path)
    add(other, THEIRS, "theirs")
    save(other)
    return other


def test_the_default_keeps_both(app, path, other):
    (taken := path.with_stem("p (2)")).write_text("something else")
    save(app)
    QTest.keyClick(app.dialog, Qt.Key.Key_Return)
    app.settle()
    copy = path.with_stem("p (3)")
    assert (held(path), held(copy)) == (["first", "theirs"], ["first", "ours"])
    assert (app.window.saver.path, app.window.saver.unsaved) == (copy, False)
    assert set(path.parent.iterdir()) == {path, taken, copy}
    for window in (app, other):
        save(window)
        assert not window.dialog


def test_cancel_changes_nothing_and_replace_covers_only_what_was_there(app, path, other):
    save(app)
    answer(app, "cancel_button")
    assert (held(path), app.window.saver.unsaved) == (["first", "theirs"], True)
    save(app)
    path.write_text("changed again while the question was open")
    answer(app, "discard_button")
    assert path.read_text().startswith("changed again")
    answer(app, "discard_button")
    assert (held(path), app.window.saver.unsaved) == (["first", "ours"], False)


def test_the_save_on_closing_asks_and_then_closes(app, path, other):
    app.window.close()
    answer(app, "save_button")
    assert app.window.isVisible()
    answer(app, "save_button")
    assert not app.window.isVisible()
    assert (held(path), held(path.with_stem("p (2)"))) == (["first", "theirs"], ["first", "ours"])


def test_save_as_asks_about_any_file_but_its_own_unchanged_one(app, path, other):
    other.save(path)
    assert not other.dialog
    for target in (path, shutil.copy(path, path.with_stem("q"))):
        app.save(target)
        answer(app, "cancel_button")
        assert held(target) == ["first", "theirs"]


def test_contents_count_and_dates_do_not(app, path):
    os.utime(path, (1, 1))
    save(app)
    assert not app.dialog
    before, project = path.stat(), file.load(path, Progress())
    document = project.document.replacing(replace(project.document.items[1], name="sour"))
    path.write_bytes(file.as_bytes(replace(project, document=document), Progress()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    save(app)
    answer(app, "save_button")
    assert held(path) == ["first", "sour"]


def test_a_change_made_while_the_save_is_being_written_is_kept(app, path, monkeypatch):
    def pack(*arguments, real=file.pack):
        real(*arguments)
        path.write_text("synced")

    monkeypatch.setattr(file, "pack", pack)
    save(app)
    answer(app, "cancel_button")
    assert path.read_text() == "synced"


def test_a_save_waits_its_turn_at_the_lock(app, path, monkeypatch):
    monkeypatch.setattr(project_file, "LOCK_WAIT_MS", 20)
    lock = QLockFile(str(path.with_name(".p.motifstudio.lock")))
    assert lock.tryLock(0)
    save(app)
    lock.unlock()
    assert app.errors == ["p.motifstudio: Another window is saving it. Try again."]
    assert held(path) == ["first"]


def test_saves_in_quick_succession_do_not_ask_about_each_other(app, path):
    app.window.saver.save()
    app.window.saver.save()
    app.settle()
    assert not app.dialog
    assert held(path) == ["first", "ours"]


def test_a_file_that_has_gone_is_written_again_before_closing(app, path):
    save(app)
    path.unlink()
    app.window.close()
    answer(app, "save_button")
    assert not app.window.isVisible()
    assert held(path) == ["first", "ours"]


@pytest.mark.parametrize("knows_what_it_saw", [True, False])
def test_an_old_recovery_copy_does_not_replace_later_work(app, path, second, knows_what_it_saw):
    folder = recovery.recovery_folder()
    app.wait_until(lambda: list(folder.glob("*/seen")))
    app.settle()
    left_out = shutil.ignore_patterns("lock", "" if knows_what_it_saw else "seen")
    shutil.copytree(next(folder.iterdir()), folder / "crashed", ignore=left_out)
    add(app, THEIRS, "later")
    save(app)
    restored = second()
    press(restored, "Restore")
    save(restored)
    answer(restored, "save_button")
    assert held(path) == ["first", "ours", "later"]
    assert held(path.with_stem("p (2)")) == names(restored) == ["first", "ours"]
