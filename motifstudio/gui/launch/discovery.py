"""Finding motifs."""

from functools import partial

from motifstudio.analyses import discover
from motifstudio.analyses.common.dataset import Library
from motifstudio.analyses.discover import DiscoverSettings
from motifstudio.core.motif import Motif
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.launch.offers import offer, offer_second_input, settings_of, source_of, sources
from motifstudio.gui.launch.runner import Runner, sequences_if_any, sequences_of
from motifstudio.project.document import Item, Source

MOST_STARTING_MATRICES = 5000


def ask(runner: Runner, item: Item, earlier: Item | None = None) -> None:
    alphabet = sequences_of(item).alphabet
    matrices: list[tuple[str, Motif | None]] = [
        (matrix.title, matrix)
        for other in runner.workspace.document.items
        if isinstance(other.content, Library)
        for matrix in other.content.matrices[:MOST_STARTING_MATRICES]
        if matrix.alphabet.size == alphabet.size and not matrix.contributions
    ]
    form = SettingsForm(
        settings_of(earlier, DiscoverSettings()),
        without=[] if alphabet.is_nucleotide else ["strands"],
    )
    meaning = "Look only for motifs that these sequences lack."
    control = offer_second_input(
        form,
        "Control set",
        meaning,
        runner.datasets(alphabet, but=item),
        source_of(earlier, "control"),
    )
    meaning = "Begin the search from this motif."
    start = offer(
        form,
        "Starting matrix",
        meaning,
        [("None", None), *matrices],
        "advanced",
        source_of(earlier, "start"),
    )
    purpose = f"Search {item.name}. Whatever is left as Automatic is worked out from the data."
    runner.ask(
        "Find motifs",
        purpose,
        form,
        lambda settings: find(runner, item, settings, control(), start()),
    )


def find(
    runner: Runner,
    item: Item,
    settings: DiscoverSettings,
    control: Item | None = None,
    start: Motif | None = None,
) -> None:
    work = partial(
        discover.run, sequences_of(item), settings, control=sequences_if_any(control), start=start
    )
    used = dict(sources("control", control))
    if start:
        used["start"] = Source(start.title)
    runner.start(f"Searching {item.name}", "Search", item, "discovery", work, sources=used)
