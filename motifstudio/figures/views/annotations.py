"""The regions of a BED or GFF3 file, and the annotated features of opened sequences."""

import numpy as np

from motifstudio.analyses.common.columns import DataColumn, strand_column
from motifstudio.analyses.common.dataset import Dataset, RegionSet
from motifstudio.analyses.common.histogram import binned, round_edges
from motifstudio.analyses.common.numbering import numbered
from motifstudio.analyses.regions import captions
from motifstudio.core import wording
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.site_map import MapFigure
from motifstudio.figures.views.captions import map_extent
from motifstudio.figures.views.presenter import Presenter
from motifstudio.formats.vcf import Variants
from motifstudio.project.address import Address
from motifstudio.project.document import Document


class RegionsPresenter(Presenter[RegionSet]):
    id, title = "regions", "Regions"

    def setup(self) -> None:
        regions = self.content.regions
        self.headline = (
            "Open their genome, then choose Extract regions or Add as features under Analyse."
        )
        lengths = (regions.ends - regions.starts).astype(float)
        bars = binned("length", round_edges(lengths, least_step=1), ["regions"], [lengths])
        self.add("lengths", HistogramFigure(self.theme, "region").display(bars))
        strands = np.array([".", "+", "-"])[regions.strands]
        self.columns = [
            DataColumn("sequence", regions.names, "Sequence", 130),
            DataColumn("start", regions.starts + 1, "Start", 104, "Counted from 1."),
            DataColumn("end", regions.ends, "End", 104, "Inclusive."),
            DataColumn("strand", strands, "±", 28, "The strand."),
            DataColumn("kind", regions.kinds, "Kind", 120),
            DataColumn("label", regions.labels, "Label", 230),
        ]
        if isinstance(regions, Variants):
            self.headline = "Open their genome, then choose Score variants under Analyse."
            self.columns = [
                *self.columns[:2],
                DataColumn("id", regions.labels, "ID", 140),
                DataColumn("ref", regions.refs, "REF", 110),
                DataColumn("alt", regions.alts, "ALT", 110),
                DataColumn("kind", regions.kinds, "Kind", 100),
            ]

    def caption(self, whole: bool = True) -> str:
        return captions.of_lengths(self.subject, self.content.summary)


class FeaturesPresenter(Presenter[Dataset]):
    id, title, order = "features", "Features", 90
    cropped = "map"

    @classmethod
    def offered(cls, document: Document, address: Address) -> bool:
        content = document[address.key].content
        return isinstance(content, Dataset) and bool(content.sequences.features)

    def setup(self) -> None:
        sequences = self.content.sequences
        features = sequences.features
        self.headline = f"{wording.counted(len(features), 'feature')}; point at one to read it."
        self.figure = self.zoomable = self.add("map", MapFigure(self.theme, sequences, []), 217)
        rows, starts, ends = np.array([(f.sequence, f.start, f.end) for f in features]).T
        first, last = (numbered(sequences, rows, at) for at in (starts, ends - 1))
        kinds, labels = [f.kind for f in features], [f.label for f in features]
        self.columns = [
            DataColumn("", first, "Start", 90, "From 1, or by a name’s /150-408."),
            DataColumn("", last, "End", 90, "Inclusive."),
            DataColumn("sequence", [sequences.names[f.sequence] for f in features]),
            DataColumn("start", starts + 1),
            DataColumn("end", ends),
            strand_column([f.reverse for f in features]),
            DataColumn("kind", kinds, "Kind", 130, "The feature's key in the file."),
            DataColumn("label", labels, "Label", 330, "Its gene, product or note."),
        ]

    def caption(self, whole: bool = True) -> str:
        count = len(self.content.sequences.features)
        return captions.of_features(self.subject, count, map_extent(self.figure, whole))
