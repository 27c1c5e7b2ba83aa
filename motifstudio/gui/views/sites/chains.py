"""The sampler's chains, and whether they agree."""

from motifstudio.core.arrays import Flags
from motifstudio.figures.views.sites import ChainsPresenter
from motifstudio.gui.controls.lists import ColumnTable
from motifstudio.gui.controls.widgets import label
from motifstudio.gui.views.view import View

CHAINS_GUIDE = (
    "Each chain is one run of the sampler from its own start. A chain that climbs and then levels "
    "off has settled. When chains from different starts settle on one motif, the search is "
    "unlikely to have missed a better one.",
    "Bits saved: how much shorter the sequences are to describe with the chain's sites than with "
    "the background alone. Above zero, the motif pays for itself.",
)


class ChainsView(View[ChainsPresenter]):
    def build(self) -> None:
        self.chain_list = ColumnTable("Chains", self.theme, self.presenter.columns)
        self.chain_list.picked.connect(self._emphasise)
        self.add_panes(
            bits=(self.canvas_of("bits", "Bits saved by each chain"), 4),
            sites=(self.canvas_of("sites", "Sites held by each chain"), 3),
            table=(self.chain_list, 4),
        )
        self.add_section("CHAINS", *(label(text, "muted") for text in CHAINS_GUIDE))

    def display(self) -> None:
        self.chain_list.highlight_one(self.presenter.chain.value)

    def _emphasise(self, picked: Flags) -> None:
        self.choose_option(self.presenter.chain, int(picked.argmax()))
