"""Comparing models of sequences, and aligning sequences with each other."""

from functools import partial

from motifstudio.analyses import align, compare
from motifstudio.analyses.align import AlignSettings
from motifstudio.analyses.compare import CompareSettings
from motifstudio.core.errors import UserError
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.launch.offers import offer, offer_second_input, settings_of, source_of, sources
from motifstudio.gui.launch.runner import Runner, sequences_if_any, sequences_of
from motifstudio.project.document import Item


def ask_compare(runner: Runner, item: Item, earlier: Item | None = None) -> None:
    form, alphabet = (
        SettingsForm(settings_of(earlier, CompareSettings())),
        sequences_of(item).alphabet,
    )
    others = runner.datasets(alphabet, but=item)
    context = offer_second_input(
        form,
        "Context",
        "See what these sequences say about the input.",
        others,
        source_of(earlier, "context"),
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
    context: Item | None = None,
    tab: str = "",
) -> None:
    work = partial(compare.run, sequences_of(item), settings, context=sequences_if_any(context))
    runner.start(
        f"Comparing models of {item.name}",
        "Models",
        item,
        "coding",
        work,
        tab,
        sources("context", context),
    )


def ask_align(runner: Runner, item: Item, earlier: Item | None = None) -> None:
    queries = sequences_of(item)
    targets = runner.datasets(queries.alphabet, but=item) + [("Each other", item)] * (
        len(queries) > 1
    )
    if not targets:
        raise UserError("Open a second sequence to align this one with.")
    form = SettingsForm(
        settings_of(earlier, AlignSettings()),
        without=[] if queries.alphabet.is_nucleotide else ["both_strands"],
    )
    target = offer(
        form, "Against", "Every pair is aligned.", targets, before=source_of(earlier, "targets")
    )

    def run(settings: AlignSettings) -> None:
        work = partial(align.run, queries, sequences_of(target()), settings)
        runner.start(
            f"Aligning {item.name}",
            "Alignments",
            item,
            "pairwise",
            work,
            sources=sources("targets", target()),
        )

    partner = "" if len(targets) > 1 else f" with {targets[0][0]}"
    subject = f"each pair in {item.name}" if targets[0][1] is item else item.name + partner
    runner.ask("Align", f"Align {subject}, allowing for biased composition.", form, run)
