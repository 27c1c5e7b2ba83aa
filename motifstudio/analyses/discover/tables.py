"""A search's motifs, put into words, measures and tables."""

from functools import partial

import numpy as np

from motifstudio.analyses.common.site_report import Findings, Measure, SiteReport
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.discover.why import why
from motifstudio.core import wording
from motifstudio.core.arrays import Flags
from motifstudio.core.sites import CALLED, Sites, Windows
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import Table


def findings(discovery: Discovery) -> Findings:
    motifs = discovery.fits
    table: Table = {
        "motif": range(1, len(motifs) + 1),
        "name": [motif.name for motif in motifs],
        "width": [motif.sites.width for motif in motifs],
        "sites": [int(motif.sites.called.sum()) for motif in motifs],
        "saved_bits": [float(motif.saved_bits) for motif in motifs],
        "palindromic": [bool(motif.palindromic) for motif in motifs],
    }
    reports = tuple(_report(discovery, index) for index in range(len(motifs)))
    return Findings(_summary(discovery), (_method(discovery), *discovery.notices), reports, table)


def bits_measure(sites: Windows) -> Measure:
    meaning = "How well the letters match: their log likelihood ratio against the background."
    return Measure("bits", "Bits", meaning, "match to the motif (bits)", sites.bits, wording.number)


def _report(discovery: Discovery, index: int) -> SiteReport:
    motif, sequences = discovery.fits[index], discovery.sequences
    sites, called = motif.sites, motif.sites.called
    probability = Measure(
        "probability",
        "Probability",
        "That the site is real, given its match, how rare sites are, and its competitors.",
        "probability that the site is real",
        sites.probability,
        wording.probability,
        is_share=True,
        called_at=CALLED,
        log_odds=sites.log_odds,
    )
    frequency = Measure(
        "frequency",
        "Frequency",
        "The share of the sampler's sweeps that held the site.",
        "share of sweeps that held the site",
        sites.frequency,
        "{:.0%}".format,
        is_share=True,
    )

    def table(chosen: Flags) -> Table:
        return site_table([(str(index + 1), sites.take(chosen))], sequences)

    return SiteReport(
        discovery.shown[index],
        discovery.background.frequencies,
        sequences,
        sites,
        discovery.both_strands,
        brief=f"{wording.counted(int(called.sum()), 'site')}, saves {motif.saved_bits:,.0f} bits",
        sentence=_sentence(sites, len(sequences)),
        measures=(probability, bits_measure(sites), frequency),
        subsets={
            "candidates": np.ones(len(sites), bool),
            "called": called,
            "map": sites.in_map,
            "frequency": sites.frequency > 0.5,
        },
        believed=called,
        why=partial(why, discovery, index),
        table=table,
        chance=motif.chance,
        chains=motif.chains,
        palindromic=motif.palindromic,
        sample_note=f"with candidates weighted by probability, {called.sum():,} called",
    )


def _sentence(sites: Sites, sequence_count: int) -> str:
    called = sites.called
    found = f"{wording.counted(int(called.sum()), 'site')} called"
    if sequence_count > 1:
        holders = np.count_nonzero(np.bincount(sites.sequence[called]))
        found += f" in {holders:,} of {sequence_count:,} sequences"
    false = round(float((1 - sites.probability[called]).sum()))
    doubt = f"about {false:,} may be false" if false else "probably none is false"
    return f"{found}; {doubt}." if called.any() else "No single site is more likely than not."


def _limits(discovery: Discovery) -> str:
    """What the settings kept the search from trying, which bounds what an empty result means."""
    settings, is_dna = discovery.settings, discovery.sequences.alphabet.name == "dna"
    limits = {
        f"of width {settings.width}": settings.width is not None,
        "with a site in every sequence": settings.sites == "one",
        "on the given strand": is_dna and not discovery.both_strands,
        "outside lower case": settings.skip_lowercase,
    }
    return " ".join(words for words, applies in limits.items() if applies)


def _summary(discovery: Discovery) -> str:
    if not (motifs := discovery.fits):
        where = _limits(discovery) or "here"
        return f"No motif {where}: nothing recurs often enough to pay for its own description."
    # Whole bits, so that the total is the sum of what each motif is shown to save.
    saved = sum(round(motif.saved_bits) for motif in motifs)
    subject = f"{wording.counted(len(motifs), 'motif')} {'makes' if len(motifs) == 1 else 'make'}"
    change = f"{wording.whole_bits(abs(saved))} {'shorter' if saved > 0 else 'longer'}"
    return f"{subject} these sequences {change} to describe."


def _method(discovery: Discovery) -> str:
    sequences = discovery.sequences
    letters = wording.counted(len(sequences.codes), sequences.alphabet.unit)
    strands = " on both strands" if discovery.both_strands else ""
    return (
        f"Gibbs sampling of {wording.counted(len(sequences), 'sequence')} ({letters}){strands}, "
        f"against a Markov background of order {discovery.background.order}, "
        f"with seed {discovery.settings.seed}."
    )
