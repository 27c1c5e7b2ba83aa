"""The Python interface, used as docs/python.md describes it."""

import csv
import inspect
import io
import pydoc
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from Bio import Align, AlignIO, SeqIO, motifs
from Bio.Seq import Seq

import motifstudio as ms
from motifstudio.analyses import registry
from motifstudio.cli import main
from motifstudio.core.progress import Progress
from motifstudio.project import file

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "resources" / "examples"
CRP = EXAMPLES / "crp_promoters.fa"
PAGE = (ROOT / "docs" / "python.md").read_text("utf-8")
SITES = ["TGACTCA", "TGAGTCA", "TGACTCA", "TTACTCA"]

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(scope="module")
def found():
    return ms.discover(CRP, motifs=1)


@pytest.mark.filterwarnings("ignore::Bio.BiopythonWarning")
def test_the_page_s_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), {})
    assert Path("map.pdf").read_bytes().startswith(b"%PDF")
    assert Path("hits.bed").read_text().startswith("enhancer\t4\t11\t")


def test_importing_loads_nothing_and_a_logo_needs_no_display(tmp_path):
    script = f"""
import sys, motifstudio as ms
assert not {{"numpy", "pydantic"}} & sys.modules.keys()
from motifstudio import core
assert "motifstudio.api" not in sys.modules
logo = ms.logo({SITES})
print(logo, logo.table())
assert "PySide6" not in sys.modules
logo.save("a.svg")
assert logo._repr_svg_() == open("a.svg", encoding="utf-8").read()
"""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
            patch.delenv(name, raising=False)
        subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_every_analysis_is_a_documented_function():
    assert ms.__version__ == metadata.version("motifstudio") and not hasattr(ms, "nothing")
    manual = pydoc.plain(pydoc.render_doc(ms))
    for analysis in registry.every():
        function = getattr(ms, analysis.id)
        names = {*(each.name for each in analysis.inputs), *analysis.settings.model_fields}
        assert names <= inspect.signature(function).parameters.keys()
        assert analysis.id in dir(ms) and analysis.help in manual


def test_every_form_of_sequences_gives_the_same_hits():
    records = list(SeqIO.parse(CRP, "fasta"))
    texts = {record.id: str(record.seq) for record in records}
    forms = [
        io.StringIO(CRP.read_text()),
        str(CRP),
        ms.read(CRP),
        records,
        iter(records),
        SeqIO.to_dict(records),
        texts,
    ]
    word = ms.pattern("TGTGA")
    expected = ms.scan(word, CRP).table()
    assert len(expected["start"]) > 10
    for form in forms:
        np.testing.assert_equal(ms.scan(word, form).table(), expected)
    for unnamed in (list(texts.values()), map(Seq, texts.values()), np.array([*texts.values()])):
        np.testing.assert_equal(ms.scan(word, unnamed).table()["p_value"], expected["p_value"])


def test_tables_are_those_of_the_commands(found, tmp_path):
    library = [*ms.pattern("GGGGCC"), *found.motifs]
    ms.read(library).save(tmp_path / "two.meme")
    main(["scan", str(tmp_path / "two.meme"), str(CRP), "-o", str(tmp_path / "hits.tsv")])
    main(["discover", str(CRP), "--motifs", "1", "-o", str(tmp_path)])
    for name, result in ("hits", ms.scan(tmp_path / "two.meme", CRP)), ("sites", found):
        with (tmp_path / f"{name}.tsv").open() as written:
            rows, table = list(csv.DictReader(written, delimiter="\t")), result.table()
        assert list(table) == list(rows[0])
        assert table["site"] == [row["site"] for row in rows]
        assert table["bits"] == pytest.approx([float(row["bits"]) for row in rows], rel=1e-5)


def test_a_found_motif_feeds_every_analysis_and_each_result_is_whole(found, tmp_path):
    motif = found.motifs[0]
    (tmp_path / "a.bed").write_text(f"{ms.read(CRP).names[0]}\t5\t30\n")
    results = [
        found,
        ms.logo(motif),
        ms.scan(motif, CRP, model="tree"),
        ms.scan(ms.scan(found, CRP).motifs, CRP),
        ms.match(found, [motif, *ms.pattern("TGTGA")]),
        ms.discover(CRP, start_matrix=motif, motifs=1, chains=1),
        ms.contrast(motif, SITES),
        *(each(motif) for each in (ms.dependence, ms.motif_models, ms.build_hmm, ms.refine)),
        ms.search(ms.build_hmm(motif), CRP),
        ms.score(motif, CRP),
        ms.compare(SITES, models="null,markov0"),
        ms.align(ms.read(CRP)[:2]),
        *(each(CRP, tmp_path / "a.bed") for each in (ms.extract, ms.annotate)),
    ]
    for result in results:
        assert result.summary in repr(result) and len(repr(result).splitlines()) <= 5
        assert len({len(column) for column in result.table().values()}) == 1
        assert "Motif Studio" in result.methods()
        result.save(tmp_path / "a.motifstudio")
        assert file.load(tmp_path / "a.motifstudio", Progress()).document.items
        if not result.name.startswith("score"):
            assert "<svg" in result.figure()._repr_svg_()


def test_compare_takes_a_list_of_models():
    for models in (["null", "Markov0"], ("null", "markov0"), "null, markov0"):
        assert ms.compare(SITES, models=models).table()["name"] == ["null", "markov0"]
    with pytest.raises(ms.SettingError, match="no model called “3”"):
        ms.compare(SITES, models=["null", 3])


def test_an_hmm_is_saved_and_searched_with(found, tmp_path):
    hmm = ms.build_hmm(found.motifs)
    hmm.save(tmp_path / "a.hmm")
    direct, read = (ms.search(each, CRP).table() for each in (hmm, ms.read(tmp_path / "a.hmm")))
    assert list(read["start"]) == list(direct["start"]) != []
    with pytest.raises(ms.UserError, match="Give one"):
        ms.build_hmm([*found.motifs] * 2)


def test_no_motifs_give_an_empty_table_with_the_usual_columns():
    nothing = ms.discover(EXAMPLES / "random_100.fa")
    assert not nothing.motifs and not len(nothing.table()["start"])
    word = ms.pattern("TGTGA")
    for none in (nothing, nothing.motifs, []):
        assert ms.scan(none, CRP).table() == {name: [] for name in ms.scan(word, CRP).table()}
        assert ms.match(none).table() == {name: [] for name in ms.match(word, word).table()}
        with pytest.raises(ms.UserError, match=r"no motifs|empty"):
            ms.logo(none)


def test_biopython_alignments_and_records_go_in_and_come_out():
    path = EXAMPLES / "fn3.sto"
    ours = ms.read(path)
    for theirs in (AlignIO.read(path, "stockholm"), ms.to_alignment(ours).alignment):
        assert ms.read(theirs)[:] == ours[:] and ms.read(theirs).names == ours.names
    pair = Align.PairwiseAligner(open_gap_score=-0.5).align("ACGTACGT", "ACGACGT")[0]
    assert ms.read(pair)[:] == ["ACGTACGT", "ACG-ACGT"]
    globin = ms.read(EXAMPLES / "beta_globin.gb.gz")
    again = ms.read(ms.to_records(globin))
    assert again[:] == globin[:] and again.sequences.features == globin.sequences.features != []
    assert ms.to_records(["ACgtAC"])[0].seq == "ACgtAC"


def test_biopython_motifs_go_in_and_come_out():
    theirs = motifs.create([Seq(site) for site in SITES])
    counts = np.array([theirs.counts[letter] for letter in "ACGT"]).T
    np.testing.assert_array_equal(ms.read(theirs)[0].counts, counts)
    pwm = theirs.counts.normalize(pseudocounts=0.5)
    for matrix in (pwm, pwm.log_odds()):
        np.testing.assert_allclose(ms.read(matrix)[0].probabilities, (counts + 0.5) / 6)
    ctcf = (jaspar := ms.read(EXAMPLES / "jaspar2026_core.jaspar.gz"))["MA0139.2"]
    with pytest.raises(KeyError, match=r"any of .*MA0139"):
        jaspar["CTCF"]
    (again,) = ms.read(ms.to_bio_motifs(ctcf))
    assert again.title == ctcf.title and (again.counts == ctcf.counts).all()


def test_notices_of_reading_reach_the_result(cases):
    path = cases / "01_rna_mixed_TU.fa"
    for source in (path, ms.read(path), ["ACGU", "ACGT"]):
        logo = ms.logo(source)
        assert "T and U are mixed" in repr(logo) and "T and U are mixed" in logo._repr_html_()
    with pytest.warns(UserWarning, match="T and U are mixed"):
        ms.to_records(path)


def test_an_ambiguous_file_is_settled_by_keyword(cases):
    with pytest.raises(ms.UserError, match=r'read\(path, rows="Letters"\)'):
        ms.logo(cases / "15_square.pfm")
    one, other = (ms.read(cases / "15_square.pfm", rows=way)[0] for way in ("Letters", "Positions"))
    np.testing.assert_allclose(one.counts, other.counts.T)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"motifs": 0}, "motifs=0: .* 1"),
        ({"sites": "oops"}, "sites='oops': .*'zero-or-one'"),
        ({"widht": 8}, "no setting 'widht'. Try: width"),
        ({"alphabet": "DNA!"}, "alphabet="),
    ],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(ms.SettingError, match=message):
        ms.discover(CRP, **settings)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.fa", "missing.fa: It cannot be opened"),
        ("ACGT" * 100, "put sequences in a list"),
        ([], "empty"),
        (None, "NoneType"),
        (["ACGT", float("nan")], "Entry 2 is of type float"),
        (["ACGT", "AC!T"], "“2” contains “!”"),
        ([str(CRP)], "not a list of them"),
        (EXAMPLES / "jaspar2026_core.jaspar.gz", "sequences are needed"),
    ],
)
def test_bad_input_is_refused_with_its_cause(source, message):
    with pytest.raises(ms.UserError, match=message):
        ms.discover(source)


def test_analyses_refuse_contribution_scores_themselves(cases):
    from motifstudio.analyses import match, scan

    (cwm,), sequences = ms.read(cases / "29_cwm.meme"), ms.read(CRP).sequences
    assert "contribution" in ms.logo(cwm)._repr_svg_()
    for attempt in (
        lambda: scan.run([cwm], sequences, scan.ScanSettings(), Progress()),
        lambda: match.closest(cwm, match.jaspar(), Progress()),
        lambda: ms.discover(CRP, start_matrix=cwm),
    ):
        with pytest.raises(ms.UserError, match="needs probabilities"):
            attempt()
