"""Scanning sequences for known motifs, and ranking the motifs by their excess of hits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field, field_validator

from motifstudio.analyses.common.settings import (
    Advanced,
    Labels,
    Settings,
    Strands,
)
from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.genes import Genes
from motifstudio.core.genome import Genome, LoadedGenome
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.engine import tails
from motifstudio.engine.models.forest import Forest
from motifstudio.engine.scanning.enrichment import Counts, over_chance, over_control
from motifstudio.engine.scanning.pattern import CERTAIN, MAX_WIDTH, PatternHits
from motifstudio.formats.genomes.file import GenomeFile
from motifstudio.formats.nearest_genes import GeneLookup
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import Table
from motifstudio.formats.word import spacings_of

MOST_MOTIFS = 10_000
HIGHEST_PROTEIN_ORDER = 2
ASSUMED_SITES = 20
"""For a motif whose file gives only probabilities."""
SIGNIFICANT = 0.05

MotifModel = Literal["matrix", "tree"]


class ScanSettings(Settings):
    p_value: float = Field(
        1e-4,
        gt=0,
        le=1,
        title="P-value",
        description="A hit scores so well that at most this share of background windows would.",
    )
    background: Annotated[
        Literal["auto", "uniform", "0", "1", "2", "3", "4", "5"],
        Labels(
            auto="Fitted to the sequences",
            **{"0": "Letter frequencies"},
            **{order: f"Order {order}" for order in "12345"},
        ),
    ] = Field(
        "auto",
        title="Background",
        description="What chance looks like: whichever model fits the sequences, all letters "
        "equally likely, or a Markov model of this order, learned from all of them together.",
    )
    best_words: Annotated[bool, Advanced] = Field(
        True,
        title="Best words",
        description="List a motif's best words even if they are too common to reach the p-value.",
    )
    strands: Strands = Field(
        None,
        title="Strands",
        description="Whether hits may lie on the reverse strand too. Left open, only in DNA.",
    )

    @field_validator("background", mode="before")
    @classmethod
    def _spelled(cls, background: object) -> str:
        return str(background)

    @property
    def order(self) -> int | None:
        return int(self.background) if self.background.isdigit() else None


@dataclass(frozen=True, eq=False)
class Ranking:
    """Columns, with the motif whose excess of hits is surest first."""

    motif: Ints
    """Its index in the scan."""
    name: tuple[str, ...]
    hits: Ints
    expected: Floats
    """By chance, or from the control's rate of hits."""
    enrichment: Floats
    """Hits over expected; NaN where none is expected."""
    p_value: Floats
    q_value: Floats


@dataclass(frozen=True, eq=False)
class Scan:
    sequences: Sequences
    """Without gaps. Of a genome on disk, `SparseSequences` with the letters round the hits."""
    settings: ScanSettings
    frequencies: Floats
    """(residues,): those that bits are measured against; uniform unless an order was named."""
    fitted_order: int | None
    """That of the model fitted where no order was named, unless uniform letters would do."""
    both_strands: bool
    motifs: tuple[Motif, ...]
    """In the order given."""
    found: tuple[PatternHits, ...]
    ranking: Ranking
    controlled: bool
    notices: tuple[str, ...]
    components: int = 1
    """How many Markov models the fitted one mixes."""
    best_only: tuple[int, ...] = ()
    """The motifs whose hits are their best words, which are too common to reach the p-value."""
    genome: GenomeFile | None = None
    """Where the letters that were not kept are."""
    sampled: bool = False
    """Whether the letters were so many that a background was fitted to a sample of them."""

    @cached_property
    def significant(self) -> Ints:
        """For each motif in the order given, its hits whose q-value is `SIGNIFICANT` or less."""
        levels = (int(np.count_nonzero(each.q_values <= SIGNIFICANT)) for each in self.found)
        pairs = zip(self.found, levels, strict=True)
        return np.array([np.count_nonzero(each.level < n) if n else 0 for each, n in pairs])

    @property
    def background(self) -> str:
        """What the p-values are under, in words."""
        fitted = self.settings.background == "auto"
        order = self.fitted_order if fitted else self.settings.order
        if order is None:
            return "a uniform background"
        mixed = f"a mixture of {self.components} Markov backgrounds"
        model = mixed if self.components > 1 else "a Markov background"
        return f"{model} of order {order} learned from {self.fitted_to}"

    @property
    def fitted_to(self) -> str:
        return "an even sample of " * self.sampled + "the sequences"

    @property
    def exact(self) -> bool:
        """Whether the hits are a typed pattern's matches, to which the p-value sets no limit."""
        return all(motif.exact for motif in self.motifs)

    @property
    def summary(self) -> str:
        if len(self.motifs) == 1:
            return self.sentence(0)
        ranking, count = self.ranking, len(self.motifs)
        baseline = "in the control" if self.controlled else "by chance"
        if enriched := int((ranking.q_value <= SIGNIFICANT).sum()):
            excess = (
                f"{enriched:,} of {count:,} motifs {'is' if enriched == 1 else 'are'} commoner "
                f"than {baseline}, most surely {self.motifs[ranking.motif[0]].title}."
            )
        else:
            excess = f"None of {count:,} motifs is clearly commoner than {baseline}."
        sentences = [excess]
        # Each motif's q-values ignore the others, so one in twenty would seem to stand out.
        surest = np.array([found.q_values.min(initial=1) for found in self.found])
        if not enriched and surest.min() * count <= SIGNIFICANT:
            best = int(surest.argmin())
            sentences.insert(0, f"{self.motifs[best].title}: {self._standing_out(best)}.")
        hits = wording.counted(int(ranking.hits.sum()), "hit")
        if self.exact:
            return f"{hits} to the pattern, over its {count:,} spacings. {' '.join(sentences)}"
        beyond = " or to a short motif's best words" * bool(self.best_only)
        cutoff = wording.cutoff(self.settings.p_value)
        return f"{' '.join(sentences)} In all, {hits} at p ≤ {cutoff}{beyond}."

    def table(self) -> Table:
        """Every hit, motif by motif in the order given."""
        pairs = zip(self.motifs, self.found, strict=True)
        return site_table(
            [(m.name, hits.hits(self.sequences)) for m, hits in pairs], self.sequences
        )

    def sentence(self, rank: int, where: str = "") -> str:
        """One motif's result, led by what stands out: its best hits, or else their number."""
        index = int(self.ranking.motif[rank])
        found = self.found[index]
        cutoff = f"at p ≤ {wording.cutoff(self.settings.p_value)}"
        if self.motifs[index].exact:
            cutoff = f"to the pattern (p = {wording.cutoff(found.best_p_value)})"
        elif index in self.best_only:
            cutoff = f"to its best words (p = {wording.cutoff(found.best_p_value)})"
        hits = f"{wording.counted(len(found), 'hit')} {cutoff}{where}; {self.explained(rank)}"
        enriched = self.ranking.q_value[rank] <= SIGNIFICANT
        # What stands out from the background may be as common in the control.
        if self.controlled and not enriched and self.significant[index] == len(found) > 0:
            return f"No clear excess over the control: {hits}."
        if self.significant[index]:
            return f"{self._standing_out(index)}. In all, {hits}."
        if enriched:
            return f"{hits}. That is a clear excess, though no one hit stands out."
        return f"Nothing stands out: {hits}." if len(found) else f"{hits}."

    def _standing_out(self, index: int) -> str:
        count = int(self.significant[index])
        verb = "stands" if count == 1 else "stand"
        return f"{wording.counted(count, 'hit')} {verb} out from chance (q ≤ {SIGNIFICANT})"

    def explained(self, rank: int) -> str:
        source = "the control would give" if self.controlled else "chance would give"
        return f"{source} {wording.about(self.ranking.expected[rank])}"


def of_alignment(name: str, alignment: Sequences, model: MotifModel, progress: Progress) -> Motif:
    """The motif that some aligned sites make."""
    tally = Tally.of_alignment(alignment, progress.part(0, 0.1))
    _check_width(name, tally.width)
    if tally.counts[:, alignment.alphabet.gap].any():
        raise UserError(
            "A scan needs sites without gaps. To allow for gaps, score the sequences with a "
            "profile HMM."
        )
    matrix = tally.as_matrix(name)
    if model == "matrix":
        return matrix
    from motifstudio.analyses import motif_models  # Few scans need it.

    tree = motif_models.run(alignment, progress.part(0.1, 1), ["tree"])["tree"]
    assert isinstance(tree, Forest)
    return replace(matrix, tree=tree)


def of_word(typed: str, alphabet: Alphabet) -> list[Motif]:
    """A motif for each spacing of a word or pattern. A protein's matches exactly, as in PROSITE."""
    # A peptide such as RASA could be taken for DNA, while T and U may stand for each other.
    spacings = spacings_of(typed, None if alphabet.is_nucleotide else alphabet)
    return [replace(motif, exact=not alphabet.is_nucleotide) for motif in spacings]


def run(
    motifs: Sequence[Motif],
    sequences: Sequences | Genome,
    settings: ScanSettings,
    progress: Progress,
    control: Sequences | None = None,
    features: Genes | None = None,
) -> Scan:
    """A `control` changes only the ranking: it is scanned with the same thresholds.

    `features` take the place of any genes that the sequences have, as what hits are named by.
    """
    # Imported late, so that the window can show settings and results before numba has loaded.
    from motifstudio.analyses.scan.preparation import prepare

    sought = tuple(motif.with_probabilities() for motif in motifs)
    _validate(sought, sequences, settings, control)
    notices = () if features is None else _gene_notices(features, sequences)
    prepared = prepare(sought, sequences, settings, progress.part(0, 0.1))
    source, scanner, backgrounds = prepared.source, prepared.scanner, prepared.backgrounds

    progress.report(0.1, "Scanning")
    letters = source.letter_count + (control.letter_count if control else 0)
    split = 1 - 0.9 * source.letter_count / max(letters, 1)
    baseline = None
    if control:
        baseline = Counts.of(
            scanner.scan(control.without_gaps(progress), progress.part(0.1, split))
        )
    found = scanner.scan(source, progress.part(split, 1))
    held = source if isinstance(source, Sequences) else source.kept()
    return Scan(
        held if features is None else replace(held, genes=features),
        settings,
        prepared.frequencies,
        backgrounds.fitted[0][1].order if backgrounds.fitted else None,
        prepared.both_strands,
        sought,
        found,
        _rank(sought, Counts.of(found), baseline, progress),
        baseline is not None,
        (*_notices(sought, found, settings), *notices),
        len(backgrounds.named),
        scanner.best_only,
        sequences if isinstance(sequences, GenomeFile) else None,
        prepared.sampled,
    )


def _validate(
    motifs: Sequence[Motif],
    sequences: Sequences | Genome,
    settings: ScanSettings,
    control: Sequences | None,
) -> None:
    alphabet = sequences.alphabet
    if not 1 <= len(motifs) <= MOST_MOTIFS:
        raise UserError(f"A scan takes from 1 to {MOST_MOTIFS:,} motifs, not {len(motifs):,}.")
    for motif in motifs:
        _check_width(motif.name, motif.width)
        if motif.alphabet.size != alphabet.size:
            raise UserError(
                f"The motif {motif.name} is {motif.alphabet.label}, and the sequences are "
                f"{alphabet.label}. If an alphabet was guessed wrongly, overrule it."
            )
    if control and control.alphabet.size != alphabet.size:
        raise UserError(
            f"The control is {control.alphabet.label}, and the sequences are {alphabet.label}."
        )
    if not alphabet.is_nucleotide and (settings.order or 0) > HIGHEST_PROTEIN_ORDER:
        raise UserError(f"A protein's background can be of order {HIGHEST_PROTEIN_ORDER} at most.")


def _gene_notices(genes: Genes, sequences: Sequences | Genome) -> tuple[str, ...]:
    """Genes of another assembly are refused here, before a long scan."""
    held = sequences.sequences if isinstance(sequences, LoadedGenome) else sequences
    if isinstance(held, Sequences):
        return GeneLookup(genes, [held.chromosome(row) for row in range(len(held))]).notices
    return GeneLookup(genes, held.names).notices


def _check_width(name: str, width: int) -> None:
    if not 1 <= width <= MAX_WIDTH:
        raise UserError(f"The motif {name} has {width:,} columns; a scan takes 1 to {MAX_WIDTH}.")


def _rank(
    motifs: Sequence[Motif], counts: Counts, control: Counts | None, progress: Progress
) -> Ranking:
    hits = counts.hits
    expected, log_p = (
        over_chance(counts, progress)
        if control is None
        else over_control(counts, control, progress)
    )
    enrichment = hits / np.where(expected > 0, expected, np.nan)
    order = np.lexsort([-hits, log_p])
    p_values = np.exp(log_p[order]).clip(1e-300)
    return Ranking(
        order,
        tuple(motifs[index].name for index in order),
        hits[order].astype(np.int64),
        expected[order],
        enrichment[order],
        p_values,
        tails.false_discovery_rates(p_values),
    )


def _notices(
    motifs: Sequence[Motif], found: Sequence[PatternHits], settings: ScanSettings
) -> tuple[str, ...]:
    def subject(count: int) -> str:
        return "the motif" if len(motifs) == 1 else wording.counted(count, "motif")

    notices = []
    scored = [f for motif, f in zip(motifs, found, strict=True) if not motif.exact]
    unreached = [f.best_p_value for f in scored if f.best_p_value > settings.p_value]
    out_of_reach = [p_value for p_value in unreached if p_value < CERTAIN]
    if flat := len(unreached) - len(out_of_reach):
        notices.append(f"Every window scores the same under {subject(flat)}, so none stands out.")
    if out_of_reach:
        outcome = "Only the best words are listed, with their own p-values"
        notices.append(
            f"Even a perfect match to {subject(len(out_of_reach))} is too common to reach "
            f"p ≤ {wording.cutoff(settings.p_value)}. "
            f"{outcome if settings.best_words else 'None is listed'}."
        )
    if no_room := sum(not f.windows for f in found):
        notices.append(f"No run of known letters is long enough to hold {subject(no_room)}.")
    if unsized := sum(not (motif.sites_known or motif.exact) for motif in motifs):
        notices.append(
            f"The number of sites behind {subject(unsized)} is not given, so {ASSUMED_SITES} "
            f"was assumed."
        )
    return tuple(notices)
