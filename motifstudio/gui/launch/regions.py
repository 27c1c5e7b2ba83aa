"""Putting regions together with the sequences that they lie on."""

from collections.abc import Callable
from dataclasses import replace

from motifstudio.analyses import regions
from motifstudio.analyses.common.dataset import Dataset, RegionSet, dataset
from motifstudio.analyses.common.settings import Settings
from motifstudio.analyses.regions import ExtractSettings
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.gui.controls.forms import Model, SettingsForm
from motifstudio.gui.launch.offers import offer
from motifstudio.gui.launch.runner import Runner, sequences_of
from motifstudio.project.document import Item

Combine = Callable[[Sequences, Regions, Model, Progress], tuple[Sequences, tuple[str, ...]]]


def ask_extract(runner: Runner, item: Item) -> None:
    _ask(
        runner, item, "Extract regions", "{regions} of {genome}", ExtractSettings(), regions.extract
    )


def ask_annotate(runner: Runner, item: Item) -> None:
    def annotate(
        genome: Sequences, added: Regions, _: Settings, progress: Progress
    ) -> tuple[Sequences, tuple[str, ...]]:
        return regions.annotate(genome, added, progress)

    _ask(runner, item, "Add as features", "{genome} with {regions}", Settings(), annotate)


def _ask(
    runner: Runner, item: Item, verb: str, naming: str, defaults: Model, combine: Combine[Model]
) -> None:
    content = item.content
    assert isinstance(content, RegionSet)
    if not (genomes := runner.datasets()):
        raise UserError("Open the sequences that these regions lie on first.")
    form = SettingsForm(defaults)
    chosen = offer(form, "Genome", "The sequences that the regions lie on.", genomes)

    def run(settings: Model) -> None:
        genome = chosen()

        def work(progress: Progress) -> Dataset:
            made, notices = combine(
                sequences_of(genome), content.regions, settings, progress.part(0, 0.8)
            )
            origin = f"The regions of {item.name} were added to {genome.name} as features."
            if isinstance(settings, ExtractSettings):
                origin = regions.extraction(content.regions, settings, item.name, genome.name)
            prepared = dataset(made, f"From {content.format}", notices, progress.part(0.8, 1))
            return replace(prepared, origin=origin)

        name = naming.format(regions=item.name, genome=genome.name)
        runner.start_making(verb, item, None, work, lambda made: [Item(name, made)])

    runner.ask(verb, f"Make a new input from {item.name} and its genome.", form, run)
