import json

import pytest

from motifstudio.analyses import build_hmm, score
from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.interface import MODEL_NAMES
from tests.benchmarks import hmm as benchmark

WEIRD = Sequences.from_strings(["WE-IRD"] * 60 + ["WE-IQH"] * 40, PROTEIN)


def run(alignment, texts, alphabet=PROTEIN, model=None):
    sequences = Sequences.from_strings(texts, alphabet)
    return score.run(alignment, sequences, score.ScoreSettings(model=model), Progress())


def test_profile_records():
    inserted, deleted, empty = run(WEIRD, ["GWETIRD", "W-E-RD", "--"], model="profile").records()
    assert list(inserted) == [
        "name",
        "bits",
        "strand",
        "log2_probability",
        "path",
        "lane",
        "columns",
    ]
    assert inserted["path"] == ["M1", "M2", "I2", "M3", "M4", "M5"]
    assert inserted["columns"] == [None, 1, 2, None, 4, 5, 6]
    assert (deleted["name"], deleted["columns"]) == ("2", [1, 2, 5, 6])
    assert (empty["path"], empty["columns"]) == (["D1", "D2", "D3", "D4", "D5"], [])
    assert json.loads(json.dumps(inserted, allow_nan=False)) == inserted


def test_matrix_records():
    exact, inserted, short, empty = run(
        WEIRD, ["WEIRD", "WETIRD", "IRD", ""], model="matrix"
    ).records()
    assert 2 ** exact["log2_probability"] == pytest.approx(0.36, abs=0.02)
    assert inserted["log2_probability"] is None
    assert inserted["bits"] < 0 < exact["bits"]
    assert (short["path"], short["columns"]) == (["D1", "D2", "M3", "M4", "M5"], [4, 5, 6])
    assert empty["bits"] == 0


def test_the_shortest_message_chooses_the_model():
    gapless = run(WEIRD.ungapped, ["WEIRD"])
    assert gapless.model == "tree"
    assert run(Sequences.from_strings(["WEIRD"] * 9, PROTEIN), ["WEIRD"]).model == "matrix"
    seed = benchmark.read_seed(benchmark.FN3)
    width = len(run(seed, [], model="matrix").columns)
    gapped = run(seed, ["W" * width])
    assert gapped.model == "branched"
    assert gapped.message_bits["profile"] < gapped.message_bits["matrix"]


def test_scores_are_those_of_the_path_view(monkeypatch):
    monkeypatch.setattr(score.analysis, "_STEPS_PER_BLOCK", 1000)
    seed = benchmark.read_seed(benchmark.FN3)
    built = benchmark.build(seed)
    records = list(score.run(seed, seed, benchmark.PROFILE, Progress()).records())
    assert [record["name"] for record in records] == seed.names
    for index, record in enumerate(records):
        decoding = build_hmm.follow(built, seed.ungapped[index])
        assert (record["bits"], record["path"]) == (pytest.approx(decoding.bits), decoding.path)


@pytest.mark.parametrize(("guess", "text"), [(DNA, "GATTACA"), (RNA, "GAUUACA")])
def test_queries_are_read_in_the_alignments_alphabet(guess, text):
    alignment = Sequences.from_strings(["GATTACA"] * 3, PROTEIN if guess is DNA else DNA)
    expected = run(alignment, ["GATTACA"], alignment.alphabet)
    assert list(run(alignment, [text], guess).records()) == list(expected.records())


def test_protein_is_refused_by_a_dna_model():
    with pytest.raises(UserError, match="The model is DNA"):
        run(Sequences.from_strings(["ACGT"], DNA), ["WEIRD"])


def test_the_default_follows_insertions_when_a_sequence_has_another_length():
    found = run(WEIRD.ungapped, ["WEIRD", "WETIRD", "WE", "WETIRH"])
    whole, inserted, fragment, mixed = (record["bits"] for record in found.records())
    assert found.model == "branched"
    assert whole > inserted > max(fragment, mixed) + 4


@pytest.mark.parametrize("model", [None, *MODEL_NAMES])
def test_dna_scores_alike_on_either_strand(cases, model):
    sites, texts = (
        (cases / name).read_text().split()[1::2] for name in ("39_sites.fa", "39_both_strands.fa")
    )
    alignment = Sequences.from_strings(sites, DNA)
    plus, minus, _ = run(alignment, [*texts, "ACG"], DNA, model).records()
    assert (plus["strand"], minus["strand"]) == ("+", "-")
    assert minus["bits"] == pytest.approx(plus["bits"]) and plus["bits"] > 10
    assert (minus["path"], minus["columns"]) == (plus["path"], plus["columns"][::-1])
    settings = score.ScoreSettings(model=model, strands="one")
    queries = Sequences.from_strings(texts, DNA)
    _, as_written = score.run(alignment, queries, settings, Progress()).records()
    assert (as_written["strand"], as_written["bits"] < 5) == ("+", True)


def test_no_sequences_give_no_records():
    assert list(run(WEIRD, []).records()) == []
