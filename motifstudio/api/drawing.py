"""Figures for Python. Qt is imported only to draw, and no Qt object outlives the drawing."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from motifstudio.api.errors import SettingError, checked
from motifstudio.core.errors import UserError
from motifstudio.project.paper import USUAL_DPI, USUAL_FONT_PT, USUAL_WIDTH_MM, Paper

if TYPE_CHECKING:
    from motifstudio.figures.parts.figure import Figure

IMAGE_SUFFIXES = (".svg", ".pdf", ".png")


@contextmanager
def using_qt() -> Iterator[None]:
    from motifstudio.figures.export import start_without_display

    start_without_display()
    try:
        yield
    finally:
        gc.collect()  # Left for later, figures might be freed by a worker thread, which crashes Qt.


@dataclass(frozen=True, repr=False)
class Drawing:
    """A figure, which shows itself in a notebook and needs no display."""

    title: str
    _figures: Callable[[], "list[Figure]"]

    def save(
        self,
        path: str | PathLike[str],
        *,
        width_mm: float = USUAL_WIDTH_MM,
        height_mm: float | None = None,
        font_pt: float = USUAL_FONT_PT,
        dpi: int = USUAL_DPI,
        transparent: bool = False,
    ) -> None:
        """Write it as .svg, .pdf or .png. Left open, the height follows from the width."""
        from motifstudio.figures.export import write_bytes

        path = Path(path).expanduser()
        if path.suffix.lower() not in IMAGE_SUFFIXES:
            raise UserError(f"{path.name}: The name must end in .svg, .pdf or .png.")
        if height_mm is not None and not (isinstance(height_mm, int | float) and height_mm > 0):
            raise SettingError(f"height_mm={height_mm!r}: Input should be a number above 0")
        size = {"width_mm": width_mm, "font_pt": font_pt, "dpi": dpi, "transparent": transparent}
        paper = checked(Paper, {"format": path.suffix.lower()[1:], **size})
        write_bytes(path, self._drawn(paper, height_mm))

    def _drawn(self, paper: Paper, height_mm: float | None = None) -> bytes:
        from motifstudio.figures.export import Page

        with using_qt():
            suffix = f".{paper.format}"
            return Page.on(paper, self._figures(), height_mm).prepare(suffix, paper.dpi)()

    def _repr_svg_(self) -> str:
        return self._drawn(Paper()).decode()

    def __repr__(self) -> str:
        return f"<Drawing of {self.title}>"
