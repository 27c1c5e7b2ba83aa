"""An opened file, with what every view of it needs worked out once."""

from dataclasses import dataclass, replace

from motifstudio.analyses.common.inputs import Given, matrices_in
from motifstudio.core import wording
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import MOST_COLUMNS, Tally
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats.gene_lists import GeneList
from motifstudio.formats.genomes.file import GenomeFile
from motifstudio.formats.hmmer import HmmFile
from motifstudio.formats.reading import Reading


@dataclass(frozen=True, eq=False)
class Dataset:
    sequences: Sequences
    format: str
    notices: tuple[str, ...]
    tally: Tally | None
    """None unless the sequences are an alignment that a logo can be drawn for."""
    origin: str = ""
    """For the methods: how they were made from other inputs, if they were."""

    @property
    def summary(self) -> str:
        sequences = self.sequences
        shortest, longest = int(sequences.lengths.min()), int(sequences.lengths.max())
        count = wording.counted(len(sequences), "sequence")
        if sequences.is_alignment:
            return f"{count} in {wording.counted(longest, 'column')}"
        length = wording.counted(longest, sequences.alphabet.unit)
        if len(sequences) == 1:
            return f"{count} of {length}"
        return f"{count} of {shortest:,} to {length}, not aligned"


@dataclass(frozen=True, eq=False)
class Library:
    matrices: tuple[Motif, ...]
    format: str
    notices: tuple[str, ...]

    @property
    def summary(self) -> str:
        return wording.counted(len(self.matrices), "motif")


@dataclass(frozen=True, eq=False)
class RegionSet:
    regions: Regions
    format: str
    notices: tuple[str, ...]

    @property
    def summary(self) -> str:
        return self.regions.summary


@dataclass(frozen=True, eq=False)
class GenomeReference:
    genome: GenomeFile
    format: str
    notices: tuple[str, ...]

    @property
    def summary(self) -> str:
        return self.genome.summary


def dataset(
    sequences: Sequences, file_format: str, notices: tuple[str, ...], progress: Progress
) -> Dataset:
    drawable = sequences.is_alignment and sequences.lengths[0] <= MOST_COLUMNS
    tally = Tally.of_alignment(sequences, progress, weighted=True) if drawable else None
    return Dataset(sequences, file_format, notices, tally)


def prepare(reading: Reading | Given, progress: Progress) -> object:
    """The content of a project's item."""
    if isinstance(reading.content, Sequences):
        return dataset(reading.content, reading.format, reading.notices, progress)
    if isinstance(reading.content, GenomeFile):
        return GenomeReference(reading.content, reading.format, reading.notices)
    if isinstance(reading.content, ClassicRun | GeneList):
        return replace(reading.content, notices=reading.notices)
    if isinstance(reading.content, HmmFile):
        from motifstudio.analyses import build_hmm  # Only whoever opens an HMM waits for it.

        return build_hmm.opened(reading.content, reading.notices)
    if isinstance(reading.content, Regions):
        return RegionSet(reading.content, reading.format, reading.notices)
    if isinstance(reading.content, Motif | tuple | list):
        return Library(matrices_in(reading.content), reading.format, reading.notices)
    return reading.content
