"""Align sequences with a model of their population in the costs, and say which are related."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from pydantic import Field

from motifstudio.analyses.common.columns import DataColumn, names_at, table_of
from motifstudio.analyses.common.settings import Advanced, Labels, NucleotidesOnly, Settings
from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import quoted
from motifstudio.engine.pairwise.strands import joined, only, other_strand
from motifstudio.formats.stretches import region_columns
from motifstudio.formats.tables import Table

if TYPE_CHECKING:
    from motifstudio.engine.pairwise.comparison import PairSearch

MOST_LETTERS = 5_000_000
LONGEST = 1_000_000
MOST_PAIRS = 1_000_000
MOST_CELLS_IN_A_PAIR = 1_000_000_000
MOST_CELLS = 1_000_000_000_000
HIGHEST_PROTEIN_ORDER = 2


class AlignSettings(Settings):
    mode: Annotated[
        Literal["local", "global"], Labels(**{"local": "Best parts", "global": "End to end"})
    ] = Field(
        "local",
        title="Align",
        description="A local alignment covers the parts that are alike; a global one covers both "
        "sequences from end to end.",
    )
    order: int | None = Field(
        None,
        ge=0,
        le=5,
        title="Population order",
        description="How many letters of context the Markov model of all the sequences uses. By "
        "default, the order with the shortest message.",
    )
    both_strands: Annotated[bool, Advanced, NucleotidesOnly] = Field(
        True,
        title="Both strands",
        description="Also try the reverse complement of each nucleotide target.",
    )
    local_bias: Annotated[bool, Advanced] = Field(
        True,
        title="Follow local bias",
        description="The population model also follows each sequence's own composition, words and "
        "tandem repeats. Without this, low-complexity sequences may be wrongly called related.",
    )
    false_positive_rate: Annotated[float, Advanced] = Field(
        0.01,
        ge=1e-12,
        le=0.5,
        title="False positive rate",
        description="At most this share of unrelated pairs is called related.",
    )
    identity: Annotated[float | None, Advanced] = Field(
        None,
        ge=0.2,
        le=0.99,
        title="Expected identity",
        description="The share of paired letters that relatives have in common. By default, 0.74 "
        "for nucleotides and 0.28 for protein.",
    )

    @property
    def threshold(self) -> float:
        """The bits that make a pair related: chance reaches odds of k at most once in k times."""
        return -math.log2(self.false_positive_rate)


@dataclass(frozen=True, eq=False)
class Alignments:
    """Arrays have an entry for each pair. Ends are zero-based, half-open, on the plus strand."""

    queries: Sequences
    targets: Sequences
    """Both without gaps, and in one alphabet."""
    within: bool
    """Whether one set was compared with itself."""
    settings: AlignSettings
    order: int
    """Of the population's Markov model."""
    query: Ints
    target: Ints
    bits: Floats
    """Related against unrelated, summed over alignments and strands."""
    reverse: Flags
    """Whether the best alignment is with the target's reverse complement."""
    query_start: Ints
    query_end: Ints
    target_start: Ints
    target_end: Ints

    def __len__(self) -> int:
        return len(self.bits)

    @property
    def related(self) -> Flags:
        return self.bits >= self.settings.threshold

    @property
    def summary(self) -> str:
        best, found = int(self.bits.argmax()), int(self.related.sum())
        names = (
            f"{self.queries.names[self.query[best]]} and {self.targets.names[self.target[best]]}"
        )
        bits, needed = wording.signed(self.bits[best]), wording.signed(self.settings.threshold)
        if len(self) == 1:
            verdict = "are related" if found else "show no sign of being related"
            return f"{names} {verdict}: {bits} bits, where it takes {needed}."
        if not found:
            return (
                f"None of the {len(self):,} pairs is related: the best, {names}, has {bits} bits, "
                f"where it takes {needed}."
            )
        return (
            f"{found:,} of {len(self):,} pairs {'is' if found == 1 else 'are'} related; the best, "
            f"{names}, has {bits} bits."
        )

    def columns(self) -> list[DataColumn]:
        """One-based and inclusive."""
        bits = "How much shorter the two are to describe as relatives."
        related = "Whether that is more than chance allows."
        return [
            DataColumn("query", names_at(self.queries.names, self.query), "Query", 96),
            DataColumn("target", names_at(self.targets.names, self.target), "Target", 96),
            DataColumn("bits", self.bits, "Bits", 68, bits, wording.signed),
            DataColumn("related", self.related, "Related", 62, related),
            DataColumn("query_start", self.query_start + 1),
            DataColumn("query_end", self.query_end),
            DataColumn("target_start", self.target_start + 1),
            DataColumn("target_end", self.target_end),
            DataColumn("strand", np.where(self.reverse, "-", "+")),
        ]

    def table(self) -> Table:
        return {
            **table_of(self.columns()),
            **region_columns(self.queries, self.query, "query_"),
            **region_columns(self.targets, self.target, "target_"),
        }


@dataclass(frozen=True, eq=False)
class PairDetail:
    """When `reverse`, the target is its reverse complement throughout, and counted along that."""

    reverse: bool
    query_row: str
    target_row: str
    """The best alignment, with gaps."""
    confidence: Floats
    """(columns,): the probability that the letters are paired, or that a letter has no partner."""
    path: Ints
    """(columns + 1, 2): the query and target letters before each column, and after the last."""
    density: Floats
    """(query, target): the posterior probability of pairing, from 0 to 1, in blocks."""
    scale: tuple[int, int]
    """The query and target letters in a block of `density`."""
    related_bits: float
    unrelated_bits: float
    """The lengths of the two messages that state both sequences, given the population."""
    related: bool
    smith_waterman: float
    shuffled_scores: Floats
    shuffle_p_value: float
    shuffle_related: bool

    @property
    def bits(self) -> float:
        return self.unrelated_bits - self.related_bits

    @property
    def summary(self) -> str:
        bits = f"{wording.signed(self.bits)} bits"
        p = f"p = {wording.probability(self.shuffle_p_value)}"
        if self.shuffle_p_value < 1e-99:
            p = "p < 1e−99"
        match self.related, self.shuffle_related:
            case True, True:
                return f"Related ({bits}), and a shuffling test agrees ({p})."
            case True, False:
                return f"Related ({bits}), though a shuffling test would have missed it ({p})."
            case False, True:
                return (
                    f"Not shown to be related ({bits}), though a shuffling test would have said "
                    f"so ({p}): shuffling destroys the patterns that such sequences share anyway."
                )
            case _:
                return f"Not shown to be related ({bits}), and a shuffling test agrees ({p})."


def run(
    queries: Sequences, targets: Sequences, settings: AlignSettings, progress: Progress
) -> Alignments:
    """Given one object twice, each pair of its sequences is aligned once."""
    within = queries is targets
    queries, targets = _in_one_alphabet(
        queries.without_gaps(progress), targets.without_gaps(progress)
    )
    _check(queries, targets, within, settings)
    if within:
        query, target = np.triu_indices(len(queries), 1)
    else:
        query, target = np.divmod(np.arange(len(queries) * len(targets)), len(targets))
    progress.report(0, "Aligning")
    comparison = _comparison(queries, None if within else targets, settings, progress)
    bits, reverse, ends = comparison.score(query, target, progress)
    order = comparison.populations[0].order
    return Alignments(
        queries, targets, within, settings, order, query, target, bits, reverse, *ends
    )


def detail(alignments: Alignments, pair_index: int, progress: Progress) -> PairDetail:
    from motifstudio.engine.pairwise.shuffling import shuffling_test

    progress.report(0, "Weighing the alignments")
    found, settings, k = alignments, alignments.settings, pair_index
    targets = None if found.within else found.targets
    comparison = _comparison(found.queries, targets, settings, progress)
    query, target = only(found.queries, found.query[k]), only(found.targets, found.target[k])
    unrelated = comparison.unrelated_bits(query, target, progress)
    reverse, ends = bool(found.reverse[k]), np.array([found.query_end[k], found.target_end[k]])
    if reverse:
        target, ends[1] = other_strand(target), len(target.codes) - found.target_start[k]
    best = comparison.posterior(query, target, reverse, ends, progress.part(0, 0.5))

    progress.report(0.5, "Shuffling")
    shuffled = shuffling_test(query.codes, target.codes, query.alphabet, progress.part(0.5, 1))
    # The strand was chosen as the better of those tried.
    p_value = min(shuffled.p_value * len(comparison.populations), 1.0)
    return PairDetail(
        reverse=reverse,
        query_row=_gapped(query, best.path[:, 0]),
        target_row=_gapped(target, best.path[:, 1]),
        confidence=best.confidence,
        path=best.path,
        density=best.density,
        scale=best.scale,
        related_bits=unrelated - float(found.bits[k]),
        unrelated_bits=unrelated,
        related=bool(found.related[k]),
        smith_waterman=shuffled.score,
        shuffled_scores=shuffled.scores,
        shuffle_p_value=p_value,
        shuffle_related=p_value <= settings.false_positive_rate,
    )


def _comparison(
    queries: Sequences, targets: Sequences | None, settings: AlignSettings, progress: Progress
) -> "PairSearch":
    # Imported late, so that settings and results can be used before numba has loaded.
    from motifstudio.engine.pairwise import population
    from motifstudio.engine.pairwise.comparison import PairSearch
    from motifstudio.engine.pairwise.scoring import PairHmm

    pool = queries if targets is None else joined([queries, targets])
    both = settings.both_strands and pool.alphabet.is_nucleotide
    populations = [
        population.fit(strand, settings.order, settings.local_bias, progress)
        for strand in ([pool, other_strand(pool)] if both else [pool])
    ]
    descent = PairHmm.usual(pool.alphabet, settings.identity)
    last = queries if targets is None else targets
    return PairSearch(pool, last, populations, descent, settings.mode == "local")


def _gapped(sequence: Sequences, letters_before: Ints) -> str:
    alphabet, letters = sequence.alphabet, sequence.codes[letters_before[1:] - 1]
    return alphabet.decode(np.where(np.diff(letters_before), letters, alphabet.gap))


def _in_one_alphabet(queries: Sequences, targets: Sequences) -> tuple[Sequences, Sequences]:
    if queries.alphabet.is_nucleotide != targets.alphabet.is_nucleotide:
        raise UserError(
            f"The queries are {queries.alphabet.label} and the targets are "
            f"{targets.alphabet.label}. Align sequences of one kind, or correct the alphabet."
        )
    same = queries.alphabet is targets.alphabet
    return queries, targets if same else targets.recoded(queries.alphabet)


def _check(queries: Sequences, targets: Sequences, within: bool, settings: AlignSettings) -> None:
    pairs = math.comb(len(queries), 2) if within else len(queries) * len(targets)
    if pairs == 0:
        raise UserError("It takes two sequences to align. Choose another to align this one with.")
    if not queries.alphabet.is_nucleotide and (settings.order or 0) > HIGHEST_PROTEIN_ORDER:
        raise UserError(
            f"For protein, choose a population order of {HIGHEST_PROTEIN_ORDER} or less."
        )
    for sequences in (queries, targets):
        if sequences.lengths.min() == 0:
            name = sequences.names[int(sequences.lengths.argmin())]
            raise UserError(f"{quoted(name)} has no letters to align. Remove it.")
    if within:
        letters, cells = len(queries.codes), len(queries.codes) ** 2 - (queries.lengths**2).sum()
        cells //= 2
        longest = np.partition(queries.lengths, -2)[-2:].tolist()
    else:
        letters = len(queries.codes) + len(targets.codes)
        cells = len(queries.codes) * len(targets.codes)
        longest = [int(queries.lengths.max()), int(targets.lengths.max())]
    fewer, shorter = "Align fewer sequences at a time", "Cut out the regions of interest"
    for what, amount, limit, fix in (
        ("The longest sequence has {:,} letters", max(longest), LONGEST, shorter),
        (
            "The longest pair's lengths multiply to {:,}",
            math.prod(longest),
            MOST_CELLS_IN_A_PAIR,
            shorter,
        ),
        ("There are {:,} pairs", pairs, MOST_PAIRS, fewer),
        ("There are {:,} letters", letters, MOST_LETTERS, fewer),
        ("There are {:,} pairs of letters to compare", cells, MOST_CELLS, fewer),
    ):
        if amount > limit:
            raise UserError(f"{what.format(amount)}, and the limit is {limit:,}. {fix}.")
