"""For the views that have no presenter yet."""

from motifstudio.analyses.common.captions import (
    FEATURES,
    listed,
    logo_facts,
    logo_key,
    paragraph,
    positions,
)
from motifstudio.figures.views.captions import (
    columns_shown,
    logo_extent,
    map_extent,
    message_key,
    pair_key,
    path_key,
    stretch,
)

__all__ = [
    "FEATURES",
    "columns_shown",
    "listed",
    "logo_extent",
    "logo_facts",
    "logo_key",
    "map_extent",
    "message_key",
    "pair_key",
    "paragraph",
    "path_key",
    "positions",
    "stretch",
]
