"""Where the result of an analysis goes in a project."""

from dataclasses import replace

import numpy as np

from motifstudio.analyses.common.dataset import Library, prepare
from motifstudio.analyses.common.declaration import AnalysisRun
from motifstudio.analyses.common.inputs import FoundMotif, Given, sequences_in
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.project.address import Address
from motifstudio.project.document import Document, Item, Source, unused, with_logo
from motifstudio.project.saved import Project
from motifstudio.project.selection import Selection


def items_of(run: AnalysisRun, progress: Progress) -> list[Item]:
    """Any new input and then the result, not yet numbered. What was given must have its keys."""
    analysis, main = run.analysis, run.analysis.main_input
    made = analysis.new_input(run, progress) if analysis.new_input else None
    items = [Item(*made)] if made else []
    if analysis.noun:
        sources = {
            each.role or each.name: _source(run.given[each.name], run.values[each.name])
            for each in analysis.inputs
            if each.name in run.given and (made or each is not main)
        }
        parent = items[0].key if made else run.given[main.name].key
        items.append(Item(analysis.noun, run.result, parent, sources=sources))
        items[-1].prepare(progress)
    return items


def with_items(document: Document, items: list[Item]) -> Document:
    """Results are called "noun 1", "noun 2" and so on under each input."""
    for item in items:
        name = document.unused_name(item.name, item.parent) if item.parent else item.name
        document = document.adding(replace(item, name=name))
    return document


def project_of(run: AnalysisRun, progress: Progress) -> Project:
    """As if its inputs had been opened and it had been run in the window."""
    document, main, opened = Document(), run.analysis.main_input.name, {}
    for name in dict.fromkeys([main, *run.given]):
        given = run.given[name]
        if id(given) not in opened:
            content = given.content
            if isinstance(content, FoundMotif):
                content = sequences_in(content)
            item = Item(
                unused(given.name, [each.name for each in document.items]),
                prepare(given._replace(content=content), progress),
            )
            document = document.adding(item)
            opened[id(given)] = given._replace(name=item.name, key=item.key)
    run = replace(run, given={name: opened[id(given)] for name, given in run.given.items()})
    document = with_items(document, items_of(run, progress))
    if isinstance(run.settings, LogoSettings):
        return _with_logo(document.items[0], run.values[main], run.settings)
    return Project(document, document.items[-1].opening_address)


def project_of_input(name: str, content: object) -> Project:
    item = Item(name, content)
    return Project(Document((item,)), item.opening_address)


def _with_logo(item: Item, drawn: object, settings: LogoSettings) -> Project:
    """A logo is no item, but a view of one."""
    if not isinstance(drawn, Motif) or not item.motifs:
        return Project(Document((with_logo(item, None, settings),)), Address(item.key))
    chosen = np.array([motif.title == drawn.title for motif in item.motifs])
    document = Document((with_logo(item, index := int(chosen.argmax()), settings),))
    if isinstance(item.content, Library):
        return Project(document, Address(item.key), {item.key: Selection(rows=chosen)})
    return Project(document, Address(item.key, index))


def _source(given: Given, value: object) -> Source:
    return Source(value.title) if isinstance(value, Motif) else Source(given.name, given.key)
