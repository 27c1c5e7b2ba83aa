"""An analysis declares its settings once; its form and its flags are made from them."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from motifstudio.core.alphabet import Alphabet
from motifstudio.core.errors import UserError


class Advanced:
    """Annotates a setting that a form keeps under "Advanced"."""


class NucleotidesOnly:
    """Annotates a setting that a form leaves out for protein."""


class Labels:
    """Annotates a choice with what a form calls its values, where their names will not do."""

    def __init__(self, **labels: str) -> None:
        self.by_value = labels


class IfNone:
    """Annotates a number with what a form calls its None, where "Automatic" would mislead."""

    def __init__(self, label: str) -> None:
        self.label = label


class Settings(BaseModel):
    """Each field has a `title` for its label, a `description`, bounds, and a default.

    A field that may be None means "work it out from the data" by None.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")


Strands = Annotated[Literal["both", "one"] | None, Advanced, NucleotidesOnly]


def on_both_strands(strands: Strands, alphabet: Alphabet) -> bool:
    """If `strands` is None, DNA is read on both, and RNA and protein on one."""
    if strands == "both" and not alphabet.is_nucleotide:
        raise UserError("A protein has no reverse strand. Search only one strand.")
    return strands == "both" if strands else alphabet.name == "dna"


def complaint(error: ValidationError) -> str:
    """The first thing wrong with some settings, as one line."""
    first = error.errors()[0]
    setting = " ".join(map(str, first["loc"])).replace("_", " ").capitalize()
    return ": ".join(filter(None, [setting, first["msg"].removeprefix("Value error, ")]))
