"""A search and its motifs, in sentences and as a table."""

import numpy as np

from motifstudio.analyses import wording
from motifstudio.analyses.discover import Discovery
from motifstudio.engine.discovery.results import Motif
from motifstudio.formats.tables import Table


def called(motif: Motif) -> int:
    return int(np.count_nonzero(motif.sites.called))


def brief(motif: Motif) -> str:
    return f"{wording.counted(called(motif), 'site')}, saves {motif.saved_bits:,.0f} bits"


def sentence(discovery: Discovery, motif: Motif) -> str:
    sites, total = motif.sites, len(discovery.sequences)
    found = wording.counted(called(motif), "site")
    if total > 1:
        holders = np.count_nonzero(np.bincount(sites.sequence[sites.called]))
        found += f" in {holders:,} of {total:,} sequences"
    false = float((1 - sites.probability[sites.called]).sum())
    doubt = (
        "fewer than 1 is" if false < 0.5 else f"about {false:,.0f} {'is' if false < 1.5 else 'are'}"
    )
    return f"{found}; {doubt} likely to be there by chance."


def overall(discovery: Discovery) -> str:
    if not discovery.motifs:
        return "No motif here: nothing recurs often enough to pay for its own description."
    saved = sum(motif.saved_bits for motif in discovery.motifs)
    count = len(discovery.motifs)
    return (
        f"{wording.counted(count, 'motif')} {'makes' if count == 1 else 'make'} these sequences "
        f"{saved:,.0f} bits shorter to describe."
    )


def method(discovery: Discovery) -> str:
    sequences = discovery.sequences
    letters = wording.counted(len(sequences.codes), sequences.alphabet.unit)
    strands = " on both strands" if discovery.both_strands else ""
    return (
        f"Gibbs sampling of {wording.counted(len(sequences), 'sequence')} ({letters}){strands}, "
        f"against a Markov background of order {discovery.background.order}, "
        f"with seed {discovery.settings.seed}."
    )


def table(discovery: Discovery) -> Table:
    motifs = discovery.motifs
    return {
        "motif": range(1, len(motifs) + 1),
        "name": [motif.name for motif in motifs],
        "width": [motif.sites.width for motif in motifs],
        "sites": [called(motif) for motif in motifs],
        "saved_bits": [motif.saved_bits for motif in motifs],
        "palindromic": [motif.palindromic for motif in motifs],
    }
