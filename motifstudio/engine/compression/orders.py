"""The null and the Markov models as messages, and as a background for copies."""

import math
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Singles
from motifstudio.core.markov import Markov, word_numbers
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.compression.coded import Track
from motifstudio.engine.markov_order import fit_best_markov, message_length

_MOST_WORDS = 4**10  # k-mers in a model. More allows higher orders, for more memory.
_LETTERS_A_WORD = 16  # Fewer tries higher orders unasked, which seldom pay.
_STEP = 1 << 18  # More means fewer calls, and a slower Cancel.


def highest_order(alphabet: Alphabet) -> int:
    return _order_with(_MOST_WORDS, alphabet)


def highest_useful_order(alphabet: Alphabet, letters: int) -> int:
    """Far enough to show the total rising again."""
    fewest = 2 if alphabet.is_nucleotide else 1
    return max(fewest, _order_with(min(letters // _LETTERS_A_WORD, _MOST_WORDS), alphabet))


def _order_with(words: int, alphabet: Alphabet) -> int:
    return int(math.log(words + 0.5, alphabet.size)) - 1


def null_message(alphabet: Alphabet, letters: int) -> Message:
    return Message("null", 0.0, letters * math.log2(alphabet.size), "every letter equally likely")


def markov_message(model: Markov) -> Message:
    parameters = int(model.counts.any(axis=1).sum()) * (model.size - 1)
    # H is a difference, which dips below zero when most contexts were seen only once.
    message = message_length(model)
    model_bits, total = max(message.model_bits, 0.0), message.total_bits
    detail = f"{parameters:,} parameters"
    return Message(f"markov{model.order}", model_bits, total - model_bits, detail)


def null_track(sequences: Sequences, progress: Progress) -> Track:
    size, track = sequences.alphabet.size, np.empty(len(sequences.codes), np.float16)
    for start, end in progress.chunks(len(track), _STEP):
        track[start:end] = (sequences.codes[start:end] < size) * math.log2(size)
    return track


def markov_track(sequences: Sequences, order: int, progress: Progress) -> Track:
    costs = Markov.fit(sequences, order, progress).costs(order)
    track = np.empty(len(sequences.codes), np.float16)
    for start, end in progress.chunks(len(track), _STEP):
        progress.report(start / len(track))
        track[start:end] = costs[word_numbers(sequences, order, start, end)]
    return track


class Background(NamedTuple):
    order: int
    model_bits: float
    rounding_bits: float
    """What the letters cost, beyond `surprise`, for the model being stated only so precisely."""
    surprise: Singles


def background(sequences: Sequences, novel: Flags, progress: Progress) -> Background:
    """The Markov model that is best for the `novel` letters, applied to them all."""
    deepest = highest_useful_order(sequences.alphabet, len(novel))
    model = fit_best_markov(sequences, deepest, progress, novel)
    stretches = progress.chunks(len(novel), _STEP)
    surprise = np.concatenate([model.surprise(sequences, *stretch) for stretch in stretches])
    message = message_length(model)
    model_bits = message.model_bits + math.log2(deepest + 1)
    rounding_bits = message.data_bits - float(surprise[novel].sum(dtype=float))
    return Background(model.order, model_bits, rounding_bits, surprise)
