"""Why a site scores as it does: a ledger in bits, and one plain sentence."""

from dataclasses import dataclass

import numpy as np

from motifstudio.analyses.common import breakdown
from motifstudio.analyses.common.site_positions import position_columns
from motifstudio.analyses.common.site_report import KeyValue, SiteReport, Why
from motifstudio.analyses.discover import Discovery, explain
from motifstudio.core import wording
from motifstudio.core.sites import CALLED
from motifstudio.formats.stretches import PlacedStretches

NEGLIGIBLE_BITS = 0.005


@dataclass(frozen=True, eq=False)
class PosteriorWhy(Why):
    """Of a site that has a probability. Its ledger opens with the addends of its log odds."""

    addends: tuple[float, ...] = ()
    """Unrounded, and then their sum."""


def why(discovery: Discovery, motif: int, site: int) -> Why:
    sites, terms = discovery.fits[motif].sites, explain(discovery, motif, site)
    match = float(terms.letter_bits.sum())
    needed = -(terms.local_bits + terms.own_letters_bits + terms.other_strand_bits)
    needed -= terms.prior_bits + terms.position_bits
    steps = [
        (
            "Match",
            match,
            "How much likelier its letters are under the motif than under the background.",
        ),
        (
            "Surroundings",
            terms.local_bits,
            "Letters like those round them, or that carry on a repeat, are less surprising.",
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
            "Position",
            terms.position_bits,
            "How much commoner or rarer sites are at this place along a sequence.",
        ),
        (
            "Any shift" if discovery.fits[motif].is_repeat else "Either strand",
            terms.other_strand_bits,
            "A palindrome's two strands, or a repeat's shifts, are one site, so their odds add.",
        ),
        (
            "Competitors",
            terms.competition_bits,
            "What overlapping windows and better motifs take away. Where most sequences have one "
            "site, the best window of a sequence gains and its rivals lose.",
        ),
    ]
    log_odds = match - needed + terms.competition_bits
    # The match is listed in the table of sites too, so the other lines take up the rounding.
    others = [bits for _, bits, _ in steps[1:]]
    shown = [match, *breakdown.rounded(others, round(log_odds, 1) - round(match, 1)).tolist()]
    lines = [
        (KeyValue(label, f"{wording.signed(rounded)} bits", meaning), bits)
        for (label, bits, meaning), rounded in zip(steps, shown, strict=True)
        if rounded or abs(bits) > NEGLIGIBLE_BITS or label in ("Match", "Competitors")
    ]
    ledger = (
        *(entry for entry, _ in lines),
        KeyValue(
            "Log odds",
            f"{wording.signed(log_odds)} bits",
            "The sum of the lines above. Zero is even odds, and each bit doubles them.",
            True,
        ),
        KeyValue(
            "Probability",
            wording.probability(terms.probability),
            "That this is a real site. It is called at 0.5 or more.",
            True,
        ),
        KeyValue(
            "Held in",
            f"{sites.frequency[site]:.0%} of sweeps",
            "The site's frequency: how often the sampler kept it.",
        ),
        KeyValue(
            "In the MAP solution",
            "yes" if sites.in_map[site] else "no",
            "Whether it belongs to the single most probable set of sites.",
        ),
    )
    rival = _rival(discovery, motif, site, terms.rival or _called_neighbour(discovery, motif, site))
    sentence = _sentence(match, needed, terms.prior_bits, terms.probability, rival)
    if not discovery.fits[motif].is_proven:
        sentence = f"If this unproven motif is real: {sentence[0].lower()}{sentence[1:]}"
    addends = *(bits for _, bits in lines), log_odds
    return PosteriorWhy(terms.letter_bits, ledger, sentence, terms.probability, needed, addends)


def as_probabilities(report: SiteReport, site: int, why: Why) -> list[KeyValue]:
    """Any site's ledger with factors for bits: its letters' make the match, and so on down."""
    meaning = "How many times likelier this letter is under the motif than under the background."
    letters = [
        KeyValue(f"{letter} in column {column + 1}", breakdown.factor(bits), meaning)
        for column, (letter, bits) in enumerate(
            zip(report.letters(site), why.letter_bits.tolist(), strict=True)
        )
    ]
    match = why.ledger[0]._replace(value=breakdown.factor(why.bits), total=True)
    if not isinstance(why, PosteriorWhy):
        return [*letters, match, *why.ledger[1:]]
    *addends, log_odds = why.addends
    factors = [
        entry._replace(value=breakdown.factor(bits))
        for entry, bits in zip(why.ledger[1:], addends[1:], strict=False)
    ]
    odds = KeyValue("Odds", breakdown.odds(log_odds), "The match times the lines beneath it.", True)
    return [*letters, match, *factors, odds, *why.ledger[len(why.addends) :]]


def _called_neighbour(discovery: Discovery, motif: int, site: int) -> tuple[int, int] | None:
    """One that overlaps this site, and so already explains some of its letters."""
    sites = discovery.fits[motif].sites
    near = np.arange(max(site - 2 * sites.width, 0), min(site + 2 * sites.width, len(sites)))
    overlapping = np.abs(sites.start[near] - sites.start[site]) < sites.width
    called = (near != site) & (sites.probability[near] >= CALLED)
    found = near[overlapping & called & (sites.sequence[near] == sites.sequence[site])]
    return (motif, int(found[0])) if len(found) else None


def _rival(discovery: Discovery, motif: int, site: int, rival: tuple[int, int] | None) -> str:
    if rival is None:
        return "other windows"
    owner = discovery.fits[rival[0]]
    of_which = "" if rival[0] == motif else f" of {owner.name}"
    opposed = owner.sites.reverse[rival[1]] != discovery.fits[motif].sites.reverse[site]
    site_at = PlacedStretches.of(owner.sites, discovery.sequences)[rival[1] : rival[1] + 1]
    start = position_columns(site_at, 0)["start"].values[0]
    where = f"{start:,}" + " on the other strand" * bool(opposed)
    return f"the site{of_which} at {where}"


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
