"""Sites as blocks on a line: above it on the plus strand, below it on the minus."""

import numpy as np
from PySide6.QtCore import QRectF

from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.core.arrays import Flags
from motifstudio.core.sites import Windows
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.sketch import Sketch, rectangles


def sites_near(sites: Windows, sequence: int, span: range) -> slice:
    """The sites of one sequence that overlap `span`."""
    first, last = np.searchsorted(sites.sequence, [sequence, sequence + 1])
    low, high = np.searchsorted(sites.start[first:last], [span.start - sites.width + 1, span.stop])
    return slice(first + low, first + high)


def draw_sites(
    sketch: Sketch,
    browser: Browser,
    band: QRectF,
    clearance: float,
    report: SiteReport,
    near: slice,
    chosen: Flags,
    colour: str,
) -> None:
    """A block's height is its site's share of the best match."""
    starts, strengths = report.sites.start[near], report.strengths[:, near] * chosen[near]
    if len(starts) > band.width():
        # Too many to tell apart, so each pixel keeps the tallest on each strand.
        pixels = np.linspace(starts[0], starts[-1], int(band.width())).astype(np.int64)
        firsts = np.unique(starts.searchsorted(pixels))
        starts, strengths = starts[firsts], np.maximum.reduceat(strengths, firsts, axis=1)
    reverse, sites = np.nonzero(strengths)
    lefts, middle = browser.to_x(starts[sites].astype(float)), band.center().y()
    heights = (band.height() / 2 - clearance - 1) * strengths[reverse, sites]
    tops = np.where(reverse, middle + clearance, middle - clearance - heights)
    width = max(browser.letter_width * report.sites.width, 1.0)
    sketch.boxes(rectangles(lefts, tops, width, heights), colour)
