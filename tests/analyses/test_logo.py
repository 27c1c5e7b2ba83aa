import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.analyses.logo import LogoSettings, run
from motifstudio.engine.alphabet import DNA, PROTEIN
from motifstudio.engine.errors import UserError
from motifstudio.engine.information import sampling_bias
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.engine.tally import Tally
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
