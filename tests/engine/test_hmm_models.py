"""The priors, the matrix, and the message lengths that choose between models."""

import itertools

import numpy as np
import pytest
from Bio.Align import substitution_matrices
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models import priors
from motifstudio.engine.models.catalogue import FIT, scorer
from motifstudio.engine.models.columns import ColumnCounts


def written(rows, alphabet=DNA):
    return ColumnCounts.as_written(Sequences.from_strings(rows, alphabet), Progress())


def message_bits(name, counts):
    return FIT[name](counts, Progress())[1].total_bits


def test_blosum62_is_the_published_table():
    table = substitution_matrices.load("BLOSUM62")
    published = [[table[a][b] for b in PROTEIN.residues] for a in PROTEIN.residues]
    assert priors.blosum62().tolist() == published


@given(st.lists(st.integers(0, 19), max_size=12))
def test_a_columns_message_is_the_sum_of_its_predictions(residues):
    prior, counts, bits = priors.residue_prior(PROTEIN), np.zeros((1, 20)), 0.0
    for residue in residues:
        prediction = prior.estimate(counts, Progress())[0]
        assert prediction.sum() == pytest.approx(1)
        bits -= np.log2(prediction[residue])
        counts[0, residue] += 1
    assert prior.message_bits(counts[0], Progress()) == pytest.approx(bits, abs=1e-9)


def test_isoleucine_makes_valine_likelier_than_aspartate():
    counts = written(["I"] * 3, PROTEIN).residues
    estimate = priors.residue_prior(PROTEIN).estimate(counts, Progress())[0]
    odds = dict(zip(PROTEIN.residues, estimate / priors.background(PROTEIN), strict=True))
    assert odds["I"] > 8 > odds["V"] > 5 * odds["D"]


@pytest.mark.parametrize("name", FIT)
def test_messages_are_a_code_for_whole_alignments(name):
    """Kraft's inequality: a model that left the gaps unpaid for would break it."""
    tables = ("".join(cells) for cells in itertools.product("ACGT-", repeat=4))
    bits = [message_bits(name, written([t[:2], t[2:]])) for t in tables if t != "----"]
    assert 0.2 < np.exp2(-np.array(bits)).sum() <= 1


def test_the_profile_pays_for_where_an_insert_is_written():
    def bits(last_row):
        return message_bits("profile", written(["A----C"] * 4 + [last_row]))

    narrow = message_bits("profile", written(["A-C"] * 4 + ["AGC"]))
    assert bits("AG---C") == pytest.approx(bits("A--G-C"))
    # Three more columns to call inserts, and one of four places to choose.
    assert bits("AG---C") - narrow == pytest.approx(2 - np.log2(1.5 / 4 * 2.5 / 5 * 3.5 / 6))


def test_the_matrix_costs_the_known_bits_on_splice_donors(examples):
    lines = (examples / "splice_donors.txt").read_text().splitlines()
    sites = written([line for line in lines if line.isalpha()])
    assert message_bits("matrix", sites) == pytest.approx(7438 + 1, abs=0.5)


@given(st.text("ACGT", min_size=1, max_size=9))
def test_the_matrix_sums_every_placement(text):
    rows = ["ACGT", "ACGA", "TCGT", "AAGT"]
    matrix = scorer(FIT["matrix"](written(rows), Progress())[0])
    scores = matrix.score(Sequences.from_strings([text], DNA), Progress())

    def odds(shift):
        pairs = [(j, text[j + shift]) for j in range(4) if 0 <= j + shift < len(text)]
        return np.prod([4 * (sum(r[j] == x for r in rows) + 0.5) / 6 for j, x in pairs])

    placements = [odds(s) for s in range(min(0, len(text) - 4), max(0, len(text) - 4) + 1)]
    assert scores.bits[0] == pytest.approx(np.log2(sum(placements)))
    first = scores.matched[0].argmax()
    assert odds(scores.before[0, first] - first) == pytest.approx(max(placements))
    whole = np.log2(odds(0)) - 8 if len(text) == 4 else np.nan
    assert scores.log2_probability[0] == pytest.approx(whole, nan_ok=True)
