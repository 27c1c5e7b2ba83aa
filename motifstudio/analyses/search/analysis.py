"""Search sequences with an HMM: every hit, on both strands, with its E-value."""

from dataclasses import dataclass, replace

import numpy as np
from pydantic import Field

from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.common.columns import DataColumn, names_at, strand_column, table_of
from motifstudio.analyses.common.settings import Settings, Strands, on_both_strands
from motifstudio.analyses.common.site_positions import context_columns, position_columns
from motifstudio.analyses.score import read_as
from motifstudio.core import wording
from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats.stretches import Columns, PlacedStretches
from motifstudio.formats.tables import Table
from motifstudio.formats.tracks import NamedTrack

MOST_CELLS = 10**13
"""Letters times the match states of all lanes."""
MOST_STATES = 10_000
E_VALUE = "How many hits this good random sequences of the same size and composition would give."


class HmmSearchSettings(Settings):
    max_e_value: float = Field(
        1.0,
        ge=1e-300,
        le=10_000,
        title="Largest E-value",
        description="A hit's E-value is how many hits as good as it random sequences of this size "
        "and composition would give. About this many of the hits listed will be chance.",
    )
    strands: Strands = Field(
        None, title="Strands", description="By default, both for DNA and one for RNA and protein."
    )


@dataclass(frozen=True, eq=False)
class HmmHits:
    """Best first. Positions are zero-based and half-open, on the forward strand."""

    sequences: Sequences
    """As searched: without gaps, in the model's alphabet."""
    settings: HmmSearchSettings
    searcher: HmmResult
    sequence: Ints
    start: Ints
    end: Ints
    reverse: Flags
    bits: Floats
    """Log-odds against the sequences' composition, or that around the hit if it explains more."""
    e_value: Floats

    def __len__(self) -> int:
        return len(self.bits)

    def codes(self, hit: int) -> Codes:
        """Its letters, read on its strand."""
        codes = self.sequences[self.sequence[hit]][self.start[hit] : self.end[hit]]
        return self.sequences.alphabet.complement[codes[::-1]] if self.reverse[hit] else codes

    @property
    def summary(self) -> str:
        limit, searched = self.settings.max_e_value, len(self.sequences)
        where = wording.counted(searched, "sequence")
        if len(self) == 0:
            return f"No hit in {where} has an E-value of {limit:g} or less."
        if searched > 1:
            where = f"{np.count_nonzero(np.bincount(self.sequence)):,} of {where}"
        by_chance = float(self.e_value.max())
        chance = f"about {by_chance:,.0f}" if by_chance >= 1 else wording.probability(by_chance)
        return (
            f"{wording.counted(len(self), 'hit')} in {where}; chance would give {chance} as good."
        )

    @property
    def stretches(self) -> PlacedStretches:
        return PlacedStretches(self.sequences, self.sequence, self.start, self.end, self.reverse)

    def columns(self) -> list[DataColumn]:
        shown = position_columns(self.stretches, 230)
        if not self.sequences.alphabet.is_nucleotide:
            del shown["strand"]
        odds = "Log odds against the background."
        return [
            DataColumn("sequence", names_at(self.sequences.names, self.sequence)),
            DataColumn("start", self.start + 1),
            DataColumn("end", self.end),
            strand_column(self.reverse)._replace(title=""),
            *shown.values(),
            DataColumn("bits", self.bits, "Bits", 72, odds, wording.number),
            DataColumn("e_value", self.e_value, "E-value", 86, E_VALUE, wording.e_value),
            *context_columns(self.stretches).values(),
        ]

    def table(self) -> Table:
        columns = table_of(self.columns())
        return {**columns, "site": self._letters(), **self.stretches.genome_columns()}

    def tracks(self, model: str) -> list[NamedTrack]:
        """BED's score is the bits, and GFF3's the E-value."""
        kind = "nucleotide_match" if self.sequences.alphabet.is_nucleotide else "protein_match"
        notes: Columns = {"site": np.array(self._letters(), object), "bits": self.bits}
        return [NamedTrack(model, kind, self.stretches, self.bits, self.e_value, notes)]

    def _letters(self) -> list[str]:
        return [self.sequences.alphabet.decode(self.codes(hit)) for hit in range(len(self))]


def run(
    result: HmmResult, sequences: Sequences, settings: HmmSearchSettings, progress: Progress
) -> HmmHits:
    # Imported late, so that settings and results can be used before numba has loaded.
    from motifstudio.engine.models.hmm import calibration, composition
    from motifstudio.engine.models.hmm.decoder import Decoder
    from motifstudio.engine.models.hmm.locating import locate

    model = result.model
    sequences = read_as(sequences.without_gaps(progress), model.alphabet)
    both_strands = on_both_strands(settings.strands, model.alphabet)
    _check_size(model.length, len(model.lanes), len(sequences.codes))

    progress.report(0, "Finding what chance gives")
    usual = composition.overall(sequences, both_strands, progress)
    model = replace(model, lanes=tuple(replace(lane, background=usual) for lane in model.lanes))
    by_chance = calibration.calibrate(model, sequences.lengths, both_strands, progress.part(0, 0.2))
    least = by_chance.least_bits(settings.max_e_value)
    progress.report(0.2, "Searching")
    hits = locate(Decoder(model), sequences, both_strands, least, progress.part(0.2, 1))
    bits = hits.bits - composition.local_bits(hits, sequences, usual, progress)
    best_first = np.argsort(-bits, kind="stable")[: np.count_nonzero(bits >= least)]
    hits = hits._replace(bits=bits).take(best_first)
    return HmmHits(sequences, settings, result, *hits, by_chance.e_values(hits.bits))


def _check_size(length: int, lanes: int, letters: int) -> None:
    if length > MOST_STATES:
        raise UserError(
            f"A search can use a model of {MOST_STATES:,} match states, and this has {length:,}. "
            f"Build one from the region of interest."
        )
    if letters * length * lanes > MOST_CELLS:
        raise UserError(
            f"This model can search {MOST_CELLS // (length * lanes):,} letters at a time, and "
            f"there are {letters:,}. Split the sequences."
        )
