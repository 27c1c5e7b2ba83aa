"""The motifs of a run, one under another."""

from collections.abc import Callable

from motifstudio.analyses.common import histogram
from motifstudio.analyses.common.site_report import Findings
from motifstudio.analyses.logo import Logo, LogoSettings
from motifstudio.figures.histogram import HistogramFigure
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts.figure import Figure
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import Theme

Own = Callable[[int], LogoSettings] | None
"""The settings of each motif, where they may differ."""


def titled_logo(
    findings: Findings, index: int, settings: LogoSettings, own: Own = None
) -> tuple[Logo, str]:
    report, untitled = findings.reports[index], settings.changed(title=None)
    drawn = own(index) if own else untitled
    # The user's title heads the list, where each motif must keep its name.
    lead = f"{settings.title} · " if settings.title and index == 0 else ""
    title = f"{lead}{findings.number(index)}. {drawn.title or report.matrix.title}: {report.brief}"
    return report.as_logo(drawn.changed(title=None)), title


def logos_of(
    theme: Theme, findings: Findings, settings: LogoSettings, own: Own = None
) -> list[Figure]:
    logos: list[Figure] = [
        LogoFigure(theme, one_line=True).display(*titled_logo(findings, index, settings, own))
        for index in range(len(findings.leading))
    ]
    has_motif = bool(logos) and findings.reports[0].is_proven
    return logos if has_motif else [Remark(theme, findings.summary), *logos]


def logos_with_histograms(theme: Theme, findings: Findings) -> list[Figure]:
    figures = logos_of(theme, findings, LogoSettings())
    first = len(figures) - len(findings.reports)
    for index, report in enumerate(findings.reports):
        bars = histogram.by_measure([report], histogram.Binning())
        figures.insert(first + 2 * index + 1, HistogramFigure(theme).display(bars))
    return figures
