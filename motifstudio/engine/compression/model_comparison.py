"""Which models suit some sequences, and the message of each for the very same data."""

from collections.abc import Sequence

from motifstudio.core.errors import UserError
from motifstudio.core.markov import KmerCounts
from motifstudio.core.message import Message
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.compression import experts, layout, names, orders, repeats
from motifstudio.engine.compression.coded import Coded, Concatenation
from motifstudio.engine.models import columns
from motifstudio.engine.models.catalogue import FIT
from motifstudio.engine.models.interface import MODEL_NAMES as MOTIF_MODELS

MOST_LETTERS = {"experts": 1_000_000_000, "repeats": 3_000_000}
"""Context included. Past these, places overflow or the fit takes too long."""

_DEFAULT_REPEATS_LETTERS = 250_000  # Higher runs the best model unasked on more, at a longer wait.
_DEFAULT_MOTIF_COLUMNS, _DEFAULT_MOTIF_LETTERS = 1000, 2_000_000
"""The same trade, for motif models."""


class ModelComparison:
    """Refuses at once whatever cannot be run. With no names wanted, it chooses the models."""

    def __init__(
        self,
        written: Sequences,
        context: Sequences | None,
        wanted: Sequence[str],
        charge_length: bool,
        progress: Progress,
    ) -> None:
        self._written, self.sequences = written, written.without_gaps(progress)
        self.context = context.without_gaps(progress) if context else None
        self._length = len(self.sequences.codes) + (len(self.context.codes) if self.context else 0)
        self.letters = layout.residue_count(self.sequences, progress)
        if not self.letters:
            raise UserError("There is nothing to compare: every letter is a gap or ambiguous.")
        if context and context.alphabet.size != written.alphabet.size:
            raise UserError("The context and the input must both be protein, or both DNA or RNA.")
        self.names = sorted(
            wanted or self._suitable(), key=lambda name: (names.effort(name), names.order(name))
        )
        for name in self.names:
            self._refuse_if_unsuited(name)

        aligned = any(name in MOTIF_MODELS for name in self.names)
        self.gaps = layout.gap_bits(written, progress) if aligned else layout.Bits(0, 0)
        self._lengths = layout.Bits(0, layout.length_bits(written, aligned) if charge_length else 0)
        self._words = KmerCounts.of(self.sequences, max(0, *map(names.order, self.names)), progress)

    def enter(self, name: str, progress: Progress) -> tuple[Message, Coded | None]:
        """A model's message, and what else it found if it is one that copies."""
        coded = None
        if name in MOTIF_MODELS:
            rows = layout.without_hints(self._written)
            _, message = FIT[name](
                columns.ColumnCounts.as_written(rows, progress.part(0, 0)), progress
            )
            return self._lengths.added_to(message), None
        if name == "experts":
            message, _, _ = coded = experts.code(
                Concatenation.of(self.sequences, self.context), progress
            )
        elif name == "repeats":
            message, _, _ = coded = repeats.code(self.sequences, self.context, progress)
        elif name == "null":
            message = orders.null_message(self.sequences.alphabet, self.letters)
        else:
            message = orders.markov_message(self._words.markov(names.order(name)))
        return self._lengths.added_to(self.gaps.added_to(message)), coded

    def _suitable(self) -> list[str]:
        written = self._written
        deepest = orders.highest_useful_order(written.alphabet, self.letters)
        chosen = ["null", *(f"markov{order}" for order in range(deepest + 1))]
        if written.alphabet.is_nucleotide and self._length <= MOST_LETTERS["experts"]:
            chosen.append("experts")
        if self._length <= _DEFAULT_REPEATS_LETTERS:
            chosen.append("repeats")
        if (
            written.is_alignment
            and written.lengths[0] <= _DEFAULT_MOTIF_COLUMNS
            and len(written.codes) <= _DEFAULT_MOTIF_LETTERS
        ):
            chosen += MOTIF_MODELS
        return chosen

    def _refuse_if_unsuited(self, name: str) -> None:
        alphabet = self._written.alphabet
        if names.order(name) > (highest := orders.highest_order(alphabet)):
            raise UserError(f"{name} has too many parameters. The highest here is markov{highest}.")
        if name in MOTIF_MODELS and not self._written.is_alignment:
            raise UserError(
                f"The {name} model needs an alignment: two or more sequences of one length."
            )
        if name == "experts" and not alphabet.is_nucleotide:
            raise UserError("The experts model is for DNA and RNA. Use repeats for protein.")
        if name in names.COPYING and self._length > MOST_LETTERS[name]:
            experts_can = name == "repeats" and alphabet.is_nucleotide
            advice = "Use experts instead" if experts_can else "Take fewer sequences at a time"
            raise UserError(
                f"The {name} model takes at most {MOST_LETTERS[name]:,} {alphabet.unit}s, and "
                f"there are {self._length:,}. {advice}."
            )
