"""Sites as blocks on a line: above it on the plus strand, below it on the minus."""

import numpy as np
from PySide6.QtCore import QRectF

from motifstudio.analyses.site_report import SiteReport
from motifstudio.engine.arrays import Ints
from motifstudio.engine.sites import Windows
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.sketch import Sketch

LOWEST_SHARE = 0.15


def sites_near(sites: Windows, sequence: int, span: range) -> Ints:
    """Those of one sequence that overlap `span`."""
    first, last = np.searchsorted(sites.sequence, [sequence, sequence + 1])
    low, high = np.searchsorted(sites.start[first:last], [span.start - sites.width + 1, span.stop])
    return np.arange(first + low, first + high)


def draw_sites(
    sketch: Sketch,
    browser: Browser,
    band: QRectF,
    clearance: float,
    report: SiteReport,
    chosen: Ints,
    colour: str,
    shift: int = 0,
) -> None:
    """A block's height is its site's share of the best match. `shift` moves them along the axis."""
    if not len(chosen):
        return
    sites, room = report.sites, band.height() / 2 - clearance - 1
    lefts = browser.to_x((sites.start[chosen] + shift).astype(float))
    heights = room * (sites.bits[chosen] / report.best_bits).clip(LOWEST_SHARE, 1)
    width, reverse = max(browser.letter_width * sites.width, 1.0), sites.reverse[chosen]
    if len(chosen) > band.width() / 2:
        # Too many to tell apart, so each pixel keeps the tallest on each strand.
        tallest = np.zeros((2, int(band.right()) + 2))
        np.maximum.at(tallest, (reverse.astype(int), lefts.clip(0, None).astype(int)), heights)
        strands, pixels = np.nonzero(tallest)
        lefts, heights, reverse = pixels.astype(float), tallest[strands, pixels], strands == 1
    middle = band.center().y()
    tops = np.where(reverse, middle + clearance, middle - clearance - heights)
    if not report.oriented:
        tops, heights = np.r_[tops, np.full(len(tops), middle + clearance)], np.tile(heights, 2)
        lefts = np.tile(lefts, 2)
    boxes = zip(lefts.tolist(), tops.tolist(), heights.tolist(), strict=True)
    sketch.boxes([QRectF(left, top, width, height) for left, top, height in boxes], colour)
