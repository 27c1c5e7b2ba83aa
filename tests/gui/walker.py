"""A seeded user who tries everything, in any order, without waiting."""

import random
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog, QLineEdit, QWidget

from motifstudio.figures import export
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.tables import tsv
from motifstudio.gui.actions.questions import UnsavedDialog
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable
from tests.gui.driver import CTRL, LEFT, PLAIN, SHIFT

WORDS = ["", "A", "ACGT", "WETIRD", "N" * 9, "-", "é", "<b>", "5-2", "0", "TTGACGCATAGC" * 30]
KEYS = [Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_End, Qt.Key.Key_Right, Qt.Key.Key_Space]
NOT_TRIED = (
    "Quit",
    "Open…",
    "About Motif Studio",
    "Paste sequences",
    "Browse JASPAR",
    "New project",
)


def inputs():
    def dna(length):
        return "".join(chance.choices("ACGT", k=length))

    chance, unit = random.Random(0), "GATTACAGGCTTAACGTGCATTCAGGATCCATGCAAGTCCGATAGGC"
    return [
        ">one\nACGTTGCAAC\n",
        ">a\nA\n>b\nC\n>c\nA\n",
        ">a\nNNNNNNNN\n>b\nNNNNNNNN\n",
        ">a\n----\n>b\nAC-T\n>c\nA--T\n",
        ">a\n----\n>b\n----\n",
        "ACGTACGT\n" * 12,
        "WEIRD\n" * 6 + "WEIQH\n" * 4,
        "><b>x</b>\nACGUACGUUA\n>a&b\nACGUAC\n",
        "sequence\tcount\nACGTAC\t900\nACGTTC\t3\nTCGTAC\t1\n",
        "".join(f">s{i}\n{dna(20 + i)}TTGACGCATAGC{dna(15)}\n" for i in range(14)),
        f">tiny\n{dna(150)}{unit * 2}{dna(90)}{unit * 2}\n",
        "tiny\t0\t10\ntiny\t20\t50\n",
        ">M1 one\nA [9 0 0 1 5]\nC [0 9 0 1 0]\nG [0 0 9 1 0]\nT [0 0 0 6 4]\n",
    ]


class Walker:
    def __init__(self, app, seed, folder, files=()):
        self.app, self.chance, self.files = app, random.Random(seed), list(files)
        self.folder, self.compared = folder, 0
        self.moves = {
            self.open: 2,
            self.command: 7,
            self.analyse: 5,
            self.visit: 4,
            self.turn: 7,
            self.poke: 14,
            self.export: 2,
            self.interrupt: 2,
            self.undo: 2,
            self.save: 1,
            self.compare_with_fresh_view: 4,
            self.add_panel: 2,
            app.settle: 5,
        }

    def walk(self, steps):
        with patch.object(QFileDialog, "exec", lambda dialog: self._choose_file(dialog)):
            self._walk(steps)

    def _walk(self, steps):
        for _ in range(steps):
            moves = self.moves if self.app.view else {self.open: 1, self.visit: 1, self.command: 1}
            (move,) = self.chance.choices(list(moves), list(moves.values()))
            move()
            self.app.wait(1)
            while self.app.dialog:
                self.answer(self.app.dialog)
            faults = [error for error in self.app.errors if "a fault in" in error]
            assert not faults, faults
        self.app.settle()

    def open(self):
        source = self.chance.choice([*inputs(), *self.files])
        if isinstance(source, Path):
            self.app.drop(source)
        else:
            self.app.paste(source)

    def command(self, menus=("&File", "&Edit", "&Analyse", "F&igure", "&View")):
        menu = self.chance.choice(
            [a for a in self.app.window.menuBar().actions() if a.text() in menus]
        )
        actions = [a for a in menu.menu().actions() if a.isEnabled() and not a.isSeparator()]
        actions = [a for a in actions if a.text() not in (*NOT_TRIED, "Examples")]
        if actions:
            action = self.chance.choice(actions)
            if submenu := action.menu():
                submenu.aboutToShow.emit()
                action = self.chance.choice(submenu.actions())
            action.trigger()

    def analyse(self):
        self.command(["&Analyse"])

    def add_panel(self):
        self.app.window.commands["Add to page"].trigger()

    def answer(self, dialog):
        if isinstance(dialog, UnsavedDialog):
            self.chance.choice(dialog.findChildren(QAbstractButton)).click()
            return
        for box in dialog.findChildren(QComboBox):
            index = self.chance.randrange(box.count() or 1)
            if self.chance.random() < 0.4 and "JASPAR" not in box.itemText(index):
                box.setCurrentIndex(index)
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        if dialog is self.app.dialog:
            dialog.reject()

    def visit(self):
        if entries := list(self.app.window.sidebar.entries):
            self.app.workspace.go(self.chance.choice(entries))

    def turn(self):
        tabs = self.app.page.tabs
        tabs.setCurrentIndex(self.chance.randrange(tabs.count()))

    def poke(self):
        kinds = (Canvas, ColumnTable, QComboBox, QLineEdit, QAbstractButton)
        controls = self.app.page.findChildren(QWidget)
        controls = [w for w in controls if isinstance(w, kinds) and w.isVisible() and w.isEnabled()]
        match widget := self.chance.choice([*controls, None]):
            case Canvas():
                widget.figure.describe(self._point(widget).toPointF())
                widget.figure.zoom(self.chance.choice([1, 1, 0.3, 4]))
                self._drag(widget.view.viewport())
            case ColumnTable():
                self._drag(widget.viewport())
                QTest.keyClick(widget, self.chance.choice(KEYS))
            case QComboBox() if widget.count():
                index = self.chance.randrange(widget.count())
                widget.setCurrentIndex(index)
                widget.textActivated.emit(widget.itemText(index))
                widget.activated.emit(index)
            case QLineEdit():
                widget.selectAll()
                widget.insert(self.chance.choice(WORDS))
                QTest.keyClick(widget, Qt.Key.Key_Return)
            case QAbstractButton():
                widget.click()

    def export(self):
        view = self.app.view
        if not view.unready:
            assert "".join(tsv(view.table()())).strip(), view.title
            assert view.caption(self.chance.random() < 0.5).endswith("."), view.title
            figures = view.figures(LIGHT, whole=False)
            export.Page(figures, self.chance.choice([40, 85, 180])).image(30)

    def interrupt(self):
        """Start an analysis, then cancel it or remove its input before it can finish."""
        self.analyse()
        while self.app.dialog:
            self.answer(self.app.dialog)
        if self.chance.random() < 0.5:
            self.app.window.commands["Cancel"].trigger()
        elif source := self.app.workspace.input:
            self.app.workspace.edit(self.app.workspace.document.removing(source.key))

    def undo(self):
        command = self.app.window.commands[self.chance.choice(["Undo", "Undo", "Redo"])]
        for _ in range(self.chance.randint(1, 4)):
            command.trigger()

    def save(self):
        """Now and then it is reopened, and must then hold the same items."""
        self.app.settle()
        self.app.window.commands["Save"].trigger()
        self.app.settle()
        if not self.app.window.saver.unsaved and not self.app.dialog and self.chance.random() < 0.3:
            before = [(item.key, item.name) for item in self.app.workspace.document.items]
            self.app.drop(self.app.window.saver.path)
            assert not self.app.workspace.past, self.app.errors
            assert [(item.key, item.name) for item in self.app.workspace.document.items] == before

    def compare_with_fresh_view(self):
        """Whatever a view has been through, it shows what a new one would."""
        self.app.settle()
        self.app.workspace.document.check()
        view, workspace = self.app.view, self.app.workspace
        if not view or view.unready or self.app.dialog:
            return
        shown, selection = view.presenter, workspace.selection(view.address.key)
        fresh = type(shown)(workspace.document, view.address, selection, dict(shown.options))
        fresh.finish()
        assert _contents(fresh) == _contents(shown), view.title
        self.compared += 1

    def _choose_file(self, dialog):
        dialog.selectFile(str(self.folder / f"out.{dialog.defaultSuffix()}"))
        return self.chance.random() < 0.9

    def _point(self, widget):
        # Nearer the top left, where short tables and small figures are.
        across, down = (self.chance.random() ** 1.5 for _ in range(2))
        return QPoint(int(across * widget.width()), int(down * widget.height()))

    def _drag(self, widget):
        start, held = self._point(widget), self.chance.choice([PLAIN, PLAIN, CTRL, SHIFT])
        end = self.chance.choice([start, self._point(widget)])
        QTest.mousePress(widget, LEFT, held, start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, held, end)


def _contents(view):
    return view.unready or (view.headline, "".join(tsv(view.table()())))
