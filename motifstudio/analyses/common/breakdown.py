"""A score as terms that add up to it as they are written, or as factors that multiply to it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motifstudio.core import wording
from motifstudio.core.arrays import Floats
from motifstudio.engine.models.interface import Term
from motifstudio.formats.tables import Table


def rounded(parts: Sequence[float] | Floats, total: float) -> Floats:
    """To tenths that sum to the rounded total, by the largest remainder method.

    >>> rounded([0.14, 0.13, 0.0, 0.13], 0.4).tolist()
    [0.2, 0.1, 0.0, 0.1]
    """
    exact = 10 * np.asarray(parts, np.float64)
    tenths = np.rint(exact)
    short = round(10 * round(float(total), 1) - float(tenths.sum()))
    # An exact zero, such as a spacer's, moves last.
    claims = np.where(exact == 0, -np.inf, np.sign(short) * (exact - tenths))
    tenths[np.argsort(-claims, kind="stable")[: abs(short)]] += np.sign(short)
    shown: Floats = tenths / 10
    return shown


def power(bits: float) -> str:
    """Two to this power, to three figures, even beyond the range of a float.

    >>> [power(bits) for bits in (0, -1, 10.2, -11, -20, 4000)]
    ['1', '0.5', '1,180', '0.000488', '9.54e−7', '1.32e1204']
    """
    if -13 < bits < 19:
        return f"{float(f'{2**bits:.3g}'):,g}"
    exponent, rest = divmod(bits * math.log10(2), 1)
    mantissa, _, carried = f"{10**rest:.2e}".partition("e")
    return f"{mantissa}e{int(exponent) + int(carried)}".replace("-", "−")


def factor(bits: float) -> str:
    return f"× {power(bits)}"


def odds(bits: float) -> str:
    return f"{power(bits)} to 1"


@dataclass(frozen=True, eq=False)
class Breakdown:
    """Its rows are the terms, and then the total."""

    bits: float
    terms: tuple[Term, ...]

    def __len__(self) -> int:
        return len(self.terms) + 1

    @cached_property
    def shown_terms(self) -> tuple[Term, ...]:
        shown = rounded([term.bits for term in self.terms], self.bits).tolist()
        return tuple(term._replace(bits=b) for term, b in zip(self.terms, shown, strict=True))

    def label(self, row: int) -> str:
        return self.terms[row].label if row < len(self.terms) else "Total"

    def in_bits(self, row: int) -> str:
        return wording.signed(self.shown_terms[row].bits if row < len(self.terms) else self.bits)

    def as_probability(self, row: int) -> str:
        """A move's probability, a letter's over the background's, or else a bare factor."""
        if row == len(self.terms):
            return odds(self.bits)
        term = self.terms[row]
        if term.background is None:
            return power(term.bits) if term.is_probability else factor(term.bits)
        usual = math.log2(term.background)
        return f"{power(term.bits + usual)} ÷ {power(usual)}"

    def table(self) -> Table:
        """The `bits` sum to the score."""
        return {
            "term": [term.label for term in self.terms],
            "bits": [term.bits for term in self.terms],
            "probability": [
                2**term.bits * (term.background or 1)
                if term.is_probability or term.background
                else None
                for term in self.terms
            ],
            "background": [term.background for term in self.terms],
        }
