"""What an analysis is given, and how each kind of input is got out of that."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from motifstudio.core.alphabet import ALPHABETS, Alphabet, AlphabetName
from motifstudio.core.errors import UserError
from motifstudio.core.genome import Genome, LoadedGenome
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.formats.collector import NOT_ALIGNED
from motifstudio.formats.gene_lists import GeneList
from motifstudio.formats.genomes.file import LARGE, WORTH_AN_INDEX, GenomeFile
from motifstudio.formats.hmmer import HmmFile
from motifstudio.formats.projects import is_project
from motifstudio.formats.reading import NO_ANSWERS, Reading, read_file, read_text
from motifstudio.formats.text import MAX_SIZE
from motifstudio.formats.vcf import is_change

if TYPE_CHECKING:
    from motifstudio.analyses.common.site_report import SiteReport


class Given(NamedTuple):
    """A file that was read, an item of a project, or an object from Python."""

    name: str
    content: Any
    """What a file can hold, a `Motif`, a `FoundMotif`, or any result."""
    format: str = ""
    notices: tuple[str, ...] = ()
    key: int | None = None
    """Of the project's item that it is, or is a part of."""

    @classmethod
    def of(cls, reading: Reading) -> "Given":
        return cls(reading.name, reading.content, reading.format, reading.notices)

    @property
    def stem(self) -> str:
        """A name for a motif that is made from it."""
        return Path(self.name).stem if self.key is None else self.name


class FoundMotif(NamedTuple):
    """One motif of a result, with its sites."""

    result: Any
    number: int
    report: "SiteReport"


@contextmanager
def about(*names: str) -> Iterator[None]:
    """Puts these names of files before the message of any `UserError` in the block."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{' and '.join(dict.fromkeys(names))}: {error}") from error


def read(
    path: Path, progress: Progress, answers: Mapping[str, str] = NO_ANSWERS, as_genome: bool = False
) -> Reading:
    """`as_genome` says that it will be read a stretch at a time, so that less is worth loading."""
    if is_change(str(path)) and not os.path.lexists(path):
        return read_text(str(path), "Typed change", progress)
    if is_project(path):
        raise UserError(
            f"{path.name}: It is a project. Open it in the window, and export what you need."
        )
    return read_file(path, progress, answers, WORTH_AN_INDEX if as_genome else LARGE)


def recoded(given: Given, alphabet: AlphabetName | None) -> Given:
    """With the guessed alphabet of its sequences overruled."""
    if alphabet is None or not isinstance(given.content, Sequences):
        return given
    with about(given.name):
        return given._replace(content=given.content.recoded(ALPHABETS[alphabet]))


def notices_of(*inputs: Given) -> list[str]:
    """Each under its file's name. That of ragged lengths is left to the analysis to raise."""
    named = (
        f"{given.name}: {notice}"
        for given in inputs
        for notice in given.notices
        if not notice.startswith(NOT_ALIGNED)
    )
    return list(dict.fromkeys(named))


def has_sequences(content: object) -> bool:
    return isinstance(content, Sequences | FoundMotif | Genome)


def sequences_in(content: object, progress: Progress | None = None) -> Sequences:
    """A found motif gives its sites, and a genome is loaded if it can be."""
    if isinstance(content, Genome):
        if content.size > MAX_SIZE:
            raise UserError(
                f"It is a genome of {content.size:,} bases, and this takes at most {MAX_SIZE:,}. "
                "Scan it, or first cut peaks or genes out of it, with Extract regions or "
                "`convert --regions`."
            )
        return content.load(progress or Progress())
    if isinstance(content, FoundMotif):
        return content.report.alignment()
    if not isinstance(content, Sequences):
        raise UserError(f"It holds {_what(content)}, and sequences are needed here.")
    return content


def genome_in(content: object, progress: Progress | None = None) -> Genome:
    if isinstance(content, Genome):
        content.prepare(progress or Progress())
        return content
    return LoadedGenome(sequences_in(content), progress)


def matrices_in(content: Any) -> tuple[Motif, ...]:
    """Unlike `motifs_in`, this admits contribution matrices, which can only be drawn."""
    if isinstance(content, FoundMotif):
        return (content.report.matrix,)
    if isinstance(content, HmmFile):
        return (content.matrix,)
    motifs = (content,) if isinstance(content, Motif) else getattr(content, "motifs", content)
    if not isinstance(motifs, tuple | list):
        raise UserError(f"It holds {_what(content)}, and motifs are needed here.")
    if not motifs:
        raise UserError("It holds no motifs.")
    return tuple(motifs)


def motifs_in(content: object) -> tuple[Motif, ...]:
    return tuple(matrix.with_probabilities() for matrix in matrices_in(content))


def regions_in(content: object) -> Regions:
    if not isinstance(content, Regions):
        raise UserError("It holds no regions. Use BED, narrowPeak, GFF3 or a table of peaks.")
    return content


def gene_list_in(content: object) -> GeneList:
    if not isinstance(content, GeneList):
        raise UserError(f"It holds {_what(content)}, and a list of gene names is needed here.")
    return content


def alphabet_of(content: Any) -> Alphabet | None:
    if isinstance(content, FoundMotif):
        return content.report.matrix.alphabet
    if isinstance(content, tuple):
        return alphabet_of(content[0])
    return getattr(getattr(content, "model", content), "alphabet", None)


def _what(content: object) -> str:
    kinds = {
        GeneList: "gene names",
        Sequences: "sequences",
        GenomeFile: "a genome",
        Regions: "regions",
        HmmFile: "a model",
    }
    return kinds.get(type(content), "motifs")
