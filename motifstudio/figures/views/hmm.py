"""One sequence's way through an HMM: its best path, its posterior, and the hits of a search."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from motifstudio.analyses import build_hmm
from motifstudio.analyses.build_hmm import HmmResult, StatePosterior, TransitionCounts, prose
from motifstudio.analyses.build_hmm.trace import (
    Trace,
    path_table,
    posterior_table,
    trace,
    trace_hit,
)
from motifstudio.analyses.common.captions import paragraph
from motifstudio.analyses.common.motif_score import MatrixScore, matrix_score, typed_codes
from motifstudio.analyses.common.numbering import (
    FROM_FIRST,
    ResidueNumbers,
    residue_columns,
    residue_numbers,
)
from motifstudio.analyses.motif_models import MotifModels
from motifstudio.analyses.search import HmmHits
from motifstudio.analyses.search.prose import of_hit
from motifstudio.core.arrays import Codes
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.figures.heat import FAINTEST, HeatMap, HeatMapFigure, HeatMapLayer
from motifstudio.figures.parts.figure import Spot
from motifstudio.figures.parts.path_lane import KINDS
from motifstudio.figures.path import PathFigure, PathOverlay, state_of
from motifstudio.figures.views.captions import path_key
from motifstudio.figures.views.options import Option
from motifstudio.figures.views.presenter import Presenter
from motifstudio.figures.views.work import HEAVY_WORK, Inputs
from motifstudio.formats.tables import Table

LONGEST_NAMED_BY_LETTERS = 24
LONGEST_WITHOUT_OVERVIEW = 30
WORK_PER_CELL = 20
ARROWS = {"probability": "Probability", "count": "Sequences that take them"}


class Query(NamedTuple):
    """A sequence to decode, without gaps."""

    name: str
    codes: Codes
    numbers: ResidueNumbers = FROM_FIRST
    row: int = -1
    """In the alignment, or -1 if it was typed."""

    @property
    def inputs(self) -> Inputs:
        return self.row, self.codes.tobytes()


def query_for(result: HmmResult, typed: str, row: int) -> Query:
    """The typed sequence, or else this row of the model's alignment."""
    alphabet, alignment = result.model.alphabet, result.alignment
    if (codes := typed_codes(typed, alphabet)) is not None:
        short = len(codes) <= LONGEST_NAMED_BY_LETTERS
        return Query(alphabet.decode(codes) if short else "The typed sequence", codes)
    if alignment is None:
        raise UserError("Type a sequence to follow it through this model.")
    name, gapped = alignment.names[row], alignment[row]
    name = f"Sequence {name}" if name.isdigit() else name
    return Query(name, gapped[gapped != alphabet.gap], residue_numbers(alignment, row), row)


class DecodingPresenter(Presenter[HmmResult]):
    report_table = False

    @property
    def query(self) -> Query:
        return query_for(self.content, self.selection.typed, self.selection.first_row)

    def work_size(self, query: Query) -> int:
        model = self.content.model
        return WORK_PER_CELL * len(query.codes) * model.length * len(model.lanes)


class PathPresenter(DecodingPresenter):
    id, title = "path", "Path"
    cropped = "path"

    def setup(self) -> None:
        model, add = self.content.model, self.options.add
        self.is_long = model.length > LONGEST_WITHOUT_OVERVIEW
        height = 516 if self.is_long else 568
        self.path = self.add("path", PathFigure(self.theme, model), height)
        self.arrows = add("arrows", "probability", ARROWS)
        self.every_lane = self.options.flag("every_lane", not self.is_long)
        # The chosen state, numbered as a spot of the figure.
        self.row: Option[int | None] = add("state row", None, range(len(model.lanes) * len(KINDS)))
        self.node: Option[int | None] = add("state column", None, range(model.length + 2))
        self.matrix_sentence = ""
        self._matrix: MotifModels | None = None

    @property
    def decoded(self) -> tuple[Trace, MatrixScore | None] | str:
        """Or why there is no sequence to decode, in which case the model is drawn by itself."""
        try:
            query, result, matrix = self.query, self.content, self._matrix
        except UserError as reason:
            return str(reason)

        def run(progress: Progress) -> tuple[Trace, MatrixScore | None]:
            found = trace(result, query.name, query.codes, progress.part(0, 0.8), query.numbers)
            return found, matrix_score(result.alignment, matrix, query.codes, progress.part(0.8, 1))

        size = self.work_size(query) if matrix else HEAVY_WORK
        return self.work("Decoding", query.inputs, run, size, "hmm")

    @property
    def transitions(self) -> TransitionCounts | None:
        if (alignment := self.content.alignment) is None:
            return None
        run = partial(build_hmm.transition_counts, self.content)
        return self.work("Counting transitions", (), run, 10 * len(alignment.codes))

    def draw(self) -> None:
        if self.selection.rows is None:
            self.row.value = self.node.value = None
        self._overlay(
            selected=state_of(Spot(self.row.value, self.node.value)),
            every_lane=self.every_lane.value,
            numbering=self.document.input_of(self.address.key).logo.numbering,
        )
        if isinstance(decoded := self.decoded, str):
            self.headline = decoded
            self.blank()
        else:
            found, score = decoded
            self.headline, self._matrix = found.summary, score.fitted if score else self._matrix
            self.matrix_sentence = score.sentence if score else ""
            self._overlay(trace=found)
        counted = self.transitions
        self._overlay(counts=counted.counts if counted and self.arrows.value == "count" else None)

    def _overlay(self, **changes: Any) -> None:
        self.path.display(replace(self.path.overlay, **changes))

    def blank(self) -> None:
        self.matrix_sentence = ""
        self._overlay(trace=None)

    def caption(self, whole: bool = True) -> str:
        return paragraph(
            prose.of_model(self.item.name, self.subject, self.content),
            path_key(self.path, whole),
            self.path.trace and self.path.trace.summary,
            self.matrix_sentence,
        )

    def table(self) -> Callable[[], Table]:
        found = self.path.trace
        lane = self.content.lanes[found.lane if found else 0]
        return partial(path_table, lane, found, self.path.overlay.numbering)


class PosteriorPresenter(DecodingPresenter):
    id, title, order = "posterior", "Posterior", 10
    in_report = "opened"

    def setup(self) -> None:
        self.reserve("posterior")

    @property
    def posterior(self) -> StatePosterior:
        query = self.query
        run = partial(build_hmm.posterior, self.content, query.codes)
        return self.work("Decoding", query.inputs, run, self.work_size(query), "hmm")

    def draw(self) -> None:
        found, query = self.posterior, self.query
        layers = [
            HeatMapLayer("match", "blue", found.match),
            HeatMapLayer("insert after it", "amber", found.insert, 0.5),
        ]
        numbers = FROM_FIRST, query.numbers
        heat = HeatMap("state", "residue", layers, origin=(0, found.start), numbers=numbers)
        self.redraw("posterior", (found,), partial(HeatMapFigure, self.theme, heat))
        unit = self.content.model.alphabet.unit
        self.headline = prose.posterior_summary(query.name, found, unit)

    def caption(self, whole: bool = True) -> str:
        return prose.of_posterior(self.item.name, self.subject, self.headline)

    def table(self) -> Callable[[], Table]:
        return partial(posterior_table, self.posterior, self.query.numbers, FAINTEST)


class HitsPresenter(Presenter[HmmHits]):
    id, title = "hits", "Hits"
    cropped = "path"

    def setup(self) -> None:
        self.hit = self.options.add("hit", 0, range(len(self.content)))
        self.path = self.add("path", PathFigure(self.theme, self.content.searcher.model), 373)
        self.path.display(PathOverlay(every_lane=False))

    @property
    def trace(self) -> Trace | None:
        hits, hit = self.content, self.hit.value
        if not len(hits):
            return None
        return self.work("Decoding", (hit,), partial(trace_hit, hits, hit), kernels="hmm")

    def draw(self) -> None:
        self.headline = self.content.summary
        self.path.display(PathOverlay(self.trace, every_lane=False))

    def caption(self, whole: bool = True) -> str:
        source = self.item.sources.get("hmm")
        model = source.name if source else "the HMM"
        hit = of_hit(self.subject, model, self.content, self.hit.value)
        return paragraph(hit, path_key(self.path, whole))

    def table(self) -> Callable[[], Table]:
        def with_residues(hits: HmmHits) -> Table:
            table = hits.table()
            return {**table, **residue_columns(hits.sequences, hits.sequence, table)}

        return partial(with_residues, self.content)
