"""Several views on one page, as lettered panels."""

from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase
from typing import Self

from motifstudio.analyses.logo import LogoSettings
from motifstudio.project.address import Address, ViewState
from motifstudio.project.selection import Selection

MOST_PANELS = len(ascii_uppercase)


@dataclass(frozen=True, eq=False)
class ViewSnapshot:
    """How a view was set. It holds no result, so what is drawn from it is never out of date."""

    address: Address
    view: str
    """Its id."""
    selection: Selection
    state: ViewState
    logo: LogoSettings
    threshold: float | None


@dataclass(frozen=True, eq=False)
class Panel:
    snapshot: ViewSnapshot
    wide: bool = False
    """Whether it takes the page's width, and not one column."""
    whole: bool = False
    """Whether it shows the whole figure, and not the part that was on screen."""


@dataclass(frozen=True, eq=False)
class FigurePage:
    panels: tuple[Panel, ...] = ()
    columns: int = 2
    capitals: bool = True

    def letter(self, index: int) -> str:
        return (ascii_uppercase if self.capitals else ascii_lowercase)[index]

    def adding(self, panel: Panel) -> Self:
        return replace(self, panels=(*self.panels, panel))

    def replacing(self, index: int, panel: Panel) -> Self:
        return replace(self, panels=(*self.panels[:index], panel, *self.panels[index + 1 :]))

    def removing(self, index: int) -> Self:
        return replace(self, panels=self.panels[:index] + self.panels[index + 1 :])

    def moving(self, index: int, to: int) -> Self:
        others = self.removing(index).panels
        return replace(self, panels=(*others[:to], self.panels[index], *others[to:]))
