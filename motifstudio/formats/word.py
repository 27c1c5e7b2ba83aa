"""A motif typed as a word, or as a PROSITE pattern."""

import math
import re
from itertools import product

import numpy as np

from motifstudio.core.alphabet import DNA, PROTEIN, RNA, Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.wording import quoted
from motifstudio.formats.motifs import check_size

MOST_SPACINGS = 1000

_POSITION = re.compile(
    r"(?P<letters>[A-Z.]|\[\^?[A-Z]+\]|\{[A-Z]+\})"
    r"(?:[({](?P<least>\d{1,5})(?:,(?P<most>\d{1,5}))?[)}])?"
)
_WRAPPING = re.compile(r"^5['\u2032’]|3['\u2032’]$|[\s-]")
_OR_START, _OR_END = re.compile(r"^\[<([A-Z]+)\]"), re.compile(r"\[([A-Z]+)>\]$")


def spacings_of(pattern: str, alphabet: Alphabet | None = None) -> list[Motif]:
    """Every way to fix a pattern's ranges, such as `x(2,4)`, and its choices, such as `[G>]`.

    It has IUPAC codes, with `[AG]` for either letter, `{P}` for any other, and `N(3)` for a run.
    Unless `alphabet` says otherwise, it is a protein only if it cannot be DNA or RNA.

    >>> [each.name for each in spacings_of("C-x(1,2)-{P}-[G>].")]
    ['CX{P}[G]', 'CX(2){P}[G]', 'CX{P}>', 'CX(2){P}>']
    """
    plain = _plain(pattern)
    starts = dict.fromkeys(_OR_START.sub(way, plain) for way in (r"[\1]", "<"))
    forms = dict.fromkeys(_OR_END.sub(way, form) for form in starts for way in (r"[\1]", ">"))
    alphabet = alphabet or _alphabet(set(re.findall("[A-Z]", plain)))
    spacings: dict[tuple[bytes, bool, bool], Motif] = {}
    for form in forms:
        at_start, at_end = form.startswith(("<", "^")), form.endswith((">", "$"))
        for word in _fixed_words(pattern, form[at_start : len(form) - at_end]):
            name = "<" * at_start + word + ">" * at_end
            shares = _rows(pattern, word, alphabet)
            motif = Motif(name, alphabet, shares, False, at_start=at_start, at_end=at_end)
            spacings.setdefault((shares.tobytes(), at_start, at_end), motif)
    return list(spacings.values())


def _plain(pattern: str) -> str:
    """A last full stop closes a PROSITE pattern, but among other dots it is any letter."""
    text = pattern.strip()
    is_closed = text.endswith(".") and ("-" in text or text.count(".") == 1)
    return _WRAPPING.sub("", text[: len(text) - is_closed]).upper()


def _fixed_words(typed: str, plain: str) -> list[str]:
    if stray := _POSITION.sub("", plain):
        raise UserError(
            f"{quoted(typed)} has {quoted(stray[0])} out of place. Use IUPAC letters, as in "
            f"TGASTCA, TGA[CG]TCA or CGGN{{11}}CCG, or a pattern such as C-x(2,4)-{{P}}-[ST]."
        )
    positions = list(_POSITION.finditer(plain))
    ranges = [
        range(int(each["least"] or 1), int(each["most"] or each["least"] or 1) + 1)
        for each in positions
    ]
    if not all(ranges):
        raise UserError(f"{quoted(typed)} has a range that runs backwards.")
    check_size(width=sum(times[-1] for times in ranges))
    if math.prod(map(len, ranges)) > MOST_SPACINGS:
        raise UserError(
            f"{quoted(typed)} has more than {MOST_SPACINGS:,} spacings. Narrow its ranges."
        )
    ways = [
        [_run(each["letters"], n) for n in times] if each["most"] else [each[0]]
        for each, times in zip(positions, ranges, strict=True)
    ]
    return ["".join(parts) for parts in product(*ways)]


def _run(letters: str, times: int) -> str:
    return f"{letters}({times})" if times > 1 else letters * times


def _rows(typed: str, word: str, alphabet: Alphabet) -> Floats:
    rows = []
    for letters, times, _ in _POSITION.findall(word):
        rows += [_shares(letters, alphabet)] * int(times or 1)
    if not any(0 in row for row in rows):
        raise UserError(f"{quoted(typed)} needs at least one definite letter, as in TGASTCA.")
    return np.array(rows)


def _alphabet(letters: set[str]) -> Alphabet:
    if not letters <= {*DNA.symbols, "U"}:
        return PROTEIN
    return RNA if "U" in letters and "T" not in letters else DNA


def _shares(position: str, alphabet: Alphabet) -> Floats:
    letters = position.strip("[]{}^").replace(".", "X")
    codes = alphabet.encode(letters.encode())
    if codes.max() >= len(alphabet.symbols):
        raise UserError(f"“{letters[codes.argmax()]}” is not a letter of {alphabet.label}.")
    allowed = alphabet.shares[codes].any(axis=0) ^ position.startswith(("{", "[^"))
    if not allowed.any():
        raise UserError(f"{quoted(position)} rules out every letter.")
    shares: Floats = allowed / allowed.sum()
    return shares
