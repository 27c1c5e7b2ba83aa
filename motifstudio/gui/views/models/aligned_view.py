"""What the views that model an alignment share. It may be an input, or a motif's sites."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from motifstudio.analyses.dataset import Dataset
from motifstudio.analyses.site_report import SiteReport
from motifstudio.engine.arrays import Flags
from motifstudio.engine.errors import UserError
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.gui.jobs import Job, Lane
from motifstudio.gui.views.view import View
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Address

Result = TypeVar("Result")


@dataclass(eq=False)
class Aligned:
    """An alignment, with what the tabs of its page have worked out about it."""

    source: Dataset | SiteReport
    known: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def alignment(self) -> Sequences:
        source = self.source
        return source.sequences if isinstance(source, Dataset) else source.alignment()


class AlignedView(View):
    def __init__(self, workspace: Workspace, address: Address, aligned: Aligned) -> None:
        super().__init__(workspace, address)
        self.aligned, self.alphabet = aligned, aligned.source.sequences.alphabet
        self._asked: Job[Any] | None = None

    def derived(self, title: str, work: Callable[[Sequences, Progress], Result]) -> Result | None:
        """The result if it is known. If not, it is worked out and the view is refreshed."""
        aligned, jobs = self.aligned, self.workspace.jobs
        if isinstance(known := aligned.known.get(title), UserError):
            self.headline.setText(str(known))
            return None
        if known is None and self._asked not in jobs.active:

            def attempt(progress: Progress) -> Result | UserError:
                try:
                    return work(aligned.alignment, progress)
                except UserError as refusal:
                    return refusal

            def keep(result: Result | UserError) -> None:
                aligned.known[title] = result
                self.refresh()

            self.headline.setText(f"{title}…")
            needing = self.workspace.kernels.needing("hmm", attempt)
            self._asked = jobs.start(
                Job(title, needing, keep, Lane.DETAILS, wanted=lambda: self.is_current)
            )
        return known

    def select_rows(self, rows: Flags) -> None:
        source = self.aligned.source
        if isinstance(source, Dataset):
            self.select(self.selection.with_rows(rows))
            return
        sites = np.zeros(len(source.sites), bool)
        sites[source.believed] = rows
        self.select(self.selection.with_sites(source.sites, sites, None, len(source.sequences)))
