"""What is open that can serve as each kind of input."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from motifstudio.analyses import match, registry
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.dataset import Dataset, GenomeReference, Library, RegionSet
from motifstudio.analyses.common.declaration import Input, InputKind
from motifstudio.analyses.common.inputs import FoundMotif, Given, alphabet_of
from motifstudio.analyses.discover import Discovery
from motifstudio.core.alphabet import DNA, Alphabet
from motifstudio.formats.gene_lists import GeneList
from motifstudio.formats.nearest_genes import genes_of
from motifstudio.formats.vcf import Variants
from motifstudio.gui.launch import recent_genomes
from motifstudio.gui.workspace import Workspace
from motifstudio.project.document import Item

WIDEST_ALIGNMENT = 60
"""That is offered as a motif."""
MOST_OF_A_LIBRARY = 5000

NOT_IN_VIEW: Mapping[InputKind, str] = {
    "sequences": "Open some sequences first.",
    "genome": "Open a genome, or some sequences, first.",
    "alignment": "This needs a motif, or an alignment: sequences that all have the same length.",
    "motifs": "Choose some motifs in the project first.",
    "motif": "Choose a motif in the project first.",
    "found motif": "Choose a motif that Find motifs has found.",
    "hmm": "Choose an HMM in the project first.",
    "genes": "Open a GFF3, GTF or GenBank file first.",
    "gene list": "Paste or open a list of gene names first.",
    "variants": "Choose a VCF file in the project first.",
    "regions": "Choose a BED or GFF3 file in the project first.",
}
_CONTENTS: Mapping[InputKind, type] = {
    "hmm": HmmResult,
    "regions": RegionSet,
    "gene list": GeneList,
}


class Candidate(NamedTuple):
    given: Given
    """Content that is slow to get is a function, which the job calls."""
    alphabet: Alphabet | None
    fit: str = ""
    """For aligned sites, which of the input's `fits` makes a motif of them."""

    @property
    def name(self) -> str:
        return self.given.name + self.fit

    def suits(self, alphabet: Alphabet | None) -> bool:
        return alphabet is None or self.alphabet is None or self.alphabet.size == alphabet.size


def candidate(name: str, content: object, key: int | None = None, format: str = "") -> Candidate:
    return Candidate(Given(name, content, format, key=key), alphabet_of(content))


def of_item(item: Item) -> Candidate:
    match content := item.content:
        case Dataset():
            return candidate(item.name, content.sequences, item.key)
        case GenomeReference():
            return candidate(item.name, content.genome, item.key)
        case RegionSet():
            return candidate(item.name, content.regions, item.key, content.format)
    return candidate(item.name, _proven(item) or content, item.key)


def _proven(item: Item) -> tuple[object, ...]:
    return tuple(item.content.motifs if isinstance(item.content, Discovery) else item.motifs)


def in_view(workspace: Workspace, kind: InputKind) -> Candidate | None:
    item, source, motif = workspace.item, workspace.input, _motif_in_view(workspace)
    if item is None or source is None:
        return None
    if kind == "found motif":
        maker = registry.of_result(item.content)
        return motif if maker and maker.found_by else None
    if motif and kind in ("alignment", "motif", "motifs"):
        return motif
    if kind in ("motif", "motifs"):
        if kind == "motif" and isinstance(item.content, Library):
            chosen = item.motifs[workspace.selection(item.key).first_row]
            return candidate(chosen.title, chosen, item.key)
        return of_item(item) if _proven(item) else None
    held = source if kind in ("sequences", "genome", "alignment") else item
    return of_item(held) if _holds(held, kind) else None


def offered(workspace: Workspace, wanted: Input) -> list[Candidate]:
    """The likeliest first."""
    items = workspace.document.items
    if wanted.kind == "motifs":
        jaspar = Candidate(Given(f"All of {match.JASPAR}", match.jaspar), DNA)
        return [*_sets_of_motifs(workspace, wanted), jaspar]
    if wanted.kind == "motif":
        motifs = (each for item in items for each in item.motifs[:MOST_OF_A_LIBRARY])
        aligned = [of_item(item) for item in items if wanted.fits and _holds(item, "sequences")]
        return aligned + [candidate(each.title, each) for each in motifs if not each.contributions]
    held = [item for item in reversed(items) if _holds(item, wanted.kind)]
    if wanted.kind == "genome":
        whole = [of_item(item) for item in held if not _was_cut(item)]
        return [*whole, *_used_before(items), *map(of_item, filter(_was_cut, held))]
    return [of_item(item) for item in held]


def _used_before(items: Iterable[Item]) -> list[Candidate]:
    """The genomes that are not open. The content of each is its path."""
    names = {item.name for item in items}
    closed = (path for path in recent_genomes.files() if path.name not in names)
    return [Candidate(Given(f"{path.name} (used before)", path), DNA) for path in closed]


def _was_cut(item: Item) -> bool:
    return isinstance(item.content, Dataset) and item.content.sequences.places is not None


def _holds(item: Item, kind: InputKind) -> bool:
    if kind == "variants":
        return isinstance(item.content, RegionSet) and isinstance(item.content.regions, Variants)
    if kind == "genes":
        is_input = isinstance(item.content, Dataset | RegionSet) and not _was_cut(item)
        return is_input and genes_of(of_item(item).given.content) is not None
    if isinstance(content := item.content, Dataset):
        is_aligned = bool(content.sequences.width)
        return kind in ("sequences", "genome") or (kind == "alignment" and is_aligned)
    if isinstance(content, GenomeReference):
        return kind in ("sequences", "genome")
    return isinstance(content, _CONTENTS.get(kind, ()))


def _motif_in_view(workspace: Workspace) -> Candidate | None:
    item, address = workspace.item, workspace.address
    if item is None or address is None or address.motif is None:
        return None
    report = item.reports[address.motif]
    return candidate(report.name, FoundMotif(item.content, address.motif, report), item.key)


def _sets_of_motifs(workspace: Workspace, wanted: Input) -> Iterator[Candidate]:
    here, motif = workspace.item, _motif_in_view(workspace)
    if motif:
        yield from (motif._replace(fit=fit) for fit in wanted.fits or [""])
    for item in sorted(workspace.document.items, key=lambda item: (item is not here, -item.key)):
        content = item.content
        if isinstance(content, Library):
            chosen = content.matrices[workspace.selection(item.key).first_row]
            yield candidate(chosen.title, chosen, item.key if len(content.matrices) == 1 else None)
            if len(content.matrices) > 1:
                yield candidate(f"All of {item.name}", content.matrices, item.key)
        elif isinstance(content, Dataset):
            if content.tally and content.tally.width <= WIDEST_ALIGNMENT:
                yield from (of_item(item)._replace(fit=fit) for fit in wanted.fits)
        elif item is not here or not motif:
            yield from (candidate(report.name, report.matrix) for report in item.leading_reports)
