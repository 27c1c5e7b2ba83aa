"""A sequence that the user types, to score or decode."""

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes
from motifstudio.core.errors import UserError
from motifstudio.core.sequences import Sequences

LONGEST_TYPED = 100_000


def typed_codes(typed: str, alphabet: Alphabet) -> Codes | None:
    """Without spaces or gaps; None if that leaves nothing."""
    if len(typed) > LONGEST_TYPED:
        raise UserError(f"A typed sequence can have {LONGEST_TYPED:,} letters. Open it as a file.")
    codes = Sequences.from_strings(["".join(typed.split())], alphabet).ungapped.codes
    return codes if len(codes) else None
