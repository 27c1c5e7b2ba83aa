"""Simple repeats, such as poly-U or (GA)n, that are common enough to be motifs.

The local background expects any tandem repeat to go on, so to the search none is surprising. Those
that many sequences share are therefore fitted apart, against the Markov background alone.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.starts import Start
from motifstudio.engine.discovery.text import SearchText

LONGEST_UNIT = 3
SHORTEST_RUN = 12
FEWEST_SEQUENCES, SMALLEST_SHARE = 8, 0.1
"""That must hold a run. Any set of genomic sequences has some."""
NARROWEST = 8


def common_repeats(text: SearchText) -> Iterator[Start]:
    """A run of each unit that enough sequences hold, the commonest first."""
    alphabet, letters = text.sequences.alphabet, text.tracks.letters[: len(text)]
    least = max(FEWEST_SEQUENCES, SMALLEST_SHARE * len(text.sequences))
    holders: dict[tuple[int, ...], set[int]] = {}
    for period in range(1, LONGEST_UNIT + 1):
        runs = letters[period:] == letters[:-period]
        for step in (1, 2, 4, SHORTEST_RUN - period - 8):
            runs = runs[step:] & runs[: max(len(runs) - step, 0)]
        starts = np.flatnonzero(np.diff(runs, prepend=False) & runs)
        starts = starts[text.tracks.max_width[starts] >= SHORTEST_RUN]
        owners = np.searchsorted(text.sequences.offsets, starts, side="right").tolist()
        for unit, owner in zip(
            letters[starts[:, None] + range(period)].tolist(), owners, strict=True
        ):
            if period == 1 or len(set(unit)) > 1:
                strands = [unit, [3 - letter for letter in unit[::-1]]][: text.strands]
                turns = (tuple(each[n:] + each[:n]) for each in strands for n in range(period))
                holders.setdefault(min(turns), set()).add(owner)
    for unit, held in sorted(holders.items(), key=lambda pair: -len(pair[1])):
        if len(held) >= least:
            run = np.resize(np.array(unit, np.uint8), SHORTEST_RUN)
            yield Start(alphabet.decode(run), alphabet.shares[run])


def for_repeats(problem: SearchProblem) -> SearchProblem:
    """Without the local background, and without widths too short to show a repeat."""

    def plain(text: SearchText) -> SearchText:
        return text.with_local_bits(np.zeros(len(text), np.float32))

    widths = range(min(max(NARROWEST, problem.widths[0]), problem.widths[-1]), problem.widths.stop)
    control = None if problem.control is None else plain(problem.control)
    text, whole = plain(problem.text), plain(problem.whole)
    return replace(problem, text=text, whole=whole, control=control, widths=widths)
