"""A paragraph must state what was really used: running again with what it says changes nothing."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from motifstudio.analyses import align, build_hmm, compare, discover, refine, scan
from motifstudio.analyses.common.dataset import prepare
from motifstudio.analyses.common.references import Cite, cited_in
from motifstudio.analyses.discover import edit_motif
from motifstudio.core.progress import Progress
from motifstudio.formats.reading import read_file
from motifstudio.formats.word import spacings_of
from motifstudio.project import methods
from motifstudio.project.document import Document, Item, Source
from motifstudio.project.selection import Selection

ROOT = Path(__file__).parents[2]
EXAMPLES, CASES = ROOT / "resources" / "examples", ROOT / "tests" / "cases"
NOTHING = Selection()


def opened(path):
    return Item(path.name, prepare(read_file(path), Progress()))


def words(source, content=None, selection=NOTHING, **fields):
    item = source if content is None else Item("Result", content, source.key, **fields)
    return methods.with_references(methods.of_item(Document((source, item)), item, selection))


def stated(pattern, text):
    return re.search(pattern, text)[1]


@pytest.fixture(scope="module")
def crp():
    return opened(EXAMPLES / "crp_promoters.fa")


@pytest.fixture(scope="module")
def found(crp):
    settings = discover.DiscoverSettings(seed=7, chains=4, motifs=1)
    return discover.run(crp.content.sequences, settings, Progress())


def test_a_search_states_what_was_automatic_and_the_version_that_ran_it(crp, found):
    sources = {"control": Source("<b>x</b>"), "start": Source("=1+1")}
    text = words(crp, found, version="0.0.7", sources=sources, thresholds={0: 9.5})
    for fact in (
        "crp_promoters.fa (18 DNA sequences, 1,890 bases) on both strands",
        "in Motif Studio 0.0.7, with 4 chains for each motif and seed 7",
        f"order {found.background.order} (chosen by leave-one-out likelihood)",
        "had to be at most 0.05",
        f"{(found.fits[0].sites.probability >= 0.5).sum()} sites",
        "commoner than in <b>x</b>",
        "from the matrix =1+1",
        "set at 9.5 bits",
        Cite.GIBBS.reference,
    ):
        assert fact in text
    assert "control" not in words(crp, found) and "commoner" not in words(crp, found)


def test_an_edited_motif_says_so(crp, found):
    text = words(crp, edit_motif.resized(found, 0, -2, 1, Progress()))
    assert "trimmed by 2 columns on the left and extended by 1 column on the right" in text
    assert f"width {found.fits[0].sites.width - 1}," in text
    assert "other strand" in words(
        crp, edit_motif.flipped(edit_motif.resized(found, 0, -2, 0, Progress()), 0)
    )


def test_a_refined_hmm_is_not_described_as_a_built_one(crp, found):
    text = words(crp, refine.run(found, 0, Progress()), sources={"motif": Source("CRP")})
    assert "The motif CRP was refined" in text and "Baum-Welch" in text
    assert "occupancy" not in text


def test_a_logo_states_its_sample_background_and_correction():
    donors = opened(EXAMPLES / "splice_donors.txt")
    text = words(donors)
    assert "n = 759 sequences" in text and "uniform background" in text
    assert Cite.SMALL_SAMPLES.reference in text
    logo = donors.logo.model_copy(update={"background": "gc", "correction": False})
    text = words(replace(donors, logo=logo), selection=Selection(np.arange(759) < 20))
    assert "n = 20 of 759" in text and "41% GC" in text and "No small-sample" in text
    assert Cite.SMALL_SAMPLES.reference not in text
    assert "No small-sample" in words(opened(CASES / "14_rows_not_1.homer"))
    assert "Error bars" not in text
    assert "95% confidence" in words(replace(donors, logo=logo.changed(error_bars=True)))


@pytest.mark.parametrize("file", ["03_softmasked.fa", "12_conserved_W.fa"])
def test_aligning_again_with_the_stated_settings_gives_the_same_bits(file):
    source = opened(CASES / file)
    rows = source.content.sequences
    first = align.run(rows, rows, align.AlignSettings(), Progress())
    text = words(source, first)
    settings = align.AlignSettings(
        order=int(stated(r"order (\d)", text)),
        identity=float(stated(r"([\d.]+)% identity", text)) / 100,
        both_strands="both strands" in text,
        false_positive_rate=float(stated(r"at most ([\d.]+)", text)),
    )
    again = align.run(rows, rows, settings, Progress())
    assert np.array_equal(first.bits, again.bits) and np.array_equal(first.related, again.related)


def test_a_scan_names_the_model_that_its_expected_hits_come_from():
    source = opened(EXAMPLES / "low_information.fa")
    letters, word = source.content.sequences, spacings_of("TATATATA")
    result = scan.run(word, letters, scan.ScanSettings(), Progress())
    text = words(source, result, sources={"motifs": Source("TATATATA")})
    assert "p ≤ 0.0001 under a Markov background of order 1" in text
    assert "expected from that background" in text
    result = scan.run(word, letters, scan.ScanSettings(background="uniform"), Progress())
    text = words(source, result, sources={"motifs": Source("TATATATA")})
    assert "p ≤ 0.0001 under a uniform background" in text
    assert "expected from a Markov model of order 1" in text  # The chain that made the example.
    result = scan.run(word, letters, scan.ScanSettings(background="2"), Progress(), letters)
    text = words(source, result, sources={"control": Source("flanks.fa")})
    assert "Markov background of order 2" in text and "hits in flanks.fa" in text


def test_only_the_methods_that_were_used_are_cited():
    weird = opened(EXAMPLES / "weird.txt")
    rows = weird.content.sequences
    for weighting in (True, False):
        built = build_hmm.run(rows, build_hmm.HmmSettings(weighting=weighting), Progress())
        text = words(weird, built)
        assert "2 lanes of 5 match states" in text
        assert (Cite.WEIGHTS.reference in text) == weighting
    result = compare.run(rows, compare.CompareSettings(models="markov0,markov1,tree"), Progress())
    text = words(weird, result)
    assert "orders 0 and 1" in text and cited_in([text]) == [Cite.TREES, Cite.MESSAGE_LENGTH]


def test_a_classic_run_is_credited_to_the_program_that_made_it():
    text = words(opened(CASES / "classic_gibbs.txt"))
    assert "found by the Gibbs Motif Sampler" in text and Cite.RECURSIVE_SAMPLER.reference in text
