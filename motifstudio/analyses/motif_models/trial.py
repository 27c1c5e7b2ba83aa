"""One sequence under each of an alignment's models, or under a motif as it was used."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from motifstudio.analyses.common.breakdown import Breakdown
from motifstudio.analyses.common.motif_score import MotifScorer
from motifstudio.analyses.common.settings import Strands
from motifstudio.analyses.motif_models import MotifModels, letter_costs
from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Floats
from motifstudio.core.progress import Progress
from motifstudio.engine.models.interface import LetterCosts
from motifstudio.formats.tables import Table

LONGEST_QUOTED = 24
MOTIF = "motif"


@dataclass(frozen=True, eq=False)
class Trial:
    letters: str
    costs: Mapping[str, LetterCosts]
    """By model. A motif's own comes first, under `MOTIF`."""
    motif_name: str = ""

    @cached_property
    def breakdowns(self) -> dict[str, Breakdown]:
        return {name: Breakdown(costs.bits, costs.terms) for name, costs in self.costs.items()}

    def shown(self, name: str) -> LetterCosts:
        """With the terms rounded as they are listed."""
        return replace(self.costs[name], terms=self.breakdowns[name].shown_terms)

    @cached_property
    def reach(self) -> Floats:
        """The bits of every letter under every model, which a shared axis must cover."""
        return np.concatenate([self.shown(name).letter_bits for name in self.costs])

    @property
    def summary(self) -> str:
        subject = self.letters if len(self.letters) <= LONGEST_QUOTED else "this sequence"
        if MOTIF in self.costs:
            costs = self.costs[MOTIF]
            covered = np.flatnonzero(~costs.flanking)
            place = f" at {wording.span(range(covered[0], covered[-1] + 1))}"
            place *= bool(costs.flanking.any())
            return (
                f"Under {self.motif_name}, {subject} scores {wording.signed(costs.bits)} bits"
                f"{place}{' on the minus strand' * costs.reverse}."
            )
        ranked = sorted(self.costs, key=lambda name: self.costs[name].bits)
        worst, best = (
            f"{wording.signed(self.costs[name].bits)} under {name}"
            for name in (ranked[0], ranked[-1])
        )
        if len(scores := {wording.signed(costs.bits) for costs in self.costs.values()}) == 1:
            return f"In bits, {subject} scores {scores.pop()} under every model."
        return f"In bits, {subject} scores from {worst} to {best}."

    def label(self, name: str) -> str:
        if name == MOTIF:
            return "the motif"
        return f"{name} of its sites" if MOTIF in self.costs else name

    def title(self, name: str) -> str:
        costs = self.costs[name]
        strand = ", minus strand" * costs.reverse
        return f"{self.label(name)}: {wording.signed(costs.bits)} bits{strand}"

    def remark(self, name: str) -> str:
        """The bars' sum and what they do not account for, which add up to the title."""
        shown = self.shown(name)
        if not (
            rest := {label: bits for label, bits in shown.remainders.items() if round(bits, 1)}
        ):
            return ""
        parts = {"bars": float(shown.letter_bits.sum()), **rest}
        return ", ".join(f"{label} {wording.signed(bits)}" for label, bits in parts.items())

    def notes(self, name: str) -> dict[int, str]:
        costs = self.costs[name]
        kinds = (("inserted", costs.inserted), ("in a flank", costs.flanking))
        return {index: note for note, flags in kinds for index in np.flatnonzero(flags).tolist()}

    def table(self) -> Table:
        """A row for each letter, then for each other part. Each column sums to its score."""
        remainders = {name: costs.remainders for name, costs in self.costs.items()}
        others = list(dict.fromkeys(label for parts in remainders.values() for label in parts))
        return {
            "position": [*range(1, len(self.letters) + 1), *[None] * len(others)],
            "letter": [*self.letters, *others],
            **{
                f"{name}_bits": np.append(
                    costs.letter_bits, [remainders[name].get(label, 0.0) for label in others]
                )
                for name, costs in self.costs.items()
            },
        }


def run(
    alphabet: Alphabet,
    motif: MotifScorer | None,
    models: MotifModels | None,
    codes: Codes,
    strands: Strands,
    progress: Progress,
) -> Trial:
    """A motif's own model takes the place of a matrix refitted to its sites."""
    costs = {MOTIF: motif.letter_costs(codes, strands, progress)} if motif else {}
    for name in models.names if models else ():
        if models and not (motif and name == "matrix"):
            costs[name] = letter_costs(models, name, codes, progress, strands)
    return Trial(alphabet.decode(codes), costs, motif.name if motif else "")
