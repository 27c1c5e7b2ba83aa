"""The table of a motif's sites, with their flanks."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from motifstudio.analyses import wording
from motifstudio.engine.arrays import Codes, Ints
from motifstudio.engine.sequences import Sequences
from motifstudio.engine.sites import Sites
from motifstudio.figures.cells import stamp_cells
from motifstudio.figures.sketch import Sketch
from motifstudio.gui.lists import PADDING, Column

FLANK = 4
CELL_WIDTH = 9


class SiteColumns:
    def __init__(self, sites: Sites, sequences: Sequences, stranded: bool) -> None:
        self.sites, self.sequences = sites, sequences
        last = int(sequences.lengths.max())
        place_width = max(2 * PADDING + 8 * len(f"{last:,}"), 56)
        self.columns = [
            Column(
                "Sequence",
                "The first word of its header.",
                98,
                lambda i: sequences.names[sites.sequence[i]],
            ),
            Column(
                "Start",
                "Counted from 1 on the plus strand, without gaps.",
                place_width,
                lambda i: f"{sites.start[i] + 1:,}",
                True,
            ),
            Column("±", "The strand.", 28, lambda i: "−" if sites.reverse[i] else "+"),
            Column(
                "Site",
                "Read on its own strand, between its flanks.",
                2 * PADDING + CELL_WIDTH * (sites.width + 2 * FLANK),
                self._letters,
                draw=self._draw_letters,
            ),
            Column(
                "Bits",
                "How well the letters match: their log likelihood ratio against the background.",
                54,
                lambda i: wording.number(sites.bits[i]),
                True,
            ),
            Column(
                "Probability",
                "That the site is real, given its match, how rare sites are, and its competitors.",
                88,
                lambda i: wording.probability(sites.probability[i]),
                True,
            ),
            Column(
                "Frequency",
                "The share of the sampler's sweeps that held the site.",
                86,
                lambda i: f"{sites.frequency[i]:.0%}",
                True,
            ),
        ]
        if not stranded:
            del self.columns[2]
        if len(sequences) == 1:
            del self.columns[0]

    def order(self, title: str, descending: bool) -> Ints:
        sites = self.sites
        keys: dict[str, Callable[[], NDArray[Any]]] = {
            "Sequence": lambda: np.arange(len(sites)),
            "Start": lambda: sites.start,
            "±": lambda: sites.reverse,
            "Site": self._words,
            "Bits": lambda: sites.bits,
            "Probability": lambda: sites.log_odds,
            "Frequency": lambda: sites.frequency,
        }
        order = np.argsort(keys[title](), kind="stable")
        return order[::-1] if descending else order

    def _words(self) -> NDArray[np.bytes_]:
        batches = np.array_split(np.arange(len(self.sites)), len(self.sites) // 20_000 + 1)
        letters = np.concatenate([self.sites.take(b).letters(self.sequences) for b in batches])
        return letters.view(f"S{self.sites.width}").ravel()

    def _codes(self, site: int, flank: int = 0) -> Codes:
        return self.sites.take(np.array([site])).letters(self.sequences, flank)

    def _letters(self, site: int) -> str:
        return self.sequences.alphabet.decode(self._codes(site)[0])

    def _draw_letters(self, sketch: Sketch, rect: QRectF, site: int) -> None:
        alphabet, cells = self.sequences.alphabet, self._codes(site, FLANK)
        lower, blank = len(alphabet.symbols), 2 * len(alphabet.symbols)
        flanks = np.r_[:FLANK, -FLANK:0]
        cells[0, flanks] = np.where(
            cells[0, flanks] == alphabet.gap, blank, cells[0, flanks] + lower
        )
        with sketch.clipped(rect):
            rect.setWidth(CELL_WIDTH * cells.shape[1])
            stamp_cells(sketch, rect, alphabet, cells)
            for left in (rect.left(), rect.right() - FLANK * CELL_WIDTH):
                veil = QRectF(left, rect.top(), FLANK * CELL_WIDTH, rect.height())
                sketch.box(veil, sketch.theme.ground, 0.55)
