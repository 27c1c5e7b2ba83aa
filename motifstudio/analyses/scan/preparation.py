"""All that a scan settles before it looks for hits: scores, backgrounds and thresholds."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from motifstudio.analyses.common.settings import on_both_strands
from motifstudio.analyses.scan.analysis import ASSUMED_SITES, ScanSettings
from motifstudio.analyses.scan.patterns import Rule, RuledScanner
from motifstudio.core.arrays import Codes, Floats
from motifstudio.core.genome import Genome, LoadedGenome
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.scanning import stream
from motifstudio.engine.scanning.backgrounds import Backgrounds
from motifstudio.engine.scanning.pattern import Pattern
from motifstudio.engine.scanning.stream import Source, Stream


class Prepared(NamedTuple):
    source: Source
    """What to give the scanner to scan the sequences themselves."""
    patterns: list[Pattern]
    frequencies: Floats
    backgrounds: Backgrounds
    scanner: RuledScanner
    both_strands: bool
    sampled: bool
    """Whether a background was fitted to a sample of the letters."""


def prepare(
    motifs: Sequence[Motif],
    sequences: Sequences | Genome,
    settings: ScanSettings,
    progress: Progress,
) -> Prepared:
    """The motifs have probabilities, and suit the sequences."""
    source, size = source_of(sequences, progress), sequences.alphabet.size
    both_strands = on_both_strands(settings.strands, source.alphabet)
    progress.report(0, "Working out thresholds")
    frequencies, sampled = np.full(size, 1 / size), False
    if settings.order is None:
        patterns = [_pattern(motif, frequencies, progress) for motif in motifs]
        sample = stream.sample(source, progress)
        sampled = sample.letter_count < source.letter_count
        fit = Backgrounds.uniform if settings.background == "uniform" else Backgrounds.automatic
        backgrounds = fit(sample, patterns, both_strands, progress)
    else:
        model = stream.markov(source, settings.order, progress.part(0, 0.5))
        frequencies = (model.on_both_strands() if both_strands else model).frequencies
        patterns = [_pattern(motif, frequencies, progress) for motif in motifs]
        backgrounds = Backgrounds.of_order(model, both_strands)
    rules = [Rule(motif.exact, motif.at_start, motif.at_end) for motif in motifs]
    scanner = RuledScanner(
        patterns, rules, backgrounds, settings.p_value, settings.best_words, progress.part(0.5, 1)
    )
    return Prepared(source, patterns, frequencies, backgrounds, scanner, both_strands, sampled)


def source_of(sequences: Sequences | Genome, progress: Progress) -> Source:
    if isinstance(sequences, LoadedGenome):
        sequences = sequences.sequences
    if isinstance(sequences, Sequences):
        return sequences.without_gaps(progress)
    sequences.prepare(progress.part(0, 0))
    read = partial(_between, sequences, progress.part(0, 0))
    return Stream(sequences.alphabet, sequences.names, sequences.lengths, read)


def _between(genome: Genome, progress: Progress, start: int, end: int) -> Codes:
    first, last = np.searchsorted(genome.offsets, [start + 1, end])
    chromosomes = np.arange(first - 1, last)
    if len(chromosomes) == 1:  # Nearly always, and it spares a copy.
        origin = int(genome.offsets[first - 1])
        return genome.fetch(int(first - 1), start - origin, end - origin)[0]
    origins = genome.offsets[chromosomes]
    ends = np.minimum(end - origins, genome.lengths[chromosomes])
    return genome.cut(chromosomes, np.maximum(start - origins, 0), ends, progress)[0]


def _pattern(motif: Motif, frequencies: Floats, progress: Progress) -> Pattern:
    progress.check()
    if tree := motif.tree:
        return Pattern.of(tree.probabilities, frequencies, tree.links, tree.conditionals)
    counts = motif.counts
    if motif.exact:
        # In the background's proportions, every allowed letter of a column scores the same.
        counts = (counts > 0) * frequencies
        counts = counts / counts.sum(axis=1, keepdims=True)
    counts = counts * (1 if motif.sites_known else ASSUMED_SITES) + frequencies
    return Pattern.of(counts / counts.sum(axis=1, keepdims=True), frequencies)
