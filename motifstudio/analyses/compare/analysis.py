"""Which model gives the shortest message for some sequences, and where their information lies."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Annotated

import numpy as np
from pydantic import Field, field_validator

from motifstudio.analyses.common.messages import messages_table, verdict
from motifstudio.analyses.common.settings import Advanced, Settings
from motifstudio.core import wording
from motifstudio.core.arrays import Singles
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import quoted
from motifstudio.engine.compression import names
from motifstudio.engine.compression.coded import Repeats, Track
from motifstudio.engine.models.interface import MODEL_NAMES as MOTIF_MODELS
from motifstudio.formats.tables import Table


class CompareSettings(Settings):
    models: Annotated[str | None, Advanced] = Field(
        None,
        title="Models",
        description="Names with commas between: null, markov0, markov1 and so on, repeats, "
        "experts, and for alignments matrix, tree, profile and branched. By default, those that "
        "suit the input's size and alphabet.",
    )
    charge_length: bool = Field(
        False,
        title="Charge for the length",
        description="Add the bits that state how long the sequences are. Every model pays the "
        "same, so the winner does not change.",
    )

    @field_validator("models", mode="before")
    @classmethod
    def _known_names(cls, models: object) -> str | None:
        """Python may also give a list of them."""
        given = models if isinstance(models, list | tuple) else ["" if models is None else models]
        wanted = dict.fromkeys(" ".join(map(str, given)).lower().replace(",", " ").split())
        for name in wanted:
            if not names.is_known(name):
                raise ValueError(
                    f"There is no model called {quoted(name)}. Choose from null, markov0, "
                    f"markov1 and so on, {', '.join(names.NAMED)}."
                )
        return ",".join(wanted) or None


@dataclass(frozen=True, eq=False)
class Comparison:
    sequences: Sequences
    """Without gaps. Tracks and repeats count along its codes."""
    context: Sequences | None
    settings: CompareSettings
    letters: int
    """How many are coded, which leaves out the ambiguous."""
    notices: tuple[str, ...]
    messages: tuple[Message, ...] = ()
    """In the order they finished."""
    tracks: Mapping[str, Track] = field(default_factory=dict)
    """Only those that are slow to work out. `track` gives any."""
    repeats: Repeats = field(default_factory=Repeats.none)
    repeats_from: str | None = None
    """The model that found them; None if none that looks for them was run."""

    @property
    def best(self) -> Message:
        return min(self.messages, key=lambda message: message.total_bits)

    @property
    def summary(self) -> str:
        return verdict(self.messages, wording.counted(self.letters, self.sequences.alphabet.unit))

    @property
    def tracked(self) -> tuple[str, ...]:
        """The models that have a track, best first."""
        ranked = sorted(self.messages, key=lambda message: message.total_bits)
        return tuple(message.name for message in ranked if message.name not in MOTIF_MODELS)

    def table(self) -> Table:
        totals = np.array([message.total_bits for message in self.messages])
        return {
            **messages_table(self.messages),
            "bits_per_letter": totals / self.letters,
            "bits_behind": totals - totals.min(),
        }


def run(
    sequences: Sequences,
    settings: CompareSettings,
    progress: Progress,
    context: Sequences | None = None,
) -> Comparison:
    """Previews the comparison so far as each model finishes, the quickest first.

    The models that copy may also copy from `context`, which costs nothing.
    """
    # Imported late, so that the window can show settings and results before numba has loaded.
    from motifstudio.engine.compression.model_comparison import ModelComparison

    progress.report(0, "Counting words")
    wanted = settings.models.split(",") if settings.models else []
    candidates = ModelComparison(sequences, context, wanted, settings.charge_length, progress)
    notices = _notices(sequences, candidates.letters, sum(candidates.gaps))
    if not wanted and not set(candidates.names) & set(names.COPYING):
        notices.append(
            "Repeats were not looked for, as that is slow in so many letters. To look, name "
            "repeats among the models."
        )
    if context:
        notices.append(_context_notice(candidates.names))
    so_far = Comparison(
        candidates.sequences, candidates.context, settings, candidates.letters, tuple(notices)
    )
    efforts = np.cumsum([0, *map(names.effort, candidates.names)])
    for name, share in zip(candidates.names, pairwise(efforts / efforts[-1]), strict=True):
        part = progress.part(*share)
        part.report(0, f"Fitting the {name} model")
        message, coded = candidates.enter(name, part)
        so_far = replace(so_far, messages=(*so_far.messages, message))
        if coded:  # The repeats model comes last, so its more exact list is the one that stays.
            tracks = {**so_far.tracks, name: coded.track}
            so_far = replace(so_far, tracks=tracks, repeats=coded.repeats, repeats_from=name)
        progress.preview(so_far)
    return so_far


def track(comparison: Comparison, name: str, progress: Progress) -> Singles:
    """The bits that each letter costs under one of `comparison.tracked`; 0 if it is ambiguous.

    They add up to the model's D|H. What belongs to no one letter is shared in proportion.
    """
    from motifstudio.engine.compression import orders

    if name not in comparison.tracked:
        raise KeyError(name)
    if name in comparison.tracks:
        costs = comparison.tracks[name]
    elif name == "null":
        costs = orders.null_track(comparison.sequences, progress)
    else:
        costs = orders.markov_track(comparison.sequences, names.order(name), progress)
    stretches = partial(progress.chunks, len(costs), 1 << 20)
    total = sum(float(costs[start:end].sum(dtype=float)) for start, end in stretches())
    data_bits = next(m.data_bits for m in comparison.messages if m.name == name)
    scaled = np.empty(len(costs), np.float32)
    for start, end in stretches():
        scaled[start:end] = costs[start:end].astype(np.float32) * (data_bits / (total or 1))
    return scaled


def _notices(sequences: Sequences, letters: int, gap_bits: float) -> list[str]:
    ungapped, notices = len(sequences.ungapped.codes), []
    if gap_bits:
        notices.append(
            f"The motif models also say where the gaps are, so each other model is charged "
            f"{wording.whole_bits(gap_bits)} for that."
        )
    elif dropped := len(sequences.codes) - ungapped:
        notices.append(f"Left out {wording.counted(dropped, 'gap')}.")
    if ambiguous := ungapped - letters:
        notices.append(f"No model is charged for {wording.counted(ambiguous, 'ambiguous letter')}.")
    return notices


def _context_notice(compared: list[str]) -> str:
    if users := [name for name in compared if name in names.COPYING]:
        return f"The context is used by {' and '.join(users)} alone."
    return "The context is not used: only experts and repeats can copy from it."
