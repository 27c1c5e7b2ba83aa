"""Figures onto a page, one under another: SVG, PDF or PNG, at a size in millimetres."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
    QTransform,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QGraphicsItem, QGraphicsScene

from motifstudio.core.errors import UserError
from motifstudio.figures import svg
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.lettering import TEXT_SIZE
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.output import write_atomically
from motifstudio.project.paper import LONGEST_SIDE_MM, NARROWEST_MM, USUAL_DPI, USUAL_FONT_PT, Paper
from motifstudio.project.paper import USUAL_WIDTH_MM as USUAL_WIDTH_MM

MM_PER_INCH = 25.4
POINTS_PER_INCH = 72
VECTOR_DPI = 96
MARGIN = 4
GUTTER = 10
NARROWEST_PAGE = 6.5 * TEXT_SIZE
MOST_PIXELS = 250_000_000
ROWS_AT_ONCE = 256
PNG_COMPRESSION = 30
"""Of 100. More takes longer than all the drawing, for a file that is little smaller."""
IMAGE_SUFFIXES = (".svg", ".pdf", ".png")

Pace = Callable[[float], None]
"""Hears often what share of a page is drawn, and may raise to stop the drawing."""


def _unwatched(share: float) -> None:
    pass


def start_without_display() -> None:
    """Figures need a Qt application, though not a screen."""
    if QApplication.instance() is None:
        QApplication(["motifstudio", "-platform", "offscreen"])


class Page:
    """Takes over figures made by `Figure.on_paper`, and stretches them to any given height.

    Figures know one size of text, so the font size sets how many of their pixels make a millimetre.
    """

    def __init__(
        self,
        figures: Sequence[Figure],
        width_mm: float,
        height_mm: float | None = None,
        font_pt: float = USUAL_FONT_PT,
        transparent: bool = False,
    ) -> None:
        if not NARROWEST_MM <= width_mm <= LONGEST_SIDE_MM:
            raise UserError(
                f"The width must be between {NARROWEST_MM:g} and {LONGEST_SIDE_MM:,g} mm."
            )
        self._pixels_per_inch = POINTS_PER_INCH * TEXT_SIZE / font_pt
        per_mm = self._pixels_per_inch / MM_PER_INCH
        if width_mm * per_mm < NARROWEST_PAGE:
            raise UserError(
                f"Text of {font_pt:g} pt leaves no room in {width_mm:g} mm. "
                "Make the figure wider or the font smaller."
            )
        width, top = width_mm * per_mm - 2 * MARGIN, float(MARGIN)
        heights = [figure.height_for(width) for figure in figures]
        spacing = 2 * MARGIN + GUTTER * (len(figures) - 1)
        self.size_mm = QSizeF(width_mm, height_mm or (sum(heights) + spacing) / per_mm)
        if self.size_mm.height() > LONGEST_SIDE_MM:
            raise UserError(
                f"The figure would be {self.size_mm.height():,.0f} mm tall, and a page can be "
                f"{LONGEST_SIDE_MM:,g}. Make it wider, or export a part."
            )
        self.rect = QRectF(0, 0, width_mm * per_mm, self.size_mm.height() * per_mm)
        if self.rect.height() <= spacing:
            raise UserError("That height leaves no room for the figure. Make it taller.")
        self.transparent = transparent
        self._figures = figures  # The scene does not keep their Python halves alive.
        self._scene = QGraphicsScene(self.rect)
        stretch = (self.rect.height() - spacing) / sum(heights)
        for figure, height in zip(figures, heights, strict=True):
            self._scene.addItem(figure)
            figure.setGeometry(QRectF(MARGIN, top, width, height * stretch))
            top += height * stretch + GUTTER

    @classmethod
    def on(cls, paper: Paper, figures: Sequence[Figure], height_mm: float | None = None) -> "Page":
        return cls(figures, paper.width_mm, height_mm, paper.font_pt, paper.transparent)

    def save(self, path: Path, dpi: int = USUAL_DPI) -> None:
        write_bytes(path, self.prepare(path.suffix.lower(), dpi)())

    def prepare(
        self, suffix: str, dpi: int = USUAL_DPI, pace: Pace = _unwatched
    ) -> Callable[[], bytes]:
        """Draws now. The function returned gives the file's bytes, and may run on any thread."""
        if suffix == ".png":
            return partial(_png, self.image(dpi, pace))
        if suffix == ".pdf":
            return partial(bytes, self._pdf(pace))
        return partial(svg.finished, self._svg(pace), self.size_mm.width(), self.size_mm.height())

    def top_of(self, bounds: QSize, pace: Pace = _unwatched) -> QImage:
        """The page at the width of `bounds`, cut off at their height."""
        scale = bounds.width() / self.rect.width()
        height = min(math.ceil(self.rect.height() * scale), bounds.height())
        return self._raster(QSize(bounds.width(), height), scale, pace)

    def band(self, top: int, size: QSize) -> QImage:
        """Some rows of the page's picture at the width of `size`."""
        return self._raster(size, size.width() / self.rect.width(), _unwatched, top)

    def size_at(self, dpi: float) -> QSize:
        scale = dpi / self._pixels_per_inch
        size = QSize(round(self.rect.width() * scale), math.ceil(self.rect.height() * scale))
        if size.width() * size.height() > MOST_PIXELS:
            raise UserError("The image would be too large. Lower the dpi, or use SVG or PDF.")
        return size

    def image(self, dpi: float = USUAL_DPI, pace: Pace = _unwatched) -> QImage:
        image = self._raster(self.size_at(dpi), dpi / self._pixels_per_inch, pace)
        image.setDotsPerMeterX(round(dpi / 0.0254))
        image.setDotsPerMeterY(round(dpi / 0.0254))
        return image

    def _raster(self, size: QSize, scale: float, pace: Pace, top: int = 0) -> QImage:
        kinds = QImage.Format
        image = QImage(
            size, kinds.Format_ARGB32_Premultiplied if self.transparent else kinds.Format_RGB32
        )
        ground = QColor(Qt.GlobalColor.transparent if self.transparent else LIGHT.ground)
        with QPainter(image) as qt:
            qt.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            for row in range(0, size.height(), ROWS_AT_ONCE):
                qt.fillRect(0, row, size.width(), ROWS_AT_ONCE, ground)
                pace(0)
        rows = QRectF(0, top / scale, self.rect.width(), size.height() / scale)
        self._render(image, scale, pace, rows.intersected(self.rect))
        return image

    def _svg(self, pace: Pace) -> bytes:
        buffer = QBuffer()
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setResolution(VECTOR_DPI)
        generator.setViewBox(self.rect)
        generator.setTitle("Motif Studio figure")
        self._render(generator, 1, pace, self.rect)
        return bytes(buffer.data().data())

    def _pdf(self, pace: Pace) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setCreator("Motif Studio")
        writer.setResolution(VECTOR_DPI)
        exactly = QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(QPageSize(self.size_mm, QPageSize.Unit.Millimeter, "", exactly))
        writer.setPageMargins(QMarginsF())
        self._render(writer, VECTOR_DPI / self._pixels_per_inch, pace, self.rect)
        return bytes(buffer.data().data())

    def _render(self, device: QPaintDevice, scale: float, pace: Pace, part: QRectF) -> None:
        """Not through the scene, which would swallow what `pace` or a figure raises."""

        def reached(figure: Figure, y: float) -> None:
            pace((figure.scenePos().y() + y - part.top()) / part.height())

        to_device = QTransform().scale(scale, scale).translate(0, -part.top())
        with QPainter(device) as qt:
            qt.setTransform(to_device)
            if not self.transparent and not isinstance(device, QImage):
                qt.fillRect(part, QColor(LIGHT.ground))
            if part.height() < self.rect.height():
                qt.setClipRect(part)
            for figure in with_parts(self._figures):
                y = figure.scenePos().y()
                if part.top() - figure.height - GUTTER < y < part.bottom() + GUTTER:
                    reached(figure, 0)
                    qt.setTransform(figure.sceneTransform() * to_device)
                    figure.draw(Painter(qt, figure.theme, figure.width, partial(reached, figure)))


def with_parts(items: Sequence[QGraphicsItem]) -> Iterator[Figure]:
    for item in items:
        if isinstance(item, Figure) and item.isVisible():
            yield item
            yield from with_parts(item.childItems())


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    writer.setCompression(PNG_COMPRESSION)
    writer.write(image)
    return bytes(buffer.data().data())


def write_bytes(path: Path, data: bytes) -> None:
    with write_atomically(path) as temporary:
        temporary.write_bytes(data)
