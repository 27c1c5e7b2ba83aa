"""Which positions go together, and what a matrix invents by ignoring that."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import dependence, logo
from motifstudio.analyses.dependence import Dependence
from motifstudio.core import wording
from motifstudio.core.arrays import Flags
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.figures.combinations import CombinationsFigure
from motifstudio.figures.dependence import ColumnPairs, DependenceFigure, strongest_pairs
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure, Pick, Spot
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.parts.row import Row
from motifstudio.figures.theme import Theme
from motifstudio.formats.tables import Table
from motifstudio.gui.controls.canvas import blank_canvas
from motifstudio.gui.controls.lists import ColumnTable, TableColumn
from motifstudio.gui.controls.widgets import label, panes
from motifstudio.gui.views import captions
from motifstudio.gui.views.models.aligned_view import Aligned, AlignedView
from motifstudio.gui.workspace import Workspace
from motifstudio.project.address import Address

HINT = "Click a pair in the triangle, or a letter in the logo to split the sequences by it."
ZOOM_HINT = " Ctrl and the wheel zoom, and dragging moves along."
WIDEST_WITHOUT_ZOOM = 40
MOST_PHANTOMS = 6
MOST_SPLIT_COLUMNS = 40


class Study(NamedTuple):
    found: Dependence
    cells: ColumnPairs
    tally: Tally
    alignment: Sequences
    """On the strand that the logo shows, since that is the one that is numbered."""


def _study(turned: bool, alignment: Sequences, progress: Progress) -> Study:
    if turned:
        codes = alignment.alphabet.complement[alignment.rows[:, ::-1]].ravel()
        alignment = replace(alignment, codes=codes, lowercase=None, features=())
    found = dependence.run(alignment, progress.part(0, 0.9))
    cells = strongest_pairs(found, range(len(found.information)))
    return Study(found, cells, Tally.of_alignment(alignment, progress.part(0.9, 1)), alignment)


class DependenceView(AlignedView):
    title = "Dependence"

    def __init__(self, workspace: Workspace, address: Address, aligned: Aligned) -> None:
        super().__init__(workspace, address, aligned)
        self.figure: DependenceFigure | None = None
        self._study: Study | None = None
        self.canvas = blank_canvas(self.theme, "Logo and pairs of positions")
        self.detail = blank_canvas(self.theme, "The chosen pair or letter")
        self.body.addWidget(panes((self.canvas, 2), (self.detail, 1)), 1)
        self.verdict = label(role="quote")
        self.verdict.hide()
        self.edge_list = ColumnTable("Edges of the tree", self.theme)
        self.edge_list.visited.connect(self._visit_edge)
        self.hint, self.no_edges = label(HINT, "muted"), label("None.", "muted")
        self.no_edges.hide()
        edges = (label("EDGES THAT PAY FOR THEMSELVES", "section"), self.no_edges, self.edge_list)
        self.add_to_inspector(label("SELECTION", "section"), self.hint, self.verdict, *edges)
        self.edge_list.hide()
        self._chosen = Spot()
        """A pair of columns or a letter, as the figure numbers them."""

    @property
    def shows_part(self) -> bool:
        return self.figure is not None and self.figure.zoomed

    @property
    def _turned(self) -> bool:
        return self.logo_settings.reverse_complement and self.alphabet.is_nucleotide

    @property
    def _rows(self) -> Sequences:
        return (self._study or self.aligned).alignment

    def refresh(self) -> None:
        title = "Testing every pair of positions" + " on the other strand" * self._turned
        study = self.derived(title, partial(_study, self._turned))
        if study is None:
            return
        if study is self._study and self.figure and self.figure.logo.settings == self._settings:
            return
        self._study = study
        found = replace(study.found, numbering=self._settings.numbering)
        self.figure = self.zoomable = DependenceFigure(
            self.theme, found, study.cells, self._logo(study.tally)
        )
        self.figure.picked.connect(self._pick)
        self.canvas.display(self.figure)
        self.hint.setText(HINT + ZOOM_HINT * (study.tally.width > WIDEST_WITHOUT_ZOOM))
        self._list_edges(found)
        self.compute(
            "Summing up", found.information.size, lambda _: found.summary, self.headline.setText
        )
        columns, letters = range(study.tally.width), len(self.figure.logo.letters)
        rows = range(-letters, len(columns))
        row, column = self.memory.keep_spot("chosen", lambda: self._chosen, rows, columns)
        if row is not None and column is not None and row < column:
            self._show_split(column, -1 - row) if row < 0 else self.show_pair(row, column)
        elif study.cells.significant.any():
            self.show_pair(int(study.cells.first[-1]), int(study.cells.second[-1]))
        else:
            self.detail.display(Remark(self.theme, ""))

    def _list_edges(self, found: Dependence) -> None:
        edges = found.edges
        positions = TableColumn(
            "Positions",
            "The two columns that it joins.",
            130,
            lambda i: dependence.both(*edges[i][:2], found.numbering),
        )
        saved = TableColumn(
            "Bits saved",
            "After paying for the edge itself.",
            110,
            lambda i: wording.number(edges[i].saved_bits),
            numeric=True,
        )
        self.edge_list.display(len(edges), [positions, saved])
        self.edge_list.setVisible(bool(edges))
        self.no_edges.setVisible(not edges)
        if edges:
            self.stretch_inspector(self.edge_list)

    def show_pair(self, first: int, second: int) -> None:
        assert self.figure is not None
        self.abandon("Splitting")
        self._chosen = Spot(first, second)
        self.figure.display((first, second))
        pair = dependence.pair(self._rows, first, second)
        self.detail.display(CombinationsFigure(self.theme, pair, self.logo_settings.numbering))
        self._say("\n".join(p.sentence for p in pair.phantoms[:MOST_PHANTOMS]) or pair.summary)

    def split(self, column: int, letter: int) -> None:
        self.select_rows(self._show_split(column, letter))

    def _show_split(self, column: int, letter: int) -> Flags:
        """Returns the rows that have the letter."""
        assert self.figure is not None
        self._chosen = Spot(-1 - letter, column)
        alignment, name = self._rows, self.figure.logo.letters[letter]
        having: Flags = alignment.rows[:, column] == alignment.alphabet.encode(name.encode())[0]
        around = range(alignment.rows.shape[1])[max(column - MOST_SPLIT_COLUMNS // 2, 0) :][
            :MOST_SPLIT_COLUMNS
        ]
        position = self.figure.logo.label(column)
        groups = {
            f"{word} {name} at {position}": np.flatnonzero(rows)
            for word, rows in (("With", having), ("Without", ~having))
        }

        def show(tallies: list[Tally]) -> None:
            logos = [
                LogoFigure(self.theme, title, one_line=True).display(self._logo(t, around))
                for title, t in zip(groups, tallies, strict=True)
            ]
            self.detail.display(Row(logos))

        self.figure.display(None)
        self._say(f"Split off: the {having.sum():,} of {len(having):,} with {name} at {position}.")
        self.compute(
            "Splitting",
            alignment.rows.size,
            lambda p: [Tally.of_alignment(alignment, p, rows) for rows in groups.values()],
            show,
        )
        return having

    @property
    def _settings(self) -> logo.LogoSettings:
        own = self.logo_settings
        # In probabilities, since the letters of an uninformative column must be there to click.
        return own.lettering.changed(
            units="probability", first_position=own.first_position, skip_zero=own.skip_zero
        )

    def _logo(self, tally: Tally, columns: range | None = None) -> logo.Logo:
        return logo.run(tally, self._settings, columns)

    def _say(self, text: str) -> None:
        self.verdict.setText(text)
        self.verdict.show()

    def _pick(self, pick: Pick) -> None:
        row, column = pick.latest
        if pick.released and row is not None and column is not None:
            self.split(column, -1 - row) if row < 0 else self.show_pair(row, column)

    def _visit_edge(self, index: int) -> None:
        if self.figure:
            self.edge_list.highlight(np.arange(len(self.figure.dependence.edges)) == index)
            self.show_pair(*sorted(self.figure.dependence.edges[index][:2]))

    def figures(self, theme: Theme, whole: bool) -> list[Figure]:
        upper, detail = self.canvas.figure.on_paper(theme, whole), self.detail.figure
        if isinstance(detail, Row):
            return [upper, Row([half.on_paper(theme, True) for half, _ in detail.parts])]
        return [upper, detail.on_paper(theme, whole)]

    def caption(self, whole: bool = True) -> str:
        if (figure := self.figure) is None:
            return ""
        numbering = figure.logo.settings.numbering
        shown = figure.zoomed and not whole and captions.positions(numbering, figure.span)
        return captions.paragraph(
            f"Dependence between positions in {self.sample}{f', {shown}' if shown else ''}.",
            self._turned and "The reverse complement is shown.",
            captions.logo_key(figure.logo),
            figure.dependence.edges
            and "Arcs are the edges of the tree model; the thicker, the more bits they save.",
            "In the triangle, darker cells are pairs with more mutual information, corrected for "
            "the sample size: blue at a false discovery rate of "
            f"{dependence.FALSE_DISCOVERY_RATE:.0%}, and grey within chance.",
            self._describe_detail(),
        )

    def _describe_detail(self) -> str:
        match self.detail.figure:
            case CombinationsFigure(pair=pair, numbering=numbering):
                positions = dependence.both(pair.first, pair.second, numbering)
                return captions.paragraph(
                    f"Beneath, the commonest letters at positions {positions} (outlined in amber) "
                    "as seen together (blue) and as independent columns predict (grey).",
                    pair.phantoms and "Red ones are predicted and never seen.",
                )
            case Row(parts=parts):
                halves = [
                    f"w{half.title[1:]}{captions.logo_facts(half.logo)}"
                    for half, _ in parts
                    if isinstance(half, LogoFigure)
                ]
                return f"Beneath, logos of the sequences {captions.listed(halves)}."
        return ""

    def table(self) -> Callable[[], Table]:
        return self.figure.dependence.table if self.figure else dict
