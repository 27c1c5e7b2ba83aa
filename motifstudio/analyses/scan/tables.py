"""A scan's hits, put into words, measures and tables."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import overload

import numpy as np

from motifstudio.analyses.common.columns import DataColumn, table_of
from motifstudio.analyses.common.site_report import Findings, KeyValue, Measure, SiteReport, Why
from motifstudio.analyses.scan import SIGNIFICANT, Scan
from motifstudio.core import wording
from motifstudio.core.arrays import Flags
from motifstudio.core.progress import Progress
from motifstudio.core.sites import Hits
from motifstudio.engine.discovery.results import ChanceCurve
from motifstudio.engine.scanning.pattern import PatternHits
from motifstudio.formats.site_files import site_table
from motifstudio.formats.tables import Table

_HITS_AT_ONCE = 1 << 16

_BITS = "How much likelier its letters are under the motif than as independent random letters."
_P_VALUE = "The share of background windows that score at least as well, on one strand."
_Q_VALUE = "The share of false hits to expect if every hit of this motif down to this one is taken."


def ranking_columns(scan: Scan) -> list[DataColumn]:
    ranking, motifs = scan.ranking, [scan.motifs[index] for index in scan.ranking.motif]
    rate = f"At the rate of {'the control' if scan.controlled else 'the background'}."
    excess = "The share of false excesses, down to here."
    own = f"Hits whose own q-value is {SIGNIFICANT} or less."

    def times(ratio: float) -> str:
        return "" if np.isnan(ratio) else f"{ratio:,.2f}×"

    return [
        DataColumn("", [motif.title for motif in motifs], "Motif", 250),
        DataColumn("motif", ranking.name),
        DataColumn("description", [motif.description for motif in motifs]),
        DataColumn("hits", ranking.hits, "Hits", 84),
        DataColumn("expected", ranking.expected, "Expected", 96, rate, "{:,.1f}".format),
        DataColumn(
            "enrichment", ranking.enrichment, "Enrichment", 96, "Hits over expected.", times
        ),
        DataColumn("p_value", ranking.p_value),
        DataColumn("q_value", ranking.q_value, "q-value", 90, excess, wording.e_value),
        DataColumn("significant_hits", scan.significant[ranking.motif], "Stand out", 90, own),
    ]


def findings(scan: Scan) -> Findings:
    table = table_of(ranking_columns(scan))
    return Findings(scan.summary, (_method(scan), *scan.notices), _Reports(scan), table)


def all_hits(scan: Scan, progress: Progress) -> Iterator[tuple[str, Hits]]:
    """For the writers of site files: motif by motif in the order given, a part at a time."""
    total, done = int(scan.ranking.hits.sum()), 0
    for motif, found in zip(scan.motifs, scan.found, strict=True):
        for first, last in progress.chunks(len(found), _HITS_AT_ONCE):
            yield motif.name, found.hits(scan.sequences, slice(first, last))
            done += last - first
            progress.report(done / total)


class _Reports(Sequence[SiteReport]):
    def __init__(self, scan: Scan) -> None:
        self._ranks = range(len(scan.motifs))
        self._report = cache(partial(_report, scan))

    def __len__(self) -> int:
        return len(self._ranks)

    @overload
    def __getitem__(self, index: int) -> SiteReport: ...
    @overload
    def __getitem__(self, index: slice) -> list[SiteReport]: ...
    def __getitem__(self, index: int | slice) -> SiteReport | list[SiteReport]:
        if isinstance(index, slice):
            return [self._report(rank) for rank in self._ranks[index]]
        return self._report(self._ranks[index])


def _report(scan: Scan, rank: int) -> SiteReport:
    index, sequences = scan.ranking.motif[rank], scan.sequences
    matrix, found = scan.motifs[index], scan.found[index]
    hits, everything = found.hits(sequences), np.ones(len(found), bool)
    brief = wording.counted(len(hits), "hit")
    if significant := scan.significant[index]:
        brief = f"{significant:,} of {brief} at q ≤ {SIGNIFICANT}"
    else:
        brief += f", {wording.about(scan.ranking.expected[rank])} expected"
    where = ""
    if len(sequences) > 1 and len(hits):
        holders = np.count_nonzero(np.diff(hits.sequence)) + 1
        where = f" in {holders:,} of {len(sequences):,} sequences"
    odds = partial(Measure, text=wording.probability, is_p_value=True)
    return SiteReport(
        matrix,
        scan.frequencies,
        sequences,
        hits,
        scan.both_strands,
        brief=brief,
        sentence=scan.sentence(rank, where),
        measures=(
            Measure("bits", "Bits", _BITS, "match to the motif (bits)", hits.bits, wording.number),
            odds("p_value", "P-value", _P_VALUE, "−log₁₀ of the p-value", hits.p_value),
            odds("q_value", "Q-value", _Q_VALUE, "−log₁₀ of the q-value", hits.q_value),
        ),
        subsets={"hits": everything, "significant": hits.q_value <= SIGNIFICANT},
        believed=everything,
        why=partial(_why, scan, found, hits),
        table=partial(_table, scan, matrix.name, hits),
        sample_note="in the motif scanned for",
        chance=_chance(found),
        palindromic=scan.both_strands and found.pattern.palindromic,
    )


def _table(scan: Scan, name: str, hits: Hits, chosen: Flags) -> Table:
    return site_table([(name, hits.take(chosen))], scan.sequences)


def _chance(found: PatternHits) -> ChanceCurve:
    below = np.searchsorted(np.sort(found.bits), found.thresholds)
    return ChanceCurve(found.thresholds, (len(found) - below).astype(np.float64), found.expected)


def _why(scan: Scan, found: PatternHits, hits: Hits, site: int) -> Why:
    word = hits.take(np.array([site])).letters(scan.sequences)[0]
    bits, p_value, q_value = hits.bits[site], hits.p_value[site], hits.q_value[site]
    tried = found.windows * (2 if scan.both_strands and not found.pattern.palindromic else 1)
    ledger = (
        KeyValue("Match", f"{wording.signed(bits)} bits", _BITS, True),
        KeyValue("P-value", wording.probability(p_value), _P_VALUE, True),
        KeyValue(
            "Windows tried", f"{tried:,}", "Each strand counts, unless the motif is a palindrome."
        ),
        KeyValue(
            "As good by chance",
            wording.about(tried * p_value),
            "The p-value times the windows tried.",
        ),
        KeyValue("Q-value", wording.probability(q_value), _Q_VALUE, True),
    )
    rarity = f"1 background window in {wording.one_in(p_value)} scores {wording.number(bits)} bits"
    if q_value <= SIGNIFICANT:
        verdict = "chance explains few hits this good"
    elif q_value <= 0.9:
        verdict = f"about {q_value:.0%} of the hits this good are chance"
    else:
        verdict = "chance alone explains the hits this good"
    sentence = f"{rarity} or more. With {tried:,} tried, {verdict}."
    return Why(found.pattern.letter_bits(word), ledger, sentence)


def _method(scan: Scan) -> str:
    sequences = scan.sequences
    letters = wording.counted(sequences.letter_count, sequences.alphabet.unit)
    apart = scan.settings.background == "uniform" and scan.fitted_order is not None
    expectation = (
        f" The sequences are not uniform, so the hits that chance would give are worked out under "
        f"a Markov model of order {scan.fitted_order}, "
        f"fitted to {'an even sample of ' * scan.sampled}them."
    )
    return (
        f"A scan of {wording.counted(len(sequences), 'sequence')} ({letters})"
        f"{' on both strands' * scan.both_strands}"
        f"{' with a tree model' * any(motif.tree for motif in scan.motifs)}, with exact p-values "
        f"under {scan.background}.{expectation * apart}"
    )
