"""What a report is made of. Its functions are called on a worker, as the page is written."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import Field

from motifstudio.analyses.common.settings import Settings
from motifstudio.project.report.excerpts import Excerpt


class ReportSettings(Settings):
    rows: int = Field(
        10, ge=1, le=1000, title="Rows of each table", description="The rest are only counted."
    )
    known: bool = Field(
        True, title="Known motifs", description="Show the known motifs most like each one."
    )
    modelling: bool = Field(
        False,
        title="Dependence and models",
        description="Add these two views for every alignment and motif, and not just where you "
        "have opened them. Large ones take a while.",
    )


@dataclass
class Exhibit:
    """One view."""

    title: str
    sentence: str
    caption: str = ""
    figures: list[Callable[[], bytes]] = field(default_factory=list)
    """As SVG."""
    table: Callable[[], Excerpt] | None = None
    remark: str = ""
    """What is left out, and why."""


@dataclass
class Section:
    """An item as a whole, which has no heading, or one of its motifs."""

    heading: str
    exhibits: list[Exhibit] = field(default_factory=list)


@dataclass
class Chapter:
    """An input, or a result, which follows its input."""

    name: str
    input_name: str | None
    summary: str
    notices: tuple[str, ...]
    methods: list[str]
    sections: list[Section] = field(default_factory=list)
    remark: str = ""
