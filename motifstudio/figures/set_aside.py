"""The logos of what a search set aside."""

from motifstudio.analyses.discover import Discovery, set_aside
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import Theme


def logos(theme: Theme, discovery: Discovery) -> list[Figure]:
    families = set_aside.reports(discovery)
    drawn: list[Figure] = [LogoFigure(theme).display(f.as_logo(), f.title) for f in families]
    return drawn or [Remark(theme, set_aside.sentence(families))]
