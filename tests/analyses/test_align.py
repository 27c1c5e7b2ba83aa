import json

import numpy as np
import pytest

from motifstudio.analyses import align
from motifstudio.analyses.align import AlignSettings
from motifstudio.cli import main
from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.errors import Cancelled, UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.pairwise.strands import only
from motifstudio.formats.reading import read_file
from tests import populations

CORE = "GATTCGCAGGTCAATGCCTAGTGACCGTTAGCATCGGAACTTGCGTACAGCTGGATCCAT"
EROC = CORE[::-1].translate(str.maketrans("ACGT", "TGCA"))


def dna(*texts):
    return Sequences.from_strings(texts, DNA)


def run(queries, targets, **settings):
    return align.run(queries, targets, AlignSettings(**settings), Progress())


def test_ends_are_one_based_and_on_the_plus_strand(tmp_path, capsys):
    queries, targets = tmp_path / "queries.fa", tmp_path / "targets.fa"
    queries.write_text(f">q\n{'N' * 10}{CORE}{'N' * 5}\n")
    targets.write_text(
        f">plus\nNNN{CORE}\n>minus\n{'N' * 7}{EROC}{'N' * 30}\n>other\n{CORE[::-1]}\n"
    )
    assert main(["align", str(queries), str(targets), "--json"]) == 0
    plus, minus, other = json.loads(capsys.readouterr().out)
    ends = ["query_start", "query_end", "target_start", "target_end", "strand", "related"]
    assert [plus[field] for field in ends] == [11, 70, 4, 63, "+", True]
    assert [minus[field] for field in ends] == [11, 70, 8, 67, "-", True]
    assert (other["query"], other["target"], other["related"]) == ("q", "other", False)
    assert main(["align", str(targets)]) == 0
    assert "1 of 3 pairs is related; the best, plus and minus" in capsys.readouterr().out


def test_one_strand_can_be_asked_for():
    assert not run(dna(CORE), dna(EROC), both_strands=False).related[0]


def test_one_set_has_each_pair_once():
    sequences = dna(CORE, "ACGTTGCA", "AC--GT", EROC)
    result = run(sequences, sequences)
    pairs = list(zip(result.query, result.target, strict=True))
    assert pairs == [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
    assert result.related.tolist() == [pair == (0, 3) for pair in pairs]


def test_two_short_relatives_are_not_taken_for_a_population():
    assert run(dna(CORE[:20]), dna(CORE[:20])).related[0]


def test_rna_aligns_with_dna():
    assert run(Sequences.from_strings([CORE], RNA), dna(CORE)).related[0]


@pytest.mark.parametrize("mode", ["local", "global"])
def test_the_detail_shows_the_alignment_that_the_table_lists(mode):
    gapped = EROC[:25] + EROC[28:]
    result = run(dna(CORE), dna("TTGAC" + gapped + "CA", CORE[:40] + "AAA" + CORE[40:]), mode=mode)
    for k, reverse in enumerate([True, False]):
        shown = align.detail(result, k, Progress())
        target = result.targets.text(k)[result.target_start[k] : result.target_end[k]]
        if reverse:
            target = target[::-1].translate(str.maketrans("ACGT", "TGCA"))
        assert shown.reverse == reverse
        assert shown.target_row.replace("-", "") == target
        assert shown.query_row.replace("-", "") == CORE[result.query_start[k] : result.query_end[k]]
        assert len(shown.query_row) == len(shown.confidence) == len(shown.path) - 1
        assert np.median(shown.confidence) > 0.9
        assert shown.bits == pytest.approx(result.bits[k])
        assert shown.summary.startswith("Related") and "agrees" in shown.summary


def test_a_long_pair_has_a_reduced_density():
    rng = np.random.default_rng(0)
    long = rng.integers(4, size=1500).tolist()
    result = run(*(populations.as_sequences([codes]) for codes in (long[600:1300], long)))
    shown = align.detail(result, 0, Progress())
    assert (shown.density.shape, shown.scale) == ((350, 500), (2, 3))
    assert shown.density.sum() * 2 == pytest.approx(700, abs=5)
    assert shown.density[150].argmax() == 900 // 3


def test_shuffling_is_fooled_by_a_shared_microsatellite():
    result = run(dna(CORE[:30] + "CAG" * 20), dna("CAG" * 25 + CORE[30:]))
    shown = align.detail(result, 0, Progress())
    assert (shown.related, shown.shuffle_related) == (False, True)
    assert "though a shuffling test would have said so" in shown.summary


@pytest.mark.parametrize(
    ("alphabet", "kind"),
    [
        (alphabet, kind)
        for kinds in (populations.TUNED_ON, populations.HELD_OUT)
        for alphabet in kinds
        for kind in kinds[alphabet]
    ],
    ids=lambda value: getattr(value, "__name__", None) or value.name,
)
def test_unrelated_low_complexity_pairs_do_not_pass(alphabet, kind):
    result = run(*populations.unrelated_pairs(kind, alphabet, 25, seed=0))
    assert result.related.mean() <= 0.01
    assert result.related[result.query == result.target].sum() <= 1


def test_relatives_are_found_in_a_low_complexity_population():
    parents, children, truth = populations.families(0)
    result = run(parents, children)
    assert result.related[truth].mean() > 0.65
    assert result.related[~truth].mean() <= 0.01


def test_protein_relatives_beat_the_same_residues_backwards(examples):
    family = read_file(examples / "fn3.sto").content.ungapped
    backwards = populations.as_sequences([family[k][::-1] for k in range(1, 98)], PROTEIN)
    assert run(only(family, 0), family).related.mean() > 0.1
    assert not run(only(family, 0), backwards).related.any()


def test_threads_change_nothing():
    queries, targets = populations.unrelated_pairs(populations.markov, DNA, 12, seed=1)
    one, many = (align.run(queries, targets, AlignSettings(), Progress(threads=n)) for n in (1, 4))
    assert one.bits.tolist() == many.bits.tolist()


@pytest.mark.parametrize("mode", ["local", "global"])
def test_the_smallest_and_vaguest_sequences(mode):
    sequences = dna("A", "N", "N" * 60, "A" * 60)
    result = run(sequences, sequences, mode=mode)
    assert np.isfinite(result.bits).all() and not result.related.any()
    for k in range(len(result)):
        shown = align.detail(result, k, Progress())
        assert np.isfinite(shown.density).all() and not shown.shuffle_related


@pytest.mark.parametrize(
    ("queries", "targets", "complaint"),
    [
        (dna(CORE), None, "two sequences"),
        (dna(CORE), dna("---"), "no letters"),
        (dna(CORE), Sequences.from_strings(["WEIRD"], PROTEIN), "of one kind"),
        (dna("A" * 40_000), dna("C" * 40_000), "multiply to 1,600,000,000"),
        (dna(*["A"] * 1500), None, "1,124,250 pairs"),
    ],
)
def test_refusals(queries, targets, complaint):
    with pytest.raises(UserError, match=complaint):
        run(queries, targets or queries)


def test_cancel():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        align.run(dna(CORE), dna(CORE), AlignSettings(), progress)
