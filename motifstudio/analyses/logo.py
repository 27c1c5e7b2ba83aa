"""A sequence logo: the height and width of every letter, and the reasons for them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from motifstudio.analyses import wording
from motifstudio.analyses.settings import Advanced, Labels, Settings
from motifstudio.engine.alphabet import STOP, Alphabet
from motifstudio.engine.arrays import Floats
from motifstudio.engine.errors import UserError
from motifstudio.engine.information import relative_entropy, sampling_bias
from motifstudio.engine.models.background import background as usual_frequencies
from motifstudio.engine.tally import Tally
from motifstudio.formats.tables import Table


class LogoSettings(Settings):
    units: Literal["bits", "probability"] = Field(
        "bits",
        title="Height",
        description="Bits show how conserved a column is; probability gives each the same height.",
    )
    background: Annotated[
        Literal["uniform", "input", "gc", "proteins"],
        Labels(input="From the input", gc="Given GC content", proteins="Typical proteins"),
    ] = Field(
        "uniform",
        title="Background",
        description="The letter frequencies that count as no information.",
    )
    gc_percent: float = Field(
        41, ge=1, le=99, title="GC content (%)", description="Sets the gc background."
    )
    correction: bool = Field(
        True,
        title="Small-sample correction",
        description="Subtract the bits that so few sequences would show by chance.",
    )
    reverse_complement: bool = Field(
        False, title="Reverse complement", description="Show the other strand."
    )
    share_ambiguous: Annotated[bool, Advanced] = Field(
        False,
        title="Share out ambiguous letters",
        description="Count R as half A and half G, and so on, instead of narrowing the stack.",
    )
    skip_lowercase: Annotated[bool, Advanced] = Field(
        False, title="Skip lower-case letters", description="Treat masked letters as missing."
    )
    first_position: Annotated[int, Advanced] = Field(
        1,
        ge=-1_000_000_000,
        le=1_000_000_000,
        title="First position",
        description="The number of the first column; -4 numbers nine columns from -4 to 4.",
    )
    footnote: Annotated[bool, Advanced] = Field(
        True,
        title="Footnote",
        description="State the sample size, background and correction under the logo.",
    )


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

    def position(self, index: int) -> int:
        """The number that people read under a stack."""
        return self.columns[index] + self.settings.first_position

    @cached_property
    def heights(self) -> Floats:
        in_bits = self.settings.units == "bits"
        return self.probabilities * self.bits[:, None] if in_bits else self.probabilities

    @cached_property
    def ceiling(self) -> float:
        """The top of the axis, which grows when a rare letter is worth more than usual."""
        if self.settings.units == "probability":
            return 1.0
        usual, tallest = math.log2(self.alphabet.size), float(self.bits.max(initial=0))
        return usual if tallest <= usual + 1e-9 else math.ceil(2 * tallest) / 2

    @property
    def summary(self) -> str:
        if not self.bits.any():
            cause = " once the small sample is allowed for" if self.bias.any() else ""
            return f"No column holds any information{cause}."
        weighed = self.bits * self.occupancy
        best = int(weighed.argmax())
        letter = int(self.probabilities[best].argmax())
        return (
            f"{weighed.sum():,.1f} bits in {wording.counted(len(self.columns), 'column')}; "
            f"position {wording.number(self.position(best), 0)} says most, with "
            f"{self.probabilities[best, letter]:.0%} {self.letters[letter]}."
        )

    @property
    def sample_size(self) -> str:
        if self.effective_depth is not None:
            return f"weighted by counts, effective n = {self.effective_depth:,.1f}"
        return "" if self.depth is None else f"n = {round(self.depth):,}"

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
        lines = [f"Position {wording.number(self.position(index), 0)}: {self.bits[index]:.3f} bits"]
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
        return {
            "position": np.array(self.columns) + self.settings.first_position,
            "occupancy": self.occupancy,
            "bits": self.bits,
            **dict(zip(self.letters, self.probabilities.T, strict=True)),
        }


def run(tally: Tally, settings: LogoSettings, columns: range | None = None) -> Logo:
    """`columns` crops the logo, and counts along the input even for the reverse complement."""
    alphabet = tally.alphabet
    columns = range(tally.width) if columns is None else columns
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
    return Logo(
        alphabet,
        settings,
        letters,
        columns,
        counts,
        probabilities,
        occupancy=present / np.where(rows > 0, rows, 1),
        bits=np.maximum(relative_entropy(probabilities, background) - bias, 0),
        bias=bias,
        depth=tally.depth if tally.sample_known else None,
        effective_depth=None if tally.worth is None else float((present * worth).max(initial=0)),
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
