import json
import subprocess
import sys

import numpy as np
import pytest
from pydantic import ValidationError

from motifstudio.analyses import compare
from motifstudio.analyses.common.messages import verdict
from motifstudio.analyses.compare import CompareSettings, repeats
from motifstudio.cli import main
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.background import background
from motifstudio.formats.bedgraph import bedgraph
from motifstudio.formats.reading import read_file

COPYING = ["experts", "repeats"]


def bases(count, seed=0):
    return "".join(np.random.default_rng(seed).choice(list("ACGT"), count))


def opposite(text):
    return text[::-1].translate(str.maketrans("ACGT", "TGCA"))


def mutated(text, every=12):
    return "".join("CATG"["ACGT".index(c)] if i % every == 6 else c for i, c in enumerate(text))


def run(*texts, context=None, alphabet=DNA, **settings):
    given = context and Sequences.from_strings(context, DNA)
    sequences = Sequences.from_strings(texts, alphabet)
    return compare.run(sequences, CompareSettings(**settings), Progress(), given)


def totals(comparison):
    return {message.name: message.total_bits for message in comparison.messages}


@pytest.fixture(scope="module")
def globin(examples):
    sequences = read_file(examples / "beta_globin.gb.gz", Progress()).content
    return compare.run(sequences, CompareSettings(), Progress())


def test_beta_globin_meets_the_published_figures(globin):
    found = totals(globin)
    markov = [found[f"markov{order}"] for order in range(4)]
    assert markov == pytest.approx([144_262.1, 140_874.9, 140_401.5, 140_666.4], abs=1)
    assert globin.messages[3].model_bits == pytest.approx(229.0, abs=0.1)
    assert found["null"] == 2 * globin.letters == 2 * 73_308
    assert max(found["repeats"], found["experts"]) / globin.letters < 1.73


def test_the_second_gamma_globin_gene_is_a_copy_of_the_first(globin):
    index = repeats.repeat_at(globin, 39_600)
    assert globin.repeats.start[index] - globin.repeats.source_start[index] == pytest.approx(
        4936, abs=60
    )
    assert globin.repeats.identity[index] > 0.9


def test_tracks_add_up_to_the_data_bits(globin):
    for message in globin.messages:
        track = compare.track(globin, message.name, Progress())
        # Stating parameters roughly costs bits that belong to no one letter.
        assert -20 < message.data_bits - track.sum(dtype=float) < 20 + message.model_bits


def test_the_null_usually_wins_on_random_bases():
    assert sum(run(bases(100, seed)).best.name == "null" for seed in range(60)) >= 54


def test_a_low_information_sequence_is_not_left_to_the_null():
    comparison = run("AT" * 50)
    assert comparison.best.total_bits < 60 and "100 bases" in comparison.summary


@pytest.mark.parametrize("model", COPYING)
@pytest.mark.parametrize("spacer", [50, 5000])
def test_planted_repeats_are_listed_and_aligned(model, spacer):
    unit, other = bases(200, 1), bases(150, 2)
    copy = mutated(unit[:90] + unit[94:])
    pieces = [unit, other, bases(spacer, 3), copy, bases(100, 4), opposite(other), bases(50, 5)]
    comparison = run("".join(pieces), models=model)
    at, found = np.cumsum([0, *map(len, pieces)]), comparison.repeats
    ends = np.column_stack([found.start, found.end, found.source_start, found.source_end])
    assert ends == pytest.approx(np.array([[*at[3:5], *at[:2]], [*at[5:7], *at[1:3]]]), abs=8)
    assert found.reverse.tolist() == [False, True] and not found.in_context.any()
    assert found.identity == pytest.approx([11 / 12, 1], abs=0.04)
    assert (found.bits_saved > 100).all()
    clicks = [at[3] - 20, at[3] + 50, at[5] + 50, at[7] - 1]
    assert [repeats.repeat_at(comparison, click) for click in clicks] == [None, 0, 1, None]

    gapped, turned = repeats.aligned(comparison, 0), repeats.aligned(comparison, 1)
    assert gapped.copy.count("-") == 4 and "-" not in gapped.source
    assert other[10:-10] in opposite(turned.copy) and other[10:-10] in opposite(turned.source)


@pytest.mark.parametrize("model", COPYING)
def test_a_context_is_free_and_can_be_copied(model):
    gene = bases(6000)
    text = mutated(opposite(gene[:3000] + gene[3010:]), 40)
    comparison = run(text, context=[bases(300, 1), gene], models=f"null,{model}")
    assert totals(comparison)[model] < 0.2 * totals(comparison)["null"]
    assert len(comparison.tracks[model]) == comparison.letters == len(text)
    listed = repeats.table(comparison)
    assert listed["in_context"].tolist() == [True] and listed["source"].tolist() == ["2"]
    assert [*listed["source_start"], *listed["source_end"]] == pytest.approx([1, 6000], abs=8)

    part = repeats.aligned(comparison, 0, around=3000)
    assert len(part.positions) == repeats.MOST_ALIGNED and 3000 in part.positions
    assert part.copy.replace("-", "") == text[part.positions.start : part.positions.stop]
    source = gene[part.source_positions.start - 300 : part.source_positions.stop - 300]
    assert part.source == opposite(source) and part.copy.count("-") == 10


@pytest.mark.parametrize("model", COPYING)
def test_no_repeat_crosses_from_one_record_to_the_next(model):
    first, second = bases(300, 1), bases(200, 2)
    found = run(first, second, first + second, first[:150], first[150:], models=model).repeats
    assert found.start.tolist() == [500, 800, 1000, 1150]
    assert found.end.tolist() == [800, 1000, 1150, 1300]


def test_ambiguous_letters_and_gaps_cost_nothing():
    comparison = run("ACG-TNNNNRACGT" + bases(50), "NN", "")
    assert comparison.letters == 58 and totals(comparison)["null"] == 116
    assert "1 gap" in comparison.notices[0] and "7 ambiguous letters" in comparison.notices[1]
    for name in comparison.tracked:
        track = compare.track(comparison, name, Progress())
        assert np.abs(track[4:9]).max() < 1e-6 < track[:4].min()


@pytest.mark.parametrize("text", ["A", "AC", "A" * 3000, "AT" * 3000, "N" * 2000 + "ACGT"])
def test_degenerate_sequences_get_finite_positive_totals(text):
    assert all(0 < bits < np.inf for bits in totals(run(text)).values())


def test_sequence_models_pay_for_gaps_beside_motif_models():
    rows = ["AC-TGA", "ACGTRA", "A--TGA"] * 5
    alone, beside = run(*rows, models="null"), run(*rows, models="null,matrix")
    no_gaps = run(*["ACGTGA"] * 15, models="null,matrix")
    assert totals(alone)["null"] == 2 * alone.letters == 140
    assert totals(no_gaps)["null"] == 180
    # Two columns in which a third or two thirds of 15 rows have a gap.
    assert totals(beside)["null"] - 140 > 2 * 15 * 0.918
    assert "charged" in beside.notices[0] and beside.tracked == ("null",)
    assert totals(beside) == totals(run(*(r.replace("R", "N") for r in rows), models="null,matrix"))


def test_the_default_models_suit_the_input():
    assert list(totals(run(bases(100)))) == ["null", "markov0", "markov1", "markov2", *COPYING]
    assert list(totals(run("WEIRD" * 9, alphabet=PROTEIN))) == [
        "null",
        "markov0",
        "markov1",
        "repeats",
    ]
    assert {"matrix", "tree", "profile", "branched"} < set(totals(run("ACGT", "ACGA")))
    assert list(totals(run(bases(260_000))))[-1] == "experts"


def test_the_length_costs_every_model_the_same():
    free, charged = totals(run(bases(100))), totals(run(bases(100), charge_length=True))
    extra = [charged[name] - free[name] for name in free]
    assert extra == pytest.approx([extra[0]] * len(extra)) and 7 < extra[0] < 16


def test_models_are_previewed_as_they_finish_and_can_be_cancelled():
    class Impatient(Progress):
        def preview(self, partial_result):
            super().preview(partial_result)
            if len(partial_result.messages) == 2:
                self.cancel()

    progress, settings = Impatient(), CompareSettings(models="experts, Markov1 null")
    with pytest.raises(Cancelled):
        compare.run(Sequences.from_strings([bases(100)], DNA), settings, progress)
    assert list(totals(progress.status.preview)) == ["null", "markov1"]


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [
        ("NN--", {}, "nothing to compare"),
        ("ACGT", {"models": "markov12"}, "markov9"),
        ("ACGT", {"models": "tree"}, "needs an alignment"),
        ("WEIRD", {"models": "experts", "alphabet": PROTEIN}, "for DNA and RNA"),
        ("WEIRD", {"context": ["ACGT"], "alphabet": PROTEIN}, "context"),
        pytest.param("A" * 3_000_001, {"models": "repeats"}, "Use experts", id="long"),
    ],
)
def test_refusals(text, options, complaint):
    with pytest.raises(UserError, match=complaint):
        run(text, **options)


def test_an_unknown_model_is_refused_by_the_settings():
    with pytest.raises(ValidationError, match="no model called “zip”"):
        CompareSettings(models="null,zip")


def test_the_verdict_gives_ties_and_long_odds_in_words():
    null = Message("null", 0, 2000)
    assert "does as well" in verdict([null, Message("b", 1, 1999)], "it")
    assert "10^301 to 1" in verdict([null, Message("b", 0, 1000)], "it")


def test_bedgraph_bins_and_merges_within_records():
    sequences = Sequences.from_strings(["ACGTA", "", "AC"], DNA, ["chr 1", "empty", "b"])
    values = np.array([1, 3, 2, 2, 0.5, 0.5, 0.5], np.float16)
    assert "".join(bedgraph("t", values, sequences, 2, Progress())).splitlines() == [
        'track type=bedGraph name="t"',
        "chr_1\t0\t4\t2",
        "chr_1\t4\t5\t0.5",
        "b\t0\t2\t0.5",
    ]


def test_bedgraph_leaves_out_ambiguous_letters():
    sequences = Sequences.from_strings(["ACGNNNNNAC"], DNA)
    values = np.array([2, 2, 1, 0, 0, 0, 0, 0, 1, 1], np.float16)
    lines = "".join(bedgraph("t", values, sequences, 2, Progress())).splitlines()
    assert lines[1:] == ["1\t0\t2\t2", "1\t2\t4\t1", "1\t8\t10\t1"]


def test_the_command(tmp_path, capsys):
    file, context, track, listed = (tmp_path / name for name in ("a.fa", "b.fa", "t.bg", "r.tsv"))
    file.write_text(f">a\n{bases(500, 1)}{bases(500)}\n")
    context.write_text(f">b\n{bases(500)}\n")
    flags = ["--context", context, "--track", track, "--repeats", listed, "--json"]
    assert main(["compare", str(file), "--models", "null,experts", *map(str, flags)]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["letters"], facts["best"]) == (1000, "experts")
    assert (
        facts["models"][0].items() >= {"name": "null", "model_bits": 0, "data_bits": 2000}.items()
    )
    start, end, bits = np.loadtxt(track, skiprows=1, usecols=(1, 2, 3)).T
    assert (end - start) @ bits == pytest.approx(facts["models"][1]["total_bits"], abs=0.5)
    assert listed.read_text().splitlines()[1].startswith("a\t501\t1000\t+\tb\t1\t500\tyes")

    assert main(["compare", str(file), "--models", "matrix"]) == 1
    assert capsys.readouterr().err.startswith("motifstudio: a.fa: The matrix model needs")


def test_results_can_be_imported_without_numba():
    code = "import sys, motifstudio.analyses.compare.repeats; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_repeats_are_the_same_when_listed_in_batches(monkeypatch):
    units = [bases(300, seed) for seed in range(40)]
    copies = [mutated(unit[:150] + unit[153:]) + bases(200, 99 + i) for i, unit in enumerate(units)]
    text = "".join(units + copies[::-1])
    whole = run(text, models="experts").repeats
    monkeypatch.setattr("motifstudio.engine.compression.tracing._RUNS_A_BATCH", 5)
    batched = run(text, models="experts").repeats
    assert len(whole) == 40
    assert [*batched.start, *batched.source_end] == [*whole.start, *whole.source_end]
    assert batched.bits_saved == pytest.approx(whole.bits_saved, rel=0.05)


def test_no_model_is_stated_in_fewer_than_no_bits():
    assert run(bases(100), models="markov6").best.model_bits == 0


UBIQUITIN = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGG"


def residues(count, seed=0):
    random = np.random.default_rng(seed)
    return "".join(random.choice(list(PROTEIN.residues), count, p=background(PROTEIN)))


def test_polyubiquitin_is_three_copies():
    found = run(UBIQUITIN * 3 + "C", alphabet=PROTEIN)
    table = repeats.table(found)
    columns = "start", "end", "source_start", "source_end", "identity", "strand"
    assert [table[name].tolist() for name in columns] == [[77], [228], [1], [152], [1], ["+"]]
    assert found.best.name == "repeats"
    assert "3 tandem copies of 76 residues" in repeats.summary(found)


@pytest.mark.parametrize("flank", [50, 1500])
def test_a_distant_copy_of_a_protein_domain_is_found(flank):
    domain, kept = residues(120), np.random.default_rng(9).random(120) < 0.45
    copy = "".join(np.where(kept, list(domain), list(residues(120, 1))))
    parts = residues(flank, 2), domain, residues(flank, 3), copy[:50], copy[53:], residues(flank, 4)
    found = run("".join(parts), alphabet=PROTEIN)
    (start,), (end,) = found.repeats.start, found.repeats.end
    assert (start, end) == pytest.approx((2 * flank + 120, 2 * flank + 237), abs=20)
    assert start - found.repeats.source_start[0] == flank + 120
    copies = repeats.aligned(found, 0)
    assert copies.copy.count("-") - copies.source.count("-") == 3


def test_random_proteins_have_no_repeats():
    for seed, length in enumerate([3, 30, 100, 100, 300, 300, 900, 3000, 10_000]):
        found = run(residues(length, seed), alphabet=PROTEIN)
        assert repeats.summary(found).endswith("no repeat was found.")
        assert found.best.name != "repeats"


def test_a_protein_is_copied_from_its_context():
    query, context = (
        Sequences.from_strings([text], PROTEIN)
        for text in (UBIQUITIN, residues(2000) + "X" * 50 + UBIQUITIN)
    )
    found = compare.run(query, CompareSettings(), Progress(), context).repeats
    assert (found.in_context.tolist(), found.source_start.tolist()) == ([True], [2050])


def test_no_absence_is_reported_of_repeats_that_were_not_looked_for():
    unchosen, long = run(bases(200) * 2, models="null"), run(UBIQUITIN * 3300, alphabet=PROTEIN)
    for found in (unchosen, long):
        assert repeats.summary(found).endswith(repeats.NOT_SEARCHED)
    assert "not looked for" in long.notices[0]


@pytest.mark.parametrize(
    ("texts", "alphabet"),
    [([UBIQUITIN * 3], PROTEIN), ([bases(300) * 2 + "NN"], DNA), (["AC-GT", "ACCGT"] * 5, DNA)],
)
def test_every_track_adds_up_to_its_row_of_the_table(texts, alphabet):
    found = run(*texts, alphabet=alphabet, charge_length=True)
    data_bits = {message.name: message.data_bits for message in found.messages}
    for name in found.tracked:
        track = compare.track(found, name, Progress())
        assert track.sum(dtype=float) == pytest.approx(data_bits[name], abs=0.01)
