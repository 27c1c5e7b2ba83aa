"""What the views of opened sequences share."""

from collections.abc import Callable

import numpy as np

from motifstudio.analyses import wording
from motifstudio.analyses.dataset import Dataset
from motifstudio.engine.arrays import Flags
from motifstudio.engine.progress import Progress
from motifstudio.engine.tally import Tally
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address


class DatasetView(View):
    def __init__(self, workspace: Workspace, address: Address, dataset: Dataset) -> None:
        super().__init__(workspace, address)
        self.dataset, self.sequences = dataset, dataset.sequences
        self._counted: tuple[Flags, Tally] | None = None

    def count_selected_rows(self, done: Callable[[Tally], None]) -> None:
        whole, rows = self.dataset.tally, self.selection.rows
        if whole is None:
            return
        known = (
            whole
            if rows is None
            else self._counted[1]
            if self._counted and self._counted[0] is rows
            else None
        )
        chosen = np.flatnonzero([] if rows is None or known else rows)

        def work(progress: Progress) -> Tally:
            return known or Tally.of_alignment(
                self.sequences, progress, chosen, weighted=True
            ).against(whole.composition)

        def keep(tally: Tally) -> None:
            self._counted = None if rows is None else (rows, tally)
            done(tally)

        self.compute("Counting the selected rows", len(chosen) * whole.width, work, keep)

    def describe_selection(self) -> str:
        rows, columns, parts = self.selection.rows, self.selection.columns, []
        if rows is not None:
            count = np.count_nonzero(rows)
            alone = self.sequences.names[int(rows.argmax())]
            parts.append(alone if count == 1 else f"{count:,} of {len(rows):,} sequences")
        if columns is not None:
            parts.append(f"column{'s' * (len(columns) > 1)} {wording.span(columns)}")
        return ", ".join(parts)
