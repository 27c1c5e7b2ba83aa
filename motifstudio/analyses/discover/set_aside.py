"""The repeats and constant flanks that a search did not learn from, in words and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motifstudio.analyses import logo
from motifstudio.analyses.common.columns import names_at
from motifstudio.analyses.common.phrases import listed
from motifstudio.analyses.discover import Discovery
from motifstudio.core import wording
from motifstudio.core.motif import Motif
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.engine.discovery.results import SetAside
from motifstudio.formats.stretches import PlacedStretches
from motifstudio.formats.tables import Table
from motifstudio.formats.tracks import NamedTrack

LONGEST_QUOTED = 40


@dataclass(frozen=True, eq=False)
class SetAsideReport:
    number: int
    found: SetAside
    sequences: Sequences

    @cached_property
    def matrix(self) -> Motif:
        return Motif(self.found.kind, self.sequences.alphabet, self.found.counts)

    @cached_property
    def stretches(self) -> PlacedStretches:
        return PlacedStretches(
            self.sequences, self.found.sequence, self.found.start, self.found.end
        )

    @cached_property
    def holders(self) -> int:
        return int(np.count_nonzero(np.bincount(self.found.sequence)))

    @cached_property
    def phrase(self) -> str:
        """Such as "a 280-base repeat in 830 sequences"."""
        found, width, unit = self.found, self.matrix.width, self.sequences.alphabet.unit
        holders = wording.counted(self.holders, "sequence")
        if found.kind == "repeat":
            article = "an" if str(width)[0] == "8" or width in (11, 18) else "a"
            copies = f"{len(found.start):,} places" if self.holders == 1 else holders
            return f"{article} {width}-{unit} repeat in {copies}"
        letters = self.matrix.consensus
        letters = letters[:LONGEST_QUOTED] + "…" * (width > LONGEST_QUOTED)
        after = self.sequences.lengths[found.sequence] - found.end
        if not (found.start.any() and after.any()):
            place = "at the end" if found.start.any() else "at the start"
        elif np.ptp(found.start):
            place = f"{wording.counted(int(after[0]), unit)} before the end"
        else:
            place = f"at {wording.span(range(found.start[0], found.end[0]))}"
        return f"the constant {letters} {place} of {holders}"

    @property
    def title(self) -> str:
        return f"{self.number}. {self.phrase[0].upper()}{self.phrase[1:]}"

    def as_logo(self) -> logo.Logo:
        """A repeat's columns count different copies, so no one n is stated or corrected for."""
        settings = logo.LogoSettings(footnote=False, correction=False)
        shares = Motif("", self.matrix.alphabet, self.matrix.probabilities, sites_known=False)
        return logo.run(Tally.of_matrix(shares), settings)


def reports(discovery: Discovery) -> tuple[SetAsideReport, ...]:
    numbered = enumerate(discovery.set_aside, start=1)
    return tuple(SetAsideReport(number, each, discovery.sequences) for number, each in numbered)


def sentence(families: Sequence[SetAsideReport]) -> str:
    if not families:
        return "No repeat family or constant flank was set aside."
    return f"The search set aside {listed([each.phrase for each in families])}."


def overview(families: Sequence[SetAsideReport]) -> Table:
    return {
        "family": [each.number for each in families],
        "kind": [each.found.kind for each in families],
        "width": [each.matrix.width for each in families],
        "consensus": [each.matrix.consensus for each in families],
        "sequences": [each.holders for each in families],
        "copies": [len(each.found.start) for each in families],
    }


def places(discovery: Discovery) -> Table:
    """A row for each copy, counted from 1."""
    families = discovery.set_aside
    sequence, start, end = (
        np.concatenate([np.zeros(0, np.int64), *(getattr(each, part) for each in families)])
        for part in ("sequence", "start", "end")
    )
    family = np.repeat(np.arange(len(families)), [len(each.start) for each in families])
    return {
        "family": family + 1,
        "kind": np.array([each.kind for each in families], object)[family],
        "sequence": names_at(discovery.sequences.names, sequence),
        "start": start + 1,
        "end": end,
        **PlacedStretches(discovery.sequences, sequence, start, end).genome_columns(),
    }


def tracks(discovery: Discovery) -> Iterator[NamedTrack]:
    """One for each family. A copy's direction is not kept, so it has no strand."""
    for family in reports(discovery):
        kind = "repeat_region" if family.found.kind == "repeat" else "region"
        unscored = np.full(len(family.stretches), np.nan)
        name = f"{family.found.kind}_{family.number}"
        yield NamedTrack(name, kind, family.stretches, unscored, unscored)
