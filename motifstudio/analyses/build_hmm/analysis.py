"""Build an HMM from an alignment, and follow sequences through it."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from motifstudio.analyses import motif_models
from motifstudio.analyses.common.settings import Advanced, Settings, on_both_strands
from motifstudio.core import wording
from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.hmm import profile
from motifstudio.engine.models.hmm.profile import BranchedHmm, Decoding, ProfileHmm
from motifstudio.engine.models.interface import is_weighted_by_default
from motifstudio.formats.hmmer import HmmFile

MOST_MAPPED_RESIDUES = 2000
MOST_MAPPED_CELLS = 2_000_000


class HmmSettings(Settings):
    lanes: int | None = Field(
        None,
        ge=1,
        le=profile.MOST_LANES,
        title="Lanes",
        description="Alternative routes through the model, which keep letters that go together "
        "together. One lane is the plain profile HMM. By default, as many as describe the "
        "alignment in the fewest bits.",
    )
    weighting: bool | None = Field(
        None,
        title="Weight sequences",
        description="Near-copies share one vote, so that a well-sampled group does not drown out "
        "the rest. Turn it off when every row is an independent observation, as binding sites are. "
        "By default it is on, except for DNA or RNA without gaps.",
    )
    occupancy: Annotated[float, Advanced] = Field(
        0.5,
        ge=0,
        le=1,
        title="Match column occupancy",
        description="A column becomes a match state when at least this share of the sequences "
        "have a letter in it. Letters in the other columns are insertions.",
    )


@dataclass(frozen=True, eq=False)
class HmmResult:
    alignment: Sequences | None
    """None for a model that was read from a file."""
    settings: HmmSettings
    model: BranchedHmm
    row_lanes: Codes
    """The likeliest lane of each row of the alignment."""
    effective_count: float
    """The sum of the sequences' weights."""
    notices: tuple[str, ...] = ()
    """Sentences on where it came from."""

    @property
    def lanes(self) -> tuple[ProfileHmm, ...]:
        """Commonest first. They have the same match columns."""
        return self.model.lanes

    @property
    def lane_shares(self) -> Floats:
        return self.model.shares

    @property
    def hmm(self) -> ProfileHmm:
        """The commonest lane."""
        return self.lanes[0]

    @property
    def summary(self) -> str:
        states = wording.counted(self.model.length, "match state")
        if len(self.lanes) > 1:
            shares = ", ".join(f"{share:.0%}" for share in self.lane_shares)
            states = f"{len(self.lanes)} lanes ({shares}) of {states}"
        if self.alignment is None:
            return f"{states}, read from a file."
        count = len(self.alignment)
        clauses = [f"{states} from {wording.counted(count, 'sequence')}"]
        if round(self.effective_count) != count:
            clauses[0] += f", which count as {self.effective_count:,.0f} after weighting"
        if others := self.alignment.rows.shape[1] - self.model.length:
            verb = "column is" if others == 1 else "columns are"
            clauses.append(f"{others:,} gappy {verb} left to the insert states")
        if len(self.lanes) < (self.settings.lanes or 1):
            clauses.append("the sequences are too alike for more lanes")
        return "; ".join(clauses) + "."


@dataclass(frozen=True, eq=False)
class TransitionCounts:
    """The alignment's own rows on the model, each in its likeliest lane and as it is written.

    A fragment is counted only from its first letter to its last.
    """

    counts: Floats
    """(lane, node, from, to), indexed like `ProfileHmm.transitions`."""
    result: HmmResult
    starts: Ints
    ends: Ints
    """(rows,): the columns that each row has evidence about."""

    def rows_through(self, lane: int, kind: int, node: int) -> Flags:
        """Which rows visit a state. Begin and End are the match states 0 and length + 1."""
        alignment, model = self.result.alignment, self.result.model
        in_lane: Flags = self.result.row_lanes == lane
        if alignment is None or (kind != profile.INSERT and not 1 <= node <= model.length):
            return in_lane & (kind == profile.MATCH)
        rows, gap = alignment.rows, alignment.alphabet.gap
        bounds = [-1, *model.columns.tolist(), rows.shape[1]]
        column = bounds[node]
        if kind == profile.INSERT:
            visits = (rows[:, column + 1 : bounds[node + 1]] != gap).any(axis=1)
        else:
            read = (self.starts <= column) & (column < self.ends)
            visits = read & ((rows[:, column] != gap) == (kind == profile.MATCH))
        in_lane &= visits
        return in_lane


@dataclass(frozen=True, eq=False)
class StatePosterior:
    """The probability that each state emits each residue, summed over the lanes."""

    start: int
    """The first residue covered, zero-based. A long sequence is covered around its best path."""
    match: Floats
    """(residues, length): column k is for M(k + 1)."""
    insert: Floats
    """(residues, length): column k is for I(k + 1). What a row lacks of 1 is in the flanks."""

    @property
    def residues(self) -> range:
        return range(self.start, self.start + len(self.match))


def run(alignment: Sequences, settings: HmmSettings, progress: Progress) -> HmmResult:
    """Build the HMM. A single sequence serves as an alignment too."""
    # Imported late, so that the window can show settings and results before numba has loaded.
    from motifstudio.engine.models.columns import ColumnCounts
    from motifstudio.engine.models.hmm import build

    progress.report(0, "Building the HMM")
    written = ColumnCounts.as_written(alignment, progress.part(0, 0.1))
    telling = np.ptp(alignment.alphabet.shares, axis=1) > 0
    if not written.symbols[:, telling].any():
        raise UserError("No column has a known letter, so there is nothing to build an HMM from.")
    weighting = default_weighting(alignment) if settings.weighting is None else settings.weighting
    settings = settings.model_copy(update={"weighting": weighting})
    built = build.fit(written, settings.lanes, weighting, settings.occupancy, progress.part(0.1, 1))
    return HmmResult(alignment, settings, built.hmm, built.row_lanes, built.effective_count)


def default_weighting(alignment: Sequences) -> bool:
    alphabet = alignment.alphabet
    return is_weighted_by_default(alphabet, bool((alignment.codes == alphabet.gap).any()))


def opened(file: HmmFile, notices: tuple[str, ...]) -> HmmResult:
    settings = HmmSettings(lanes=len(file.model.lanes))
    return HmmResult(None, settings, file.model, np.zeros(0, np.uint8), 0, notices)


def follow(result: HmmResult, codes: Codes, progress: Progress | None = None) -> Decoding:
    """The best path of one ungapped sequence, in the model's alphabet, through the model.

    An ambiguity code is summed over its meanings, and a stop is an unknown residue. The empty
    sequence takes every delete state.
    """
    from motifstudio.engine.models.hmm.decoder import Decoder

    result.model.alphabet.check(codes)
    return Decoder(result.model).decode(codes, progress or Progress())


def is_reversed(result: HmmResult, codes: Codes, progress: Progress) -> bool:
    """Whether the sequence is DNA that scores better on its minus strand."""
    from motifstudio.engine.models.batches import Batch
    from motifstudio.engine.models.hmm.decoder import Decoder

    alphabet = result.model.alphabet
    alphabet.check(codes)
    if not on_both_strands(None, alphabet):
        return False
    strands = Batch.of_rows(np.array([codes, alphabet.complement[codes[::-1]]]))
    plus, minus = Decoder(result.model).bits(strands, progress)
    return bool(minus > plus + motif_models.TIED_BITS)


def transition_counts(result: HmmResult, progress: Progress) -> TransitionCounts:
    """All zero for a model that has no alignment."""
    from motifstudio.engine.models.columns import ColumnCounts
    from motifstudio.engine.models.hmm import build
    from motifstudio.engine.models.hmm.path_encoder import PathEncoder

    model = result.model
    if result.alignment is None:
        nothing = np.zeros(0, np.int64)
        return TransitionCounts(
            np.zeros((len(model.lanes), model.length + 1, 3, 3)), result, nothing, nothing
        )
    written = ColumnCounts.as_written(result.alignment, progress.part(0, 0.2))
    rows = written.without_missing_ends(progress.part(0.2, 0.5)).rows
    encoder = PathEncoder(model.alphabet, model.columns, rows.codes.shape[1])
    memberships = np.eye(len(model.lanes))[result.row_lanes]
    counts = build.count(encoder, rows, memberships, progress.part(0.5, 1))
    return TransitionCounts(counts.moves, result, rows.starts, rows.ends)


def posterior(result: HmmResult, codes: Codes, progress: Progress) -> StatePosterior:
    """On the better strand, with the residues in the order that they are written."""
    if not is_reversed(result, codes, progress.part(0, 0.1)):
        return _posterior(result, codes, progress.part(0.1, 1))
    found = _posterior(result, result.model.alphabet.complement[codes[::-1]], progress.part(0.1, 1))
    return StatePosterior(len(codes) - found.residues.stop, found.match[::-1], found.insert[::-1])


def _posterior(result: HmmResult, codes: Codes, progress: Progress) -> StatePosterior:
    from motifstudio.engine.models.batches import Batch
    from motifstudio.engine.models.hmm.decoder import Decoder
    from motifstudio.engine.models.hmm.posterior import flows

    model, decoder = result.model, Decoder(result.model)
    best = decoder.align(Batch.of_one(codes), progress.part(0, 0.3))
    size = min(len(codes), MOST_MAPPED_RESIDUES, MOST_MAPPED_CELLS // model.length)
    first, last = best.before[0, [0, -1]].tolist()
    start = min(max(first - max(size - (last + 1 - first), 0) // 2, 0), len(codes) - size)
    match, insert = np.zeros((2, size, model.length))
    for tables, share in zip(decoder.flanked, model.shares, strict=True):
        units, covered = best.bits - np.log2(share), range(start, start + size)
        for row, flow in enumerate(flows(tables, codes[None], covered, units, progress)):
            match[row] += flow[:-1, :, profile.MATCH, 0].sum(axis=1)
            insert[row, :-1] += flow[1:-1, :, profile.INSERT, 0].sum(axis=1)
    return StatePosterior(start, match, insert)
