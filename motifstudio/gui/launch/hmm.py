"""Building an HMM, refining a motif into one, and searching with one."""

from collections.abc import Callable
from functools import partial

from motifstudio.analyses import build_hmm, refine, search
from motifstudio.analyses.build_hmm import HmmResult, HmmSettings
from motifstudio.analyses.common.dataset import Dataset, dataset
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.search import HmmHits, HmmSearchSettings
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.engine.models.interface import is_weighted_by_default
from motifstudio.gui.controls.forms import SettingsForm
from motifstudio.gui.launch.offers import offer, settings_of
from motifstudio.gui.launch.runner import Runner, sequences_of
from motifstudio.project.document import ChosenMotif, Item, Source


def ask_build(runner: Runner, source: Item | ChosenMotif, earlier: Item | None = None) -> None:
    if isinstance(source, Item):
        name, run = source.name, partial(build, runner, source)
        weighting = build_hmm.default_weighting(sequences_of(source))
    else:
        name = f"the sites of {source.report.name}"
        weighting = is_weighted_by_default(source.report.sequences.alphabet, has_gaps=False)
        run = partial(_build_from_sites, runner, source)
    settings = HmmSettings(weighting=weighting)
    purpose = f"Make an HMM of {name}, and follow sequences through it."
    runner.ask("Build HMM", purpose, SettingsForm(settings_of(earlier, settings)), run)


def build(runner: Runner, item: Item, settings: HmmSettings) -> None:
    work = partial(build_hmm.run, sequences_of(item), settings)
    runner.start(f"Building an HMM of {item.name}", "HMM", item, "hmm", work)


def refine_with_indels(runner: Runner, motif: ChosenMotif) -> None:
    assert isinstance(motif.item.content, Discovery)
    _start_from_motif(
        runner, motif, "Gapped sites", partial(refine.run, motif.item.content, motif.number)
    )


def ask_search(runner: Runner, item: Item) -> None:
    assert isinstance(item.content, HmmResult)
    _ask_search(runner, item.content, item.as_source, HmmSearchSettings(), None)


def ask_search_again(runner: Runner, searched: Item, earlier: Item) -> None:
    hits = earlier.content
    assert isinstance(hits, HmmHits)
    _ask_search(runner, hits.searcher, earlier.sources["hmm"], hits.settings, searched.as_source)


def _ask_search(
    runner: Runner,
    result: HmmResult,
    hmm: Source,
    defaults: HmmSearchSettings,
    before: Source | None,
) -> None:
    alphabet = result.model.alphabet
    if not (targets := runner.datasets(alphabet)):
        raise UserError(f"Open the {alphabet.label} sequences to search first.")
    form = SettingsForm(defaults, without=[] if alphabet.is_nucleotide else ["strands"])
    target = offer(form, "Search in", "Any sequences that are open.", targets, before=before)

    def run(settings: HmmSearchSettings) -> None:
        searched = target()
        work = partial(search.run, result, sequences_of(searched), settings)
        title = f"Searching {searched.name}"
        runner.start(title, "HMM search", searched, "hmm", work, sources={"hmm": hmm})

    runner.ask("Search with HMM", f"Find every match to {hmm.name}.", form, run)


def _build_from_sites(runner: Runner, motif: ChosenMotif, settings: HmmSettings) -> None:
    _start_from_motif(
        runner,
        motif,
        "Sites",
        lambda progress: build_hmm.run(motif.report.alignment(), settings, progress),
    )


def _start_from_motif(
    runner: Runner, motif: ChosenMotif, noun: str, make: Callable[[Progress], HmmResult]
) -> None:
    """The HMM's alignment becomes an input of its own, with every view that one has."""

    def work(progress: Progress) -> tuple[Dataset, HmmResult]:
        result = make(progress.part(0, 0.95))
        assert result.alignment is not None
        return dataset(result.alignment, noun, result.notices, progress.part(0.95, 1)), result

    def as_items(made: tuple[Dataset, HmmResult]) -> list[Item]:
        sites = Item(f"{noun} of {motif.report.name}", made[0])
        source = Source(motif.report.name, motif.item.key)
        return [sites, Item("HMM 1", made[1], sites.key, sources={"motif": source})]

    runner.start_making(f"Making an HMM of {motif.report.name}", motif.item, "hmm", work, as_items)
