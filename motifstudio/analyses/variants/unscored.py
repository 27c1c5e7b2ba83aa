"""The variants that could not be scored, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from motifstudio.analyses.common.columns import DataColumn, LazyValues, names_at
from motifstudio.core.arrays import Ints
from motifstudio.core.wording import counted, some_of
from motifstudio.formats.vcf import Variants

LONGEST_ALLELE = 10_000


class Reason(IntEnum):
    """Saved in projects by number."""

    OTHER_REF = 0
    OUTSIDE = 1
    NO_SEQUENCE = 2
    SYMBOLIC = 3
    UNKNOWN_LETTERS = 4
    TOO_LONG = 5
    NO_CHANGE = 6


_CAUSES = (
    "REF disagrees with the genome",
    "the position is outside the sequence",
    "the name fits no one sequence of the genome",
    "ALT is symbolic or missing",
    "an allele has letters other than A, C, G and T",
    f"an allele is over {LONGEST_ALLELE:,} bases long",
    "ALT is the same as REF",
)


@dataclass(frozen=True, eq=False)
class Unscored:
    variant: Ints
    reason: Ints
    found: Sequence[str]
    """What the genome has in place of a REF that disagrees, and otherwise nothing."""

    def __len__(self) -> int:
        return len(self.variant)

    def _misplaced(self, variants: Variants) -> tuple[int, int]:
        """How many REFs are not in the genome, and how many were looked for."""
        misplaced = int(np.count_nonzero(self.reason <= Reason.OUTSIDE))
        return misplaced, misplaced + len(variants) - len(self)

    def is_wrong_assembly(self, variants: Variants) -> bool:
        misplaced, checked = self._misplaced(variants)
        return misplaced > max(checked / 2, 1)

    def notices(self, variants: Variants) -> Iterator[str]:
        if self.is_wrong_assembly(variants):
            misplaced, checked = self._misplaced(variants)
            yield (
                f"This looks like the wrong assembly: {misplaced:,} of {checked:,} REFs disagree "
                "with the genome, and any others may agree only by chance. Use the genome that "
                "the variants were called on."
            )
        for reason in np.unique(self.reason).tolist():
            rows = np.flatnonzero(self.reason == reason)
            ids = [variants.title(index) for index in self.variant[rows[:3]]]
            instead = f", which has {self.found[rows[0]]}" * (len(rows) == 1 and not reason)
            yield (
                f"Did not score {counted(len(rows), 'variant')} where {_CAUSES[reason]}{instead}: "
                f"{some_of(ids, len(rows))}."
            )

    def columns(self, variants: Variants) -> list[DataColumn]:
        at = self.variant
        ids = LazyValues(len(at), lambda row: variants.id(at[row]))
        changes = LazyValues(len(at), lambda row: variants.change(at[row]))
        return [
            DataColumn("variant", ids, "Variant", 140, "Its ID, or else the change."),
            DataColumn("", changes, "Alleles", 190),
            *place_columns(variants, at),
            DataColumn("reason", names_at(_CAUSES, self.reason), "Reason", 300),
            DataColumn("genome", self.found, "Genome", 90, "What it has in place of REF."),
        ]


def place_columns(variants: Variants, at: Ints) -> list[DataColumn]:
    """As in the VCF, for export."""
    return [
        DataColumn("sequence", names_at(variants.names, at)),
        DataColumn("position", variants.starts[at] + 1),
        DataColumn("ref", names_at(variants.refs, at)),
        DataColumn("alt", names_at(variants.alts, at)),
    ]
