"""What a search finds."""

import math
from dataclasses import dataclass
from typing import Literal

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.sites import Sites

ABOUT_ONE = 1.15
"""Below this many in a sequence that has any, sites are said to come one to a sequence."""


@dataclass(frozen=True, eq=False)
class MotifPreview:
    """The best motif so far, for `Progress.preview`."""

    alphabet: Alphabet
    counts: Floats
    """(width, residues)"""
    sites: int
    found: tuple["MotifPreview", ...] = ()
    """The motifs that have paid so far, in the order that they were found."""


@dataclass(frozen=True, eq=False)
class SetAside:
    """A family of repeats, or a constant flank of reads, which the search did not learn from."""

    kind: Literal["repeat", "flank"]
    counts: Floats
    """(width, residues) of its consensus."""
    sequence: Ints
    start: Ints
    end: Ints


@dataclass(frozen=True, eq=False)
class ChainTrace:
    """One run of the sampler from its own start."""

    start: str
    """The word that it began from, or "random"."""
    saved_bits: Floats
    """(sweeps,): how much shorter than the background alone its state made the message."""
    site_counts: Ints
    """(sweeps,)"""
    consensus: str
    agrees: bool
    """Whether it ended on the reported motif, allowing for a shift or the other strand."""


@dataclass(frozen=True, eq=False)
class ChanceCurve:
    """How many sites the background alone would give, by score."""

    bits: Floats
    """Rising thresholds."""
    seen: Floats
    """Sites in the data that score at least each threshold."""
    expected: Floats
    """The same by chance, allowing for the motif having been learned from these data."""


@dataclass(frozen=True, eq=False)
class ScoreTerms:
    """What it takes to retrace a motif's scores without searching again."""

    pseudocounts: Floats
    """(width, residues). The matrix is these plus the counts, or twice a palindrome's counts."""
    core: tuple[int, int]
    """The columns that a site keeps to itself. Two sites may share the weak flanks outside."""
    own_letters_bits: Floats
    """(sites,), like the next two. See `SiteExplanation`."""
    prior_bits: Floats
    other_strand_bits: Floats
    local_bits: Floats | None = None
    position_bits: Floats | None = None


@dataclass(frozen=True, eq=False)
class MotifFit:
    name: str
    counts: Floats
    """(width, residues): the letters of the sites, each weighted by its probability."""
    active: Flags
    """(width,): the columns that take part in the score; the others are spacers."""
    palindromic: bool
    rate: float
    """The learned share of windows that are sites."""
    saved_bits: float
    """How much shorter the motif makes the message, its own cost included."""
    sites: Sites
    """Every candidate with probability of at least 0.01, every member of the MAP solution, and
    every window that reaches `chance.bits[0]` without overlapping a site."""
    chains: tuple[ChainTrace, ...] = ()
    chance: ChanceCurve | None = None
    terms: ScoreTerms | None = None
    is_proven: bool = True
    """False for a candidate, which does not pay. Its sites are called as if it were real."""
    is_repeat: bool = False
    """Whether it is a simple repeat, such as poly-U or (GA)n."""
    enrichment_bits: float = math.inf
    """The evidence that its matches are commoner than in the control, if there was one."""
    occupancy: float | None = None
    """The share of sequences with a site, unless sites fall anywhere regardless of sequence."""
    sites_if_any: float = 1.0
    """The mean number of sites in those sequences."""
    position_density: Floats | None = None
    """Of sites in equal steps along a sequence, if they gather at a position."""

    @property
    def evidence_bits(self) -> float:
        return min(self.saved_bits, self.enrichment_bits)

    @property
    def e_value(self) -> float:
        """A bound on how many motifs as good the background alone would give.

        The evidence is the log of a Bayes factor, whose mean under the background is 1 at most.
        """
        return float(2.0 ** -min(max(self.evidence_bits, -996), 996))


@dataclass(frozen=True, eq=False)
class SiteExplanation:
    """One site's path from letters to probability.

    `letter_bits` sums to the site's `bits`. Adding the other terms gives log2 of its odds.
    """

    letters: str
    """Read on the site's strand."""
    letter_bits: Floats
    """(width,)"""
    local_bits: float
    """What the letters round it change: a site like its surroundings is less surprising."""
    own_letters_bits: float
    """What is lost when the site's own letters are left out of the matrix."""
    prior_bits: float
    """Log odds of a site at any one window, before its letters are seen."""
    position_bits: float
    """What its place along its sequence adds to those, where sites gather."""
    other_strand_bits: float
    """What it gains because a palindrome's two strands, or a repeat's shifts, are one site."""
    competition_bits: float
    """What is lost to overlapping windows and sites of any motif, or by the limit per sequence."""
    probability: float
    rival: tuple[int, int] | None
    """The motif and site index of the strongest listed competitor."""
