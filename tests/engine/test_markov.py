import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.markov import KmerCounts, of_reverse_complements, word_numbers
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.markov_order import best_markov, message_length
from motifstudio.formats.reading import read_file
from tests.planting import background, from_rows

TEXTS = st.lists(st.text("AACCGGTTN", max_size=25), min_size=1, max_size=4).filter(any)


def kmers_of(sequences, depth):
    return KmerCounts.of(sequences, depth, Progress())


def contexts_and_letters(texts, order):
    """Each letter with the word before it, or None where that is too short or has an N."""
    for text in texts:
        for at, letter in enumerate(text):
            context = text[max(at - order, 0) : at]
            yield context if len(context) == order and "N" not in context else None, letter


def test_known_message_lengths_of_beta_globin(examples):
    kmers = kmers_of(read_file(examples / "beta_globin.gb.gz").content, 5)
    lengths = [message_length(kmers.markov(order)) for order in range(4)]
    assert [length.total_bits for length in lengths] == pytest.approx(
        [144_262.1, 140_874.9, 140_401.5, 140_666.4], abs=1
    )
    assert lengths[2].model_bits == pytest.approx(229.0, abs=0.06)
    assert best_markov(kmers).order == 2


@given(TEXTS, st.integers(0, 3))
def test_total_is_the_cost_of_coding_letter_by_letter(texts, order):
    seen, bits = Counter(), 0.0
    for context, letter in contexts_and_letters(texts, order):
        if letter != "N" and context is None:
            bits += 2
        elif letter != "N":
            bits += math.log2((seen[context] + 4) / (seen[context, letter] + 1))
            bits += 3 * 0.2546 * (seen[context] == 0)
            seen.update([context, (context, letter)])
    model = kmers_of(Sequences.from_strings(texts, DNA), 3).markov(order)
    assert message_length(model).total_bits == pytest.approx(bits)


@given(TEXTS, st.integers(0, 3), st.data())
def test_surprise_of_any_stretch(texts, order, data):
    sequences = Sequences.from_strings(texts, DNA)
    model = kmers_of(sequences, 3).markov(order)
    expected = []
    for context, letter in contexts_and_letters(texts, order):
        row = None if context is None else int("0" + context.translate(DIGITS), 4)
        shares = model.frequencies if row is None else model.transitions[row]
        expected.append(0 if letter == "N" else -math.log2(shares["ACGT".index(letter)]))
    start = data.draw(st.integers(0, len(expected) - 1))
    assert model.surprise(sequences, start, len(expected)) == pytest.approx(expected[start:])
    assert model.costs(3)[word_numbers(sequences, 3, 0, len(expected))] == pytest.approx(expected)


DIGITS = str.maketrans("ACGT", "0123")


@pytest.mark.parametrize("alphabet", [DNA, PROTEIN])
def test_the_true_order_is_chosen(alphabet):
    random = np.random.default_rng(0)
    transitions = random.dirichlet(np.full(alphabet.size, 3), alphabet.size)
    for order, source in enumerate([transitions[0], transitions]):
        sequences = from_rows(background(random, 200, 200, source), alphabet)
        assert best_markov(kmers_of(sequences, 2)).order == order


def test_word_probabilities_predict_counts_on_both_strands():
    random = np.random.default_rng(1)
    rows = background(random, 100, 1000, random.dirichlet(np.full(4, 5), 4))
    kmers = kmers_of(from_rows(rows), 2)
    seen = kmers.markov(2).counts.ravel()
    # The rarest word is seen a few hundred times.
    assert kmers.markov(1).word_probabilities(3) == pytest.approx(seen / seen.sum(), rel=0.2)
    symmetrical = kmers.markov(1).on_both_strands().word_probabilities(3)
    assert of_reverse_complements(symmetrical) == pytest.approx(symmetrical, rel=0.01)


def test_reverse_complements():
    aac, gtt = int("001", 4), int("233", 4)
    assert of_reverse_complements(np.arange(64.0))[aac] == gtt
