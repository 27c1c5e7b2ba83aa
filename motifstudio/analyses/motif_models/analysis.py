"""The four models of an alignment side by side: what each costs, scores and generates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from motifstudio.analyses import dependence
from motifstudio.analyses.common.messages import messages_table, verdict
from motifstudio.analyses.common.settings import Strands, on_both_strands
from motifstudio.core.arrays import Codes, Flags
from motifstudio.core.errors import UserError
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.forest import Forest
from motifstudio.engine.models.hmm.profile import BranchedHmm
from motifstudio.engine.models.interface import MODEL_NAMES, LetterCosts, ModelName
from motifstudio.formats.tables import Table

MOST_GENERATED_LETTERS = 2_000_000
TIED_BITS = 1e-6
"""The minus strand must lead by more than this, so that a palindrome is read as written."""


@dataclass(frozen=True, eq=False)
class MotifModels:
    alignment: Sequences
    names: tuple[ModelName, ...]
    models: tuple[Forest | BranchedHmm, ...]
    messages: tuple[Message, ...]
    """Each codes the whole unweighted alignment, gaps included."""

    def __getitem__(self, name: ModelName) -> Forest | BranchedHmm:
        return self.models[self.names.index(name)]

    @property
    def best(self) -> ModelName:
        return self.names[int(np.argmin([message.total_bits for message in self.messages]))]

    @property
    def summary(self) -> str:
        return verdict(self.messages, "the alignment")

    def table(self) -> Table:
        return messages_table(self.messages)


@dataclass(frozen=True, eq=False)
class Generated:
    texts: tuple[str, ...]
    """Aligned to each other, with dashes for gaps."""
    columns: tuple[int | None, ...]
    """The alignment column that each of their columns stands for; None for an insertion."""
    never_seen: Flags
    """(sequences, columns): the letters that are part of a never-seen combination."""

    @property
    def share(self) -> float:
        """Of the sequences that have such a combination."""
        return float(self.never_seen.any(axis=1).mean())


def run(
    alignment: Sequences, progress: Progress, names: Sequence[ModelName] = MODEL_NAMES
) -> MotifModels:
    # Imported late, so that results can be used before numba has loaded.
    from motifstudio.engine.models.catalogue import FIT
    from motifstudio.engine.models.columns import ColumnCounts

    written = ColumnCounts.as_written(alignment, progress.part(0, 0.05))
    fitting, fitted = progress.part(0.05, 1), []
    for done, name in enumerate(names):
        part = fitting.part(done / len(names), (done + 1) / len(names))
        part.report(0, f"Fitting the {name} model")
        fitted.append(FIT[name](written, part))
    models, messages = tuple(fit[0] for fit in fitted), tuple(fit[1] for fit in fitted)
    return MotifModels(alignment, tuple(names), models, messages)


def letter_costs(
    models: MotifModels, name: ModelName, codes: Codes, progress: Progress, strands: Strands = None
) -> LetterCosts:
    """For one sequence without gaps, in the alignment's alphabet."""
    from motifstudio.engine.models.catalogue import scorer

    alphabet, model = models.alignment.alphabet, scorer(models[name])
    alphabet.check(codes)
    costs = model.letter_costs(codes, progress)
    if not on_both_strands(strands, alphabet):
        return costs
    return better_strand(costs, model.letter_costs(alphabet.complement[codes[::-1]], progress))


def better_strand(plus: LetterCosts, opposite: LetterCosts) -> LetterCosts:
    """The better of the costs of a sequence and of its reverse complement."""
    return opposite.on_minus_strand() if opposite.bits > plus.bits + TIED_BITS else plus


def generated(
    models: MotifModels, name: ModelName, count: int, seed: int, progress: Progress | None = None
) -> Generated:
    """Sample sequences, and mark never-seen combinations. That takes as long as fitting a tree."""
    model, progress = models[name], progress or Progress()
    most = MOST_GENERATED_LETTERS // len(model.columns)
    if not 1 <= count <= most:
        raise UserError(f"This model can generate from 1 to {most:,} sequences at a time.")
    sequences, places = model.generate(count, np.random.default_rng(seed)).aligned()
    rows = sequences.rows
    place_of = dict(zip(model.columns.tolist(), places.tolist(), strict=True))
    never_seen = np.zeros(rows.shape, np.bool_)
    for pair in dependence.dependent_pairs(models.alignment, model.columns, progress):
        both = [place_of[pair.first], place_of[pair.second]]
        for phantom in pair.phantoms:
            letters = sequences.alphabet.encode(phantom.letters.encode())
            never_seen[np.ix_((rows[:, both] == letters).all(axis=1), both)] = True
    column_at = {place: column for column, place in place_of.items()}
    columns = tuple(map(column_at.get, range(rows.shape[1])))
    return Generated(tuple(map(sequences.text, range(count))), columns, never_seen)
