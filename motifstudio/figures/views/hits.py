"""The hits of an HMM search, and the path of the one chosen."""

from collections.abc import Callable
from functools import partial

from motifstudio.analyses.build_hmm.trace import Trace, trace_hit
from motifstudio.analyses.common.captions import paragraph
from motifstudio.analyses.common.numbering import residue_columns
from motifstudio.analyses.search import HmmHits, prose
from motifstudio.figures.path import PathFigure, PathOverlay
from motifstudio.figures.views.captions import path_key
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.tables import Table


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
        hit = prose.of_hit(self.subject, model, self.content, self.hit.value)
        return paragraph(hit, path_key(self.path, whole))

    def table(self) -> Callable[[], Table]:
        def with_residues(hits: HmmHits) -> Table:
            table = hits.table()
            return {**table, **residue_columns(hits.sequences, hits.sequence, table)}

        return partial(with_residues, self.content)
