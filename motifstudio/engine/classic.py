"""A run of the classic Gibbs Motif Sampler, as far as its output file tells."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Windows
from motifstudio.core.tally import Tally

MAP = "MAP solution"
NEAR_OPTIMAL = "Near-optimal solution"
FREQUENCY = "Frequency solution"
CENTROID = "Centroid solution"
SOLUTIONS = (MAP, NEAR_OPTIMAL, FREQUENCY, CENTROID)
"""The program's last word comes first."""


@dataclass(frozen=True, eq=False)
class Solution:
    name: str
    reported: Floats
    """(sites,): the column that the file calls a probability; NaN for a site not in this list."""


@dataclass(frozen=True, eq=False)
class ClassicMotif:
    """Every site of any solution, in order of sequence and start."""

    name: str
    sequence: Ints
    start: Ints
    end: Ints
    """Only a centroid's sites differ in width."""
    reverse: Flags
    solutions: tuple[Solution, ...]
    """In the order of `SOLUTIONS`."""
    log_ratios: Floats | None
    """(width, residues): the file's matrix over its background, in bits; 0 in unused columns."""
    background: Floats | None

    @property
    def width(self) -> int:
        return int((self.end - self.start).max())

    def weights(self, counts: Floats, background: Floats) -> Floats:
        """(width, residues), in bits: the file's, or if it prints none, from its sites' counts."""
        if self.log_ratios is not None:
            return self.log_ratios
        smoothed = counts + background
        ratios: Floats = np.log2(smoothed / smoothed.sum(axis=1, keepdims=True) / background)
        return ratios


@dataclass(frozen=True, eq=False)
class ClassicRun:
    sequences: Sequences
    """The sites and their flanks in their places, with N or X for all the rest."""
    fits: tuple[ClassicMotif, ...]
    both_strands: bool
    version: str
    guessed_sites: int | None
    """How many sites the user told the program to expect."""
    guess_weight: float | None
    """The share of the program's rate of sites that comes from that guess."""
    notices: tuple[str, ...] = ()

    def tally(self, fit: ClassicMotif) -> Tally:
        """The letters of the sites in its final list."""
        places = Windows(fit.width, fit.sequence, fit.start, fit.reverse, np.zeros(len(fit.start)))
        final = ~np.isnan(fit.solutions[0].reported)
        return Tally.of_sites(places.take(final), self.sequences, Progress())

    @cached_property
    def motifs(self) -> tuple[Motif, ...]:
        alphabet = self.sequences.alphabet
        return tuple(
            Motif(fit.name, alphabet, self.tally(fit).counts[:, : alphabet.size])
            for fit in self.fits
        )
