"""Works the real window with real clicks and keys, for the tests, benchmarks and screenshots."""

import time

from PySide6.QtCore import QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLineEdit, QListView, QToolBar

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


class Driver:
    def __init__(self, window):
        self.window, self.workspace = window, window.workspace

    @property
    def view(self):
        return self.window.pages.view

    @property
    def page(self):
        return self.window.pages.page

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def errors(self):
        return self.window.banners.messages

    def wait_until(self, condition, seconds=200):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "the window never got there"
            self.wait(2)

    def wait(self, milliseconds):
        """As the real event loop does; QTest.qWait would keep the interpreter from the workers."""
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def settle(self):
        QApplication.processEvents()
        self.wait_until(lambda: not (self.workspace.jobs.active or (self.view and self.view.busy)))
        self.wait(1)

    def click(self, widget):
        QTest.mouseClick(widget, LEFT)
        QApplication.processEvents()

    def command(self, text):
        """By its toolbar button if it has one, as a user would."""
        action = self.window.commands[text]
        assert action.isEnabled(), action.toolTip()
        button = self.window.findChild(QToolBar).widgetForAction(action)
        self.click(button) if button else action.trigger()
        QApplication.processEvents()

    def run(self, text, **settings):
        self.command(text)
        for name, value in settings.items():
            self.dialog.form.editors[name].write(value)
        self.click(self.dialog.run_button)

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(400, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            QApplication.sendEvent(self.window, event)
        self.settle()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.command("Paste sequences")
        self.settle()

    def example(self, file):
        self.command("Welcome")
        self.click(self.window.pages.welcome.cards[file])
        self.settle()

    def tab(self, title):
        tabs = self.page.tabs
        index = [tabs.tabText(i) for i in range(tabs.count())].index(title)
        QTest.mouseClick(tabs, LEFT, PLAIN, tabs.tabRect(index).center())
        self.settle()

    def turn_to(self, title):
        """Without waiting for the view's work."""
        tabs = self.page.tabs
        tabs.setCurrentIndex([tabs.tabText(i) for i in range(tabs.count())].index(title))

    def visit(self, address):
        sidebar = self.window.sidebar
        sidebar.scrollToItem(sidebar.entries[address])
        rect = sidebar.visualItemRect(sidebar.entries[address])
        QTest.mouseClick(sidebar.viewport(), LEFT, PLAIN, rect.center())
        self.settle()

    def drag(self, canvas, start, end=None, modifier=PLAIN):
        viewport = canvas.view.viewport()
        start, end = QPointF(*start).toPoint(), QPointF(*(end or start)).toPoint()
        QTest.mousePress(viewport, LEFT, modifier, start)
        if end != start:
            QTest.mouseMove(viewport, end)
        QTest.mouseRelease(viewport, LEFT, modifier, end)
        self.settle()

    def click_bar(self, index, modifier=PLAIN):
        figure = self.view.bars.figure
        middle = figure.histogram.edges[index : index + 2].mean()
        point = (figure.to_x(float(middle)), figure.area.center().y())
        self.drag(self.view.bars, point, modifier=modifier)

    def click_row(self, table, row, modifier=PLAIN):
        index = table.model().index(row, 0)
        table.scrollTo(index)
        QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(index).center())
        self.settle()

    def type(self, entry, text):
        entry.clear()
        QTest.keyClicks(entry, text)
        self.settle()

    def answer_file_dialog(self, path):
        """Call before the step that opens the dialog."""

        def answer():
            dialog = self.dialog
            if not isinstance(dialog, QFileDialog):
                QTimer.singleShot(5, answer)
                return
            dialog.findChild(QListView, "listView").clearSelection()
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        QTimer.singleShot(0, answer)

    def export(self, path, width_mm=180):
        if path.suffix == ".tsv":
            self.answer_file_dialog(path)
            self.command("Export numbers…")
        else:
            self.command("Export figure…")
            dialog = self.dialog
            dialog.format.setCurrentText(path.suffix[1:].upper())
            dialog.width_mm.setValue(width_mm)
            self.answer_file_dialog(path)
            self.click(dialog.save_button)
        self.settle()
        return path

    def save(self, path):
        self.answer_file_dialog(path)
        self.command("Save as…")
        self.settle()
        return path

    def choose(self, title, text):
        """Pick an option in the open dialog."""
        (box,) = (b for b in self.dialog.findChildren(QComboBox) if b.accessibleName() == title)
        index = box.findText(text, Qt.MatchFlag.MatchFixedString)
        assert index >= 0, [box.itemText(i) for i in range(box.count())]
        box.setCurrentIndex(index)

    def submit(self):
        self.click(self.dialog.run_button)
        self.settle()

    def export_data(self, command, path, format=None):
        self.command(command)
        if format != "":
            self.choose("Format", format or path.suffix[1:])
        self.answer_file_dialog(path)
        self.submit()
        return path
