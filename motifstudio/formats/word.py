"""A motif typed as a word."""

import re

import numpy as np

from motifstudio.engine.alphabet import DNA, PROTEIN, RNA, Alphabet
from motifstudio.engine.arrays import Floats
from motifstudio.engine.errors import UserError
from motifstudio.engine.matrices import CountMatrix
from motifstudio.formats.motifs import check_size
from motifstudio.formats.wording import quoted

_POSITION = re.compile(r"(?:([A-Z.])|\[([A-Z]+)\])(?:[({](\d{1,5})[)}])?")
_WRAPPING = re.compile(r"^5['\u2032’]|3['\u2032’]$|[\s-]")


def matrix_from_word(word: str, alphabet: Alphabet | None = None) -> CountMatrix:
    """IUPAC codes, with `[AG]` for either letter and `N{3}` or `N(3)` for a run.

    Unless `alphabet` says otherwise, it is a protein only if it cannot be DNA or RNA.

    >>> matrix_from_word("tR[CT]").counts.tolist()
    [[0.0, 0.0, 0.0, 1.0], [0.5, 0.0, 0.5, 0.0], [0.0, 0.5, 0.0, 0.5]]
    """
    plain = _WRAPPING.sub("", word.strip()).upper()
    if stray := _POSITION.sub("", plain):
        raise UserError(
            f"{quoted(word)} has {quoted(stray[0])} out of place. Use IUPAC letters, as in "
            f"TGASTCA, TGA[CG]TCA or CGGN{{11}}CCG."
        )
    positions = [
        (one.replace(".", "X") or several, int(times or 1))
        for one, several, times in _POSITION.findall(plain)
    ]
    check_size(width=sum(times for _, times in positions))
    alphabet = alphabet or _alphabet({letter for letters, _ in positions for letter in letters})
    rows = [_shares(letters, alphabet) for letters, times in positions for _ in range(times)]
    if not any(0 in row for row in rows):
        raise UserError("A word needs at least one definite letter, as in TGASTCA.")
    return CountMatrix(plain, alphabet, np.array(rows), sites_known=False)


def _alphabet(letters: set[str]) -> Alphabet:
    if not letters <= {*DNA.symbols, "U"}:
        return PROTEIN
    return RNA if "U" in letters and "T" not in letters else DNA


def _shares(letters: str, alphabet: Alphabet) -> Floats:
    codes = alphabet.encode(letters.encode())
    if codes.max() >= len(alphabet.symbols):
        raise UserError(f"“{letters[codes.argmax()]}” is not a letter of {alphabet.label}.")
    allowed = alphabet.shares[codes].any(axis=0)
    shares: Floats = allowed / allowed.sum()
    return shares
