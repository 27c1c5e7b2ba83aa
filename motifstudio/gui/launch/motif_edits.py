"""Trimming, extending and flipping a discovered motif."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pydantic import Field

from motifstudio.analyses.common.settings import Settings
from motifstudio.analyses.discover import Discovery, edit_motif
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.progress import Progress
from motifstudio.gui.controls.dialogs import SettingsDialog
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.jobs import Job, JobQueue
from motifstudio.gui.launch.runner import Runner
from motifstudio.project.document import PLACING, ChosenMotif, with_logo


class Ends(Settings):
    left: int = Field(0, ge=-50, le=50, title="Add on the left", description="Below zero trims.")
    right: int = Field(0, ge=-50, le=50, title="Add on the right", description="Below zero trims.")


def ask_ends(runner: Runner, motif: ChosenMotif) -> None:
    def resize(ends: Ends) -> None:
        def change(found: Discovery, progress: Progress) -> Discovery:
            return edit_motif.resized(found, motif.number, ends.left, ends.right, progress)

        _edit(runner, motif, change)

    purpose = (
        f"{motif.report.name} has {motif.report.sites.width} columns. Add some at either end, "
        "or trim with a number below zero. Its sites are then scored again."
    )
    SettingsDialog(runner.window, "Trim or extend", purpose, SettingsForm(Ends()), resize).open()


def flip(runner: Runner, motif: ChosenMotif) -> None:
    _edit(runner, motif, lambda found, _: edit_motif.flipped(found, motif.number))


def _edit(
    runner: Runner, motif: ChosenMotif, change: Callable[[Discovery, Progress], Discovery]
) -> None:
    workspace, key, found = runner.workspace, motif.item.key, motif.item.content
    assert isinstance(found, Discovery)

    def store(edited: Discovery) -> None:
        item = workspace.document[key]
        # A threshold in bits means something else under a matrix of another width.
        same_width = edited.fits[motif.number].sites.width == motif.report.sites.width
        thresholds = {
            m: bits for m, bits in item.thresholds.items() if same_width or m != motif.number
        }
        # The logo's range and numbering were of the columns as they stood.
        logo = item.logo_of(motif.number).changed(**LogoSettings().model_dump(include={*PLACING}))
        item = with_logo(replace(item, content=edited, thresholds=thresholds), motif.number, logo)
        workspace.replace(item)

    unchanged = partial(workspace.holds, motif.item)
    work = workspace.kernels.needing("discovery", partial(change, found))
    workspace.jobs.start(
        Job("Scoring the sites again", work, store, JobQueue.ANALYSIS, motif.report.name, unchanged)
    )
