"""An analysis declares its settings once; its form and its flags are made from them."""

from pydantic import BaseModel, ConfigDict, ValidationError


class Advanced:
    """Annotates a setting that a form keeps under "Advanced"."""


class Labels:
    """Annotates a choice with what a form calls its values, where their names will not do."""

    def __init__(self, **labels: str) -> None:
        self.by_value = labels


class Settings(BaseModel):
    """Each field has a `title` for its label, a `description`, bounds, and a default.

    A field that may be None means "work it out from the data" by None.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")


def complaint(error: ValidationError) -> str:
    """The first thing wrong with some settings, as one line."""
    first = error.errors()[0]
    setting = " ".join(map(str, first["loc"])).replace("_", " ").capitalize()
    return ": ".join(filter(None, [setting, first["msg"].removeprefix("Value error, ")]))
