"""Choose a figure's size, and see the page before it is saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QPlainTextEdit, QWidget

from motifstudio.core.errors import UserError
from motifstudio.figures import export
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.overrides import called_by_qt
from motifstudio.figures.theme import LIGHT
from motifstudio.gui.controls.dialogs import Dialog
from motifstudio.gui.controls.forms import AUTOMATIC, add_row, form_layout, limits
from motifstudio.gui.controls.preview import DrawingBar, PagePreview
from motifstudio.gui.controls.widgets import NumberBox, button, choice, column, framed, label, row
from motifstudio.project.paper import LONGEST_SIDE_MM, NARROWEST_MM, Paper

if TYPE_CHECKING:
    from motifstudio.gui.views.view import View

PRESETS = {"One column": 85, "Two columns": 180}
SETTLE_MS = 120


class ExportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        view: "View[Any]",
        ask_path: Callable[[str], Path | None],
        save: Callable[[Path, Callable[[], bytes]], None],
    ) -> None:
        """`ask_path` takes a file suffix."""
        super().__init__(parent, "Export figure")
        self.view, self._ask_path, self._save = view, ask_path, save
        self.page: export.Page | None = None
        self._extents = view.extents()
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settle.timeout.connect(self._refresh)
        self.form = self._make_form(view.workspace.paper)
        self.controls = framed(self.form)
        self.preview, self.bar = PagePreview(), DrawingBar()
        self.size_note = label(role="muted")
        self.caption = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.caption.setAccessibleName("Caption")
        self.caption.setFixedHeight(112)
        self.copy_button = button("Copy", self._copy_caption, "Copy the caption.", "link")
        cancel = button("Cancel", self.reject)
        self.save_button = button("Save…", self._submit, role="primary")
        for other in (self.copy_button, cancel):
            other.setAutoDefault(False)

        caption_heading = row(label("CAPTION", "section"), None, self.copy_button)
        page = column((self.preview, 1), caption_heading, self.caption)
        heading, buttons = label("Export figure", "headline"), row(None, cancel, self.save_button)
        side = column(heading, self.controls, self.size_note, None, self.bar, buttons, spacing=12)
        self.lay_out(row((page, 1), side, margin=18, spacing=18), self.save_button, resizable=True)
        self.format.setFocus()

        self._make_page()
        if self.page is None and view.presenter.shows_part:
            self.extent.setCurrentIndex(1)
            self._make_page()

    def _make_form(self, paper: Paper) -> QFormLayout:
        self.format = choice("", {s[1:].upper(): s[1:] for s in export.IMAGE_SUFFIXES})
        self.format.setCurrentText(paper.format.upper())
        self.extent = choice("", dict.fromkeys(self._extents))
        self.footnotes = QCheckBox()
        self.footnotes.setChecked(True)
        self.width_mm = _number(paper, "width_mm", NumberBox(1, 1, " mm"))
        self.presets = {
            width: button(text, partial(self.width_mm.setValue, width), f"{width} mm", "preset")
            for text, width in PRESETS.items()
        }
        for preset in self.presets.values():
            preset.setCheckable(True)
            preset.setAutoDefault(False)
            preset.clicked.connect(self._edited)
        self.height_mm = NumberBox(1, 1, " mm")
        self.height_mm.setRange(NARROWEST_MM - 1, LONGEST_SIDE_MM)
        self.height_mm.setSpecialValueText(AUTOMATIC)
        self.font_pt = _number(paper, "font_pt", NumberBox(1, 0.5, " pt"))
        self.dpi = _number(paper, "dpi", NumberBox(0, 100))
        self.ground = choice("", {"White": False, "Transparent": True})
        self.ground.setCurrentIndex(paper.transparent)

        form = form_layout()

        def add(name: str, widget: QWidget) -> None:
            field = Paper.model_fields[name]
            add_row(form, field.title or name, widget, field.description or "")

        add("format", self.format)
        add_row(form, "Content", self.extent, "")
        add("width_mm", self.width_mm)
        form.addRow("", row(*self.presets.values(), spacing=4))
        add_row(form, "Height", self.height_mm, "By default, whatever the width calls for.")
        add("font_pt", self.font_pt)
        add_row(form, "Background", self.ground, "The same in the light and the dark theme.")
        add("dpi", self.dpi)
        add_row(form, "Footnotes under logos", self.footnotes, "The caption says the same.")
        form.setRowVisible(self.extent, len(self._extents) > 1)
        self.footnotes.toggled.connect(self._edited)
        for box in (self.format, self.extent, self.ground):
            box.currentIndexChanged.connect(self._edited)
        for number in (self.width_mm, self.height_mm, self.font_pt, self.dpi):
            number.setKeyboardTracking(True)
            number.valueChanged.connect(self._edited)
        return form

    @property
    def paper(self) -> Paper:
        return Paper(
            format=self.format.currentData(),
            width_mm=self.width_mm.value(),
            font_pt=self.font_pt.value(),
            dpi=round(self.dpi.value()),
            transparent=self.ground.currentData(),
        )

    @called_by_qt
    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.controls.isEnabled():
            self._settle.start(SETTLE_MS if event.oldSize().isValid() else 0)

    def done(self, result: int) -> None:
        self._settle.stop()
        self.bar.stop()
        super().done(result)

    def _edited(self) -> None:
        self.bar.stop()
        self._settle.start(SETTLE_MS)

    def _make_page(self) -> None:
        paper, extent = self.paper, self._extents[self.extent.currentText()]
        self.form.setRowVisible(self.dpi, paper.format == "png")
        for width, preset in self.presets.items():
            preset.setChecked(width == paper.width_mm)
        height = self.height_mm.value() if self.height_mm.value() >= NARROWEST_MM else None
        try:
            page = export.Page.on(paper, self._annotated(extent.figures(LIGHT)), height)
            self.size_note.setText(self._describe(page, paper))
            self._show_caption(extent.caption())
            self.page = page
        except UserError as error:
            self.page = None
            self.preview.display(str(error))
            self.size_note.clear()
        self.save_button.setEnabled(self.page is not None)

    def _annotated(self, figures: list[Figure]) -> list[Figure]:
        logos = [f for f in export.with_parts(figures) if isinstance(f, LogoFigure) and f.footnote]
        self.form.setRowVisible(self.footnotes, bool(logos))
        for logo in logos:
            logo.footnoted = self.footnotes.isChecked()
        return figures

    def _describe(self, page: export.Page, paper: Paper) -> str:
        lines = [f"{page.size_mm.width():,.0f} × {page.size_mm.height():,.0f} mm"]
        if paper.format == "png":
            size = page.size_at(paper.dpi)
            lines.append(f"{size.width():,} × {size.height():,} pixels")
        if (share := self.preview.share_shown(page)) < 0.99:
            lines.append(f"The preview shows the top {max(share, 0.01):.0%}.")
        return "\n".join(lines)

    def _show_caption(self, text: str) -> None:
        if text != self.caption.toPlainText():
            self.caption.setPlainText(text)
            self.copy_button.setText("Copy")

    def _copy_caption(self) -> None:
        QGuiApplication.clipboard().setText(self.caption.toPlainText())
        self.copy_button.setText("Copied")

    def _refresh(self) -> None:
        self._make_page()
        if self.page and (picture := self.bar.run(partial(self.preview.draw, self.page))):
            self.preview.display(picture)

    def _submit(self) -> None:
        if self._settle.isActive():
            self._make_page()
        page, paper = self.page, self.paper
        if page is None or (path := self._ask_path(f".{paper.format}")) is None:
            return
        self._settle.stop()
        self.view.workspace.paper = paper
        self.controls.setEnabled(False)
        self.save_button.setEnabled(False)
        if contents := self.bar.run(partial(page.prepare, f".{paper.format}", paper.dpi)):
            self._save(path, contents)
            self.accept()


def _number(paper: Paper, name: str, box: NumberBox) -> NumberBox:
    box.setRange(*limits(Paper.model_fields[name]))
    box.setValue(getattr(paper, name))
    return box
