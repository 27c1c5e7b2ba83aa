import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.analyses.logo import LogoSettings, run
from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.engine.information import sampling_bias
from motifstudio.formats.reading import read_file


def logo_of(sequences, columns=None, **settings):
    return run(Tally.of_alignment(sequences, Progress()), LogoSettings(**settings), columns)


@pytest.fixture
def case(cases):
    return lambda name, **settings: logo_of(read_file(cases / name).content, **settings)


def letters_in(logo, position):
    counts = logo.counts[position - 1]
    return {letter: count for letter, count in zip(logo.letters, counts, strict=True) if count}


def test_t_and_u_are_one_letter(case):
    logo = case("01_rna_mixed_TU.fa")
    assert logo.depth == 4
    assert logo.counts[1].tolist() == [0, 0, 0, 4]
    assert logo.counts[4].tolist() == [1, 0, 0, 3]


def test_three_peptides_leave_no_column_empty(case):
    logo = case("02_peptide_like_dna.fa")
    assert (letters_in(logo, 7), letters_in(logo, 8)) == ({"R": 3}, {"W": 3})
    assert (logo.bits > 0).all()


def test_lower_case_counts_unless_skipped(case):
    logo = case("03_softmasked.fa", correction=False)
    assert "".join(logo.letters[i] for i in logo.counts.argmax(axis=1)) == "TGACGT"
    assert logo.counts.sum(axis=1).tolist() == [4] * 6
    assert logo.bits.tolist() == [2] * 6
    skipping = case("03_softmasked.fa", skip_lowercase=True)
    assert skipping.counts.sum(axis=1).tolist() == [3, 2, 3, 2, 3, 2]


def test_ambiguous_letters_narrow_the_stack_or_are_shared_out(case):
    logo = case("04_iupac.fa")
    assert (logo.letters, letters_in(logo, 3), logo.occupancy[2]) == ("ACGT", {"A": 1, "G": 1}, 0.5)
    shared = case("04_iupac.fa", share_ambiguous=True)
    assert letters_in(shared, 3) == {"A": 1.5, "C": 0.5, "G": 1.5, "T": 0.5}


@pytest.mark.parametrize("settings", [{}, {"correction": False}, {"units": "probability"}])
def test_gaps_shrink_a_stack_and_keep_the_numbering(case, settings):
    logo = case("05_gappy_columns.fa", **settings)
    assert logo.occupancy.tolist() == [1, 1, 0.1, 0, 1, 1]
    areas = logo.heights.sum(axis=1) * logo.occupancy / logo.ceiling
    assert areas[2] <= 0.1 + 1e-12
    assert areas[3] == 0
    assert list(logo.table()["position"]) == [1, 2, 3, 4, 5, 6]
    assert all(np.isfinite(column).all() for column in logo.table().values())


def test_a_stop_is_drawn_as_a_letter(case):
    assert letters_in(case("06_stop.fa"), 5) == {"*": 3, "W": 1}


@pytest.mark.parametrize("name", ["07_duplicate_names.fa", "07_duplicate_names.sto"])
def test_rows_of_one_name_all_count(case, name):
    assert letters_in(case(name), 3) == {"G": 2, "C": 1}


def test_ragged_sequences_are_never_padded(case, cases):
    with pytest.raises(UserError, match="not aligned"):
        case("08_ragged.fa")
    kept = read_file(cases / "08_ragged.fa").content.commonest_length()
    assert (list(kept.names), kept.text(1)) == (["s1", "s4"], "CASSPGF")


def test_a_byte_order_mark_loses_no_row(case):
    assert letters_in(case("09_bom_crlf.fa"), 4) == {"T": 2, "A": 1}


def test_small_sample_correction_is_applied_and_stated(case):
    corrected = case("11_small_sample.fa")
    assert corrected.bits == pytest.approx([1.459] * 4, abs=5e-4)
    assert "0.54 bits" in corrected.footnote
    assert case("11_small_sample.fa", correction=False).bits.tolist() == [2] * 4


def test_a_rare_letter_grows_the_axis(case):
    uniform = case("12_conserved_W.fa", correction=False)
    assert uniform.bits == pytest.approx([4.322, 0, 4.322], abs=5e-4)
    typical = case("12_conserved_W.fa", correction=False, background="proteins")
    assert typical.bits[0] == pytest.approx(6.265, abs=5e-4)
    assert typical.ceiling >= typical.bits[0] > uniform.ceiling


def test_a_matrix_has_a_logo(cases):
    (matrix,) = read_file(cases / "20_tiny_letters.jaspar").content
    assert run(Tally.of_matrix(matrix), LogoSettings()).bits[[0, 3]] == pytest.approx(
        [0, 2], abs=5e-4
    )


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_cap_on_the_correction_is_the_mean_over_all_columns(depth):
    def entropy(column):
        return -sum(
            column.count(c) / depth * math.log2(column.count(c) / depth) for c in set(column)
        )

    mean = np.mean([entropy(c) for c in itertools.product(range(20), repeat=depth)])
    assert sampling_bias(np.array([depth]), 20) == pytest.approx(math.log2(20) - mean)


alignments = st.integers(1, 6).flatmap(
    lambda width: st.lists(
        st.text("ACGT-N", min_size=width, max_size=width), min_size=1, max_size=9
    )
)


@given(alignments, st.sampled_from(["uniform", "input", "gc"]))
def test_the_reverse_complement_is_the_logo_of_the_other_strand(rows, background):
    other = [row[::-1].translate(str.maketrans("ACGT", "TGCA")) for row in rows]
    flipped = logo_of(
        Sequences.from_strings(rows, DNA), reverse_complement=True, background=background
    )
    expected = logo_of(Sequences.from_strings(other, DNA), background=background)
    assert flipped.heights == pytest.approx(expected.heights)
    assert flipped.occupancy == pytest.approx(expected.occupancy)


@given(alignments, st.data())
def test_a_tally_of_some_rows_counts_just_those(rows, data):
    chosen = sorted(data.draw(st.sets(st.integers(0, len(rows) - 1), min_size=1)))
    tally = Tally.of_alignment(Sequences.from_strings(rows, DNA), Progress(), np.array(chosen))
    for column, counts in enumerate(tally.counts):
        letters = [rows[row][column] for row in chosen]
        assert counts.tolist() == [letters.count(symbol) for symbol in DNA.symbols]


def test_cropping_keeps_the_positions():
    logo = logo_of(Sequences.from_strings(["AACGT"] * 3, DNA), range(2, 4))
    assert list(logo.table()["position"]) == [3, 4]
    assert letters_in(logo, 1) == {"C": 3}


@pytest.mark.parametrize("settings", [{"reverse_complement": True}, {"background": "gc"}])
def test_nucleotide_options_are_refused_for_protein(settings):
    with pytest.raises(UserError, match=r"(?i)protein"):
        logo_of(Sequences.from_strings(["WEIRD"] * 2, PROTEIN), **settings)


def coverage(truth, rows, background="uniform"):
    """The share of simulated columns whose error bar holds the true bits."""
    alphabet = DNA if len(truth) == 4 else PROTEIN
    counts = np.random.default_rng(0).multinomial(rows, truth, 4000).astype(float)
    settings = LogoSettings(error_bars=True, background=background, gc_percent=20)
    low, high = run(Tally.of_matrix(Motif("", alphabet, counts, True)), settings).intervals.T
    usual = [0.4, 0.1, 0.1, 0.4] if background == "gc" else [1 / len(truth)] * len(truth)
    bits = sum(p * np.log2(p / q) for p, q in zip(truth, usual, strict=True) if p)
    return ((low <= bits + 1e-9) & (bits <= high + 1e-9)).mean()


@pytest.mark.parametrize("rows", [3, 10, 30, 300])
def test_error_bars_hold_the_true_bits(rows):
    truths = [
        [top, *[(1 - top) / (size - 1)] * (size - 1)]
        for size in (4, 20)
        for top in (1 / size, 0.5, 0.8, 0.95, 1)
    ] + [[0.5, 0.5, 0, 0], [0.6, 0.3, 0.05, 0.05]]
    # Counts are whole, so no interval covers exactly 95% of the samples of every column.
    assert min(coverage(truth, rows) for truth in truths) > 0.93
    assert min(coverage(truth, rows, "gc") for truth in truths if len(truth) == 4) > 0.93


def test_error_bars_are_no_wider_than_a_large_sample_needs():
    assert coverage([0.6, 0.3, 0.05, 0.05], 5000) == pytest.approx(0.95, abs=0.012)


def test_a_matrix_of_unknown_depth_says_why_it_has_no_error_bars():
    matrix = Motif("", DNA, np.eye(4), False)
    logo = run(Tally.of_matrix(matrix), LogoSettings(error_bars=True))
    assert logo.intervals is None
    assert "sample size is unknown" in logo.footnote


@pytest.mark.parametrize(
    ("settings", "positions", "letters"),
    [
        ({"first_position": -2}, [-2, -1, 0, 1, 2], "AACGT"),
        ({"first_position": -2, "skip_zero": True}, [-2, -1, 1, 2, 3], "AACGT"),
        ({"first_position": 0, "skip_zero": True, "to_position": 2}, [1, 2], "AA"),
        ({"first_position": -2, "skip_zero": True, "from_position": 1}, [1, 2, 3], "CGT"),
        ({"from_position": 4, "to_position": 2}, [2, 3, 4], "ACG"),
        ({"from_position": 3, "reverse_complement": True, "t_or_u": "U"}, [3, 4, 5], "GUU"),
        ({"from_position": 9}, [1, 2, 3, 4, 5], "AACGT"),
    ],
)
def test_numbering_and_range(settings, positions, letters):
    logo = logo_of(Sequences.from_strings(["AACGT"] * 3, DNA), **settings)
    assert logo.table()["position"].tolist() == positions
    assert "".join(logo.letters[best] for best in logo.counts.argmax(axis=1)) == letters
