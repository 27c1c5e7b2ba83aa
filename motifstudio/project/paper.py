"""The page that a figure is exported on."""

from typing import Literal

from pydantic import Field

from motifstudio.analyses.common.settings import Settings

NARROWEST_MM = 20.0
LONGEST_SIDE_MM = 5000.0
"""PDF readers stop at 200 inches."""
USUAL_WIDTH_MM = 180.0
USUAL_DPI = 300
USUAL_FONT_PT = 8.0


class Paper(Settings):
    format: Literal["svg", "pdf", "png"] = Field(
        "svg", title="Format", description="SVG and PDF scale freely and keep text editable."
    )
    width_mm: float = Field(
        USUAL_WIDTH_MM,
        ge=NARROWEST_MM,
        le=LONGEST_SIDE_MM,
        title="Width",
        description="Journals use about 85 mm for one column and 180 for two.",
    )
    font_pt: float = Field(
        USUAL_FONT_PT,
        ge=4,
        le=72,
        title="Font size",
        description="Of axis labels and numbers, as printed. Lines and other text follow it.",
    )
    dpi: int = Field(
        USUAL_DPI, ge=30, le=2400, title="Dots per inch", description="Journals ask for 300 to 600."
    )
    transparent: bool = Field(
        False, title="Transparent ground", description="Otherwise it is white, in either theme."
    )
