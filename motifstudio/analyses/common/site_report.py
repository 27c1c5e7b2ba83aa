"""A motif and its sites as the views show them, whatever produced them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifstudio.analyses import logo
from motifstudio.analyses.common.numbering import residue_columns
from motifstudio.analyses.common.site_positions import position
from motifstudio.core.arrays import Flags, Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import Sites, Windows
from motifstudio.core.tally import Tally
from motifstudio.engine import classic
from motifstudio.engine.discovery.results import ChainTrace, ChanceCurve
from motifstudio.formats.stretches import PlacedStretches
from motifstudio.formats.tables import Table

MOST_LISTED = 20
WEAKEST_SHOWN = 0.15
SUBSETS = {
    "candidates": "All candidates",
    "called": "Called sites",
    "map": classic.MAP,
    "frequency": classic.FREQUENCY,
    "near_optimal": classic.NEAR_OPTIMAL,
    "centroid": classic.CENTROID,
    "listed": "All listed sites",
    "hits": "All hits",
    "significant": "Q-value ≤ 0.05",
}
"""The name of each subset of a motif's sites, by the id that projects save."""


@dataclass(frozen=True, eq=False)
class Measure:
    """One number about each site: a column of the table, and an axis for the histogram."""

    id: str
    title: str
    meaning: str
    axis: str
    values: Floats
    """NaN where a site has none."""
    text: Callable[[float], str]
    is_share: bool = False
    """Whether it runs from 0 to 1."""
    called_at: float | None = None
    log_odds: Floats | None = None
    is_p_value: bool = False
    """Whether smaller is better, and so it is binned by its negative logarithm."""

    def show(self, site: int) -> str:
        value = float(self.values[site])
        return "" if np.isnan(value) else self.text(value)


class KeyValue(NamedTuple):
    label: str
    value: str
    meaning: str
    total: bool = False


@dataclass(frozen=True, eq=False)
class Why:
    """Why one site scores as it does: its letters, a ledger, and one plain sentence."""

    letter_bits: Floats
    ledger: tuple[KeyValue, ...]
    sentence: str
    probability: float | None = None
    even_odds_bits: float = 0.0
    """The match that would give this site a probability of a half, if it had no rivals."""

    @property
    def bits(self) -> float:
        return float(self.letter_bits.sum())

    def probability_at(self, bits: Floats) -> Floats:
        probability: Floats = np.exp2(-np.logaddexp2(0, self.even_odds_bits - bits))
        return probability


@dataclass(frozen=True, eq=False)
class SiteReport:
    matrix: Motif
    background: Floats
    """(residues,): letter frequencies."""
    sequences: Sequences
    sites: Windows
    stranded: bool
    brief: str
    """A few words for a list of motifs."""
    sentence: str
    measures: tuple[Measure, ...]
    """The first is the one that the sites are sorted and binned by at first."""
    subsets: Mapping[str, Flags]
    """By their ids in `SUBSETS`. The first is the one that the histogram shows at first."""
    believed: Flags
    """The sites taken as real unless the user says otherwise."""
    why: Callable[[int], Why]
    table: Callable[[Flags], Table]
    """The numbers of some of the sites, for export."""
    chance: ChanceCurve | None = None
    chains: tuple[ChainTrace, ...] = ()
    palindromic: bool = False
    sample_note: str = ""
    """What the logo's n counts, where that is not the sites that the sentence speaks of."""
    is_proven: bool = True
    """False for a search's candidate, which does not pay. Its matrix's title says so."""
    caveat: str = ""
    """A warning to go with every view of it."""

    @property
    def oriented(self) -> bool:
        """Whether a site's strand means anything."""
        return self.stranded and not self.palindromic

    @property
    def believed_subset(self) -> str:
        return next(id for id, sites in self.subsets.items() if sites is self.believed)

    @property
    def believed_name(self) -> str:
        return SUBSETS[self.believed_subset]

    @property
    def name(self) -> str:
        return self.matrix.name if self.is_proven else self.matrix.title

    @cached_property
    def strengths(self) -> NDArray[np.float32]:
        """(strands, sites): each match as a share of the best, and 0 on the other strand."""
        bits, reverse = self.sites.bits.astype(np.float32), self.sites.reverse
        shares = (bits / bits.max(initial=1)).clip(WEAKEST_SHOWN, 1)
        return np.array([shares * ~reverse, shares * reverse] if self.oriented else [shares] * 2)

    def tally(self) -> Tally:
        tally = Tally.of_matrix(self.matrix).against(self.background)
        return replace(tally, sample_note=self.sample_note)

    def as_logo(self, settings: logo.LogoSettings) -> logo.Logo:
        return logo.run(self.tally(), settings)

    def tally_of(self, chosen: Flags, progress: Progress) -> Tally:
        """The chosen sites, each counted once however improbable it is."""
        tally = Tally.of_sites(self.sites.take(chosen), self.sequences, progress)
        return tally.against(self.background)

    def alignment(self) -> Sequences:
        """The believed sites, as an alignment named by their places."""
        chosen = np.flatnonzero(self.believed)
        if not len(chosen):
            raise UserError("No site is called, so there is nothing to model.")
        sites = self.sites.take(chosen)
        names = PlacedStretches.of(sites, self.sequences).names()
        offsets = np.arange(len(sites) + 1) * sites.width
        return Sequences(
            self.sequences.alphabet, sites.letters(self.sequences).ravel(), offsets, names
        )

    def letters(self, site: int) -> str:
        codes = self.sites.take(np.array([site])).letters(self.sequences)
        return self.sequences.alphabet.decode(codes[0])

    def place(self, site: int) -> str:
        name, span, reverse = position(
            PlacedStretches.of(self.sites.take(np.array([site])), self.sequences)
        )
        return f"{name} {span}" + f" ({'+−'[reverse]})" * self.oriented

    def numbered_table(self, chosen: Flags) -> Table:
        """`table`, with the residue numbers that people read where they are not its positions."""
        table = self.table(chosen)
        return {**table, **residue_columns(self.sequences, self.sites.sequence[chosen], table)}


def sample_remarks(reports: Sequence[SiteReport]) -> list[str]:
    """For a MEME file: what each matrix's number of sites is, where that is not plain."""
    return [
        f"{report.name}: nsites is {report.tally().depth:.0f} {report.sample_note}"
        for report in reports
        if report.sample_note and isinstance(report.sites, Sites)
    ]


@dataclass(frozen=True, eq=False)
class Findings:
    """All the motifs of one run."""

    summary: str
    method: tuple[str, ...]
    """Sentences on how they were found, and on anything odd."""
    reports: Sequence[SiteReport]
    """A library scan makes each only when it is asked for."""
    table: Table
    """A row for each motif."""

    def number(self, index: int, noun: str = "") -> str:
        """Such as "2" or "Candidate 1". Unproven candidates come last, and count from 1 again."""
        if self.reports[index].is_proven:
            return f"{noun} {index + 1}".strip()
        return f"Candidate {sum(not report.is_proven for report in self.leading[: index + 1])}"

    def against(self, control: str | None, searched: bool) -> "Findings":
        """The same, saying what a control set was used for in a search, or else in a scan."""
        if control is None:
            return self
        use = (
            "a motif counts only if its good matches are commoner here than there"
            if searched
            else "the hits expected of a motif come from its rate there"
        )
        said = f"The control set is {control}: {use}."
        return replace(self, method=(self.method[0], said, *self.method[1:]))

    @property
    def leading(self) -> list[SiteReport]:
        """As many as can be listed with their logos."""
        return [self.reports[index] for index in range(min(len(self.reports), MOST_LISTED))]
