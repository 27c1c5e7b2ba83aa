"""The commands that are not analyses. Each imports what it needs only when it runs."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from motifstudio import terminal
from motifstudio.analyses.common.cutting import Centre, cut
from motifstudio.analyses.common.inputs import (
    Given,
    about,
    genome_in,
    matrices_in,
    motifs_in,
    notices_of,
    read,
    recoded,
    regions_in,
    sequences_in,
)
from motifstudio.analyses.gene_regions.flags import GeneFlags
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted, some_of
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats.gene_lists import AS_NAMES, GeneList
from motifstudio.formats.genomes.file import GenomeFile
from motifstudio.formats.hmmer import HmmFile
from motifstudio.formats.output import encoded
from motifstudio.formats.projects import is_project
from motifstudio.formats.vcf import Variants
from motifstudio.terminal import AlphabetFlag, AsJson, ProjectFlag, ReadFlag


def info(
    file: Path,
    /,
    *,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    project: ProjectFlag = None,
    json: AsJson = False,
) -> None:
    """Say what a file holds, and what was inferred in reading it."""
    if is_project(file) and not project:
        _report_project(file, json)
        return
    terminal.check_writable([], [file], project)
    with terminal.showing_progress() as progress:
        reading = read(file, progress, terminal.answers_in(answers))
        given = recoded(Given.of(reading), alphabet)
        terminal.write(_as_project(project, given, progress))
    kind, letters, count, width, summary = _describe(given.content)
    facts = {
        "kind": kind,
        "format": reading.format,
        "alphabet": letters and letters.name,
        "count": count,
        "width": width,
        "notices": reading.notices,
        "choices": [choice._asdict() for choice in reading.choices],
    }
    choices = [
        f"Chose {quoted(chosen)} among {some_of(options, len(options))}; see --read {key}=OPTION."
        for key, _, options, chosen in reading.choices
    ]
    terminal.print_summary(
        json, facts, f"{reading.name}: {reading.format}, {summary}", *reading.notices, *choices
    )


def convert(
    file: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    regions: Path | None = None,
    width: Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=10**6))] = None,
    centre: Centre = "summit",
    best: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    genes: Path | None = None,
    features: Path | None = None,
    gene_settings: Annotated[GeneFlags | None, Parameter(name="*")] = None,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    project: ProjectFlag = None,
    json: AsJson = False,
) -> None:
    """Write sequences, an alignment or motifs in another format.

    Parameters
    ----------
    output
        Its ending sets the format: .fasta, .aln, .sto, .meme, .jaspar, .motif or .transfac.
    regions
        A BED or GFF3 file or a table of peaks, whose regions are cut out of the sequences first.
    width
        Letters to take around each summit, or each middle; otherwise whole regions.
    centre
        What a width is centred on. A region with no summit uses its middle.
    best
        Keep only this many regions, those with the highest scores, best first.
    genes
        A list of gene names, locus tags or IDs, whose upstream regions or other parts are cut out.
    features
        A GFF3, GTF or GenBank file with those genes, unless the genome holds them.
    """
    from motifstudio.formats.writers import (
        ALIGNMENT_WRITERS,
        FASTA,
        MOTIF_WRITERS,
        Motifs,
        genome_fasta,
        writer_for,
    )

    for_sequences = writer_for(output, ALIGNMENT_WRITERS)
    for_motifs = writer_for(output, MOTIF_WRITERS)
    if not for_sequences and not for_motifs:
        suffixes = [w.suffix for w in ALIGNMENT_WRITERS] + [w.suffix for w in MOTIF_WRITERS]
        raise UserError(f"{output.name}: The name must end in one of {', '.join(suffixes)}.")
    if (width or best) and not regions:
        raise UserError(f"{'--width' if width else '--best'} needs --regions.")
    if centre == "middle" and not width:
        raise UserError("--centre needs --width.")
    if (features or gene_settings) and not genes:
        raise UserError("--features, --upstream and the like need --genes.")
    if genes and regions:
        raise UserError("Give either --genes or --regions.")
    terminal.check_writable([output], [file, regions, genes, features], project)
    with terminal.showing_progress() as progress:
        chosen = terminal.answers_in(answers)
        given = recoded(
            Given.of(read(file, progress.part(0, 0.6), chosen, bool(regions or genes))), alphabet
        )
        notices = notices_of(given)
        if regions:
            places = Given.of(read(regions, progress.part(0.6, 0.7), chosen))
            with about(given.name):
                genome = genome_in(given.content)
            with about(places.name):
                wanted = regions_in(places.content)
                made, remarks = cut(genome, wanted, progress.part(0.7, 1), width, centre, best)
            given = places._replace(content=made, notices=places.notices + remarks)
            notices += notices_of(given)
        elif genes:
            settings, part = gene_settings or GeneFlags(), progress.part(0.6, 1)
            given, notices = _gene_regions(given, genes, features, settings, part)
        saved = _as_project(project, given, progress)
    with about(given.name):
        if for_motifs:
            motifs = motifs_in(given.content)
            chunks, count, noun = for_motifs.write(Motifs(motifs)), len(motifs), "motif"
            notices += for_motifs.notices(Motifs(motifs))
        elif isinstance(whole := given.content, GenomeFile) and for_sequences is FASTA:
            chunks, count, noun = genome_fasta(whole), len(whole), "sequence"
        elif for_sequences:
            sequences = sequences_in(given.content)
            chunks, count, noun = for_sequences.write(sequences), len(sequences), "sequence"
            notices += for_sequences.notices(sequences)
    terminal.write({output: encoded(_blaming(file, chunks)), **saved})
    facts = {"output": str(output), "count": count, "notices": notices}
    terminal.print_summary(json, facts, *notices, f"Wrote {counted(count, noun)} to {output}")


def _gene_regions(
    genome: Given, genes: Path, features: Path | None, flags: GeneFlags, progress: Progress
) -> tuple[Given, list[str]]:
    from motifstudio.analyses.gene_regions.declaration import GENE_REGIONS

    settings = flags.settings()
    listed = Given.of(read(genes, progress.part(0, 0), AS_NAMES))
    annotation = features and Given.of(read(features, progress.part(0, 0.8)))
    given = {"genome": genome, "genes": listed, "features": annotation}
    run = GENE_REGIONS.perform(given, settings, GENE_REGIONS.options(), progress.part(0.8, 1))
    return listed._replace(content=run.result.sequences, notices=run.result.notices), run.notices


def compile_kernels(*groups: str) -> None:
    """Fill the cache of compiled kernels, or of these groups of them, ahead of their use."""
    from motifstudio.analyses.common import warm_up

    known = warm_up.by_group()
    for group in groups or known:
        if group not in known:
            raise UserError(f"{group}: It is not one of {', '.join(known)}.")
        known[group].compile_once(Progress())


def _as_project(path: Path | None, given: Given, progress: Progress) -> dict[Path, list[bytes]]:
    if path is None:
        return {}
    from motifstudio.analyses.common.dataset import prepare
    from motifstudio.project.filing import project_of_input

    return {path: terminal.project_bytes(project_of_input(given.name, prepare(given, progress)))}


def _blaming(file: Path, chunks: Iterator[str]) -> Iterator[str]:
    with about(file.name):
        yield from chunks


def _report_project(path: Path, as_json: bool) -> None:
    # Imported late, as they bring in every analysis.
    from motifstudio.analyses.common.dataset import Dataset
    from motifstudio.project import file

    with terminal.showing_progress() as progress:
        document = file.load(path, progress).document
    inputs = document.children(None)
    contents = (item.content for item in inputs)
    first = next((each.sequences for each in contents if isinstance(each, Dataset)), None)
    tree = {item: [result.name for result in document.children(item.key)] for item in inputs}
    facts = {
        "kind": "project",
        "format": "Motif Studio project",
        "alphabet": first and first.alphabet.name,
        "count": len(document.items),
        "width": first and first.width,
        "notices": [],
        "choices": [],
        "items": [{"name": item.name, "results": results} for item, results in tree.items()],
    }
    lines = [": ".join(filter(None, [i.name, ", ".join(results)])) for i, results in tree.items()]
    heading = f"{path.name}: Motif Studio project, {counted(len(document.items), 'item')}"
    terminal.print_summary(as_json, facts, heading, *lines)


def _describe(content: object) -> tuple[str, Alphabet | None, int, int | None, str]:
    """Its kind, alphabet, count and width, and those in words."""
    if isinstance(content, GeneList):
        return "gene-list", None, len(content.names), None, content.summary
    if isinstance(content, Regions):
        kind = "variants" if isinstance(content, Variants) else "regions"
        return kind, None, len(content), None, content.summary
    if isinstance(content, GenomeFile):
        return "genome", content.alphabet, len(content), None, f"a genome of {content.summary}"
    if isinstance(content, Sequences):
        kind, width = "alignment" if content.is_alignment else "sequences", content.width
        size = "of different lengths" if width is None else f"{width:,} wide"
        summary = f"{content.alphabet.label}, {counted(len(content), 'sequence')}, {size}"
        return kind, content.alphabet, len(content), width, summary
    first, *others = matrices_in(content)
    kind = "gibbs-run" if isinstance(content, ClassicRun) else "motifs"
    noun, count = "motif", 1 + len(others)
    if isinstance(content, HmmFile):
        kind, noun, count = "hmm", "model", content.count
    size = f"{'the first ' * (count > 1)}{first.width:,} wide"
    summary = f"{first.alphabet.label}, {counted(count, noun)}, {size}"
    return kind, first.alphabet, count, first.width, summary
