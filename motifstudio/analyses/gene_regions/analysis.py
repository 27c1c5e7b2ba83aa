"""From a list of genes to their upstream regions, UTRs, introns or splice sites."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from motifstudio.analyses.gene_regions.parts import Stretches, stretches_of
from motifstudio.analyses.gene_regions.settings import GeneRegionSettings
from motifstudio.analyses.regions import ExtractSettings, extract
from motifstudio.core.arrays import Flags, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.genes import Genes
from motifstudio.core.genome import Genome, LoadedGenome
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, printable, quoted
from motifstudio.formats.chromosome_names import UNMATCHED
from motifstudio.formats.nearest_genes import homes_of, unmatched
from motifstudio.formats.region_rows import Region, gathered

_MOST_LISTED = 100


def cut_genes(
    genome: Genome,
    names: Sequence[str],
    settings: GeneRegionSettings,
    progress: Progress,
    genes: Genes | None = None,
) -> tuple[Sequences, tuple[str, ...]]:
    """Each region is named for its gene and read along its strand, in the list's order."""
    if genes is None and isinstance(genome, LoadedGenome):
        genes = genome.sequences.genes
    if genes is None:
        raise UserError("The genome comes without genes. Give its GFF3, GTF or GenBank file too.")
    if not genome.alphabet.is_nucleotide:
        raise UserError("Genes lie on DNA, and these sequences are proteins.")
    homes = homes_of(genes, genome.names)
    if (homes == UNMATCHED).all():
        raise unmatched(genes, genome.names)
    lengths = np.where(homes == UNMATCHED, 0, genome.lengths[homes])
    is_circular = np.array([name in genes.circular for name in genes.chromosomes])
    # On a circle, a gene that crosses the origin runs on past the end.
    reach = np.where(is_circular[genes.chromosome], genes.starts + 1, genes.ends)
    present = reach <= lengths[genes.chromosome]
    chosen, named, notices = _look_up(genes, names, present, progress.part(0, 0.1))
    if settings.others:
        is_usual = present & ~genes.alternate[genes.chromosome]
        chosen = [gene for gene in np.flatnonzero(is_usual).tolist() if gene not in named]

    regions, lacking, short = [], [], []
    stretches = stretches_of(genes, lengths, is_circular, settings)
    labels = _labels(genes, chosen)
    for gene, label in zip(chosen, labels, strict=True):
        progress.check()
        found: Stretches = stretches(gene)
        home, strand = genome.names[homes[genes.chromosome[gene]]], 1 - 2 * int(genes.reverse[gene])
        for suffix, parts in found.items():
            start, end, blocks = parts[0][0], parts[-1][1], tuple(parts) * (len(parts) > 1)
            regions.append(Region(home, start, end, strand, -1, "", label + suffix, blocks))
        if not found:
            lacking.append(label)
        elif (
            settings.region == "upstream" and end - start < settings.upstream + settings.downstream
        ):
            short.append(label)
    if lacking:
        count = counted(len(lacking), "gene")
        notices.append(f"Left out {count} with {settings.lack}: {_listed(lacking)}.")
    if short:
        cause = "the previous gene or " * settings.stop_at_gene + "the sequence’s end"
        notices.append(f"Shortened {counted(len(short), 'region')} at {cause}: {_listed(short)}.")
    if not regions:
        raise UserError(" ".join(["There is nothing to cut.", *notices]))
    circles = tuple(genome.names[home] for home in homes[is_circular] if home != UNMATCHED)
    wanted = replace(gathered(regions), circular=circles)
    cut, remarks = extract(genome, wanted, ExtractSettings(), progress.part(0.2, 1))
    return replace(cut, names=wanted.labels, genes=genes), (*notices, *remarks)


def _look_up(
    genes: Genes, names: Sequence[str], present: Flags, progress: Progress
) -> tuple[list[int], set[int], list[str]]:
    """The genes that are surely meant, all that may be, and what became of the other names."""
    chosen: dict[int, None] = {}
    named: set[int] = set()
    missing: list[str] = []
    absent: list[str] = []
    ambiguous, renamed, repeated = [], [], []
    for name in names:
        progress.check()
        fitting = genes.named(name)
        named.update(fitting)
        found = _first_copies(genes, [gene for gene in fitting if present[gene]])
        if not found:
            (absent if fitting else missing).append(name)
        elif len(found) > 1:
            ambiguous.append(f"{name} ({' or '.join(_id_of(genes, g) for g in found[:12])})")
        elif found[0] in chosen:
            repeated.append(name)
        else:
            chosen[gene := found[0]] = None
            if name.casefold() in genes.synonyms[gene].casefold().split("\t"):
                renamed.append(f"{name} for {genes.names[gene]}")
    notices = [
        f"{sentence.format(counted(len(listed), 'name'))}: {_listed(listed)}."
        for sentence, listed in (
            ("Found no gene for {}", missing),
            ("Left out {} that several genes have; give an ID instead", ambiguous),
            ("Left out {} whose gene lies outside these sequences", absent),
            ("Left out {} of a gene that was listed already", repeated),
            ("Took {} as a synonym", renamed),
        )
        if listed
    ]
    if not named:
        raise UserError(
            f"No gene is called {_listed(missing[:5], len(missing))}. These genes have names such "
            f"as {quoted(genes.names[0])}, and IDs such as {quoted(_id_of(genes, 0))}."
        )
    return list(chosen), named, notices


def _first_copies(genes: Genes, found: list[int]) -> list[int]:
    """Without a gene's copies on patches, on other haplotypes, or on Y where it matches X."""
    found = [gene for gene in found if not genes.alternate[genes.chromosome[gene]]] or found
    if len(found) == 2 and genes.names[found[0]] == genes.names[found[1]]:
        homes: Ints = genes.chromosome[found]
        lying = [(genes.aliases[i] or genes.chromosomes[i]).removeprefix("chr") for i in homes]
        if sorted(lying) == ["X", "Y"]:
            return [found[lying.index("X")]]
    return found


def _id_of(genes: Genes, gene: int) -> str:
    """An ID that fits it alone, if possible without a prefix, or else its place."""
    own = [each for each in genes.identifiers[gene].split("\t")[:6] if genes.named(each) == [gene]]
    place = f"{genes.chromosomes[genes.chromosome[gene]]}:{genes.starts[gene] + 1}"
    others = (each for each in own if each != genes.names[gene])
    return min(others, key=lambda each: each.startswith("gene"), default=place)


def _labels(genes: Genes, chosen: list[int]) -> list[str]:
    """Names of one word, with an ID where they would repeat."""
    counts = Counter(genes.names[gene] for gene in chosen)
    labels = (
        genes.names[gene] + (f"_{_id_of(genes, gene)}" if counts[genes.names[gene]] > 1 else "")
        for gene in chosen
    )
    return ["_".join(label.split()) for label in labels]


def _listed(names: Sequence[str], total: int = 0) -> str:
    shown = [printable(name[:200]) for name in names[:_MOST_LISTED]]
    rest = (total or len(names)) - len(shown)
    return ", ".join(shown) + f" and {rest:,} more" * bool(rest)
