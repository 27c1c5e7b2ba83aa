"""The settings of Find motifs."""

from typing import Annotated, Literal

from pydantic import Field

from motifstudio.analyses.common.settings import (
    Advanced,
    Labels,
    Settings,
    Strands,
)
from motifstudio.core.alphabet import DNA
from motifstudio.engine.discovery.text import MAX_WIDTH, MIN_WIDTH, highest_order


class DiscoverSettings(Settings):
    motifs: int = Field(
        10,
        ge=1,
        le=20,
        title="Most motifs",
        description="The most motifs to report. Only those with an E-value up to 0.05 count.",
    )
    width: int | None = Field(
        None,
        ge=MIN_WIDTH,
        le=MAX_WIDTH,
        title="Width",
        description="The number of columns in each motif. Left open, it is learned, from 4 to 50.",
    )
    sites: Annotated[
        Literal["any", "zero-or-one", "one"] | None,
        Labels(**{"any": "Any number", "zero-or-one": "Zero or one", "one": "Exactly one"}),
    ] = Field(
        None,
        title="Sites per sequence",
        description="How many sites of a motif each sequence may have. Left open, it is learned.",
    )
    seed: int = Field(
        1,
        ge=0,
        le=2**31 - 1,
        title="Seed",
        description="Fixes the random choices: the same seed gives the same result.",
    )
    chains: Annotated[int, Advanced] = Field(
        8,
        ge=1,
        le=200,
        title="Chains",
        description="Runs of the sampler for each motif. More of them search harder.",
    )
    strands: Strands = Field(
        None,
        title="Strands",
        description="Whether sites may lie on the reverse strand too. Left open, only in DNA.",
    )
    background_order: Annotated[int | None, Advanced] = Field(
        None,
        ge=0,
        le=highest_order(DNA),
        title="Background order",
        description="How many earlier letters each background letter depends on. "
        "Left open, it is the order that best predicts left-out letters.",
    )
    start_word: Annotated[str | None, Advanced] = Field(
        None,
        min_length=MIN_WIDTH,
        max_length=MAX_WIDTH,
        title="Starting word",
        description="A word to start the first motif from, such as TGTGANNNNNNTCACA. "
        "IUPAC codes are allowed.",
    )
    expected_sites: Annotated[int | None, Advanced] = Field(
        None,
        ge=1,
        le=10_000_000,
        title="Expected sites",
        description="About how many sites you expect of each motif. The data can overrule it.",
    )
    skip_lowercase: Annotated[bool, Advanced] = Field(
        False,
        title="Skip lower case",
        description="Leave out the letters written in lower case, such as masked repeats.",
    )

    @property
    def is_one_per_sequence(self) -> bool:
        return self.sites in ("zero-or-one", "one")
