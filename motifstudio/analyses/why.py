"""Why a site scores as it does: a ledger in bits, and one plain sentence."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import wording
from motifstudio.analyses.discover import Discovery, explain
from motifstudio.engine.arrays import Floats
from motifstudio.engine.sites import CALLED

NEGLIGIBLE_BITS = 0.05


class Entry(NamedTuple):
    label: str
    value: str
    meaning: str
    total: bool = False


@dataclass(frozen=True, eq=False)
class Why:
    place: str
    letters: str
    letter_bits: Floats
    ledger: tuple[Entry, ...]
    sentence: str
    probability: float
    even_odds_bits: float
    """The match that would give this site a probability of a half, if it had no rivals."""

    @property
    def bits(self) -> float:
        return float(self.letter_bits.sum())

    def probability_at(self, bits: Floats) -> Floats:
        probability: Floats = np.exp2(-np.logaddexp2(0, self.even_odds_bits - bits))
        return probability


def place(discovery: Discovery, motif: int, site: int) -> str:
    sites = discovery.motifs[motif].sites
    start = int(sites.start[site])
    name = discovery.sequences.names[sites.sequence[site]]
    where = f"{name} {wording.span(range(start, start + sites.width))}"
    return (
        f"{where}, {'minus' if sites.reverse[site] else 'plus'} strand"
        if discovery.both_strands
        else where
    )


def why(discovery: Discovery, motif: int, site: int) -> Why:
    sites, terms = discovery.motifs[motif].sites, explain(discovery, motif, site)
    match = float(terms.letter_bits.sum())
    needed = -(terms.prior_bits + terms.other_strand_bits + terms.own_letters_bits)
    steps = [
        (
            "Match",
            match,
            "How much likelier its letters are under the motif than under the background.",
        ),
        (
            "Without its own letters",
            terms.own_letters_bits,
            "A site may not vote for itself, so it is scored by the matrix of the other sites.",
        ),
        (
            "Prior odds",
            terms.prior_bits,
            "How rare sites are among all windows, as learned from the data.",
        ),
        (
            "Either strand",
            terms.other_strand_bits,
            "The two strands of a palindrome are one site, so their odds add.",
        ),
        (
            "Competitors",
            terms.competition_bits,
            "What overlapping windows, other motifs and any limit per sequence take away.",
        ),
    ]
    ledger = (
        *(
            Entry(label, f"{wording.signed(bits)} bits", meaning)
            for label, bits, meaning in steps
            if abs(bits) >= NEGLIGIBLE_BITS or label in ("Match", "Competitors")
        ),
        Entry(
            "Log odds",
            f"{wording.signed(match - needed + terms.competition_bits)} bits",
            "The sum of the lines above. Zero is even odds, and each bit doubles them.",
            True,
        ),
        Entry(
            "Probability",
            wording.probability(terms.probability),
            "That this is a real site. It is called at 0.5 or more.",
            True,
        ),
        Entry(
            "Held in",
            f"{sites.frequency[site]:.0%} of sweeps",
            "The site's frequency: how often the sampler kept it.",
        ),
        Entry(
            "In the MAP solution",
            "yes" if sites.in_map[site] else "no",
            "Whether it belongs to the single most probable set of sites.",
        ),
    )
    rival = "other windows" if terms.rival is None else _rival(discovery, motif, *terms.rival)
    sentence = _sentence(match, needed, terms.prior_bits, terms.probability, rival)
    return Why(
        place(discovery, motif, site),
        terms.letters,
        terms.letter_bits,
        ledger,
        sentence,
        terms.probability,
        needed,
    )


def _rival(discovery: Discovery, motif: int, rival_motif: int, rival_site: int) -> str:
    owner = "" if rival_motif == motif else f" of {discovery.motifs[rival_motif].name}"
    return f"the site{owner} at {discovery.motifs[rival_motif].sites.start[rival_site] + 1:,}"


def _sentence(match: float, needed: float, prior: float, probability: float, rival: str) -> str:
    score, bar = wording.number(match), wording.number(needed)
    rarity = f"only 1 window in {float(f'{1 + 2**-prior:.2g}'):,.0f} is a site"
    if probability >= CALLED:
        verdict = "almost surely real" if probability > 0.99 else "probably real"
        if match < needed:
            return f"Its {score} bits are few, but it has no better rival, so it is {verdict}."
        return f"As {rarity}, even odds take {bar} bits. This one has {score}, so it is {verdict}."
    outcome = f"its probability is {wording.probability(probability)}"
    if match >= needed:
        return (
            f"Its {score} bits would be enough, but it has to compete with {rival}, so {outcome}."
        )
    resemblance = "It does resemble the motif" if match > 0 else "It matches poorly"
    return (
        f"{resemblance} ({score} bits), but {rarity}, so even odds take {bar} bits and {outcome}."
    )
