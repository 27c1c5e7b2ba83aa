"""Choose a figure's size, and see the page before it is saved."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from motifstudio.engine.errors import UserError
from motifstudio.figures import export
from motifstudio.figures.theme import LIGHT
from motifstudio.gui.controls.forms import AUTOMATIC, add_row, form_layout
from motifstudio.gui.controls.widgets import NumberBox, button, choice, column, label, row

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View

PREVIEW = QSize(560, 400)


class ExportDialog(QDialog):
    def __init__(
        self, parent: QWidget, view: "View", save: Callable[[export.Page, str, int], bool]
    ) -> None:
        """`save` takes the page, a file suffix and the dpi, and says whether it went ahead."""
        super().__init__(parent)
        self.setWindowTitle("Export figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view, self._save = view, save
        self.page: export.Page | None = None
        self.format = choice("Format", {s[1:].upper(): s for s in export.IMAGE_SUFFIXES})
        self.extent = choice("Content", {"Whole figure": True, "Part on screen": False})
        self.width_mm = _millimetres(export.NARROWEST_MM, export.USUAL_WIDTH_MM)
        self.height_mm = _millimetres(export.NARROWEST_MM - 1, 0)
        self.height_mm.setSpecialValueText(AUTOMATIC)
        self.dpi = QSpinBox(minimum=72, maximum=1200, singleStep=100, value=export.USUAL_DPI)
        self.form = form_layout()
        add_row(
            self.form, "Format", self.format, "SVG and PDF scale freely and keep text editable."
        )
        add_row(self.form, "Content", self.extent, "")
        add_row(
            self.form,
            "Width",
            self.width_mm,
            "Journals use about 85 mm for one column and 180 for two.",
        )
        add_row(self.form, "Height", self.height_mm, "")
        add_row(self.form, "Dots per inch", self.dpi, "")
        self.preview = label(role="preview")
        self.preview.setFixedSize(PREVIEW + QSize(24, 24))
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.size_note = label(role="muted")
        self.save_button = button("Save…", self._submit, role="primary")
        buttons = row(None, button("Cancel", self.reject), self.save_button)
        controls = column(
            label("Export figure", "headline"), self.form, self.size_note, None, buttons, spacing=12
        )
        self.setLayout(row(self.preview, controls, margin=18, spacing=18))
        self.save_button.setDefault(True)
        self.form.setRowVisible(self.extent, view.shows_part)

        self._lay_out()
        if self.page is None and view.shows_part:
            self.extent.setCurrentIndex(1)
            self._lay_out()
        self._settle = QTimer(self, singleShot=True, interval=120)
        self._settle.timeout.connect(self._lay_out)
        for edited in (
            self.format.activated,
            self.extent.activated,
            self.width_mm.valueChanged,
            self.height_mm.valueChanged,
        ):
            edited.connect(lambda: self._settle.start())

    def _lay_out(self) -> None:
        self.form.setRowVisible(self.dpi, self.format.currentData() == ".png")
        height = self.height_mm.value() if self.height_mm.value() >= export.NARROWEST_MM else None
        try:
            figures = self.view.figures(LIGHT, self.extent.currentData())
            self.page = export.Page(figures, self.width_mm.value(), height)
        except UserError as error:
            self.page = None
            self.preview.setText(str(error))
            self.size_note.clear()
        else:
            ratio, size = self.devicePixelRatio(), self.page.size_mm
            pixmap = QPixmap.fromImage(self.page.top_of(PREVIEW * ratio))
            pixmap.setDevicePixelRatio(ratio)
            self.preview.setPixmap(pixmap)
            self.size_note.setText(f"{size.width():,.0f} × {size.height():,.0f} mm")
        self.save_button.setEnabled(self.page is not None)

    def _submit(self) -> None:
        if self._settle.isActive():
            self._settle.stop()
            self._lay_out()
        if self.page and self._save(self.page, self.format.currentData(), self.dpi.value()):
            self.accept()


def _millimetres(least: float, value: float) -> NumberBox:
    box = NumberBox(1, 1, " mm")
    box.setRange(least, export.LONGEST_SIDE_MM)
    box.setKeyboardTracking(True)
    box.setValue(value)
    return box
