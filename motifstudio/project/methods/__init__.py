"""Methods paragraphs for a paper: what was done, with the settings that were really used."""

from collections.abc import Iterator, Sequence

from motifstudio.analyses.align import Alignments
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.dataset import Dataset, Library, RegionSet
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.scan import Scan
from motifstudio.analyses.search import HmmHits
from motifstudio.core.motif import Motif
from motifstudio.engine.classic import ClassicRun
from motifstudio.project.document import Document, Item
from motifstudio.project.methods import inputs, models, motifs, origins, sequences
from motifstudio.project.methods.references import cited_in
from motifstudio.project.selection import Selection
from motifstudio.project.sheet import Sheet


def of_item(document: Document, item: Item, selection: Selection) -> list[str]:
    """What it was made from and how, and then how its logos are drawn."""
    made = _making(item, document.input_of(item.key).name)
    parts = (origins.of_result(document, item), made, motifs.thresholds(item))
    return [" ".join(filter(None, parts)), *_logos(item, selection)]


def with_references(paragraphs: Sequence[str]) -> str:
    references = [paper.reference for paper in cited_in(paragraphs)]
    return "\n\n".join([*paragraphs, *["References"] * bool(references), *references])


def _making(item: Item, input_name: str) -> str:
    match content := item.content:
        case Dataset() | Library() | RegionSet():
            return inputs.opened(item, content)
        case ClassicRun():
            return motifs.classic_run(item, content)
        case Discovery():
            return motifs.discovery(item, content, input_name)
        case Scan():
            return motifs.scanning(item, content, input_name)
        case HmmResult():
            return models.hmm(item, content, input_name)
        case HmmHits():
            return models.hmm_search(item, content, input_name)
        case Comparison():
            return sequences.comparison(item, content, input_name)
        case Alignments():
            return sequences.alignments(item, content, input_name)
        case Sheet():
            return f"The panels of {item.name} were laid out with Motif Studio {item.version}."


def _logos(item: Item, selection: Selection) -> Iterator[str]:
    match content := item.content:
        case Dataset() if content.tally is not None:
            rows = len(content.sequences)
            chosen = rows if selection.rows is None else int(selection.rows.sum())
            yield inputs.alignment_logo(content.tally, rows, chosen, item.logo)
        case Library():
            yield inputs.matrix_logos(content, item.logo)
        case Discovery() if content.motifs:
            yield inputs.logo("the candidate sites, each weighted by its probability,", item.logo)
        case ClassicRun():
            yield inputs.logo("the sites in the final lists", item.logo)
    turned = (motif for motif, own in item.motif_logos.items() if own.reverse_complement)
    if names := ", ".join(_matrix(item, motif).title for motif in turned):
        yield f"The reverse complement was drawn for {names}."


def _matrix(item: Item, motif: int) -> Motif:
    content = item.content
    return content.matrices[motif] if isinstance(content, Library) else item.reports[motif].matrix
