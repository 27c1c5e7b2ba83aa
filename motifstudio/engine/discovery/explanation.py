"""Retracing one site's probability."""

from collections.abc import Sequence

import numpy as np

from motifstudio.core.arrays import Ints
from motifstudio.core.markov import Markov
from motifstudio.core.sequences import Sequences
from motifstudio.engine.discovery.model import PwmModel, terms_of
from motifstudio.engine.discovery.results import ABOUT_ONE, MotifFit, SiteExplanation


def explain_site(
    sequences: Sequences,
    background: Markov,
    motifs: Sequence[MotifFit],
    one_per_sequence: bool,
    motif_index: int,
    site_index: int,
) -> SiteExplanation:
    motif = motifs[motif_index]
    terms, site = terms_of(motif), motif.sites.take(np.array([site_index]))
    letters = site.letters(sequences)[0]
    start = int(sequences.offsets[site.sequence[0]] + site.start[0])
    surprise = background.surprise(sequences, start, start + site.width)
    in_matrix = np.log2(
        PwmModel.of(motif, background).probabilities[np.arange(site.width), letters]
    )

    own_letters_bits = float(terms.own_letters_bits[site_index])
    prior_bits = float(terms.prior_bits[site_index])
    other_strand_bits = float(terms.other_strand_bits[site_index])
    local_bits, position_bits = (
        0.0 if bits is None else float(bits[site_index])
        for bits in (terms.local_bits, terms.position_bits)
    )
    unopposed = site.bits[0] + local_bits + own_letters_bits
    unopposed += prior_bits + position_bits + other_strand_bits
    one_per_sequence |= motif.occupancy is not None and motif.sites_if_any < ABOUT_ONE
    return SiteExplanation(
        letters=sequences.alphabet.decode(letters),
        letter_bits=np.where(
            motif.active, in_matrix + surprise[:: -1 if site.reverse[0] else 1], 0
        ),
        local_bits=local_bits,
        position_bits=position_bits,
        own_letters_bits=own_letters_bits,
        prior_bits=prior_bits,
        other_strand_bits=other_strand_bits,
        competition_bits=float(site.log_odds[0] - unopposed),
        probability=float(site.probability[0]),
        rival=_rival(motifs, one_per_sequence, motif_index, site_index),
    )


def cores(motif: MotifFit, chosen: Ints) -> tuple[Ints, Ints]:
    """The span in its sequence that each chosen site keeps to itself."""
    first, end = terms_of(motif).core
    sites = motif.sites
    begin = sites.start[chosen] + np.where(sites.reverse[chosen], sites.width - end, first)
    return begin, begin + (end - first)


def _rival(
    motifs: Sequence[MotifFit], one_per_sequence: bool, motif_index: int, site_index: int
) -> tuple[int, int] | None:
    sequence = motifs[motif_index].sites.sequence[site_index]
    (begin,), (end,) = cores(motifs[motif_index], np.array([site_index]))
    rivals = []
    for m, motif in enumerate(motifs):
        sites = motif.sites
        first, last = np.searchsorted(sites.sequence, [sequence, sequence + 1])
        if one_per_sequence and m == motif_index:
            near = np.arange(first, last)
        else:
            reach = np.searchsorted(sites.start[first:last], [begin - sites.width, end])
            near = np.arange(*(first + reach))
            near_begin, near_end = cores(motif, near)
            near = near[(near_begin < end) & (near_end > begin)]
        near = near[(near != site_index) | (m != motif_index)]
        if len(near):
            best = int(near[sites.log_odds[near].argmax()])
            rivals.append((sites.log_odds[best], (m, best)))
    return max(rivals)[1] if rivals else None
