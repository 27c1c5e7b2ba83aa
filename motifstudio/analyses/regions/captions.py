"""The captions of a file's regions, and of a map of features."""

from motifstudio.analyses.common.captions import FEATURES, paragraph
from motifstudio.core.wording import counted


def of_lengths(subject: str, summary: str) -> str:
    return f"Histogram of the lengths in {subject} ({summary})."


def of_features(subject: str, count: int, extent: str) -> str:
    features = counted(count, "annotated feature")
    return paragraph(f"Map of {subject}, which has {features}.", extent, FEATURES)
