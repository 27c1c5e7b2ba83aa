"""Finding motifs."""

from functools import partial

from motifstudio.analyses import discover
from motifstudio.analyses.dataset import Library
from motifstudio.analyses.discover import DiscoverSettings
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.sequences import Sequences
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.launch.runner import Runner, offer, offer_sequences, sequences_of
from motifstudio.project.document import Item

MOST_STARTING_MATRICES = 5000


def ask(runner: Runner, item: Item) -> None:
    alphabet = sequences_of(item).alphabet
    matrices: list[tuple[str, CountMatrix | None]] = [
        (matrix.title, matrix)
        for other in runner.workspace.document.items
        if isinstance(other.content, Library)
        for matrix in other.content.matrices[:MOST_STARTING_MATRICES]
        if matrix.alphabet.size == alphabet.size
    ]
    form = SettingsForm(DiscoverSettings(), without=[] if alphabet.is_nucleotide else ["strands"])
    meaning = "Look only for motifs that these sequences lack."
    control = offer_sequences(form, "Control set", meaning, runner.datasets(alphabet, but=item))
    meaning = "Begin the search from this motif."
    start = offer(form, "Starting matrix", meaning, [("None", None), *matrices], "advanced")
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
    control: Sequences | None = None,
    start: CountMatrix | None = None,
) -> None:
    work = partial(discover.run, sequences_of(item), settings, control=control, start=start)
    runner.start(f"Searching {item.name}", "Search", item, "discovery", work)
