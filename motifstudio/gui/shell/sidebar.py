"""The project: what was opened, with results nested under their inputs."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QFrame,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from motifstudio.analyses import logo
from motifstudio.analyses.align import Alignments
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.dataset import Dataset, GenomeReference, Library, RegionSet
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.scan import Scan
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.parts.stacks import draw_stacks
from motifstudio.formats.gene_lists import GeneList
from motifstudio.gui.controls import style
from motifstudio.gui.controls.widgets import tooltip
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address
from motifstudio.project.document import Document, Item, renamed
from motifstudio.project.figure_page import FigurePage

ICONS: dict[type, str] = {
    Dataset: "text-align-left",
    Library: "books",
    GeneList: "list-bullets",
    GenomeReference: "database",
    RegionSet: "map-pin",
    HmmResult: "git-branch",
    Comparison: "scales",
    Alignments: "equals",
    Scan: "crosshair",
    FigurePage: "layout",
}
ROW_HEIGHT = 28
THUMBNAIL_HEIGHT = 26
THUMBNAIL_COLUMN = 9


class SidebarRow(QTreeWidgetItem):
    def __init__(self, address: Address, name: str, thumbnail: logo.Logo | None = None) -> None:
        super().__init__([name])
        self.address, self.thumbnail, self.is_proven = address, thumbnail, True
        self.setToolTip(0, tooltip(name))
        self.setFlags(self.flags() | Qt.ItemFlag.ItemIsEditable)
        self.setSizeHint(0, QSize(0, ROW_HEIGHT + (THUMBNAIL_HEIGHT if thumbnail else 0)))
        if thumbnail:
            self.setTextAlignment(0, Qt.AlignmentFlag.AlignBottom)


class Sidebar(QTreeWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.entries: dict[Address, SidebarRow] = {}
        self._listed: Document | None = None
        self.setAccessibleName("Project")
        self.setHeaderHidden(True)
        self.setIndentation(12)
        # Rows differ in height, and scrolling by whole rows can stop short of the current one.
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setItemDelegate(ThumbnailDelegate(self))
        self.currentItemChanged.connect(self._visit)
        self.itemClicked.connect(self._visit)
        # Queued, as renaming relists the very entry that is reporting it.
        self.itemChanged.connect(self._rename, Qt.ConnectionType.QueuedConnection)
        workspace.changed.connect(self._follow)

    def relist(self) -> None:
        self._listed = None
        self._follow()

    def rename_current(self) -> None:
        self.edit(self.currentIndex())

    def _follow(self) -> None:
        document, address = self.workspace.document, self.workspace.address
        self.blockSignals(True)
        if document is not self._listed:
            self._listed, self.entries = document, {}
            self.clear()
            for item in document.items:
                self._list(item)
            self.expandAll()
        if address is None:
            self.setCurrentIndex(QModelIndex())
        else:
            self.setCurrentItem(self.entries.get(address) or self.entries[Address(address.key)])
        self.blockSignals(False)

    def _list(self, item: Item) -> None:
        entry = self.entries[Address(item.key)] = SidebarRow(Address(item.key), item.name)
        entry.setIcon(0, style.icon(_icon_name(item), self.workspace.theme))
        parent = None if item.parent is None else self.entries[Address(item.parent)]
        (parent or self.invisibleRootItem()).addChild(entry)
        for index, report in enumerate(item.leading_reports):
            address = Address(item.key, index)
            thumbnail = logo.run(report.tally(), logo.LogoSettings(correction=False))
            self.entries[address] = SidebarRow(address, report.matrix.title, thumbnail)
            self.entries[address].is_proven = report.is_proven
            entry.addChild(self.entries[address])

    def _visit(self, entry: SidebarRow | None) -> None:
        if entry is not None and entry.address != self.workspace.address:
            self.workspace.go(entry.address)

    def _rename(self, entry: SidebarRow) -> None:
        document, name = self.workspace.document, entry.text(0).strip()
        if name:
            self.workspace.replace(renamed(document[entry.address.key], entry.address.motif, name))
        else:
            self.relist()


class ThumbnailDelegate(QStyledItemDelegate):
    def __init__(self, sidebar: Sidebar) -> None:
        super().__init__(sidebar)
        self.sidebar = sidebar

    @called_by_qt
    def paint(
        self,
        qt: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        entry, option = self.sidebar.itemFromIndex(index), QStyleOptionViewItem(option)
        if isinstance(entry, SidebarRow) and not entry.is_proven:
            option.textElideMode = Qt.TextElideMode.ElideLeft  # Its title ends by saying so.
        super().paint(qt, option, index)
        if isinstance(entry, SidebarRow) and (small := entry.thumbnail):
            room = QRectF(self.sidebar.visualRect(index)).adjusted(6, 6, -6, 0)
            width = min(room.width(), THUMBNAIL_COLUMN * len(small.columns))
            rect = QRectF(room.left(), room.top(), width, THUMBNAIL_HEIGHT)
            painter = Painter(qt, self.sidebar.workspace.theme)
            draw_stacks(painter, rect, small.alphabet, small.letters, small.heights / small.ceiling)


def _icon_name(item: Item) -> str:
    if isinstance(item.content, Dataset) and item.content.sequences.is_alignment:
        return "rows"
    return ICONS.get(type(item.content), "magnifying-glass")
