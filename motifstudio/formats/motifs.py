"""What the readers and writers of motif files share."""

import math
from collections.abc import Iterable

from motifstudio.engine.alphabet import ALPHABETS, Alphabet
from motifstudio.engine.errors import UserError
from motifstudio.engine.matrices import CountMatrix
from motifstudio.formats.wording import quoted

MAX_MOTIFS = 100_000
MAX_WIDTH = 10_000


def alphabet_of(letters: Iterable[str]) -> Alphabet | None:
    """The alphabet with just these residues, in any order."""
    return next((a for a in ALPHABETS.values() if sorted(a.residues) == sorted(letters)), None)


def matrix_row(number: int, text: str) -> list[float]:
    words = text.split(None, MAX_WIDTH)
    check_size(width=len(words))
    try:
        values = [float(word) for word in words]
    except ValueError:
        raise UserError(f"Line {number:,} should hold numbers, but has {quoted(text)}.") from None
    if not math.isfinite(sum(values)) or min(values, default=0) < 0:
        raise UserError(
            f"Line {number:,} has a negative or undefined value. Use counts or probabilities, "
            f"not scores."
        )
    return values


def check_size(motifs: int = 0, width: int = 0) -> None:
    if motifs > MAX_MOTIFS:
        raise UserError(f"It is over the limit of {MAX_MOTIFS:,} motifs. Split it.")
    if width > MAX_WIDTH:
        raise UserError(f"A motif is over the limit of {MAX_WIDTH:,} columns.")


def one_word(name: str) -> str:
    """For the formats in which a name ends at the first space."""
    return "_".join(name.split()) or "unnamed"


def title(matrix: CountMatrix) -> str:
    return " ".join([one_word(matrix.name), *matrix.description.split()])
