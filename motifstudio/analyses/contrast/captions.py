"""The caption of a contrast's figure."""

from motifstudio.analyses.common.captions import paragraph
from motifstudio.analyses.contrast.analysis import SIGNIFICANT, Contrast


def describe_contrast(first: str, second: str, found: Contrast) -> str:
    return paragraph(
        f"Sequence logos of {first} and {second}, above their difference.",
        "Letters above the line are commoner in the first and those below in the second, "
        "in percentage points.",
        found.significant is not None
        and "Pale letters are within chance (Fisher's exact test, false discovery rate "
        f"{SIGNIFICANT:.0%}).",
        found.summary,
    )
