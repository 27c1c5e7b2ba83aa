"""Methods paragraphs for a paper: what was done, with the settings that were really used."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from motifstudio.analyses import registry
from motifstudio.analyses.common.dataset import Dataset, GenomeReference, Library, RegionSet
from motifstudio.analyses.common.phrases import (
    Provenance,
    Sentences,
    described,
    facts,
    kind_of,
    listed,
    paragraph,
    program,
)
from motifstudio.analyses.common.references import Cite, cited_in
from motifstudio.analyses.logo.prose import alignment_logo, logo, matrix_logos
from motifstudio.analyses.match.prose import from_jaspar
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.wording import number
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats.gene_lists import GeneList
from motifstudio.formats.word import spacings_of
from motifstudio.project.document import Document, Item
from motifstudio.project.selection import Selection


def of_item(document: Document, item: Item, selection: Selection) -> list[str]:
    """What it was made from and how, and then how its logos are drawn."""
    made = _making(item, document.input_of(item.key).name)
    parts = (_origins(document, item), made, _thresholds(item))
    return [" ".join(filter(None, parts)), *_logos(item, selection)]


def with_references(paragraphs: Sequence[str]) -> str:
    references = [paper.reference for paper in cited_in(paragraphs)]
    return "\n\n".join([*paragraphs, *["References"] * bool(references), *references])


def _making(item: Item, input_name: str) -> str:
    content = item.content
    if analysis := registry.of_result(content):
        sources = {role: source.name for role, source in item.sources.items()}
        made = Provenance(item.name, input_name, sources, program(item.version))
        module = f"motifstudio.analyses.{analysis.id}.prose"
        methods = analysis.methods or (find_spec(module) and import_module(module).methods)
        if not methods:
            return f"{item.name} was computed from {input_name} with {made.program}."
        return methods(content, made)
    if isinstance(content, Dataset | GeneList | GenomeReference | Library | RegionSet):
        return _opened(item, content)
    if isinstance(content, ClassicRun):
        return _classic_run(item, content)
    return f"The panels of {item.name} were laid out with {program(item.version)}."


def _logos(item: Item, selection: Selection) -> Iterator[str]:
    match content := item.content:
        case Dataset() if content.tally is not None:
            rows = len(content.sequences)
            chosen = rows if selection.rows is None else int(selection.rows.sum())
            yield alignment_logo(content.tally, rows, chosen, item.logo)
        case Library():
            yield matrix_logos(content, item.logo)
        case ClassicRun():
            yield logo("the sites in the final lists", item.logo)
        case _ if item.motifs:
            yield logo("the candidate sites, each weighted by its probability,", item.logo)
    turned = (motif for motif, own in item.motif_logos.items() if own.reverse_complement)
    if names := ", ".join(_title(item, motif) for motif in turned):
        yield f"The reverse complement was drawn for {names}."


@paragraph
def _opened(
    item: Item, content: Dataset | GeneList | GenomeReference | Library | RegionSet
) -> Sentences:
    kind = f"{kind_of(content.sequences.alphabet)}, " if isinstance(content, Dataset) else ""
    yield f"The input {item.name} ({content.format}; {kind}{content.summary})"
    yield f"was prepared with {program(item.version)}."
    if isinstance(content, Library):
        yield from from_jaspar(content.matrices)
    elif isinstance(content, Dataset) and content.origin:
        yield content.origin
    yield from facts(content.notices)


@paragraph
def _classic_run(item: Item, run: ClassicRun) -> Sentences:
    assert item.findings is not None
    papers = f"{Cite.GIBBS}; {Cite.MOTIF_SAMPLER}"
    papers += f"; {Cite.RECURSIVE_SAMPLER}" * run.sequences.alphabet.is_nucleotide
    sampler = f"the Gibbs Motif Sampler {run.version}".strip()
    yield f"Motifs were found by {sampler} ({papers}),"
    yield f"and its output, {item.name}, was read with {program(item.version)};"
    yield "no search was repeated."
    yield from facts(item.findings.method[1:])
    motifs = [f"{r.name} (width {r.sites.width}, {r.brief})" for r in item.reports]
    yield f"Its final lists hold {listed(motifs)}."


@paragraph
def _thresholds(item: Item) -> Sentences:
    for motif, bits in sorted(item.thresholds.items()):
        yield f"The threshold for {item.reports[motif].name} was set at {number(bits)} bits."


@paragraph
def _origins(document: Document, item: Item) -> Sentences:
    """How a result's inputs were made. Empty if they were used just as they were opened."""
    if item.parent is not None:
        yield from _made(document.input_of(item.key))
    for role, source in item.sources.items():
        used = document[source.key] if source.key is not None and source.key in document else None
        if used and isinstance(used.content, Dataset):
            if role == "control":
                yield f"The control set was {described(source.name, used.content.sequences)}."
            yield from _made(used)
        elif role in ("start", "motif"):
            yield from _named(document, source.name)
    if not item.motifs and (scanned := getattr(item.content, "motifs", None)):
        name = item.sources["motifs"].name if "motifs" in item.sources else ""
        yield from _scanned(document, name, scanned)


def _made(item: Item) -> Iterator[str]:
    if isinstance(item.content, Dataset) and item.content.origin:
        yield item.content.origin


def _scanned(document: Document, name: str, matrices: Sequence[Motif]) -> list[str]:
    if cited := [*from_jaspar(matrices)]:
        return cited
    first = matrices[0]
    subject = "The motif was" if len(matrices) == 1 else "The motifs were"
    for item in document.items:
        if any(_same(first, matrix) for matrix in item.motifs):
            unproven = any(_same(first, r.matrix) and not r.is_proven for r in item.reports)
            return [f"{subject} {'unproven, and ' * unproven}{_origin(document, item)}."]
    for item in document.items:
        if isinstance(item.content, Dataset) and first.name in (item.name, Path(item.name).stem):
            return [f"{subject} counted from {described(item.name, item.content.sequences)}."]
    with suppress(UserError):
        if _same(first, spacings_of(name, first.alphabet)[0]):
            return [f"{subject} given as the word {name}."]
    return [*_named(document, first.name)]


def _named(document: Document, name: str) -> Iterator[str]:
    """Where the motif of this name came from, unless several have that name."""
    holders = [(i, m) for i in document.items for m in i.motifs if name in (m.name, m.title)]
    if len(holders) == 1:
        item, matrix = holders[0]
        yield f"The motif {name} was {_origin(document, item)}."
        yield from from_jaspar([matrix])


def _origin(document: Document, item: Item) -> str:
    found: Any = item.content
    if analysis := registry.of_result(found):
        searched = described(document.input_of(item.key).name, found.sequences)
        control = item.sources.get("control")
        against = f", against the control set {control.name}" if control else ""
        return f"found by {analysis.found_by} of {searched}{against} ({item.name})"
    return f"read from {item.name}"


def _same(one: Motif, other: Motif) -> bool:
    return np.array_equal(one.counts, other.counts)


def _title(item: Item, motif: int) -> str:
    return (item.motifs[motif] if item.motifs else item.reports[motif].matrix).title
