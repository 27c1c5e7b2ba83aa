"""The Analyse menu."""

from functools import partial

from motifstudio.gui.commands.command import Command, Menu, given
from motifstudio.gui.commands.targets import Targets
from motifstudio.gui.launch import again, comparing, discovery, hmm, regions, scanning
from motifstudio.gui.shell.frame import Frame


def menu(window: Frame, the: Targets) -> Menu:
    runner, status = window.runner, window.status
    plan = given(the.sequences, partial(discovery.ask, runner))
    yield Command("Find motifs…", plan, "Ctrl+M", "magnifying-glass", "Run the Gibbs sampler")
    plan = given(the.any_sequences, partial(scanning.ask, runner))
    yield Command("Scan…", plan, "Ctrl+K", "crosshair", "Find the matches to known motifs")
    yield None
    plan = given(the.alignment, partial(hmm.ask_build, runner))
    yield Command("Build HMM…", plan, "Ctrl+B", "git-branch", "Model insertions and dependence")
    yield Command(
        "Refine with indels", given(the.own_motif, partial(hmm.refine_with_indels, runner))
    )
    yield Command("Search with HMM…", given(the.hmm, partial(hmm.ask_search, runner)))
    yield None
    plan = given(the.sequences, partial(comparing.ask_compare, runner))
    yield Command("Compare models…", plan, "Ctrl+L", "scales", "Find the shortest explanation")
    plan = given(the.sequences, partial(comparing.ask_align, runner))
    yield Command("Align…", plan, "Ctrl+G", "equals", "Ask which sequences are related")
    yield None
    yield Command("Extract regions…", given(the.regions, partial(regions.ask_extract, runner)))
    yield Command("Add as features…", given(the.regions, partial(regions.ask_annotate, runner)))
    yield None
    plan = given(the.result, partial(again.ask, runner))
    yield Command("Run again with changes…", plan, "Ctrl+R")
    idle = "Nothing is running."
    yield Command("Cancel", lambda: status.cancel if status.cancellable else idle, "Ctrl+.")
