"""Figures onto a page, one under another: SVG, PDF or PNG, at a size in millimetres."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QGraphicsScene

from motifstudio.engine.errors import UserError
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.lettering import FAMILY
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.output import write_atomically

PIXELS_PER_INCH = 96
PIXELS_PER_MM = PIXELS_PER_INCH / 25.4
MARGIN = 4
GUTTER = 10
USUAL_WIDTH_MM = 180.0
USUAL_DPI = 300
NARROWEST_MM = 20.0
LONGEST_SIDE_MM = 5000.0
"""PDF readers stop at 200 inches."""
MOST_PIXELS = 250_000_000
IMAGE_SUFFIXES = (".svg", ".pdf", ".png")


def start_without_display() -> None:
    """Figures need a Qt application, though not a screen."""
    if QApplication.instance() is None:
        QApplication(["motifstudio", "-platform", "offscreen"])


def natural_height_mm(figures: Sequence[Figure], width_mm: float) -> float:
    heights = [figure.height_for(width_mm * PIXELS_PER_MM - 2 * MARGIN) for figure in figures]
    return (sum(heights) + _spacing(figures)) / PIXELS_PER_MM


def _spacing(figures: Sequence[Figure]) -> float:
    return 2 * MARGIN + GUTTER * (len(figures) - 1)


class Page:
    """Takes over figures made by `Figure.on_paper`, and stretches them to any given height."""

    def __init__(
        self, figures: Sequence[Figure], width_mm: float, height_mm: float | None = None
    ) -> None:
        if not NARROWEST_MM <= width_mm <= LONGEST_SIDE_MM:
            raise UserError(
                f"The width must be between {NARROWEST_MM:g} and {LONGEST_SIDE_MM:,g} mm."
            )
        self.size_mm = QSizeF(width_mm, height_mm or natural_height_mm(figures, width_mm))
        if self.size_mm.height() > LONGEST_SIDE_MM:
            raise UserError(
                f"The figure would be {self.size_mm.height():,.0f} mm tall, and a page can be "
                f"{LONGEST_SIDE_MM:,g}. Make it wider, or export a part."
            )
        self.rect = QRectF(0, 0, width_mm * PIXELS_PER_MM, self.size_mm.height() * PIXELS_PER_MM)
        self._figures = figures  # The scene does not keep their Python halves alive.
        self._scene = QGraphicsScene(self.rect)
        self._scene.setBackgroundBrush(QColor(LIGHT.ground))
        width, top = self.rect.width() - 2 * MARGIN, float(MARGIN)
        heights = [figure.height_for(width) for figure in figures]
        stretch = (self.rect.height() - _spacing(figures)) / sum(heights)
        for figure, height in zip(figures, heights, strict=True):
            self._scene.addItem(figure)
            figure.setGeometry(QRectF(MARGIN, top, width, height * stretch))
            top += height * stretch + GUTTER

    def save(self, path: Path, dpi: int = USUAL_DPI) -> None:
        write_bytes(path, self.prepare(path.suffix.lower(), dpi)())

    def prepare(self, suffix: str, dpi: int = USUAL_DPI) -> Callable[[], bytes]:
        """Draws now. The function returned gives the file's bytes, and may run on any thread."""
        if suffix == ".png":
            return partial(_png, self.image(dpi))
        return partial(bytes, {".svg": self._svg, ".pdf": self._pdf}[suffix]())

    def top_of(self, bounds: QSize) -> QImage:
        """The page at the width of `bounds`, cut off at their height."""
        scale = bounds.width() / self.rect.width()
        height = min(math.ceil(self.rect.height() * scale), bounds.height())
        return self._raster(QSize(bounds.width(), height), scale)

    def _raster(self, size: QSize, scale: float) -> QImage:
        image = QImage(size, QImage.Format.Format_RGB32)
        image.fill(QColor(LIGHT.ground))
        self._render(image, scale, min(size.height() / scale, self.rect.height()))
        return image

    def image(self, dpi: float = USUAL_DPI) -> QImage:
        scale = dpi / PIXELS_PER_INCH
        size = QSize(round(self.rect.width() * scale), math.ceil(self.rect.height() * scale))
        if size.width() * size.height() > MOST_PIXELS:
            raise UserError("The image would be too large. Lower the dpi, or use SVG or PDF.")
        image = self._raster(size, scale)
        image.setDotsPerMeterX(round(dpi / 0.0254))
        image.setDotsPerMeterY(round(dpi / 0.0254))
        return image

    def _svg(self) -> bytes:
        buffer = QBuffer()
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        generator.setOutputDevice(buffer)
        generator.setResolution(PIXELS_PER_INCH)
        generator.setViewBox(self.rect)
        generator.setTitle("Motif Studio figure")
        self._render(generator)
        # Qt can only state a size in whole pixels, and a font without stand-ins.
        size = f'<svg width="{self.size_mm.width():g}mm" height="{self.size_mm.height():g}mm"'
        text = bytes(buffer.data().data()).decode().replace("<svg", size, 1)
        stand_ins = f'font-family="{FAMILY}, Helvetica, Arial, sans-serif"'
        return re.sub(r'font-family="[^"]*"', stand_ins, text).encode()

    def _pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setCreator("Motif Studio")
        writer.setResolution(PIXELS_PER_INCH)
        exactly = QPageSize.SizeMatchPolicy.ExactMatch
        writer.setPageSize(QPageSize(self.size_mm, QPageSize.Unit.Millimeter, "", exactly))
        writer.setPageMargins(QMarginsF())
        self._render(writer)
        return bytes(buffer.data().data())

    def _render(
        self, device: QPaintDevice, scale: float = 1.0, height: float | None = None
    ) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            part = QRectF(0, 0, self.rect.width(), height or self.rect.height())
            self._scene.render(painter, QRectF(part.topLeft(), part.size() * scale), part)


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def write_bytes(path: Path, data: bytes) -> None:
    with write_atomically(path) as temporary:
        temporary.write_bytes(data)
