"""Every way that a sequence might go through an HMM, as a heat map."""

from collections.abc import Callable
from functools import partial

import numpy as np

from motifstudio.analyses import build_hmm
from motifstudio.analyses.build_hmm import HmmResult, StatePosterior
from motifstudio.analyses.common.numbering import FROM_FIRST, ResidueNumbers
from motifstudio.core import wording
from motifstudio.core.arrays import Codes
from motifstudio.figures.heat import FAINTEST, HeatMap, HeatMapFigure, HeatMapLayer
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.views import captions
from motifstudio.gui.views.models.following_view import FollowingView
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

SURE = 0.9
GUIDE = {
    "Posterior": "The probability, over all paths, that a state accounts for a residue. A sharp "
    "diagonal is a certain alignment; a smear is where other paths are nearly as good.",
}


class PosteriorView(FollowingView):
    title = "Posterior"

    def __init__(self, workspace: Workspace, address: Address, result: HmmResult) -> None:
        super().__init__(workspace, address, result)
        self.posterior: StatePosterior | None = None
        self._numbers = FROM_FIRST
        self.canvas = Canvas(HeatMapFigure(self.theme), "Residues by states", scrolls=False)
        self.body.addWidget(self.canvas, 1)
        self.explain_terms(GUIDE)

    @property
    def unready(self) -> str:
        return super().unready or ("" if self.posterior else self.headline.text())

    def follow(self, name: str, codes: Codes, numbers: ResidueNumbers, work_size: int) -> None:
        work = partial(build_hmm.posterior, self.result, codes)
        self.compute("Decoding", work_size, work, partial(self._show, name, numbers), "hmm")

    def blank(self) -> None:
        self.posterior = None
        self.canvas.figure.display(None)

    def _show(self, name: str, numbers: ResidueNumbers, posterior: StatePosterior) -> None:
        self.posterior, self._numbers = posterior, numbers
        layers = [
            HeatMapLayer("match", "blue", posterior.match),
            HeatMapLayer("insert after it", "amber", posterior.insert, 0.5),
        ]
        origin, both = (0, posterior.start), (FROM_FIRST, numbers)
        self.canvas.figure.display(HeatMap("state", "residue", layers, origin=origin, numbers=both))
        sure = int((np.maximum(posterior.match, posterior.insert).max(axis=1) >= SURE).sum())
        letters = wording.counted(len(posterior.match), self.result.model.alphabet.unit)
        self.headline.setText(f"{name}: the state is {SURE:.0%} sure for {sure:,} of {letters}.")

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [self.canvas.figure.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        return captions.paragraph(
            f"Posterior decoding by the hidden Markov model {self.item.name} of {self.subject}.",
            "Each cell is the probability, over all paths, that a match state (blue) or the insert "
            "state after it (amber) accounts for a residue; shading follows its square root.",
            self.headline.text(),
        )

    def table(self) -> Callable[[], Table]:
        return partial(_table, self.posterior, self._numbers) if self.posterior else dict


def _table(found: StatePosterior, numbers: ResidueNumbers) -> Table:
    rows, nodes = np.nonzero(np.maximum(found.match, found.insert) >= FAINTEST)
    return {
        "residue": numbers.first + numbers.step * (rows + found.start),
        "state": nodes + 1,
        "match": found.match[rows, nodes],
        "insert": found.insert[rows, nodes],
    }
