"""Fits the approximate-repeats machine by expectation-maximisation, and states what it fitted."""

from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.compression import cells, machine, orders, substitution
from motifstudio.engine.compression.coded import Coded, Concatenation
from motifstudio.engine.compression.packed_bases import Strands
from motifstudio.engine.compression.tracing import Tracer

EXACT_LETTERS = 1000  # Up to here no path is left out. The time grows as the square.

USUAL_RATES = np.array(
    [
        [3e-4, 5e-4],  # start
        [0.3, 0.3],  # reverse
        [0.004, 0.01],  # end
        [0.004, 0.03],  # gap
        [0.5, 0.5],  # extend
        [0.05, 0.25],  # change
        [0.7, 0.7],  # redraw
    ]
)
PROTEIN_RATES = np.array(
    [
        [5e-4, 2e-3],  # start
        [0.0, 0.0],  # reverse
        [0.01, 0.02],  # end
        [0.005, 0.04],  # gap
        [0.5, 0.6],  # extend
        [0.1, 0.85],  # change
        [0.2, 0.1],  # redraw
    ]
)
_REACH = 6.0  # Of a rate's natural log-odds from the usual. Wider fits more, and costs bits.
_PRECISIONS = range(2, 10)  # In bits. A wider choice would cost more to name.
_MOST_ROUNDS = 10  # Of EM. More shortens the message a little, at a whole pass each.


class Explanation(NamedTuple):
    costs: Floats
    counts: Floats
    sources: Ints


def code(sequences: Sequences, context: Sequences | None, progress: Progress) -> Coded:
    text = Concatenation.of(sequences, context)
    size = sequences.alphabet.size
    strands, given = Strands.of(text.codes, progress, size), text.given
    usual = USUAL_RATES if sequences.alphabet.is_nucleotide else PROTEIN_RATES
    novel = np.ones(len(sequences.codes), np.bool_)
    base = orders.background(sequences, novel, progress)
    surprise = np.append(np.zeros(given), base.surprise)
    letters = machine.Letters(strands, surprise, substitution.similar(size))
    exact = len(text.codes) <= EXACT_LETTERS
    bands = (
        cells.everywhere(strands)
        if exact
        else cells.near_matches(strands, given, letters.surprise, progress.part(0, 0.1))
    )

    rates, bits = usual, np.inf
    shares = np.linspace(0.1, 1, _MOST_ROUNDS + 2)
    for done in range(_MOST_ROUNDS):
        fit = explain(letters, rates, bands, given, progress.part(*shares[done : done + 2]))
        rates = (fit.counts[..., 0] + usual) / (fit.counts.sum(axis=-1) + 1)
        rates[machine.START] = rates[machine.START].clip(max=0.25)
        if done == 0:  # Counted in every copy, a repeat's words would pass for a Markov bias.
            base = orders.background(sequences, fit.sources < 0, progress)
            letters.surprise[given:] = base.surprise
        elif bits - (bits := fit.costs.sum()) < 1 + 5e-4 * bits:
            break

    rates, rate_bits = stated(fit.counts, usual)
    fit = explain(letters, rates, bands, given, progress.part(shares[-2], 1))
    tracer = Tracer(text, strands)
    for start, end in progress.chunks(len(fit.sources), 1 << 16):
        tracer.add(given + start, fit.sources[start:end])
    track = fit.costs.astype(np.float16)
    judged = track
    if not sequences.alphabet.is_nucleotide:
        # Residues differ so much in cost that a stretch of common ones would pass for a saving.
        plain = sequences.codes < size
        judged = track + (plain * base.surprise[plain].mean() - base.surprise).astype(np.float16)
    repeats = tracer.repeats(np.append(np.zeros(given, np.float16), judged), progress)
    detail = f"over order {base.order}, {'all paths' if exact else 'paths near matches'}"
    data_bits = float(fit.costs.sum()) + base.rounding_bits
    return Coded(Message("repeats", base.model_bits + rate_bits, data_bits, detail), track, repeats)


def explain(
    letters: machine.Letters, rates: Floats, bands: cells.Bands, given: int, progress: Progress
) -> Explanation:
    """One pass of forward and backward over the letters after the `given` ones."""
    costs, sources = letters.surprise.copy(), np.empty(len(letters.surprise), np.int64)
    counts, weights = np.zeros((*rates.shape, 2)), None
    for block in cells.blocks(bands, letters.strands, given):
        progress.report((block.start - given) / (len(costs) - given))
        weights = machine.Weights.after(weights, block, rates)
        machine.forward(letters, rates, block, weights)
        costs[block.start : block.end] -= np.log2(weights.scale[1:])
        found = machine.Expectations(counts, sources[block.start : block.end])
        machine.backward(letters, rates, block, weights, np.zeros_like(weights.cells), found)
    return Explanation(costs[given:], counts, sources[given:])


def stated(counts: Floats, usual: Floats) -> tuple[Floats, float]:
    """The rates as the message gives them, each as precisely as pays, and the bits that takes.

    One bit says whether a rate is the usual one. If not, three give a precision, and that many
    more pick among evenly spaced log-odds. A rate that is usually 0 is always 0, and is free.
    """
    free = usual > 0
    counts = counts[free]
    grids = [(np.arange(2**bits) + 0.5) / 2**bits * 2 - 1 for bits in _PRECISIONS]
    offsets = _REACH * np.concatenate([[0], *grids])
    prices = np.concatenate([[1], *(np.full(2**bits, 1 + 3 + bits) for bits in _PRECISIONS)])
    odds = (usual / (1 - usual))[free, None] * np.exp(offsets)
    rates = odds / (1 + odds)
    totals = prices - counts[..., :1] * np.log2(rates) - counts[..., 1:] * np.log2(1 - rates)
    chosen, given = totals.argmin(axis=-1), usual.copy()
    given[free] = rates[np.arange(len(rates)), chosen]
    return given, float(prices[chosen].sum())
