"""The logo of a contribution matrix: each letter is as tall as its score, and hangs if negative."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motifstudio.analyses import logo
from motifstudio.analyses.logo import Logo, LogoSettings
from motifstudio.core import wording
from motifstudio.core.arrays import Floats
from motifstudio.core.motif import Motif
from motifstudio.core.tally import Tally
from motifstudio.formats.tables import Table

UNUSED_SETTINGS = ("units", "background", "gc_percent", "correction", "error_bars")


@dataclass(frozen=True, eq=False, kw_only=True)
class ContributionLogo(Logo):
    scores: Floats
    """(columns, letters), as given."""

    @cached_property
    def heights(self) -> Floats:
        return self.scores

    @cached_property
    def ceiling(self) -> float:
        return float(self.scores.clip(min=0).sum(axis=1).max()) or float(not self.floor)

    @cached_property
    def floor(self) -> float:
        return float(self.scores.clip(max=0).sum(axis=1).min())

    @property
    def summary(self) -> str:
        column, letter = divmod(int(abs(self.scores).argmax()), len(self.letters))
        return (
            f"Contribution scores in {wording.counted(len(self.columns), 'column')}; the strongest "
            f"is {self.letters[letter]} at position {self.label(column)}, with "
            f"{self.scores[column, letter]:+.3g}."
        )

    @cached_property
    def footnote(self) -> str:
        return " · ".join(filter(None, ["contribution scores as given", super().footnote]))

    def describe(self, index: int) -> str:
        scores = sorted(zip(self.scores[index], self.letters, strict=True), reverse=True)
        lines = (f"{letter}  {score:+.4g}" for score, letter in scores)
        return "\n".join([f"Position {self.label(index)}", *lines])

    def table(self) -> Table:
        by_letter = zip(self.letters, self.scores.T, strict=True)
        return {"position": super().table()["position"], **dict(by_letter)}


def of_matrix(matrix: Motif, settings: LogoSettings) -> Logo:
    """Whichever kind of logo suits the matrix."""
    if not matrix.contributions:
        return logo.run(Tally.of_matrix(matrix), settings)
    # A blank motif's logo has the range, numbering and letters, and claims nothing about bits.
    blank = Motif("", matrix.alphabet, np.ones_like(matrix.counts), sites_known=False)
    frame = logo.run(Tally.of_matrix(blank), settings.changed(units="probability"))
    scores = matrix.counts[::-1, ::-1] if settings.reverse_complement else matrix.counts
    return ContributionLogo(**vars(frame), scores=scores[frame.columns.start : frame.columns.stop])
