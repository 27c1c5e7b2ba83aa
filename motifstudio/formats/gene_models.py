"""Puts genes together from their transcripts, exons and coding parts, given in any order."""

import re
from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from motifstudio.core.genes import Genes
from motifstudio.core.progress import Progress
from motifstudio.formats.text import steps

Attributes = Mapping[str, Sequence[str]]

_NAMES = ("gene_name", "gene", "Name", "locus_tag", "gene_id", "label", "ID", "product")
"""Best first."""
_IDENTIFIERS = ("ID", "Name", "gene_id", "locus_tag", "transcript_id", "protein_id", "hgnc_id")
_SYNONYMS = ("gene_synonym", "gene_synonyms", "Alias", "synonym", "old_locus_tag")
_CROSS_REFERENCES = ("Dbxref", "db_xref")
_KIND_PREFIX = re.compile(r"^(?:gene|transcript|rna|cds)[-:]", re.IGNORECASE)
_GENES_A_STEP = 200


def is_gene(kind: str) -> bool:
    return kind.lower().endswith("gene")


def is_transcript(kind: str) -> bool:
    return kind.endswith(("RNA", "transcript", "gene_segment"))


def named(attributes: Attributes) -> str:
    return _KIND_PREFIX.sub("", next(iter(_values(attributes, _NAMES)), ""))


def _values(attributes: Attributes, keys: Iterable[str]) -> list[str]:
    return [value for key in keys for value in attributes.get(key, ()) if value]


@dataclass(slots=True, eq=False)
class Node:
    """A gene or a transcript. One that has no line of its own spans its parts."""

    chromosome: str
    reverse: bool
    span: tuple[int, int] | None = None
    parent: "Node | None" = None
    name: str = ""
    identifiers: str = ""
    synonyms: str = ""
    is_canonical: bool = False
    exons: "array[int]" = field(default_factory=lambda: array("q"))
    coding: "array[int]" = field(default_factory=lambda: array("q"))
    """Both hold each part's start and end in turn."""

    def describe(self, attributes: Attributes) -> None:
        self.name = named(attributes)
        identifiers = _values(attributes, _IDENTIFIERS)
        identifiers += [_KIND_PREFIX.sub("", each) for each in identifiers]
        self.identifiers = "\t".join(dict.fromkeys(identifiers))
        if self.parent is None:
            elsewhere = [each.partition(":")[2] for each in _values(attributes, _CROSS_REFERENCES)]
            self.synonyms = "\t".join(_values(attributes, _SYNONYMS) + elsewhere)


class GeneModels:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.aliases: dict[str, str] = {}
        self.alternate: set[str] = set()

    def add(self, chromosome: str, reverse: bool, parent: Node | None = None) -> Node:
        self.nodes.append(node := Node(chromosome, reverse, parent=parent))
        return node

    def finish(self, circular: Iterable[str], progress: Progress) -> Genes | None:
        families: dict[Node, list[Node]] = {}
        for step in steps(len(self.nodes), 10 * _GENES_A_STEP, progress.part(0, 0.2)):
            for node in self.nodes[step]:
                families.setdefault(_gene_of(node), []).append(node)
        chromosomes: dict[str, int] = {}
        numbers, exons = array("q"), array("q")
        names: list[str] = []
        identifiers, synonyms, genes = [], [], list(families)
        for step in steps(len(genes), _GENES_A_STEP, progress.part(0.2, 1)):
            for gene in genes[step]:
                family = families[gene]
                if not (span := gene.span or _extent(family)):
                    continue
                chosen = max(family, key=_merit)
                coding = chosen.coding or gene.coding
                for exon in _joined(chosen.exons + chosen.coding) or [chosen.span or span]:
                    exons.extend((len(names), *exon))
                home = chromosomes.setdefault(gene.chromosome, len(chromosomes))
                numbers.extend((home, *span, gene.reverse))
                numbers.extend((min(coding, default=0), max(coding, default=0)))
                name = gene.name or next((node.name for node in family if node.name), "")
                names.append(name or f"{gene.chromosome}:{span[0] + 1}-{span[1]}")
                ids = dict.fromkeys(node.identifiers for node in (gene, *family))
                identifiers.append("\t".join(filter(None, ids)))
                synonyms.append(gene.synonyms)
        if not names:
            return None
        columns = np.array(numbers, np.int64).reshape(-1, 6).T.copy()
        return Genes(
            list(chromosomes),
            columns[0],
            columns[1],
            columns[2],
            columns[3] > 0,
            names,
            identifiers,
            synonyms,
            np.array(exons, np.int64).reshape(-1, 3).T.copy(),
            columns[4:],
            [self.aliases.get(name, "") for name in chromosomes],
            np.array([name in self.alternate or _is_alternate(name) for name in chromosomes]),
            tuple(circular),
        )


def _gene_of(node: Node) -> Node:
    seen = {node}
    while node.parent and node.parent not in seen:
        seen.add(node := node.parent)
    return node


def _extent(family: list[Node]) -> tuple[int, int] | None:
    ends = [end for node in family for end in (*(node.span or ()), *node.exons, *node.coding)]
    return (min(ends), max(ends)) if ends else None


def _merit(node: Node) -> tuple[bool, int, int]:
    """The transcript that the file marks, else the longest coding one, else the longest."""
    coding, exons = (sum(parts[1::2]) - sum(parts[::2]) for parts in (node.coding, node.exons))
    return node.is_canonical, coding, exons


def _joined(parts: Sequence[int]) -> list[tuple[int, int]]:
    """
    >>> _joined([50, 60, 0, 10, 5, 20, 20, 30])
    [(0, 30), (50, 60)]
    """
    joined: list[tuple[int, int]] = []
    for start, end in sorted(zip(parts[::2], parts[1::2], strict=True)):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def _is_alternate(chromosome: str) -> bool:
    """By UCSC's and Ensembl's names for patches and haplotypes."""
    return re.search(r"_(?:alt|fix|hap\d|PATCH)$|^(?:CHR_)?HSCHR", chromosome) is not None
