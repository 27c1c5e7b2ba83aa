"""Searching with an HMM, refining a motif into one, and HMMER's files."""

import io
import json
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from pyhmmer import plan7

from motifstudio.analyses import build_hmm, discover, refine
from motifstudio.analyses import search as hmm_search
from motifstudio.analyses.common import dataset
from motifstudio.analyses.discover.tables import findings
from motifstudio.cli import main
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.hmm.profile import MATCH
from motifstudio.formats.hmmer import hmmer
from motifstudio.formats.reading import read_file, read_text
from tests.benchmarks import hmm as benchmark

SITE = "TTGACGCATAGCCGATAAGC"


def build(alignment, lanes=None):
    return build_hmm.run(alignment, build_hmm.HmmSettings(lanes=lanes), Progress())


def search(result, sequences, **settings):
    return hmm_search.run(result, sequences, hmm_search.HmmSearchSettings(**settings), Progress())


@pytest.fixture(scope="module")
def site_model():
    return build(Sequences.from_strings([SITE] * 12, DNA))


@pytest.fixture(scope="module")
def fn3():
    return benchmark.read_seed(benchmark.FN3)


def test_every_copy_is_found_once_wherever_windows_end(site_model):
    random = np.random.default_rng(0)
    variants = [SITE, SITE[:9] + "TT" + SITE[9:], SITE[:11] + SITE[12:]]
    text, truth = "", []
    for copy in range(300):
        text += "".join(random.choice(list("ACGT"), copy % 70))
        site, reverse = variants[copy % 3], bool(random.integers(2))
        truth.append((len(text), len(text) + len(site), reverse, site))
        text += benchmark.opposite(site) if reverse else site
    hits = search(site_model, Sequences.from_strings(["", "AC", text], DNA), max_e_value=0.01)
    found = zip(hits.start, hits.end, hits.reverse, hits.table()["site"], strict=True)
    assert sorted(found) == truth
    assert hits.summary.startswith("300 hits in 1 of 3 sequences")
    assert (np.diff(hits.e_value) >= 0).all()
    forward = search(site_model, hits.sequences, max_e_value=0.01, strands="one")
    assert len(forward) == sum(not reverse for _, _, reverse, _ in truth)


def test_tandem_domains_are_separate_hits(fn3):
    held_out = [fn3.ungapped.text(i) for i in range(1, 12, 2)]
    result = build(benchmark.subset(fn3, range(0, len(fn3), 2)))
    hits = search(result, Sequences.from_strings(["".join(held_out)], PROTEIN), max_e_value=0.01)
    ends = np.cumsum([len(text) for text in held_out])
    assert np.sort(hits.end) == pytest.approx(ends, abs=5)
    with pytest.raises(UserError, match="one strand"):
        search(result, hits.sequences, strands="both")


@pytest.mark.parametrize("case", benchmark.chance_cases(), ids=lambda case: case[0])
def test_e_values_count_the_hits_in_random_sequence(case):
    _, alignment, targets = case
    hits = search(build(alignment, lanes=1), targets, max_e_value=50)
    # Within a factor of two, beyond the counts' own scatter.
    assert 20 <= len(hits) <= 110
    assert np.count_nonzero(hits.e_value <= 1) <= 5


def test_a_biased_stretch_is_not_a_hit():
    random = np.random.default_rng(0)
    result = build(Sequences.from_strings(["AATTATAATTTAAATA"] * 9, DNA))
    even = "".join(random.choice(list("ACGT"), 200_000))
    rich = "".join(random.choice(list("ACGT"), 20_000, p=[0.47, 0.03, 0.03, 0.47]))
    assert len(search(result, Sequences.from_strings([even + rich], DNA), max_e_value=5)) <= 12


@pytest.mark.parametrize("texts", [[], [""], ["NNNN" * 20]])
def test_nothing_to_find(site_model, texts):
    hits = search(site_model, Sequences.from_strings(texts, DNA), max_e_value=0.01)
    assert hits.summary.startswith("No hit")
    assert hits.table()["site"] == []


def test_refining_picks_up_the_sites_with_indels():
    sequences, truth = benchmark.planted_with_indels()
    # Once it learns that each sequence has one, the matrix alone calls the sites with indels too.
    found = discover.run(sequences, discover.DiscoverSettings(motifs=1, sites="any"), Progress())
    before, result = findings(found).reports[0].alignment(), refine.run(found, 0, Progress())
    recall, precision = benchmark.site_accuracy(result.alignment, truth)
    assert min(recall, precision) > 0.93
    assert recall > benchmark.site_accuracy(before, truth)[0] + 0.05
    assert "that the matrix missed" in result.notices[0]
    first = result.alignment.ungapped[0]
    matched = build_hmm.follow(result, first).states == MATCH
    assert matched.sum() == (result.alignment[0][result.model.columns] != DNA.gap).sum()
    for sites in (before, result.alignment.ungapped):
        for row, name in enumerate(sites.names):
            owner, start, end, strand = benchmark.SITE_NAME.fullmatch(name).groups()
            text = sequences.text(int(owner) - 1)[int(start) - 1 : int(end)]
            assert sites.text(row) == (text if strand == "+" else benchmark.opposite(text))


def test_refining_a_few_sites_invents_no_more():
    random, residues = np.random.default_rng(0), list(PROTEIN.residues)
    noise = ["".join(row) for row in random.choice(residues, (12, 100))]
    sites = ["DFSKWAGRWYEIAM", "NLEKYSGTWHSIAK", "DVAKFAGRWYAIAL"] * 2
    texts = [noise[i] + site + noise[i + 6] for i, site in enumerate(sites)]
    sequences = Sequences.from_strings(texts, PROTEIN)
    found = discover.run(sequences, discover.DiscoverSettings(motifs=1), Progress())
    result = refine.run(found, 0, Progress())
    assert len(result.alignment) >= 6
    assert len(result.alignment) == found.fits[0].sites.called.sum()


def test_refining_keeps_the_motif_where_gaps_do_not_pay(examples):
    sequences = read_file(examples / "crp_promoters.fa").content
    found = discover.run(sequences, discover.DiscoverSettings(motifs=1), Progress())
    before, result = findings(found).reports[0].alignment(), refine.run(found, 0, Progress())
    assert result.notices[0].startswith("Gaps do not pay")
    assert list(result.alignment.names) == list(before.names)
    assert np.array_equal(result.alignment.rows, before.rows)
    counts = found.fits[0].counts + 0.5
    assert result.hmm.match == pytest.approx(counts / counts.sum(axis=1, keepdims=True))


def test_refining_loses_no_site_where_gaps_pay():
    sequences, _ = benchmark.planted_with_indels(1, count=60)
    found = discover.run(sequences, discover.DiscoverSettings(motifs=1), Progress())
    motif = found.fits[0]
    # Every candidate is called, so some are too weak for the HMM.
    sites = replace(motif.sites, probability=np.ones(len(motif.sites)))
    result = refine.run(replace(found, fits=(replace(motif, sites=sites),)), 0, Progress())
    assert result.notices[0].startswith("Allowing indels saves")
    names = map(benchmark.SITE_NAME.fullmatch, result.alignment.names)
    spans = [tuple(map(int, name.groups()[:3])) for name in names]
    assert len(spans) >= len(sites)
    for owner, middle in zip(sites.sequence + 1, sites.start + sites.width // 2 + 1, strict=True):
        assert any(owner == other and start <= middle <= end for other, start, end in spans)


def test_a_branched_model_survives_its_file(fn3):
    result = build(fn3, lanes=2)
    reading = read_text("".join(hmmer("my model", result.model)), "fn3.hmm")
    opened = dataset.prepare(reading, Progress())
    assert (reading.content.name, reading.content.count, opened.alignment) == ("my_model", 1, None)
    assert opened.lane_shares == pytest.approx(result.lane_shares)
    assert opened.model.columns.tolist() == result.model.columns.tolist()
    assert opened.lanes[1].match == pytest.approx(result.lanes[1].match, rel=1e-4)
    before, after = (build_hmm.follow(r, fn3.ungapped[3]) for r in (result, opened))
    assert (after.path, after.bits) == (before.path, pytest.approx(before.bits, abs=0.5))
    assert not build_hmm.transition_counts(opened, Progress()).counts.any()


def test_hmmbuilds_file_is_read(fn3):
    theirs, columns = benchmark.their_model(fn3)
    file = io.BytesIO()
    theirs.write(file)
    reading = read_text(file.getvalue().decode() * 3, "fn3.hmm")
    (lane,) = reading.content.model.lanes
    assert lane.match == pytest.approx(np.asarray(theirs.match_emissions)[1:], abs=1e-4)
    moves = np.asarray(theirs.transition_probabilities)[1:]
    assert lane.transitions[1:].reshape(-1, 9)[:, [0, 1, 2, 3, 4, 6, 8]] == pytest.approx(
        moves, abs=1e-4
    )
    assert (lane.columns + 1).tolist() == columns.tolist()
    assert "left 2 other profiles" in reading.notices[0]


def test_a_damaged_file_is_refused_in_a_sentence(site_model):
    text = "".join(hmmer("site", site_model.model))
    lines = text.splitlines(keepends=True)
    damaged = ["".join(lines[:n]) for n in range(1, len(lines))]
    changes = [
        ("1.38629", "nan"),
        ("LENG  20", "LENG  19"),
        ("LENG  20", "LENG  x"),
        ("DNA", "dice"),
    ]
    for broken in damaged + [text.replace(*change) for change in [*changes, ("ER3/f", "ER2.0")]]:
        with pytest.raises(UserError, match=r"^site.hmm: .*\.$"):
            read_text(broken, "site.hmm")


def test_hmmer_reads_ours(site_model, fn3):
    for result in (site_model, build(fn3, lanes=3)):
        file = plan7.HMMFile(io.BytesIO("".join(hmmer("ours", result.model)).encode()))
        for theirs, lane in zip(file, result.lanes, strict=True):
            theirs.validate(tolerance=1e-3)
            assert np.asarray(theirs.match_emissions)[1:] == pytest.approx(lane.match, abs=1e-4)


def test_the_command_searches_and_saves_a_model_for_hmmsearch(fn3, tmp_path, capsys):
    targets, model, table = tmp_path / "targets.fa", tmp_path / "fn3.hmm", tmp_path / "hits.tsv"
    targets.write_text("".join(f">s{i}\n{fn3.ungapped.text(i)}\n" for i in range(10)))
    for source, extra in ((benchmark.FN3, ["--save-hmm", model, "--lanes", 1]), (model, [])):
        arguments = ["search", source, targets, "-o", table, "--max-e-value", 0.001, *extra]
        assert main(list(map(str, arguments))) == 0
        assert len(table.read_text().splitlines()) == 11
    assert main(["logo", str(model), "-o", str(table)]) == 0
    capsys.readouterr()
    assert main(["info", str(model), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["kind"], facts["alphabet"], facts["width"]) == ("hmm", "protein", 85)
    if not shutil.which("hmmsearch"):
        pytest.skip("hmmsearch is not installed")
    subprocess.run(
        ["hmmsearch", "--tblout", table, model, targets], check=True, capture_output=True
    )
    assert sum(line.startswith("s") for line in table.read_text().splitlines()) == 10
