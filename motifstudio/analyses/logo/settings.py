"""How a logo is counted, numbered, cropped and coloured."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator

from motifstudio.analyses.common.numbering import Numbering
from motifstudio.analyses.common.settings import Advanced, Labels, Settings
from motifstudio.core.alphabet import Alphabet

Scheme = Literal[
    "colour-blind", "classic", "base-pairing", "chemistry", "charge", "hydrophobicity", "monochrome"
]
FURTHEST = 1_000_000_000
STYLE = frozenset(
    {"units", "colours", "letter_colours", "error_bars", "stacks_per_line", "t_or_u", "footnote"}
)
"""The settings that make sense for any logo."""


def unsuited_schemes(alphabet: Alphabet) -> tuple[Scheme, ...]:
    return ("charge", "hydrophobicity") if alphabet.is_nucleotide else ("classic", "base-pairing")


class LogoSettings(Settings):
    units: Literal["bits", "probability"] = Field(
        "bits",
        title="Height",
        description="Bits show how conserved a column is; probability gives each the same height.",
    )
    colours: Annotated[Scheme, Labels(**{"colour-blind": "Colour-blind safe"})] = Field(
        "colour-blind", title="Colours", description="Which letters share a colour."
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
    error_bars: bool = Field(
        False,
        title="Error bars",
        description="Show a 95% confidence interval for each column's bits.",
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
        ge=-FURTHEST,
        le=FURTHEST,
        title="First position",
        description="The number of the first column; -4 numbers nine columns from -4 to 4.",
    )
    skip_zero: Annotated[bool, Advanced] = Field(
        False, title="Skip position 0", description="Go from -1 to +1, as promoters are numbered."
    )
    from_position: Annotated[int | None, Advanced] = Field(
        None, title="Show from", description="The first position to show, as the ruler numbers it."
    )
    to_position: Annotated[int | None, Advanced] = Field(
        None, title="Show to", description="The last position to show, as the ruler numbers it."
    )
    title: Annotated[str | None, Advanced] = Field(
        None, title="Title", description="Written above the logo."
    )
    stacks_per_line: Annotated[int | None, Advanced] = Field(
        None,
        ge=1,
        le=100_000,
        title="Stacks per line",
        description="By default, as many as stay legible.",
    )
    t_or_u: Annotated[Literal["T", "U"] | None, Advanced] = Field(
        None, title="T or U", description="How to write the fourth base; by default, as the input."
    )
    letter_colours: Annotated[tuple[str, ...], Advanced] = Field(
        (),
        title="Letter colours",
        description="Colours of your own for some letters, such as KR=#0055cc.",
    )
    footnote: Annotated[bool, Advanced] = Field(
        True,
        title="Footnote",
        description="State the sample size, background and correction under the logo.",
    )

    @field_validator("letter_colours")
    @classmethod
    def _check_colours(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        for entry in entries:
            if not re.fullmatch(r"[A-Za-z*]+=#[0-9A-Fa-f]{6}", entry):
                raise ValueError(f"“{entry}” is not letters and a colour, such as KR=#0055cc.")
        return entries

    @property
    def numbering(self) -> Numbering:
        return Numbering(self.first_position, self.skip_zero)

    @property
    def lettering(self) -> "LogoSettings":
        """Just the colours and spelling, for a logo that another figure lays out."""
        return LogoSettings(
            colours=self.colours, letter_colours=self.letter_colours, t_or_u=self.t_or_u
        )

    def own_colours(self, alphabet: Alphabet) -> dict[str, str]:
        """By letter. T and U are one base."""
        entries = (entry.split("=") for entry in self.letter_colours)
        alike = {"T": "TU", "U": "TU"} if alphabet.is_nucleotide else {}
        return {
            each: colour.lower()
            for letters, colour in entries
            for letter in letters.upper()
            for each in alike.get(letter, letter)
        }

    def crop(self, width: int) -> range:
        """The columns in range, counted along the strand shown. There may be none."""
        first, last = self._ends()
        return range(max(first or 0, 0), width if last is None else min(last + 1, width))

    def changed(self, **changes: object) -> Self:
        return self.model_validate(self.model_dump() | changes)

    def cropped_to(self, first: int | None, last: int | None) -> Self:
        """Both are columns, and None leaves that end open."""
        low, high = (None if end is None else self.numbering.position(end) for end in (first, last))
        return self.changed(from_position=low, to_position=high)

    def keeping_crop_of(self, earlier: "LogoSettings", width: int) -> Self:
        """The same letters stay in range when the logo is renumbered or turned round."""
        first, last = earlier._ends()
        if self.reverse_complement != earlier.reverse_complement:
            first, last = (None if end is None else width - 1 - end for end in (last, first))
        return self.cropped_to(first, last)

    def _ends(self) -> tuple[int | None, int | None]:
        first, last = (
            None if position is None else self.numbering.column(position)
            for position in (self.from_position, self.to_position)
        )
        backwards = first is not None and last is not None and first > last
        return (last, first) if backwards else (first, last)
