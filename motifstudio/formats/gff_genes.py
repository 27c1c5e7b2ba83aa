"""The genes of a GFF3 file, linked by ID and Parent, or of a GTF file, by gene_id."""

import re
from functools import cache
from urllib.parse import unquote

from motifstudio.formats.gene_models import Attributes, GeneModels, Node, is_gene, is_transcript
from motifstudio.formats.region_rows import Region

_ATTRIBUTE = re.compile(r';\s*(\w+)[= ]"?([^;"]*)')
_CANONICAL = re.compile(r"Ensembl_canonical|MANE[_ ]Select|RefSeq Select")
_CODING = ("CDS", "stop_codon")
"""GTF leaves the stop codon out of the CDS."""


def attribute(attributes: str, key: str) -> str:
    """`attributes` is the ninth column after a semicolon. This is quicker than parsing them all."""
    found = _pattern(key).search(attributes)
    return found[1] if found else ""


@cache
def _pattern(key: str) -> re.Pattern[str]:
    return re.compile(rf';\s*{key}[= ]"?([^;"]*)')


@cache
def _role(kind: str) -> str:
    if kind in _CODING:
        return "coding"
    if kind.lower().endswith(("exon", "utr")):
        return "exon"
    return "gene" if is_gene(kind) else "transcript" if is_transcript(kind) else ""


def _parsed(attributes: str) -> Attributes:
    parsed: dict[str, list[str]] = {}
    for key, values in _ATTRIBUTE.findall(attributes):
        parsed.setdefault(key, []).extend(unquote(each.strip()) for each in values.split(","))
    return parsed


class GffGenes(GeneModels):
    def __init__(self) -> None:
        super().__init__()
        self._by_id: dict[tuple[str, str], Node] = {}
        self._is_gtf: bool | None = None

    def take(self, region: Region, attributes: str) -> None:
        if role := _role(region.kind):
            if self._is_gtf is None:
                self._is_gtf = re.search(r";\s*(?:gene|transcript)_id ", attributes) is not None
            (self._take_gtf if self._is_gtf else self._take_gff3)(region, attributes, role)
        elif region.kind == "region" and not region.start:
            if (genome := attribute(attributes, "genome")) == "mitochondrion":
                self.aliases[region.name] = "MT"
            elif genome == "chromosome":
                self.aliases[region.name] = attribute(attributes, "chromosome")
            elif genome == "genomic" and attribute(attributes, "map"):
                self.alternate.add(region.name)

    def _take_gff3(self, region: Region, attributes: str, role: str) -> None:
        parents = attribute(attributes, "Parent")
        if role in ("gene", "transcript"):
            node = self._declared(region, attribute(attributes, "ID"))
            if parents and role == "transcript":
                node.parent = self._node(region, parents.partition(",")[0])
            node.describe(_parsed(attributes))
            node.is_canonical = role == "transcript" and bool(_CANONICAL.search(attributes))
        elif parents or role == "coding":
            # Prokka's and Prodigal's CDS have no gene above them.
            for id in (parents or attribute(attributes, "ID")).split(","):
                self._add_part(self._node(region, id), region, attributes, role)

    def _take_gtf(self, region: Region, attributes: str, role: str) -> None:
        if role == "gene":
            gene = self._declared(region, attribute(attributes, "gene_id"))
            gene.describe(_parsed(attributes))
            return
        # The two kinds of ID may be the same word, and UCSC repeats them on both strands.
        gene_id, transcript_id = (attribute(attributes, k) for k in ("gene_id", "transcript_id"))
        if not gene_id and not transcript_id:
            return
        node = self._node(region, f"{region.strand}\t{gene_id}\t{transcript_id}")
        if node.parent is None:
            gene = self._node(region, gene_id)
            if gene.reverse != node.reverse and not gene.span:
                gene = self._node(region, f"{gene_id}\t")
            if not gene.name:
                gene.describe(_parsed(attributes))
            node.parent, node.name, node.identifiers = gene, gene.name, transcript_id
            node.is_canonical = bool(_CANONICAL.search(attributes))
        if role == "transcript":
            node.span = region.start, region.end
        else:
            self._add_part(node, region, attributes, role)

    def _add_part(self, node: Node, region: Region, attributes: str, role: str) -> None:
        (node.coding if role == "coding" else node.exons).extend((region.start, region.end))
        if not node.name and not node.span and not node.parent:
            node.describe(_parsed(attributes))

    def _node(self, region: Region, id: str) -> Node:
        if not id or (node := self._by_id.get((region.name, id))) is None:
            node = self._by_id[region.name, id] = self.add(region.name, region.strand < 0)
        return node

    def _declared(self, region: Region, id: str) -> Node:
        """A second line with the same ID is a second gene."""
        if (node := self._node(region, id)).span:
            del self._by_id[region.name, id]
            node = self._node(region, id)
        node.span, node.reverse = (region.start, region.end), region.strand < 0
        return node
