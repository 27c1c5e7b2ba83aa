"""Reopening the form that made a result."""

from collections.abc import Callable, Mapping

from motifstudio.analyses.align import Alignments
from motifstudio.analyses.build_hmm import HmmResult
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.scan import Scan
from motifstudio.analyses.search import HmmHits
from motifstudio.gui.launch import comparing, discovery, hmm, scanning
from motifstudio.gui.launch.runner import Runner
from motifstudio.project.document import Item

_FORMS: Mapping[type, Callable[[Runner, Item, Item], None]] = {
    Discovery: discovery.ask,
    Scan: scanning.ask,
    HmmResult: hmm.ask_build,
    HmmHits: hmm.ask_search_again,
    Comparison: comparing.ask_compare,
    Alignments: comparing.ask_align,
}


def ask(runner: Runner, earlier: Item) -> None:
    """The new result goes beside the earlier one."""
    _FORMS[type(earlier.content)](runner, runner.workspace.document.input_of(earlier.key), earlier)
