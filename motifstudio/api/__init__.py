"""What `import motifstudio` offers. See docs/python.md."""

from motifstudio.analyses import registry
from motifstudio.api.drawing import Drawing
from motifstudio.api.errors import SettingError
from motifstudio.api.functions import (
    function_of,
    pattern,
    read,
    to_alignment,
    to_bio_motifs,
    to_records,
)
from motifstudio.api.results import Data, Result
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif

_FUNCTIONS = (read, pattern, to_records, to_alignment, to_bio_motifs)
_CLASSES = (Data, Result, Drawing, Motif, UserError, SettingError)
_WRITTEN = {each.__name__: each for each in (*_FUNCTIONS, *_CLASSES)}


def public_names() -> list[str]:
    return [*_WRITTEN, *(analysis.id for analysis in registry.every())]


def public(name: str) -> object | None:
    if name in _WRITTEN:
        return _WRITTEN[name]
    try:
        analysis = registry.find(name)
    except KeyError:
        return None
    return function_of(analysis)
