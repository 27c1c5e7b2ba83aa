"""Text from the manual, in the window's colours."""

from string import Template

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFont, QFontDatabase, QImage, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser

from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.theme import Theme
from motifstudio.gui.controls.style import RESOURCES
from motifstudio.gui.help.pages import DOCS

PICTURE_WIDTH = 720


class Reader(QTextBrowser):
    """Shows a page of the manual. It follows no link by itself: connect `anchorClicked`."""

    def __init__(self, name: str, margin: int) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(margin)

    def display(self, html: str, theme: Theme) -> None:
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        sheet = Template((RESOURCES / "manual.css").read_text("utf-8"))
        self.document().setDefaultFont(lettering.font(14))
        self.document().setDefaultStyleSheet(sheet.substitute(vars(theme), fixed=fixed))
        self.setHtml(html)
        self._embolden()

    def _embolden(self) -> None:
        """The font's weight is an axis, which a style sheet cannot set."""
        heavy, look = QFont(), QTextCharFormat()
        heavy.setVariableAxis(QFont.Tag("wght"), 600)
        look.setFont(heavy, look.FontPropertiesInheritanceBehavior.FontPropertiesSpecifiedOnly)
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for block in map(self.document().findBlockByNumber, range(self.document().blockCount())):
            for run in block.textFormats():
                if run.format.fontWeight() > QFont.Weight.Normal:
                    cursor.setPosition(start := block.position() + run.start)
                    cursor.setPosition(start + run.length, QTextCursor.MoveMode.KeepAnchor)
                    cursor.mergeCharFormat(look)
        cursor.endEditBlock()

    @called_by_qt
    def loadResource(self, kind: int, name: QUrl | str) -> QImage | None:
        """Pictures are scaled here, since Qt would do it without smoothing."""
        file = DOCS / QUrl(name).path()
        if kind != QTextDocument.ResourceType.ImageResource or not file.is_file():
            return None
        picture, ratio = QImage.fromData(file.read_bytes()), self.devicePixelRatioF()
        width = round(min(picture.width(), PICTURE_WIDTH) * ratio)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture
