"""Regions put together with the sequences that they lie on: as features, or cut out."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from motifstudio.analyses.common.cutting import Centre, Notices, cut, place, wrapped
from motifstudio.analyses.common.inputs import genome_in
from motifstudio.analyses.common.settings import IfNone, Settings
from motifstudio.core import wording
from motifstudio.core.genome import Genome, LoadedGenome
from motifstudio.core.progress import Progress
from motifstudio.core.regions import NO_SUMMIT, Regions
from motifstudio.core.sequences import Feature, Sequences


class ExtractSettings(Settings):
    width: Annotated[int | None, IfNone("Whole regions")] = Field(
        None,
        ge=1,
        le=1_000_000,
        title="Width",
        description="Letters to take around each summit, or each middle; otherwise whole regions.",
    )
    centre: Centre = Field(
        "summit",
        title="Centre on",
        description="What a width is centred on. A region with no summit uses its middle.",
    )
    best: Annotated[int | None, IfNone("All")] = Field(
        None,
        ge=1,
        le=5_000_000,
        title="Best by score",
        description="Keep only this many regions, those with the highest scores; otherwise all.",
    )


def annotate(
    sequences: Sequences, regions: Regions, progress: Progress | None = None
) -> tuple[Sequences, Notices]:
    """The sequences with the regions added to their features."""
    progress = progress or Progress()
    homes, usable, notices = place(
        LoadedGenome(sequences, progress), regions, regions.starts, regions.ends, progress
    )
    features, lengths = list(sequences.features), sequences.ungapped.lengths
    for i in np.flatnonzero(usable):
        progress.check()
        home, reverse = int(homes[i]), bool(regions.strands[i] < 0)
        features += [
            Feature(home, start, end, reverse, regions.kinds[i], regions.labels[i])
            for start, end in wrapped(regions.parts(i), int(lengths[home]))
        ]
    return replace(sequences, features=features, genes=regions.genes or sequences.genes), notices


def extract(
    genome: Genome | Sequences, regions: Regions, settings: ExtractSettings, progress: Progress
) -> tuple[Sequences, Notices]:
    source = genome_in(genome, progress.part(0, 0))
    return cut(source, regions, progress, settings.width, settings.centre, settings.best)


def extraction(regions: Regions, settings: ExtractSettings, name: str, genome: str) -> str:
    """What `extract` does with these, in a sentence for the methods."""
    how = "whole"
    if settings.width:
        peaked = (regions.summits != NO_SUMMIT) & (settings.centre == "summit")
        centre = (
            "summit" if peaked.all() else "summit, or else middle" if peaked.any() else "middle"
        )
        how = f"as the {wording.counted(settings.width, 'letter')} centred on its {centre}"
    spliced = ", with its exons joined" * (regions.blocks is not None)
    stranded = ", and read along its own strand" * bool((regions.strands < 0).any())
    which = "Each region"
    if settings.best and settings.best < len(regions):
        which = f"Each of the {settings.best:,} highest-scoring regions"
    return (
        f"{which} of {name} (n = {len(regions):,}) was cut from {genome} {how}{spliced}{stranded}."
    )
