import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolBar

from motifstudio.analyses.common.phrases import this_version
from motifstudio.figures.theme import DARK
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.registry import subclasses
from motifstudio.gui.help.manual import Manual, ViewHelp
from motifstudio.gui.help.pages import DOCS, VIEWS, explanation, pages
from motifstudio.gui.log import log_file
from tests.gui.driver import LEFT, PLAIN


def open_manual(app):
    app.command("Manual")
    return app.window.findChild(Manual)


def top_line(reader):
    return reader.cursorForPosition(QPoint(40, 12)).block().text()


def click_link(reader, words):
    cursor = reader.document().find(words)
    while not cursor.charFormat().isAnchor():
        cursor = reader.document().find(words, cursor)
        assert not cursor.isNull()
    cursor.setPosition(cursor.selectionStart() + 2)
    reader.setTextCursor(cursor)
    QTest.mouseClick(reader.viewport(), LEFT, PLAIN, reader.cursorRect(cursor).center())


def test_every_view_has_a_short_explanation_and_no_explanation_lacks_a_view():
    kinds = subclasses(Presenter, "motifstudio.figures.views")
    titles = {kind.title for kind in kinds if hasattr(kind, "title")} | {"Welcome"}
    assert {section.heading for section in pages()[VIEWS].sections[1:]} == titles
    for title in titles:
        assert 20 <= len(explanation(title).body.split()) <= 130, title


@pytest.mark.parametrize("name", pages())
def test_every_link_and_picture_of_the_manual_leads_somewhere(name):
    html = "".join(section.body for section in pages()[name].sections)
    for picture in re.findall(r'<img src="([^"]*)"', html):
        assert (DOCS / picture).is_file()
    for link in re.findall(r'<a href="(?!https:)([^"]*)"', html):
        page, _, anchor = link.partition("#")
        assert anchor in ["", *(section.anchor for section in pages()[page or name].sections)], link


def test_the_manual_follows_links_and_contents_and_goes_back(app):
    manual = open_manual(app)
    reader = manual.reader
    assert manual.page == "guide.md"
    assert not reader.loadResource(2, QUrl("images/sites.png")).isNull()
    manual.follow(QUrl("views.md#known"))
    assert top_line(reader) == "Known" == manual.contents.currentItem().text(0)

    click_link(reader, "matching")
    assert (manual.page, top_line(reader)) == ("scanning.md", "Match")
    app.click(manual.back)
    assert manual.page == VIEWS and reader.verticalScrollBar().value() > 0

    (entry,) = manual.contents.findItems("Logos", Qt.MatchFlag.MatchExactly)
    manual.contents.scrollToItem(entry)
    spot = manual.contents.visualItemRect(entry).center()
    QTest.mouseClick(manual.contents.viewport(), LEFT, PLAIN, spot)
    assert "small-sample" in reader.toPlainText().lower() and manual.page == "logos.md"
    app.click(manual.back)
    assert manual.page == VIEWS


def test_find_goes_on_through_every_page_that_has_the_words(app):
    manual = open_manual(app)
    app.type(manual.finder, "blosum62")
    visited = set()
    for _ in range(30):
        assert manual.reader.textCursor().selectedText() == "BLOSUM62"
        visited.add(manual.page)
        QTest.keyClick(manual.finder, Qt.Key.Key_Return)
    assert visited == {name for name in pages() if "BLOSUM62" in (DOCS / name).read_text("utf-8")}
    app.type(manual.finder, "<b>nowhere")
    assert manual.verdict.text() == "Not found"


def test_an_open_manual_follows_the_theme(app):
    manual = open_manual(app)
    app.command("Dark")
    assert DARK.accent in manual.reader.toHtml()


def test_the_toolbar_explains_the_view_in_front(app):
    toolbar = app.window.findChild(QToolBar)
    assert toolbar.sizeHint().width() <= 1280
    app.example("splice_donors.txt")
    app.command("What am I looking at?")
    shown = app.window.findChild(ViewHelp)
    assert shown.heading.text() == "Alignment"
    app.tab("Logo")
    assert shown.heading.text() == "Logo" and "stack of letters" in shown.reader.toPlainText()
    assert shown.reader.verticalScrollBar().maximum() == 0
    app.click(shown.more)
    assert top_line(app.window.findChild(Manual).reader) == "Logo"


def test_a_problem_report_has_the_version_and_the_log(app, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", opened.append)
    app.command("Report a problem…")
    app.click(app.dialog.copy_button)
    app.click(app.dialog.show_log)
    copied = QApplication.clipboard().text()
    assert f"Motif Studio {this_version()} on " in copied and str(log_file()) in copied
    assert opened == [QUrl.fromLocalFile(log_file().parent)]
    app.dialog.reject()
    app.command("About Motif Studio")
    assert any("CC BY 4.0" in each.text() for each in app.dialog.findChildren(QLabel))
    app.dialog.reject()
