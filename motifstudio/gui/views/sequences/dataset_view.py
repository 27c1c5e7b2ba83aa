"""What the views of opened sequences share."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import logo
from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.logo import Logo, LogoSettings
from motifstudio.core.arrays import Flags
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.gui.views import captions
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

WORK_PER_COLUMN = 200


class Logos(NamedTuple):
    tally: Tally
    full: Logo
    cropped: Logo


class DatasetView(View):
    def __init__(self, workspace: Workspace, address: Address, dataset: Dataset) -> None:
        super().__init__(workspace, address)
        self.dataset, self.sequences = dataset, dataset.sequences
        self._counted: list[tuple[Flags | None, Tally | None]] = [(None, dataset.tally)]

    def make_logos(self, settings: LogoSettings, done: Callable[[Logos], None]) -> None:
        """Of the selected rows."""
        whole, rows, columns = self.dataset.tally, self.selection.rows, self.selection.columns
        if whole is None:
            return
        known = next((tally for counted, tally in self._counted if counted is rows), None)
        chosen = np.flatnonzero([] if rows is None or known else rows)

        def work(progress: Progress) -> Logos:
            tally = known or Tally.of_alignment(self.sequences, progress, chosen, weighted=True)
            tally = tally.against(whole.composition)
            full = logo.run(tally, settings)
            return Logos(
                tally, full, full if columns is None else logo.run(tally, settings, columns)
            )

        def keep(logos: Logos) -> None:
            self._counted = [(None, whole), (rows, logos.tally)]
            done(logos)

        self.compute("Making the logo", (len(chosen) + WORK_PER_COLUMN) * whole.width, work, keep)

    def describe_selection(self, mirrored: bool = False) -> str:
        """Columns are numbered as on the ruler."""
        columns, parts = self.selection.columns, [self.describe_rows()]
        if columns is not None:
            columns = logo.mirrored(columns, self.sequences.rows.shape[1]) if mirrored else columns
            parts.append(self.describe_columns(columns))
        return ", ".join(filter(None, parts))

    def describe_rows(self) -> str:
        if (rows := self.selection.rows) is None:
            return ""
        count, alone = np.count_nonzero(rows), self.sequences.names[int(rows.argmax())]
        return alone if count == 1 else f"{count:,} of {len(rows):,} sequences"

    def describe_columns(self, columns: range) -> str:
        return captions.positions(self.item.logo.numbering, columns)
