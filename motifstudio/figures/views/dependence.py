"""Which positions go together, and what a matrix invents by ignoring that."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import dependence, logo
from motifstudio.analyses.common.captions import paragraph
from motifstudio.analyses.dependence import Dependence, prose
from motifstudio.analyses.dependence.prose import dependent_positions
from motifstudio.analyses.dependence.study import DependenceStudy, study
from motifstudio.analyses.logo import Logo, LogoSettings
from motifstudio.core.arrays import Flags
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.figures.dependence import CombinationsFigure, DependenceFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.parts.row import Row
from motifstudio.figures.views.models import AlignedPresenter
from motifstudio.figures.views.options import ANY_COUNT, Option
from motifstudio.formats.tables import Table

MOST_PHANTOMS = 6
MOST_SPLIT_COLUMNS = 40


class RowsWithLetter(NamedTuple):
    """The rows that have one letter in one column."""

    name: str
    """Such as "Q at 4"."""
    column: int
    having: Flags


class DependencePresenter(AlignedPresenter):
    id, title, order = "dependence", "Dependence", 60
    cropped = "pairs"
    ranked_by = "information_bits"

    def setup(self) -> None:
        self.reserve("pairs", height=388)
        self.reserve("detail", height=194)
        # A pair of columns, or a letter in a column, numbered as a spot of the figure.
        self.row: Option[int | None] = self.options.add("chosen row", None, range(-256, 2**31))
        self.column: Option[int | None] = self.options.add("chosen column", None, ANY_COUNT)
        self.verdict = ""
        """What is said of the chosen pair or letter."""

    @property
    def reverse(self) -> bool:
        alphabet = self.source.sequences.alphabet
        return self.logo_settings.reverse_complement and alphabet.is_nucleotide

    @property
    def settings(self) -> LogoSettings:
        own = self.logo_settings
        # In probabilities, since the letters of an uninformative column must be there to click.
        return own.lettering.changed(
            units="probability", first_position=own.first_position, skip_zero=own.skip_zero
        )

    @property
    def study(self) -> DependenceStudy:
        title = "Testing every pair of positions" + " on the other strand" * self.reverse
        return self.fitted(title, partial(study, self.reverse))

    @property
    def found(self) -> Dependence:
        return replace(self.study.found, numbering=self.logo_settings.numbering)

    @property
    def logo(self) -> Logo:
        tally, settings = self.study.tally, self.settings
        inputs = self.reverse, settings
        return self.work("Drawing the logo", inputs, lambda _: logo.run(tally, settings), size=0)

    @property
    def summary(self) -> str:
        found = self.found
        inputs = self.reverse, found.numbering
        return self.work("Summing up", inputs, lambda _: found.summary, found.information.size)

    @property
    def chosen(self) -> tuple[int, int] | None:
        """The user's choice, or else the strongest pair if it is significant."""
        row, column, pairs = self.row.value, self.column.value, self.study.pairs
        if row is not None and column is not None:
            if -len(self.logo.letters) <= row < column < len(self.logo.columns):
                return row, column
            self.options.lost.add("chosen row")
        return (int(pairs.first[-1]), int(pairs.second[-1])) if pairs.significant.any() else None

    @property
    def split(self) -> RowsWithLetter | None:
        if (chosen := self.chosen) is None or chosen[0] >= 0:
            return None
        letter, column, studied = self.logo.letters[-1 - chosen[0]], chosen[1], self.study
        name = f"{letter} at {self.logo.label(column)}"

        def run(_: Progress) -> RowsWithLetter:
            return RowsWithLetter(name, column, studied.rows_with(letter, column))

        return self.work("Finding the rows", (self.reverse, name, column), run, size=0)

    @property
    def halves(self) -> dict[str, Logo]:
        """The logos on the two sides of the split, by title."""
        if (split := self.split) is None:
            return {}
        alignment, settings = self.study.alignment, self.settings
        first = max(split.column - MOST_SPLIT_COLUMNS // 2, 0)
        columns = range(alignment.rows.shape[1])[first:][:MOST_SPLIT_COLUMNS]

        def run(progress: Progress) -> dict[str, Logo]:
            sides = {f"With {split.name}": split.having, f"Without {split.name}": ~split.having}
            tally = partial(Tally.of_alignment, alignment, progress)
            return {
                title: logo.run(tally(np.flatnonzero(rows)), settings, columns)
                for title, rows in sides.items()
            }

        return self.work("Splitting", (split.having, settings), run, alignment.rows.size)

    def draw(self) -> None:
        theme, studied, chosen, split = self.theme, self.study, self.chosen, self.split
        inputs = self.reverse, self.settings
        whole = partial(DependenceFigure, theme, self.found, studied.pairs, self.logo)
        self.zoomable = self.redraw("pairs", inputs, whole)
        self.zoomable.display(None if split else chosen)
        if split:
            count = f"{split.having.sum():,} of {len(split.having):,}"
            self.verdict = f"Split off: the {count} with {split.name}."
            self.redraw("detail", (chosen, inputs), partial(self._logos, self.halves))
        elif chosen:
            pair = self.redraw("detail", (chosen, inputs), partial(self._combinations, chosen)).pair
            phantoms = (phantom.sentence for phantom in pair.phantoms[:MOST_PHANTOMS])
            self.verdict = "\n".join(phantoms) or pair.summary
        else:
            self.verdict = ""
            self.redraw("detail", (chosen, inputs), partial(Remark, theme, ""))
        self.headline = self.summary

    def _logos(self, logos: dict[str, Logo]) -> Row:
        return Row([LogoFigure(self.theme, t, one_line=True).display(logos[t]) for t in logos])

    def _combinations(self, columns: tuple[int, int]) -> CombinationsFigure:
        pair = dependence.pair(self.study.alignment, *columns)
        return CombinationsFigure(self.theme, pair, self.logo_settings.numbering)

    def caption(self, whole: bool = True) -> str:
        figure, detail = self.shown["pairs"], self.shown["detail"]
        assert isinstance(figure, DependenceFigure)
        columns = figure.span if figure.zoomed and not whole else None
        return paragraph(
            prose.of_dependence(self.sample, self.found, self.logo, self.reverse, columns),
            isinstance(detail, CombinationsFigure) and prose.of_pair(detail.pair, detail.numbering),
            self.halves and prose.of_split(self.halves),
        )

    def table(self) -> Callable[[], Table]:
        return self.found.table

    def methods(self) -> Iterable[str]:
        yield dependent_positions(self.rows_name, self.study.alignment)
