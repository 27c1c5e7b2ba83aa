"""What the views that model an alignment share. It may be an input, or a motif's sites."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.core.arrays import Flags
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.subjects import is_aligned
from motifstudio.figures.views.work import Result
from motifstudio.project.address import Address
from motifstudio.project.document import Document
from motifstudio.project.selection import Selection


class AlignedPresenter(Presenter[object]):
    """A view that models an alignment, which may be an input or a motif's sites."""

    in_report = "modelling"

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        return is_aligned(document, address)

    @cached_property
    def source(self) -> Dataset | SiteReport:
        if isinstance(self.content, Dataset):
            return self.content
        return self.item.reports[self.address.motif or 0]

    @property
    def sample(self) -> str:
        """What is modelled, as a caption names it."""
        if isinstance(source := self.source, Dataset):
            return f"{self.subject} (n = {len(source.sequences):,})"
        return f"the sites of {self.subject} (n = {source.believed.sum():,})"

    @property
    def rows_name(self) -> str:
        """What is modelled, as the methods name it."""
        source = self.source
        return self.item.name if isinstance(source, Dataset) else f"the sites of {source.name}"

    def fitted(self, title: str, fit: Callable[[Sequences, Progress], Result]) -> Result:
        """Slow work on the whole alignment, which the other tabs share by its title."""
        source = self.source

        def run(progress: Progress) -> Result:
            rows = source.sequences if isinstance(source, Dataset) else source.alignment()
            return fit(rows, progress)

        return self.work(title, (), run, kernels="hmm", slow=True)

    def selection_of(self, rows: Flags) -> Selection:
        """The input's selection that stands for these rows of the alignment."""
        if isinstance(source := self.source, Dataset):
            return self.selection.with_rows(rows)
        sites = np.zeros(len(source.sites), bool)
        sites[source.believed] = rows
        return self.selection.with_sites(source.sites, sites, None, len(source.sequences))
