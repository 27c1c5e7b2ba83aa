import numpy as np
import pytest

from motifstudio.analyses.common.classic_report import findings
from motifstudio.core.errors import UserError
from motifstudio.formats import site_files
from motifstudio.formats.reading import read_file, read_text
from motifstudio.project.document import renamed


@pytest.fixture
def small(cases):
    return cases / "classic_gibbs.txt"


def test_sequences_are_rebuilt_from_sites_and_flanks(small):
    sequences = read_file(small).content.sequences
    assert sequences.names == ["first", "second"]
    assert sequences.text(0) == "CATGACCGGTTANNN" + "CAAAAGGACATGGTT" + "N" * 10


def test_bits_follow_the_files_letter_order_and_skip_unused_columns(small):
    (report,) = findings(read_file(small).content).reports
    assert report.letters(1) == "TGTCC"
    assert report.why(1).letter_bits.tolist() == pytest.approx([1, 3, 0, 2, 2])
    assert report.sites.bits.tolist() == pytest.approx([8, 8, 8, 0])
    assert [int(members.sum()) for members in report.subsets.values()] == [3, 2, 1, 4]
    table = report.table(report.believed)
    assert (table["start"].tolist(), table["end"].tolist()) == ([3, 21, 11], [7, 25, 15])
    assert table["frequency"].tolist() == [0.9, 0, 0.4]


@pytest.mark.parametrize("write", [site_files.bed, site_files.gff3, site_files.fasta])
def test_sites_without_a_probability_are_exported(small, write):
    (report,) = findings(read_file(small).content).reports
    text = "".join(write([(report.name, report.sites)], report.sequences))
    assert text.count("second") == 2
    assert "nan" not in text


def test_a_list_that_is_cut_short_is_refused(small):
    with pytest.raises(UserError, match="cut short"):
        read_text(small.read_text().partition("   2,  1      11")[0], "run")


def test_the_window_opens_on_the_map_list_and_explains_its_zero(app, small):
    app.drop(small)
    view = app.view
    assert (view.title, view.among.currentText()) == ("Sites", "MAP solution")
    assert "1 listed at 0.00" in view.headline.text()
    app.click_bar(0)
    assert view.presenter.selected_sites.tolist() == [False, True, False, False]
    assert "greedy pass" in view.why_panel.why.sentence
    app.tab("Map")
    assert app.view.headline.text().startswith("3 sites")
    assert renamed(view.item, 0, "mine").reports[0].name == "mine"


def test_the_forty_zeros_match_the_motif(app, outside_data):
    app.drop(outside_data / "gibbs-output" / "gibbs32_hinf100kb_zeros.txt")
    view = app.view
    assert "40 listed at 0.00" in view.headline.text()
    app.click_bar(0)
    zeros = np.flatnonzero(view.presenter.selected_sites)
    assert len(zeros) == 40
    assert not view.sites.frequency[zeros].any()
    theirs, whole = (c.figure.logo.probabilities for c in (view.selection_logo, view.full_logo))
    assert np.corrcoef(theirs.ravel(), whole.ravel())[0, 1] > 0.8
    for site in zeros:
        assert view.report.why(site).sentence.startswith("It matches the motif")
        assert "Its 0.00 is not a probability" in view.report.why(site).sentence


@pytest.mark.parametrize(
    ("name", "sites"),
    [
        ("gibbs206_protein", [29, 6, 54, 35]),
        ("gibbs32_crp_centroid", [21]),
        ("gibbs32_crp_motif", [19]),
        ("gibbs32_crp_recursive", [21]),
        ("gibbs32_hinf100kb_uss", [193]),
        ("gibbs32_hinf100kb_zeros", [261]),
    ],
)
def test_real_outputs_open_and_agree_with_their_input(app, outside_data, examples, name, sites):
    folder = outside_data / "gibbs-output"
    app.drop(folder / f"{name}.txt")
    assert app.view.item.findings.table["sites"] == sites
    app.click_row(app.view.site_list, 0)
    assert app.view.why_panel.why.bits > 0
    rebuilt = app.view.sequences
    if rebuilt.alphabet.is_nucleotide:
        source = examples / "crp_promoters.fa" if "crp" in name else folder / "hinf_first100kb.fa"
        known = rebuilt.codes < 4
        assert np.array_equal(rebuilt.codes[known], read_file(source).content.codes[known])
