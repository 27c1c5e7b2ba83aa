"""A sequence logo: the height and width of every letter, and the reasons for them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from motifstudio.analyses.logo.settings import LogoSettings, unsuited_schemes
from motifstudio.core import wording
from motifstudio.core.alphabet import STOP, Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.tally import Tally
from motifstudio.engine.information import confidence_interval, relative_entropy, sampling_bias
from motifstudio.engine.models.background import background as usual_frequencies
from motifstudio.formats.tables import Table


@dataclass(frozen=True, eq=False)
class Logo:
    alphabet: Alphabet
    settings: LogoSettings
    letters: str
    """The residues, and the stop when there is one."""
    columns: range
    """Zero-based numbers of the columns shown."""
    counts: Floats
    """(columns, letters)"""
    probabilities: Floats
    """(columns, letters), among the rows that have a letter."""
    occupancy: Floats
    """(columns,): the share of rows with a letter, drawn as the stack's width."""
    bits: Floats
    bias: Floats
    """(columns,): the small-sample correction that was subtracted."""
    depth: float | None
    """The number of rows, if known."""
    effective_depth: float | None = None
    """For weighted rows, the number of equal rows that would be as noisy."""
    intervals: Floats | None = None
    """(columns, 2): the ends of the error bars, in bits."""
    full_width: int = 0
    """The number of columns before any were cropped."""
    sample_note: str = ""
    """What n counts, where that is not plain."""

    def position(self, index: int) -> int:
        """The number that people read under a stack."""
        return self.settings.numbering.position(self.columns[index])

    def label(self, index: int) -> str:
        return self.settings.numbering.label(self.columns[index])

    @cached_property
    def heights(self) -> Floats:
        in_bits = self.settings.units == "bits"
        return self.probabilities * self.bits[:, None] if in_bits else self.probabilities

    @cached_property
    def ceiling(self) -> float:
        """The top of the axis, which grows when a rare letter is worth more than usual."""
        if self.settings.units == "probability":
            return 1.0
        tops = self.bits if self.intervals is None else self.intervals
        usual, tallest = math.log2(self.alphabet.size), float(tops.max(initial=0))
        return usual if tallest <= usual + 1e-9 else math.ceil(2 * tallest) / 2

    @property
    def summary(self) -> str:
        if not self.bits.any():
            cause = " once the small sample is allowed for" if self.bias.any() else ""
            return f"No column holds any information{cause}."
        weighed = self.bits * self.occupancy
        best = int(weighed.argmax())
        letter = int(self.probabilities[best].argmax())
        is_alone = np.isclose(weighed, weighed[best]).sum() == 1
        return (
            f"{weighed.sum():,.1f} bits in {wording.counted(len(self.columns), 'column')}; "
            f"position {self.label(best)} says {'most' if is_alone else 'as much as any'}, with "
            f"{self.probabilities[best, letter]:.0%} {self.letters[letter]}."
        )

    @property
    def sample_size(self) -> str:
        if self.effective_depth is not None:
            return f"weighted by counts, effective n = {self.effective_depth:,.1f}"
        return "" if self.depth is None else f"n = {round(self.depth):,} {self.sample_note}".strip()

    @cached_property
    def footnote(self) -> str:
        """Everything that a reader needs to know why the letters are this size."""
        settings = self.settings
        parts = [] if self.depth is None else [self.sample_size]
        if settings.units == "bits":
            backgrounds = {
                "uniform": "uniform background",
                "input": "background from the input",
                "gc": f"background {settings.gc_percent:g}% GC",
                "proteins": "background of typical proteins",
            }
            parts += [backgrounds[settings.background], self._correction_note()]
            if self.intervals is not None:
                parts.append("error bars are 95% confidence intervals")
            elif settings.error_bars:
                parts.append("no error bars, as the sample size is unknown")
        if not settings.crop(self.full_width):
            parts.append("all columns, as none is in the range asked for")
        elif len(self.columns) < self.full_width and self.columns == settings.crop(self.full_width):
            parts.append(f"{len(self.columns):,} of {self.full_width:,} columns")
        if settings.reverse_complement:
            parts.append("reverse complement")
        if (self.occupancy < 0.995).any():
            parts.append("narrow stacks have gaps or uncounted letters")
        return " · ".join(parts)

    def _correction_note(self) -> str:
        applied = self.bias[self.bias > 0]
        if not len(applied):
            return "no small-sample correction"
        least, most = f"{applied.min():.2g}", f"{applied.max():.2g}"
        amount = least if least == most else f"{least} to {most}"
        return "small-sample correction" + f" {amount} bits" * bool(applied.max() >= 0.01)

    def describe(self, index: int) -> str:
        """The values behind one stack."""
        lines = [f"Position {self.label(index)}: {self.bits[index]:.3f} bits"]
        if self.intervals is not None:
            lines.append("95% confidence interval {:.2f} to {:.2f}".format(*self.intervals[index]))
        if self.occupancy[index] < 1 - 1e-9:
            lines.append(f"{self.occupancy[index]:.0%} of rows have a letter here")
        for letter in np.argsort(-self.probabilities[index], kind="stable"):
            if share := self.probabilities[index, letter]:
                count = (
                    ""
                    if self.depth is None
                    else f"  ({round(self.counts[index, letter], 1):,.12g})"
                )
                lines.append(f"{self.letters[letter]}  {share:.1%}{count}")
        return "\n".join(lines)

    def table(self) -> Table:
        ends = () if self.intervals is None else self.intervals.T
        return {
            "position": np.array([*map(self.settings.numbering.position, self.columns)]),
            "occupancy": self.occupancy,
            "bits": self.bits,
            **dict(zip(self.letters, self.probabilities.T, strict=True)),
            **dict(zip(("bits_low", "bits_high"), ends, strict=False)),
        }


def run(tally: Tally, settings: LogoSettings, columns: range | None = None) -> Logo:
    """`columns` overrules the settings' range, and counts along the input on either strand."""
    alphabet = tally.alphabet
    if settings.colours in unsuited_schemes(alphabet):
        raise UserError(f"The “{settings.colours}” colours do not suit {alphabet.label}.")
    if columns is None:
        # The motifs of one file share their settings, and some may end before the range begins.
        columns = settings.crop(tally.width) or range(tally.width)
        columns = mirrored(columns, tally.width) if settings.reverse_complement else columns
    letters, counts = _letter_counts(tally, settings)
    rows = tally.counts.sum(axis=1)[columns.start : columns.stop]
    counts = counts[columns.start : columns.stop]
    worth = (np.ones(tally.width) if tally.worth is None else tally.worth)[
        columns.start : columns.stop
    ]
    background = _background(tally, settings)
    if settings.reverse_complement:
        if not alphabet.is_nucleotide:
            raise UserError("A protein has no reverse complement.")
        counts, rows, background = counts[::-1, ::-1], rows[::-1], background[::-1]
        columns, worth = mirrored(columns, tally.width), worth[::-1]

    present = counts.sum(axis=1)
    probabilities = counts / np.where(present > 0, present, 1)[:, None]
    # A stop is as surprising as an average residue, so its presence moves no other column.
    background = np.append(background, [1 / alphabet.size] * (len(letters) - alphabet.size))
    corrected = settings.correction and tally.sample_known
    bias = sampling_bias(present * worth, alphabet.size) * (corrected & (present > 0))
    bits = np.maximum(relative_entropy(probabilities, background) - bias, 0)
    intervals = None
    if settings.error_bars and settings.units == "bits" and tally.sample_known:
        low, high = confidence_interval(probabilities, background, present * worth)
        intervals = np.column_stack([np.minimum(low, bits), high])
    if settings.t_or_u and alphabet.is_nucleotide:
        letters = letters[:-1] + settings.t_or_u
    return Logo(
        alphabet,
        settings,
        letters,
        columns,
        counts,
        probabilities,
        occupancy=present / np.where(rows > 0, rows, 1),
        bits=bits,
        bias=bias,
        depth=tally.depth if tally.sample_known else None,
        effective_depth=None if tally.worth is None else float((present * worth).max(initial=0)),
        intervals=intervals,
        full_width=tally.width,
        sample_note=tally.sample_note,
    )


def mirrored(columns: range, width: int) -> range:
    """The same columns, counted from the other end."""
    return range(width - columns.stop, width - columns.start)


def _letter_counts(tally: Tally, settings: LogoSettings) -> tuple[str, Floats]:
    alphabet, symbols = tally.alphabet, tally.counts
    if settings.skip_lowercase and tally.lowercase is not None:
        symbols = symbols - tally.lowercase
    counts = symbols @ alphabet.shares if settings.share_ambiguous else symbols[:, : alphabet.size]
    if STOP in alphabet.symbols and (stops := symbols[:, alphabet.symbols.index(STOP)]).any():
        return alphabet.residues + STOP, np.column_stack([counts, stops])
    return alphabet.residues, counts


def _background(tally: Tally, settings: LogoSettings) -> Floats:
    alphabet = tally.alphabet
    match settings.background:
        case "uniform":
            return np.full(alphabet.size, 1 / alphabet.size)
        case "input":
            return tally.composition
        case "gc" if alphabet.is_nucleotide:
            strong = settings.gc_percent / 200
            return np.array([0.5 - strong, strong, strong, 0.5 - strong])
        case "proteins" if not alphabet.is_nucleotide:
            return usual_frequencies(alphabet)
    raise UserError(f"The “{settings.background}” background does not suit {alphabet.label}.")
