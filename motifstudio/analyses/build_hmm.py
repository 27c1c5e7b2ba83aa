"""Build a profile HMM from an alignment, and follow sequences through it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from motifstudio.analyses.settings import Advanced, Settings
from motifstudio.engine.arrays import Codes
from motifstudio.engine.hmm.profile import Decoding, ProfileHmm
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences


class HmmSettings(Settings):
    weighting: bool = Field(
        True,
        title="Weight sequences",
        description="Near-copies share one vote, so that a well-sampled group does not drown out "
        "the rest. Turn it off when every row is an independent observation, as binding sites are.",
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
    alignment: Sequences
    settings: HmmSettings
    hmm: ProfileHmm
    effective_count: float
    """The sum of the sequences' weights."""

    @property
    def summary(self) -> str:
        count, length = len(self.alignment), self.hmm.length
        states = f"{length:,} match state{'s' * (length != 1)}"
        sequences = f"{count:,} sequence{'s' * (count != 1)}"
        clauses = [f"{states} from {sequences}"]
        if round(self.effective_count) != count:
            clauses[0] += f", which count as {self.effective_count:,.0f} after weighting"
        if others := self.alignment.rows.shape[1] - length:
            verb = "column is" if others == 1 else "columns are"
            clauses.append(f"{others:,} gappy {verb} left to the insert states")
        return "; ".join(clauses) + "."


def run(alignment: Sequences, settings: HmmSettings, progress: Progress) -> HmmResult:
    """A single sequence serves as an alignment too."""
    # Imported late, so that the window can show settings and results before numba has loaded.
    from motifstudio.engine.columns import Tally
    from motifstudio.engine.hmm import build

    progress.report(0, "Building the HMM")
    written = Tally.as_written(alignment, progress.part(0, 0.15))
    tally = build.evidence(written, settings.weighting, progress.part(0.15, 0.7))
    hmm = build.fit(tally, settings.occupancy, progress.part(0.7, 1))
    return HmmResult(alignment, settings, hmm, float(tally.rows.weights.sum()))


def follow(result: HmmResult, codes: Codes, progress: Progress | None = None) -> Decoding:
    """The way of one ungapped sequence, in the alignment's alphabet, through the model.

    An ambiguity code is summed over its meanings, and a stop is an unknown residue. The empty
    sequence takes every delete state.
    """
    from motifstudio.engine.hmm.decoder import Decoder

    if codes.max(initial=0) >= len(result.hmm.alphabet.symbols):
        raise ValueError("a code is outside the alphabet")
    return Decoder(result.hmm).decode(codes, progress or Progress())
