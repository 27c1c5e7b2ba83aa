"""The sites that variants make and break."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from motifstudio.analyses.common.columns import DataColumn, LazyValues, names_at, table_of
from motifstudio.analyses.scan import ScanSettings
from motifstudio.analyses.scan.analysis import _validate as validate_scan
from motifstudio.analyses.variants.alleles import AlleleCutter, Alleles
from motifstudio.analyses.variants.unscored import Unscored, place_columns
from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.formats.chromosome_names import UNMATCHED, match_names
from motifstudio.formats.tables import Table
from motifstudio.formats.vcf import Variants

if TYPE_CHECKING:
    from motifstudio.analyses.scan.preparation import Prepared

ALLELES = ("ref", "alt")
EFFECTS = ("broken", "made", "weaker", "stronger", "unchanged")
SAME_BITS = 1e-4
"""Scores are kept as 32-bit floats."""
MOST_ROWS = 10_000_000

_HITS_AT_ONCE, _LETTERS_AT_ONCE = 4_000_000, 4_000_000  # More is fewer scans, and more memory.
_USUAL_BEST_WORD = 4.0**-6
"""A short motif's hits may be this common, whatever the p-value."""


class VariantSettings(ScanSettings):
    """A scan's, so that a site is a hit here if it is one there."""


@dataclass(frozen=True, eq=False)
class VariantEffects:
    """A row for each variant and motif with a hit, in the order given. Pairs are REF, then ALT."""

    settings: VariantSettings
    variants: Variants
    motifs: tuple[Motif, ...]
    background: str
    """What the p-values are under, in words."""
    both_strands: bool
    best_only: bool
    """Whether some motif's hits are its best words, which are too common to reach the p-value."""
    name_notices: tuple[str, ...]
    unscored: Unscored
    alleles: Alleles
    """Of the variants that have a row."""
    variant: Ints
    motif: Ints
    bits: Floats
    """(rows, 2): of the best window; NaN where none fits."""
    p_value: Floats
    """(rows, 2)"""
    hit: Flags
    """(rows, 2)"""
    start: Ints
    """(rows, 2): of the best window, in the allele with its flanks."""
    reverse: Flags
    """(rows, 2)"""

    def __len__(self) -> int:
        return len(self.variant)

    @cached_property
    def gain(self) -> Floats:
        return self.bits[:, 1] - self.bits[:, 0]

    @cached_property
    def effect(self) -> Ints:
        """Indices of `EFFECTS`."""
        cases = [~self.hit[:, 1], ~self.hit[:, 0], self.gain < -SAME_BITS, self.gain > SAME_BITS]
        return np.select(cases, list(range(len(cases))), len(cases))

    @cached_property
    def counts(self) -> dict[str, int]:
        return dict(zip(EFFECTS, np.bincount(self.effect, minlength=5).tolist(), strict=True))

    @property
    def notices(self) -> tuple[str, ...]:
        return (*self.unscored.notices(self.variants), *self.name_notices)

    @property
    def threshold(self) -> str:
        beyond = ", or among a short motif’s best words" * self.best_only
        return f"p ≤ {wording.cutoff(self.settings.p_value)}{beyond}"

    @property
    def summary(self) -> str:
        left_out, counts = len(self.unscored), self.counts
        if not (scored := len(self.variants) - left_out):
            return f"Nothing was scored. {self.notices[0]}"
        subject = wording.counted(scored, "variant")
        subject = self.variants.id(0) if len(self.variants) == 1 else subject
        s = "s" * (scored == 1)
        sentence = (
            f"{subject} break{s} {wording.counted(counts['broken'], 'site')} and "
            f"make{s} {counts['made']:,} at {self.threshold}."
        )
        if kept := [f"{counts[each]:,} {each}" for each in EFFECTS[2:] if counts[each]]:
            sentence += f" Hits on both alleles: {', '.join(kept)}."
        if self.unscored.is_wrong_assembly(self.variants):
            return f"This looks like the wrong assembly: most REFs are not the genome’s. {sentence}"
        return sentence + f" Another {left_out:,} could not be scored." * bool(left_out)

    @cached_property
    def _rank(self) -> Floats:
        """Sites broken or made come first, and then the rest, each by the ratio of p-values.

        Bits would favour the sharpest matrices, in which any mismatch is costly.
        """
        size = np.abs(np.diff(np.log(np.nan_to_num(self.p_value, nan=1))))[:, 0]
        return np.asarray(self.hit.all(axis=1) * (size.max(initial=0) + 1) - size)

    @property
    def strongest(self) -> int:
        return int(self._rank.argmin()) if len(self) else 0

    def ranked(self) -> Ints:
        return np.argsort(self._rank, kind="stable")

    def table(self) -> Table:
        return table_of(self.columns())

    def columns(self) -> list[DataColumn]:
        variants, at = self.variants, self.variant
        titles = [motif.title for motif in self.motifs]
        ids = LazyValues(len(at), lambda row: variants.id(at[row]))
        return [
            DataColumn("variant", ids, "Variant", 140, "Its ID, or else the change."),
            DataColumn("motif", names_at([motif.name for motif in self.motifs], self.motif)),
            DataColumn("", names_at(titles, self.motif), "Motif", 164),
            DataColumn("effect", names_at(EFFECTS, self.effect), "Site", 84, "With ALT for REF."),
            *_of_alleles("bits", self.bits, "bits", 68, wording.number),
            DataColumn(
                "delta_bits", self.gain, "Change", 66, "In bits.", _or_blank(wording.signed)
            ),
            *_of_alleles("p_value", self.p_value, "p", 72, wording.probability),
            DataColumn("name", names_at([motif.description for motif in self.motifs], self.motif)),
            *place_columns(variants, at),
            *self._window_columns(0),
            *self._window_columns(1),
        ]

    def _window_columns(self, allele: int) -> Iterator[DataColumn]:
        name, sequences = ALLELES[allele], self.alleles.sequences
        rows, starts = self.alleles.rows_of(self.variant)[:, allele], self.start[:, allele]
        fits, reverse = ~np.isnan(self.bits[:, allele]), self.reverse[:, allele]
        firsts = self.alleles.origin[rows // 2] + starts + 1

        def match(row: int) -> str:
            width = self.motifs[self.motif[row]].width * fits[row]
            codes, alphabet = sequences[rows[row]][starts[row] :][:width], sequences.alphabet
            return alphabet.decode(alphabet.complement[codes[::-1]] if reverse[row] else codes)

        positions = LazyValues(len(self), lambda row: int(firsts[row]) if fits[row] else None)
        yield DataColumn(f"{name}_start", positions)
        yield DataColumn(f"{name}_strand", np.where(fits, np.where(reverse, "-", "+"), ""))
        yield DataColumn(f"{name}_match", LazyValues(len(self), match))


def _of_alleles(
    id: str, pairs: Floats, title: str, width: int, text: Callable[[float], str]
) -> Iterator[DataColumn]:
    for name, values in zip(ALLELES, pairs.T, strict=True):
        meaning = "Of its best window over the change."
        yield DataColumn(
            f"{name}_{id}", values, f"{name.upper()} {title}", width, meaning, _or_blank(text)
        )


def _or_blank(text: Callable[[float], str]) -> Callable[[float], str]:
    return lambda value: "" if np.isnan(value) else text(value)


def run(
    motifs: Sequence[Motif],
    genome: Genome,
    variants: Variants,
    settings: VariantSettings,
    progress: Progress,
) -> VariantEffects:
    """The background is that of a scan of the whole genome, whichever variants there are."""
    # Imported late, so that the window can show settings and results before numba has loaded.
    from motifstudio.analyses.scan.preparation import prepare
    from motifstudio.analyses.variants import scoring

    _validate(motifs, genome, settings)
    homes, renamed = _homes(genome, variants, progress)
    progress.report(0.02, "Working out thresholds")
    prepared = prepare(motifs, genome, settings, progress.part(0.02, 0.1))

    progress.report(0.1, "Scoring the alleles")
    cutter = AlleleCutter(variants, genome, homes, max(motif.width for motif in motifs))
    hits_a_letter = 2 * len(motifs) * max(settings.p_value, _USUAL_BEST_WORD)
    batches = cutter.batches(min(int(_HITS_AT_ONCE / hits_a_letter), _LETTERS_AT_ONCE))
    kept, parts, count = [], [], 0
    for number, batch in enumerate(batches):
        share = progress.part(0.1, 0.9).part(number / len(batches), (number + 1) / len(batches))
        alleles = cutter.cut(batch, share.part(0, 0.2))
        parts.append(scoring.of_batch(alleles, prepared, share.part(0.2, 1)))
        found = np.concatenate([each.variant for each in parts[-1]])
        kept.append(alleles.only(np.isin(alleles.variant, found)))
        if (count := count + len(found)) > MOST_ROWS:
            raise UserError(
                f"There are over {MOST_ROWS:,} pairs of a variant and a motif with a hit. Choose "
                "a smaller p-value, fewer motifs or fewer variants."
            )

    alleles, by_motif = Alleles.joined(kept), list(map(scoring.joined, zip(*parts, strict=True)))

    def p_values(index: int) -> Floats:
        scored = by_motif[index]
        return scoring.p_values(scored, alleles, prepared, index, settings.p_value, progress)

    filled = np.concatenate(progress.part(0.9, 1).map(p_values, range(len(motifs))))
    rows = scoring.joined(by_motif)
    motif = np.repeat(np.arange(len(motifs)), [len(each.variant) for each in by_motif])
    order = np.argsort(rows.variant, kind="stable")
    return VariantEffects(
        settings,
        variants,
        tuple(motifs),
        _described(prepared),
        prepared.both_strands,
        bool(prepared.scanner.best_only),
        renamed,
        cutter.unscored,
        alleles,
        rows.variant[order],
        motif[order],
        rows.bits[order],
        filled[order],
        ~np.isnan(rows.p_value[order]),
        rows.start[order],
        rows.reverse[order],
    )


def _described(prepared: "Prepared") -> str:
    (_, model), *others = prepared.backgrounds.named
    if not model.counts.any():
        return "a uniform background"
    kind = f"a mixture of {1 + len(others)} Markov models" if others else "a Markov model"
    return f"{kind} of order {model.order} learned from the genome"


def _homes(genome: Genome, variants: Variants, progress: Progress) -> tuple[Ints, tuple[str, ...]]:
    """Each variant's sequence in the genome, and a notice if a name had to be interpreted."""
    found = match_names(genome.names, dict.fromkeys(variants.names), progress)
    matched = {name: genome.names[index] for name, index in found.items() if index != UNMATCHED}
    if not matched:
        raise UserError(
            f"The variants lie on {wording.some_of([*found], len(found))}, and the sequences are "
            f"called {wording.some_of(genome.names, len(genome))}. Each name must fit just one."
        )
    homes = np.fromiter(map(found.__getitem__, variants.names), np.int64, len(variants))
    renamed = {name: meant for name, meant in matched.items() if name != meant}
    given, meant = (wording.some_of([*each], len(renamed)) for each in (renamed, renamed.values()))
    return homes, (f"Took {given} to mean {meant}.",) * bool(renamed)


def _validate(motifs: Sequence[Motif], genome: Genome, settings: VariantSettings) -> None:
    if not genome.alphabet.is_nucleotide:
        raise UserError("Variants need a genome of DNA or RNA, and these sequences are protein.")
    validate_scan(motifs, genome, settings, None)
    if anchored := [motif.name for motif in motifs if motif.at_start or motif.at_end]:
        raise UserError(
            f"The pattern {anchored[0]} is tied to a sequence’s end. Give it without < and >."
        )
