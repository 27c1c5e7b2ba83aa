"""Opened sequences: their letters with a logo locked to the columns, and the logo by itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import logo
from motifstudio.analyses.common.captions import paragraph, positions
from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.logo import Logo, LogoSettings, captions
from motifstudio.core import wording
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.figures.alignment import CELL_SIZES, AlignmentFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.views.captions import logo_extent
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.subjects import WIDEST_MOTIF, is_aligned
from motifstudio.formats.tables import Table
from motifstudio.project.address import Address
from motifstudio.project.document import Document
from motifstudio.project.report.parts import ReportSettings

WORK_PER_COLUMN = 200
CONSERVED_BITS = 0.5
ONLY_STANDING_ALONE = ("from_position", "to_position", "stacks_per_line", "title")
"""A logo that is locked to an alignment's columns goes without these settings."""


class Logos(NamedTuple):
    tally: Tally
    full: Logo
    cropped: Logo


def looks_unaligned(drawn: Logo) -> bool:
    """As peaks do, which are cut to one length round their summits."""
    return drawn.full_width > WIDEST_MOTIF and bool(drawn.bits.max() < CONSERVED_BITS)


class DatasetPresenter(Presenter[Dataset]):
    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        return address.motif is None and is_aligned(document, address)

    @property
    def drawn_settings(self) -> LogoSettings:
        return self.logo_settings

    @property
    def logos(self) -> Logos | None:
        """Of the selected rows, if they are aligned."""
        sequences, whole = self.content.sequences, self.content.tally
        rows, columns, settings = self.selection.rows, self.selection.columns, self.drawn_settings
        if whole is None:
            return None

        def count(progress: Progress) -> Tally:
            if rows is None:
                return whole
            return Tally.of_alignment(sequences, progress, np.flatnonzero(rows), weighted=True)

        def make(_: Progress) -> Logos:
            tally = counted.against(whole.composition)
            full = logo.run(tally, settings)
            cropped = full if columns is None else logo.run(tally, settings, columns)
            return Logos(tally, full, cropped)

        chosen = 0 if rows is None else int(np.count_nonzero(rows))
        counted = self.work("Counting the selected rows", (rows,), count, chosen * whole.width)
        size = WORK_PER_COLUMN * whole.width
        return self.work("Making the logo", (counted, columns, settings), make, size)

    def describe_selection(self, mirrored: bool = False) -> str:
        """Columns are numbered as on the ruler."""
        columns, parts = self.selection.columns, [self.describe_rows()]
        if columns is not None:
            width = self.content.sequences.width or 0
            columns = logo.mirrored(columns, width) if mirrored else columns
            parts.append(self.describe_columns(columns))
        return ", ".join(filter(None, parts))

    def describe_rows(self) -> str:
        if (rows := self.selection.rows) is None:
            return ""
        count, alone = np.count_nonzero(rows), self.content.sequences.names[int(rows.argmax())]
        return alone if count == 1 else f"{count:,} of {len(rows):,} sequences"

    def describe_columns(self, columns: range) -> str:
        return positions(self.item.logo.numbering, columns)


class AlignmentPresenter(DatasetPresenter):
    id, title = "alignment", "Alignment"
    cropped = "letters"
    report_table = False

    def setup(self) -> None:
        figure = self.add("letters", AlignmentFigure(self.theme, self.content.sequences), 583)
        self.figure = self.zoomable = figure
        self.query = ""
        """What the marked match, if there is one, is a match to."""

        def cell_width() -> int:
            return int(figure.block.cell_width)

        heights = dict(CELL_SIZES)
        width = self.options.keep("cell_width", cell_width, cell_width(), heights)
        figure.display(replace(figure.block, cell_width=width, cell_height=heights[width]))

    @property
    def drawn_settings(self) -> LogoSettings:
        unset = dict.fromkeys(ONLY_STANDING_ALONE)
        return self.logo_settings.changed(**unset, reverse_complement=False, footnote=False)

    def draw(self) -> None:
        figure, rows, columns = self.figure, self.selection.rows, self.selection.columns
        figure.display(replace(figure.block, selected_rows=rows, selected_columns=columns))
        if logos := self.logos:
            figure.display(replace(figure.block, logo=logos.full, consensus=logos.tally.consensus))
        self.headline = logos.cropped.summary if logos else f"{self.content.summary}."

    def caption(self, whole: bool = True) -> str:
        block, of_all = self.figure.block, self.figure.block.selected_rows is None
        extent = self._part_shown() if self.shows_part and not whole else ""
        return paragraph(
            captions.of_alignment(self.subject, self.content, extent, block.logo, of_all),
            captions.of_marks(self.describe_selection(), self.query if block.found else ""),
        )

    def _part_shown(self) -> str:
        part, grid = self.figure.on_paper(self.theme, whole=False), self.figure.block.grid
        if grid.folded:
            return f"Lines {wording.span(part.rows)} of {grid.row_count:,} are shown."
        return f"Shown: rows {wording.span(part.rows)}, {self.describe_columns(part.columns)}."

    def table(self) -> Callable[[], Table]:
        block, sequences = self.figure.block, self.content.sequences
        if block.logo is None or block.consensus is None:
            return lambda: {"sequence": sequences.names, "length": sequences.ungapped.lengths}
        consensus = list(sequences.alphabet.decode(block.consensus))
        numbers = {**block.logo.table(), "consensus": consensus}
        return lambda: numbers


class SequencesPresenter(AlignmentPresenter):
    id, title = "sequences", "Sequences"
    # A page of unaligned letters would tell a reader nothing.
    report_figures, report_table = False, True

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        content = document[address.key].content
        return isinstance(content, Dataset) and content.tally is None


class LogoPresenter(DatasetPresenter):
    id, title, order = "logo", "Logo", 10
    cropped = "logo"
    ranked_by = "bits"

    @classmethod
    def reported(
        cls, document: Document, address: Address, settings: ReportSettings, opened: bool
    ) -> bool:
        """Not the blank logo of peaks that something has been found in."""
        content = document[address.key].content
        assert isinstance(content, Dataset) and content.tally
        if opened or not document.children(address.key):
            return True
        return not looks_unaligned(logo.run(content.tally, LogoSettings()))

    def setup(self) -> None:
        self.figure = self.add("logo", LogoFigure(self.theme))

    def draw(self) -> None:
        if logos := self.logos:
            self.headline = logos.cropped.summary
            self.figure.display(logos.cropped)

    def caption(self, whole: bool = True) -> str:
        rows, extent = self.describe_rows(), logo_extent(self.figure, whole)
        return captions.of_logo(
            f"{rows} from " * bool(rows) + self.subject + extent, self.figure.logo
        )

    def table(self) -> Callable[[], Table]:
        return self.figure.logo.table if self.figure.logo else dict
