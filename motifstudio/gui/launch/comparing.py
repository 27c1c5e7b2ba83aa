"""Comparing models of sequences, and aligning sequences with each other."""

from functools import partial

from motifstudio.analyses import align, compare
from motifstudio.analyses.align import AlignSettings
from motifstudio.analyses.compare import CompareSettings
from motifstudio.engine.errors import UserError
from motifstudio.engine.sequences import Sequences
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.launch.runner import Runner, offer, offer_sequences, sequences_of
from motifstudio.project.document import Item


def ask_compare(runner: Runner, item: Item) -> None:
    form, alphabet = SettingsForm(CompareSettings()), sequences_of(item).alphabet
    others = runner.datasets(alphabet, but=item) if alphabet.is_nucleotide else []
    context = offer_sequences(
        form, "Context", "See what these sequences say about the input.", others
    )
    purpose = f"Find the shortest explanation of {item.name}, and where its information lies."
    runner.ask(
        "Compare models",
        purpose,
        form,
        lambda settings: compare_models(runner, item, settings, context()),
    )


def compare_models(
    runner: Runner,
    item: Item,
    settings: CompareSettings,
    context: Sequences | None = None,
    tab: str = "",
) -> None:
    work = partial(compare.run, sequences_of(item), settings, context=context)
    runner.start(f"Comparing models of {item.name}", "Models", item, "coding", work, tab)


def ask_align(runner: Runner, item: Item) -> None:
    queries = sequences_of(item)
    targets = runner.datasets(queries.alphabet, but=item) + [("Each other", item)] * (
        len(queries) > 1
    )
    if not targets:
        raise UserError("Open a second sequence to align this one with.")
    form = SettingsForm(
        AlignSettings(), without=[] if queries.alphabet.is_nucleotide else ["both_strands"]
    )
    target = offer(form, "Against", "Every pair is aligned.", targets)

    def run(settings: AlignSettings) -> None:
        work = partial(align.run, queries, sequences_of(target()), settings)
        runner.start(f"Aligning {item.name}", "Alignments", item, "pairwise", work)

    partner = "" if len(targets) > 1 else f" with {targets[0][0]}"
    subject = f"each pair in {item.name}" if targets[0][1] is item else item.name + partner
    runner.ask("Align", f"Align {subject}, allowing for biased composition.", form, run)
