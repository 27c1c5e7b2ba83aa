"""Pairs of sequences: which are related, and the alignment of the one chosen."""

from collections.abc import Callable
from functools import partial

from motifstudio.analyses import align
from motifstudio.analyses.align import Alignments, PairDetail, prose
from motifstudio.analyses.common.numbering import residue_columns, residue_numbers
from motifstudio.figures.heat import HeatMap, HeatMapFigure, HeatMapLayer
from motifstudio.figures.pair_alignment import AlignedRow, PairAlignmentFigure
from motifstudio.figures.views.captions import pair_key
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.tables import Table


class PairsPresenter(Presenter[Alignments]):
    id, title = "pairs", "Pairs"
    cropped = "alignment"
    ranked_by = "bits"

    def setup(self) -> None:
        found = self.content
        self.pair = self.options.add("pair", int(found.bits.argmax()), range(len(found)))
        self.reserve("density", height=373)
        self.reserve("alignment", height=249)
        self._summary = found.summary

    @property
    def detail(self) -> PairDetail:
        run = partial(align.detail, self.content, self.pair.value)
        return self.work("Aligning and shuffling", (self.pair.value,), run, kernels="pairwise")

    def draw(self) -> None:
        self.headline = self._summary
        found, detail, theme = self.content, self.detail, self.theme
        query, target = found.query[self.pair.value], found.target[self.pair.value]
        query_name, target_name = found.queries.names[query], found.targets.names[target]
        across, up = residue_numbers(found.queries, query), residue_numbers(found.targets, target)
        if detail.reverse:
            up = up.backwards(int(found.targets.lengths[target]))

        layer = HeatMapLayer("probability", "blue", detail.density.T)
        line = detail.path[:, 0].astype(float) + 0.5, detail.path[:, 1].astype(float) + 0.5
        y_title = target_name + " (reverse complement)" * detail.reverse
        heat = HeatMap(query_name, y_title, [layer], detail.scale, line=line, numbers=(across, up))
        self.redraw("density", (detail,), partial(HeatMapFigure, theme, heat))

        before_query, before_target = detail.path[0].tolist()
        rows = (
            AlignedRow(query_name, detail.query_row, across.of(before_query), across.step),
            AlignedRow(target_name, detail.target_row, up.of(before_target), up.step),
        )
        letters = partial(PairAlignmentFigure, theme, found.queries.alphabet, rows)
        self._alignment = self.redraw("alignment", (detail,), lambda: letters(detail.confidence))

    def caption(self, whole: bool = True) -> str:
        key = pair_key(self._alignment, whole)
        return prose.of_pair(self.subject, self.content, self.pair.value, self.detail, key)

    def table(self) -> Callable[[], Table]:
        def with_residues(found: Alignments) -> Table:
            table = found.table()
            return {
                **table,
                **residue_columns(found.queries, found.query, table, "query_"),
                **residue_columns(found.targets, found.target, table, "target_"),
            }

        return partial(with_residues, self.content)
