"""`motifstudio convert`"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from motifstudio.analyses.regions import ExtractSettings, extract
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    Flattened,
    ReadFlag,
    about,
    motifs_in,
    notices_of,
    read,
    report,
    sequences_in,
    showing_progress,
)
from motifstudio.core import wording
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.formats.output import check_outputs, write_text
from motifstudio.formats.reading import Reading
from motifstudio.formats.writers import ALIGNMENT_WRITERS, MOTIF_WRITERS, Motifs, writer_for

DEFAULTS = ExtractSettings()


def convert(
    file: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    regions: Path | None = None,
    settings: Annotated[ExtractSettings, Flattened] = DEFAULTS,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    json: AsJson = False,
) -> None:
    """Write sequences, an alignment or motifs in another format.

    Parameters
    ----------
    output
        Its ending sets the format: .fasta, .aln, .sto, .meme, .jaspar, .motif or .transfac.
    regions
        A BED or GFF3 file or a table of peaks, whose regions are cut out of the sequences first.
    """
    for_sequences = writer_for(output, ALIGNMENT_WRITERS)
    for_motifs = writer_for(output, MOTIF_WRITERS)
    if not for_sequences and not for_motifs:
        suffixes = [w.suffix for w in ALIGNMENT_WRITERS] + [w.suffix for w in MOTIF_WRITERS]
        raise UserError(f"{output.name}: The name must end in one of {', '.join(suffixes)}.")
    if settings.width and not regions:
        raise UserError("--width needs --regions.")
    check_outputs([output], [file, regions])
    with showing_progress() as progress:
        reading = read(file, alphabet, progress.part(0, 0.6), answers)
        notices = notices_of(reading)
        if regions:
            places = read(regions, None, progress.part(0.6, 0.7), answers)
            reading = _cut_out(sequences_in(reading), places, settings, progress.part(0.7, 1))
            notices += notices_of(reading)
    if for_motifs:
        motifs = motifs_in(reading)
        chunks, count, noun = for_motifs.write(Motifs(motifs)), len(motifs), "motif"
        notices += for_motifs.notices(Motifs(motifs))
    elif for_sequences:
        sequences = sequences_in(reading)
        chunks, count, noun = for_sequences.write(sequences), len(sequences), "sequence"
        notices += for_sequences.notices(sequences)
    write_text(output, _blaming(file, chunks))
    facts = {"output": str(output), "count": count, "notices": notices}
    report(json, facts, *notices, f"Wrote {wording.counted(count, noun)} to {output}")


def _cut_out(
    genome: Sequences, places: Reading, settings: ExtractSettings, progress: Progress
) -> Reading:
    with about(Path(places.name)):
        if not isinstance(places.content, Regions):
            raise UserError("It holds no regions. Use BED, narrowPeak, GFF3 or a table of peaks.")
        sequences, notices = extract(genome, places.content, settings, progress)
    return replace(places, content=sequences, notices=places.notices + notices)


def _blaming(file: Path, chunks: Iterator[str]) -> Iterator[str]:
    with about(file):
        yield from chunks
