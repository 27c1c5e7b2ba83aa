"""The sampler's chains, and whether they agree."""

from collections.abc import Callable

import numpy as np

from motifstudio.analyses.common.site_report import Findings
from motifstudio.core import wording
from motifstudio.core.arrays import Flags
from motifstudio.figures.chains import ChainsFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import Canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import label, panes
from motifstudio.gui.views import captions
from motifstudio.gui.views.sites.motif_view import MotifView
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

GUIDE = (
    "Each chain is one run of the sampler from its own start. A chain that climbs and then levels "
    "off has settled. When chains from different starts settle on one motif, the search is "
    "unlikely to have missed a better one.",
    "Bits saved: how much shorter the sequences are to describe with the chain's sites than with "
    "the background alone. Above zero, the motif pays for itself.",
)


class ChainsView(MotifView):
    title = "Chains"

    def __init__(self, workspace: Workspace, address: Address, findings: Findings) -> None:
        super().__init__(workspace, address, findings)
        self.chains = chains = self.report.chains
        agreeing = sum(chain.agrees for chain in chains)
        advice = "" if agreeing > 1 else "; run more chains to be sure that none is better"
        self.headline.setText(
            f"{agreeing} of {wording.counted(len(chains), 'chain')} ended on this motif{advice}."
        )
        self.canvases = [
            Canvas(ChainsFigure(self.theme, chains, of_sites), name, scrolls=False)
            for of_sites, name in (
                (False, "Bits saved by each chain"),
                (True, "Sites held by each chain"),
            )
        ]
        self.chain_list = ColumnTable("Chains", self.theme)
        self.chain_list.display(
            len(chains),
            [
                TableColumn(
                    "Start", "The word that it began from.", 190, lambda i: chains[i].start
                ),
                TableColumn(
                    "End", "The consensus that it ended on.", 290, lambda i: chains[i].consensus
                ),
                TableColumn(
                    "Bits saved",
                    "At its best.",
                    84,
                    lambda i: wording.number(chains[i].saved_bits.max(), 0),
                    numeric=True,
                ),
                TableColumn(
                    "Agrees",
                    "Whether it is this motif, shifted or flipped or not.",
                    64,
                    lambda i: "yes" if chains[i].agrees else "no",
                ),
            ],
        )
        self.chain_list.picked.connect(self._light)
        first = self.canvases[0].figure
        if (lit := self.memory.keep("chain", lambda: first.lit, -1, range(len(chains)))) >= 0:
            self._light(np.arange(len(chains)) == lit)
        self.body.addWidget(
            panes((self.canvases[0], 4), (self.canvases[1], 3), (self.chain_list, 4)), 1
        )
        self.add_to_inspector(label("CHAINS", "section"), *(label(text, "muted") for text in GUIDE))

    def _light(self, picked: Flags) -> None:
        self.chain_list.highlight(picked)
        for canvas in self.canvases:
            canvas.figure.lit = int(picked.argmax())
            canvas.figure.update()

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        return [canvas.figure.on_paper(theme, whole) for canvas in self.canvases]

    def caption(self, whole: bool = True) -> str:
        chains, lit = self.chains, self.canvases[0].figure.lit
        agreeing = sum(chain.agrees for chain in chains)
        return captions.paragraph(
            f"Course of the Gibbs sampler for {self.subject} "
            f"({wording.counted(len(chains), 'chain')}).",
            "For each sweep, the bits that a chain's sites save over the background alone (top) "
            "and the number of sites that it holds (bottom).",
            f"Chains that ended on this motif ({agreeing}) are blue, and those that ended "
            f"elsewhere ({len(chains) - agreeing}) amber.",
            lit is not None and f"The chain that began from {chains[lit].start} is emphasised.",
        )

    def table(self) -> Callable[[], Table]:
        chains, lengths = self.chains, [len(chain.saved_bits) for chain in self.chains]
        return lambda: {
            "chain": np.repeat(np.arange(1, len(chains) + 1), lengths),
            "sweep": np.concatenate([np.arange(1, length + 1) for length in lengths]),
            "saved_bits": np.concatenate([chain.saved_bits for chain in chains]),
            "sites": np.concatenate([chain.site_counts for chain in chains]),
        }
