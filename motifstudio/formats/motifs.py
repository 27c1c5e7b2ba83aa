"""What the readers and writers of motif files share."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from motifstudio.core.alphabet import ALPHABETS, DNA, RNA, Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted, some_of
from motifstudio.formats import log_odds, numbers
from motifstudio.formats.collector import repeated_names
from motifstudio.formats.text import Text

MOST_MOTIFS = 100_000
MAX_WIDTH = 10_000
MAX_COUNT = 1e18
ROUNDING = 0.03
"""How far from 1 a row of rounded probabilities may sum."""
RNA_MARK = "[RNA]"
"""Ends the title of an RNA motif that is written with T, as other programs need it to be."""


def alphabet_of(letters: Iterable[str]) -> Alphabet | None:
    """The alphabet with just these residues, in any order."""
    return next((a for a in ALPHABETS.values() if sorted(a.residues) == sorted(letters)), None)


def matrix_row(number: int, text: str, signed: bool = False) -> list[float]:
    words = text.split(None, MAX_WIDTH)
    check_size(width=len(words))
    try:
        values = list(map(float, words))
    except ValueError:
        raise UserError(f"Line {number:,} should hold numbers, but has {quoted(text)}.") from None
    if any(map(math.isnan, values)):
        raise UserError(f"Line {number:,} has an undefined value.")
    if not signed and min(values, default=0) < 0:
        raise UserError(f"Line {number:,} has a negative value.")
    # Minus infinity is the log odds of a letter that was never seen.
    if any(abs(value) > MAX_COUNT and value != -math.inf for value in values):
        raise UserError(f"Line {number:,} has a number over {MAX_COUNT:g}. Scale the counts down.")
    return values


def spreadsheet_row(number: int, text: str) -> list[float]:
    """A row that may also be parted by commas or semicolons, or have decimal commas."""
    if not re.search('[,;"]', text):  # As in every row of a large library.
        return matrix_row(number, " ".join(text.split()), signed=True)
    words = numbers.cells(text)
    check_size(width=len(words))
    plain = [str(numbers.number(word)) if "," in word else word for word in words]
    if "None" in plain:
        raise UserError(
            f"Line {number:,} has {quoted(words[plain.index('None')])}, whose comma is unclear. "
            f"Write decimals with a point, and no mark between thousands."
        )
    return matrix_row(number, " ".join(plain), signed=True)


def count_matrix(title: str, letters: Sequence[str], values: Floats) -> Motif:
    """From counts, probabilities or scores, with a column for each of `letters` in any order."""
    name, *description = title.split()
    alphabet = alphabet_of(letters)
    if alphabet is None:
        raise UserError(
            f"Matrix {quoted(name)} needs numbers for each of A, C, G and T, or of the 20 amino "
            f"acids, but has {quoted(', '.join(letters))}. The file may be cut short."
        )
    counts = np.ascontiguousarray(values[:, [letters.index(r) for r in alphabet.residues]])
    if not counts.any():
        raise UserError(f"Matrix {quoted(name)} has no counts.")
    if description[-1:] == [RNA_MARK] and alphabet is DNA:
        alphabet, description = RNA, description[:-1] if description[:-1] != [name] else []
    totals = counts.sum(axis=1, keepdims=True)
    if counts.min() < 0 or _too_small_for_counts(totals):
        return Motif(name, alphabet, counts, False, " ".join(description), contributions=True)
    are_probabilities = bool(abs(totals - 1).max() < ROUNDING)
    if are_probabilities:
        counts /= totals
    return Motif(name, alphabet, counts, not are_probabilities, " ".join(description))


def _too_small_for_counts(totals: Floats) -> bool:
    """Totals that are all alike are only probabilities on another scale."""
    some_small = totals.min() < 0.5  # Spares nearly every matrix of a library the slow median.
    return bool(some_small and np.median(totals) < 0.5 and np.ptp(totals) > ROUNDING * totals.max())


def probability_matrix(
    title: str,
    letters: Sequence[str],
    values: Floats,
    sites: float,
    background: Mapping[str, float],
) -> Motif:
    """As the MEME Suite states a motif. `sites` is 0, and `background` empty, where it does not."""
    name = quoted(title.split()[0])
    check_size(width=len(values))
    if values.shape[1:] != (len(letters),) or not values.size or not values.max() <= MAX_COUNT:
        raise UserError(f"Motif {name} lacks some of its probabilities.")
    if not 0 <= sites <= MAX_COUNT:
        raise UserError(f"Motif {name} has an impossible number of sites. Correct it.")
    matrix = count_matrix(title, letters, values)
    shares = np.array([background.get(letter, 0) for letter in matrix.alphabet.residues], float)
    if ((shares > 0) & (shares <= MAX_COUNT)).all():
        matrix = replace(matrix, background=shares / shares.sum())
    if matrix.contributions:
        return matrix
    totals = matrix.counts.sum(axis=1, keepdims=True)
    if not totals.all():
        raise UserError(f"Each row of motif {name} needs {len(letters)} probabilities, not all 0.")
    shares = matrix.counts / totals
    # One site cannot give fractions: TF-MoDISco and others write 1 for want of a count.
    known = sites > 1 or (sites == 1 and shares.max(axis=1).min() == 1)
    return replace(matrix, counts=shares * (sites if known else 1), sites_known=bool(known))


def reader(
    parse: Callable[[Text, list[str], Progress], Iterator[Motif]],
) -> Callable[[Text, list[str], Progress], tuple[Motif, ...]]:
    """Adds to a format's parser what all share: the limit, log odds, and the common notices."""

    def read(text: Text, notices: list[str], progress: Progress) -> tuple[Motif, ...]:
        matrices = []
        for matrix in parse(text, notices, progress):
            matrices.append(matrix)
            check_size(motifs=len(matrices))
        if not matrices:
            raise UserError("It holds no motifs.")
        matrices = log_odds.interpret(matrices, text.questions, notices, progress)
        if unknown := sum(not (each.sites_known or each.contributions) for each in matrices):
            notices.append(f"The number of sites is not stated for {counted(unknown, 'motif')}.")
        notices += repeated_names([matrix.name for matrix in matrices], progress)
        return tuple(matrices)

    return read


def rescaled_notice(names: Sequence[str]) -> list[str]:
    return [f"Rescaled rows that do not sum to 1 in {some_of(names, len(names))}."] if names else []


def check_size(motifs: int = 0, width: int = 0) -> None:
    if motifs > MOST_MOTIFS:
        raise UserError(f"It is over the limit of {MOST_MOTIFS:,} motifs. Split it.")
    if width > MAX_WIDTH:
        raise UserError(f"A motif is over the limit of {MAX_WIDTH:,} columns.")


def one_word(name: str) -> str:
    """A name without spaces, for the formats in which it ends at the first space."""
    return "_".join(name.split()) or "unnamed"


def title(matrix: Motif) -> str:
    return " ".join([one_word(matrix.name), *matrix.description.split()])


def distinct(names: Iterable[str]) -> list[str]:
    """
    >>> distinct(["a", "a", "b", "a"])
    ['a', 'a_2', 'b', 'a_3']
    """
    uses: dict[str, int] = {}
    for stem in names:
        name = stem
        while name in uses:
            uses[stem] += 1
            name = f"{stem}_{uses[stem]}"
        uses[name] = 1
    return list(uses)


def written_with_t(matrix: Motif) -> Motif:
    """RNA spelled as DNA, for the formats whose readers know no U."""
    if matrix.with_probabilities().alphabet is not RNA:
        return matrix
    # The word after the ID is taken for the factor's name, so it must not be the mark.
    description = f"{matrix.description or one_word(matrix.name)} {RNA_MARK}"
    return replace(matrix, alphabet=DNA, description=description)


def decimal(value: float) -> str:
    """Other programs' readers know no exponents."""
    return np.format_float_positional(value, 12, trim="-")
