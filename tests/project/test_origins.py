"""A methods paragraph holds what was done, from what, and no advice."""

from dataclasses import replace

import pytest

from motifstudio.analyses import discover, match, scan
from motifstudio.analyses.common.dataset import Library, prepare
from motifstudio.analyses.common.phrases import facts
from motifstudio.analyses.common.references import Cite
from motifstudio.core.progress import Progress
from motifstudio.formats.reading import read_file, read_text
from motifstudio.formats.word import spacings_of
from motifstudio.project import methods
from motifstudio.project.document import Document, Item, Source
from motifstudio.project.selection import Selection


def pasted(name, text):
    return Item(name, prepare(read_text(text, name), Progress()))


def words(*items):
    return methods.with_references(methods.of_item(Document(items), items[-1], Selection()))


def scanned(item, name, matrices):
    found = scan.run(matrices, item.content.sequences, scan.ScanSettings(), Progress())
    return Item("Scan 1", found, item.key, sources={"motifs": Source(name)})


@pytest.fixture
def crp(examples):
    return Item("crp.fa", prepare(read_file(examples / "crp_promoters.fa"), Progress()))


def test_a_search_names_its_control_and_a_scan_names_the_search(crp):
    control = pasted("unbound.fa", ">a\nACGTTGCAAGCTAGCTAGGATC\n>b\nTTGACCAGTAGCATCGA")
    settings = discover.DiscoverSettings(chains=4, motifs=1)
    found = discover.run(crp.content.sequences, settings, Progress())
    search = Item("Search 1", found, crp.key, sources={"control": control.as_source})
    assert "control set is unbound.fa" in " ".join(search.findings.method)
    assert "control set was unbound.fa (2 DNA sequences, 39 bases)" in words(crp, control, search)
    report = search.reports[0]
    text = words(crp, search, scanned(crp, report.name, [report.matrix]))
    assert "found by Gibbs sampling of crp.fa (18 DNA" in text and "unbound.fa" in text


def test_jaspar_is_cited_for_its_own_matrices_only(crp):
    known = match.jaspar()[5]
    assert Cite.JASPAR.reference in words(crp, scanned(crp, known.title, [known]))
    assert Cite.JASPAR.reference in words(Item("mine.txt", Library((known,), "JASPAR", ())))
    altered = replace(known, counts=known.counts + 1)
    library = Item("mine.txt", Library((altered,), "JASPAR", ()))
    text = words(crp, library, scanned(crp, known.title, [altered]))
    assert "read from mine.txt" in text and Cite.JASPAR.reference not in text


def test_a_typed_word_is_called_one(crp):
    text = words(crp, scanned(crp, "TGTGA", spacings_of("TGTGA")))
    assert "given as the word TGTGA" in text and "raise" not in text


@pytest.mark.parametrize(
    ("notice", "fact"),
    [
        ("Each row counts once; the column “n” can weight the logo.", "Each row counts once."),
        (
            "Read each line alone. If lines belong together, put a “>” above.",
            "Read each line alone.",
        ),
        ("It holds sequences, which can be opened instead.", "It holds sequences."),
        ("Took “a.1” to mean “a”, at 0.5 bits; both are read as T.", None),
        ("To see such matches, raise the p-value to 0.001.", ""),
    ],
)
def test_advice_is_left_out_and_facts_are_kept(notice, fact):
    assert " ".join(facts([notice])) == (notice if fact is None else fact)
