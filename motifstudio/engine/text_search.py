"""Find a word or a name in a set of sequences."""

import re
from itertools import chain
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import INVALID, Alphabet
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences

LETTERS_AT_ONCE = 1 << 18  # More means fewer calls, and a slower Cancel.
LONGEST_MATCH = 1 << 16  # Gaps included. Longer reads more letters twice.


class TextMatch(NamedTuple):
    row: int
    columns: range | None
    """None when the name matched."""


def find_next(
    sequences: Sequences, query: str, after: TextMatch | None, progress: Progress
) -> TextMatch | None:
    """The next match, going round: through the names first, and then through the letters.

    Letters match across gaps, and an ambiguity code in the query matches what it stands for.
    """
    count, total = len(sequences), len(sequences.codes)
    next_row, next_letter = 0, 0
    if after is not None and after.columns is None:
        next_row = after.row + 1
    elif after is not None and after.columns is not None:
        next_row, next_letter = count, int(sequences.offsets[after.row]) + after.columns.start + 1
    return (
        _find_name(sequences, query, range(next_row, count))
        or _find_word(sequences, query, range(next_letter, total), progress)
        or _find_name(sequences, query, range(next_row))
        or _find_word(sequences, query, range(next_letter), progress)
    )


def _find_name(sequences: Sequences, query: str, rows: range) -> TextMatch | None:
    wanted = query.strip().casefold()
    return next((TextMatch(r, None) for r in rows if wanted in sequences.names[r].casefold()), None)


def _find_word(
    sequences: Sequences, query: str, starts: range, progress: Progress
) -> TextMatch | None:
    pattern = _pattern(query, sequences.alphabet)
    if pattern is None:
        return None
    offsets, codes = sequences.offsets, sequences.codes.data
    position = starts.start
    while position < starts.stop:
        progress.check()
        limit = min(position + LETTERS_AT_ONCE, starts.stop)
        found = pattern.search(codes, position, limit + LONGEST_MATCH)
        if found is None or found.start() >= limit:
            position = limit
            continue
        row = int(np.searchsorted(offsets, found.start(), side="right")) - 1
        if found.end() <= offsets[row + 1]:
            return TextMatch(row, range(found.start() - offsets[row], found.end() - offsets[row]))
        position = found.start() + 1
    return None


def _pattern(query: str, alphabet: Alphabet) -> re.Pattern[bytes] | None:
    word = [
        code for code in alphabet.encode("".join(query.split()).encode()) if code != alphabet.gap
    ]
    if not word or INVALID in word:
        return None
    meanings = (bytes(chain([code], np.flatnonzero(alphabet.shares[code]))) for code in word)
    gaps = re.escape(bytes([alphabet.gap])) + b"*"
    return re.compile(gaps.join(b"[" + re.escape(codes) + b"]" for codes in meanings))
