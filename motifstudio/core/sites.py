"""Sites as columns: zero-based and half-open, counted in the ungapped sequences."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.sequences import Sequences

CALLED = 0.5
"""A site is called at this probability or above."""


@dataclass(frozen=True, eq=False)
class Windows:
    """Windows of one width, in order of sequence and start."""

    width: int
    sequence: Ints
    start: Ints
    """The leftmost letter on the forward strand, whichever strand the site is on."""
    reverse: Flags
    bits: Floats
    """Log likelihood ratio under the final matrix."""

    def __len__(self) -> int:
        return len(self.start)

    def take(self, chosen: Ints | Flags) -> Self:
        columns = {f.name: getattr(self, f.name)[chosen] for f in fields(self) if f.name != "width"}
        return replace(self, **columns)

    def letters(self, sequences: Sequences, flank: int = 0) -> Codes:
        """(sites, flank + width + flank), on each site's strand; gaps past a sequence's end."""
        steps = np.arange(-flank, self.width + flank)
        along = np.where(self.reverse[:, None], steps[::-1], steps) + self.start[:, None]
        inside = (along >= 0) & (along < sequences.lengths[self.sequence, None])
        along += sequences.offsets[self.sequence, None]
        codes = sequences.at(np.where(inside, along, 0))
        codes[~inside] = sequences.alphabet.gap
        if self.reverse.any():
            codes[self.reverse] = sequences.alphabet.complement[codes[self.reverse]]
        return codes


@dataclass(frozen=True, eq=False)
class Sites(Windows):
    """What a sampler makes of them."""

    probability: Floats
    """Posterior, with the site's own letters left out and overlapping windows competing."""
    log_odds: Floats
    """log2 of that probability's odds, which stays exact where the probability rounds to 0 or 1."""
    frequency: Floats
    """Share of sweeps that held the site."""
    in_map: Flags
    """Member of the most probable single solution."""

    @property
    def called(self) -> Flags:
        return self.probability >= CALLED


@dataclass(frozen=True, eq=False)
class Hits(Windows):
    """What a scan makes of them."""

    p_value: Floats
    """The probability that a window of background scores as well, on one strand."""
    q_value: Floats
    """The share of false hits to expect if all down to this one are believed."""
