"""What the views that model an alignment share. It may be an input, or a motif's sites."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.core.arrays import Flags
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.gui.controls.widgets import button, row
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.views.view import UNFINISHED, View, attempt
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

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
        self._awaited = False
        self.retry = button("Try again", self.refresh, role="link")
        self.body.addLayout(row(self.retry, None))
        self.retry.hide()

    @property
    def unready(self) -> str:
        return UNFINISHED if self._awaited else super().unready

    @property
    def sample(self) -> str:
        """What is modelled, as a caption names it."""
        sites = "the sites of " * isinstance(self.aligned.source, SiteReport)
        return f"{sites}{self.subject} (n = {len(self.aligned.alignment):,})"

    def derived(self, title: str, work: Callable[[Sequences, Progress], Result]) -> Result | None:
        """The result if it is known. If not, it is worked out and the view is refreshed."""
        aligned, jobs = self.aligned, self.workspace.jobs
        known: Result | UserError | None = aligned.known.get(title)
        self._awaited = known is None
        self.retry.hide()
        if isinstance(known, UserError):
            self.refuse(title, str(known))
            return None

        def keep(result: Result | UserError) -> None:
            aligned.known[title] = result
            self.refresh()

        def offer_again() -> None:
            if self.is_current:
                self.headline.setText(f"{title} was stopped.")
                self.retry.show()

        if known is None and self._asked not in jobs.active:
            self.headline.setText(f"{title}…")
            task = partial(attempt, lambda progress: work(aligned.alignment, progress))
            self._asked = self.start(
                Job(
                    title,
                    self.workspace.kernels.needing("hmm", task),
                    keep,
                    JobQueue.DETAILS,
                    wanted=lambda: self.is_current,
                    stopped=offer_again,
                )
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
