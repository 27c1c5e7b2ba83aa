"""The figures of the analyses that the window shows as tabs of an input, from their results."""

from motifstudio.analyses import logo
from motifstudio.analyses.contrast import Contrast
from motifstudio.analyses.dependence import Dependence
from motifstudio.analyses.dependence.study import strongest_pairs
from motifstudio.analyses.match import Matches
from motifstudio.analyses.motif_models import MotifModels
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.figures.aligned_logos import AlignedLogosFigure, Placed, placed_match
from motifstudio.figures.dependence import DependenceFigure
from motifstudio.figures.messages import MessagesFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.theme import Theme

_USUAL = logo.LogoSettings()


def matches(theme: Theme, found: Matches) -> list[Figure]:
    figures = []
    for query, own in zip(found.queries, found.matches, strict=True):
        first = Placed(query.title, "", logo.run(Tally.of_matrix(query), _USUAL))
        figures.append(AlignedLogosFigure(theme, [first, *(placed_match(m, _USUAL) for m in own)]))
    return [figure.on_paper(theme, whole=True) for figure in figures]


def contrast(theme: Theme, found: Contrast) -> list[Figure]:
    titles = ("First", "Second" + ", reversed" * found.reverse)
    numbered = _USUAL.changed(first_position=found.numbering[0], skip_zero=found.numbering[1])
    logos = (logo.run(tally, numbered) for tally in (found.first, found.second))
    placed = [
        Placed(title, each.sample_size, each) for title, each in zip(titles, logos, strict=True)
    ]
    return [AlignedLogosFigure(theme, placed, found).on_paper(theme, whole=True)]


def dependence(theme: Theme, found: Dependence) -> list[Figure]:
    drawn = logo.run(Tally.of_alignment(found.alignment, Progress()), _USUAL)
    figure = DependenceFigure(theme, found, strongest_pairs(found, drawn.columns), drawn)
    return [figure.on_paper(theme, whole=True)]


def message_lengths(theme: Theme, found: MotifModels) -> list[Figure]:
    return [MessagesFigure(theme, found.messages)]
