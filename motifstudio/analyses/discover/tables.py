"""A search's motifs, put into words, measures and tables."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from motifstudio.analyses.common.site_report import Findings, Measure, SiteReport
from motifstudio.analyses.discover import Discovery, set_aside, traits
from motifstudio.analyses.discover.why import why
from motifstudio.core import wording
from motifstudio.core.arrays import Flags
from motifstudio.core.sites import CALLED, Windows
from motifstudio.engine.discovery.results import MotifFit
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import Table

UNPROVEN = "(unproven)"
"""A candidate's description, which marks it wherever it is named, drawn or exported."""


def findings(discovery: Discovery) -> Findings:
    fits, proven = discovery.fits, len(discovery.motifs)
    table: Table = {
        "motif": [*range(1, proven + 1), *range(1, len(fits) - proven + 1)],
        "name": [fit.name for fit in fits],
        "width": [fit.sites.width for fit in fits],
        "sites": [int(fit.sites.called.sum()) for fit in fits],
        "saved_bits": [float(fit.saved_bits) for fit in fits],
        "palindromic": [bool(fit.palindromic) for fit in fits],
    }
    if discovery.has_e_values:
        table = {
            **table,
            "proven": [bool(fit.is_proven) for fit in fits],
            "e_value": [fit.e_value for fit in fits],
            "repeat": [bool(fit.is_repeat) for fit in fits],
            "spread": [traits.spread(fit) for fit in fits],
            "occupancy": [fit.occupancy or math.nan for fit in fits],
            "sites_if_any": [float(f.sites_if_any) if f.occupancy else math.nan for f in fits],
            "gathers": [traits.gathering(fit, discovery.sequences) for fit in fits],
            "gathers_at": [traits.gathers_at(fit, discovery.sequences) for fit in fits],
        }
    return Findings(
        _summary(discovery),
        (_method(discovery), *discovery.notices),
        tuple(_report(discovery, index) for index in range(len(fits))),
        table,
    )


def bits_measure(sites: Windows) -> Measure:
    meaning = "How well the letters match: their log likelihood ratio against the background."
    return Measure("bits", "Bits", meaning, "match to the motif (bits)", sites.bits, wording.number)


def _report(discovery: Discovery, index: int) -> SiteReport:
    motif, sequences = discovery.fits[index], discovery.sequences
    sites, called = motif.sites, motif.sites.called
    is_proven, is_repeat = bool(motif.is_proven), bool(motif.is_repeat)
    matrix, if_real = discovery.shown[index], "" if is_proven else ", if the motif is"
    brief = f"{wording.counted(int(called.sum()), 'site')}, saves {motif.saved_bits:,.0f} bits"
    sentence, label = _called(motif, len(sequences)), str(index + 1)
    if discovery.has_e_values:
        matrix, evidence = replace(matrix, e_value=motif.e_value), traits.e_value(motif.e_value)
        brief += f", {evidence}{', a simple repeat' * is_repeat}"
        said = [sentence, *traits.habits(motif, sequences), "It is a simple repeat." * is_repeat]
        said.append(f"{evidence}." * is_proven)
        sentence = " ".join(filter(None, said))
    if not is_proven:
        matrix, brief = replace(matrix, description=UNPROVEN), traits.shortfall(motif)
        label = f"candidate_{index + 1 - len(discovery.motifs)}"
    # Copies, and whatever lies outside a sample, have sites that the matrix does not count.
    is_part = bool(motif.counts.sum(axis=1).max() < 0.9 * sites.probability.sum() - 1)
    probability = Measure(
        "probability",
        "Probability",
        f"That the site is real{if_real}, given its match, how rare sites are, "
        "and its competitors.",
        f"probability that the site is real{if_real}",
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
        return site_table([(label, sites.take(chosen))], sequences)

    return SiteReport(
        matrix,
        discovery.background.frequencies,
        sequences,
        sites,
        discovery.both_strands,
        brief=brief,
        sentence=sentence,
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
        sample_note=f"{'learned from, ' * is_part}with candidates weighted by probability, "
        f"{called.sum():,} called",
        is_proven=is_proven,
        caveat=traits.caveat(motif) if discovery.has_e_values else "",
    )


def _called(fit: MotifFit, sequence_count: int) -> str:
    sites, called = fit.sites, fit.sites.called
    if not called.any():
        return "No single site is more likely than not."
    found = f"{wording.counted(int(called.sum()), 'site')} called"
    if sequence_count > 1:
        holders = np.count_nonzero(np.bincount(sites.sequence[called]))
        found += f" in {holders:,} of {sequence_count:,} sequences"
    if not fit.is_proven:
        return f"If it is real: {found}."
    false = round(float((1 - sites.probability[called]).sum()))
    doubt = f"about {false:,} may be false" if false else "probably none is false"
    return f"{found}; {doubt}."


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
    said = [_verdict(discovery)]
    if count := len(discovery.candidates):
        best = "candidate is" if count == 1 else f"{count} candidates are"
        said.append(f"The {'next ' * bool(discovery.motifs)}best {best} shown, unproven.")
    if discovery.set_aside:
        said.append(set_aside.sentence(set_aside.reports(discovery)))
    return " ".join(said)


def _verdict(discovery: Discovery) -> str:
    if not (motifs := discovery.fits[: len(discovery.motifs)]):
        where = _limits(discovery) or "here"
        if any(fit.enrichment_bits < fit.saved_bits for fit in discovery.fits):
            return f"No motif {where}: nothing both recurs enough and is rarer in the control."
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
    local = ", adjusted for local composition and tandem repeats" * discovery.has_e_values
    return (
        f"Gibbs sampling of {wording.counted(len(sequences), 'sequence')} ({letters}){strands}, "
        f"against a Markov background of order {discovery.background.order}{local}, "
        f"with seed {discovery.settings.seed}."
    )
