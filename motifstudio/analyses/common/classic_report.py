"""A run of the classic Gibbs Motif Sampler, with each column named for what it really is."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from motifstudio.analyses.common.site_report import (
    SUBSETS,
    Findings,
    KeyValue,
    Measure,
    SiteReport,
    Why,
)
from motifstudio.core import wording
from motifstudio.core.arrays import Flags, Floats
from motifstudio.core.motif import Motif
from motifstudio.core.sites import Sites
from motifstudio.engine import classic
from motifstudio.engine.classic import ClassicMotif, ClassicRun
from motifstudio.formats.site_files import site_table
from motifstudio.formats.stretches import PlacedStretches
from motifstudio.formats.tables import Table

_FREQUENCY_MEANING = (
    "The share of the program's sweeps that held the site. The file calls this “Probability of "
    "Element”, but it does not measure how well the site matches."
)
_PROBABILITY_MEANING = (
    "The near-optimal list's column: the program's probability that the site is real. It "
    "flatters, as the site's own letters are in the matrix."
)
_BITS_MEANING = "How well the letters match: their log likelihood ratio against the background."
_CENTROID_NOTE = (
    "A centroid run prints no matrix, and its sites differ in width and need not line up. Each "
    "is shown from its left end at the greatest width, and the logo and bits are counted from that."
)


def findings(run: ClassicRun) -> Findings:
    reports = tuple(
        _Reporter(run, *pair).report() for pair in zip(run.fits, run.motifs, strict=True)
    )
    counts = [int(report.believed.sum()) for report in reports]
    table: Table = {
        "motif": range(1, len(reports) + 1),
        "name": [report.name for report in reports],
        "width": [report.sites.width for report in reports],
        "sites": counts,
    }
    summary = (
        f"The classic Gibbs Motif Sampler reported {wording.counted(len(reports), 'motif')} "
        f"with {wording.counted(sum(counts), 'site')}."
    )
    return Findings(summary, (*_method(run), *run.notices), reports, table)


def _method(run: ClassicRun) -> list[str]:
    sentences = [f"Read from the output of the Gibbs Motif Sampler {run.version}".strip() + "."]
    if run.guessed_sites is not None and run.guess_weight is not None:
        sentences.append(
            f"It was told to expect {wording.counted(run.guessed_sites, 'site')}, and "
            f"{run.guess_weight:.0%} of its rate of sites is that guess."
        )
    if any(motif.log_ratios is None for motif in run.fits):
        return [*sentences, _CENTROID_NOTE]
    return [*sentences, "Bits are worked out here, from the file's own matrix and background."]


@dataclass(frozen=True, eq=False)
class _Reporter:
    run: ClassicRun
    motif: ClassicMotif
    matrix: Motif

    def reported(self, solution: str) -> Floats:
        columns = (each.reported for each in self.motif.solutions if each.name == solution)
        return next(columns, np.full(len(self.motif.start), np.nan))

    @cached_property
    def subsets(self) -> dict[str, Flags]:
        ids = {name: id for id, name in SUBSETS.items()}
        return {ids[each.name]: ~np.isnan(each.reported) for each in self.motif.solutions}

    @property
    def final(self) -> Flags:
        return next(iter(self.subsets.values()))

    @cached_property
    def frequency(self) -> Floats:
        columns = [
            self.reported(name) for name in (classic.MAP, classic.FREQUENCY, classic.CENTROID)
        ]
        frequency: Floats = np.fmax.reduce(columns)
        return frequency

    def sites_with(self, bits: Floats) -> Sites:
        """The file has no probability in this program's sense, so none is made up."""
        motif, unknown = self.motif, np.full(len(bits), np.nan)
        places = motif.sequence, motif.start, motif.reverse
        in_map = ~np.isnan(self.reported(classic.MAP))
        return Sites(motif.width, *places, bits, unknown, unknown, self.frequency, in_map)

    @cached_property
    def places(self) -> Sites:
        return self.sites_with(np.zeros(len(self.motif.start)))

    @cached_property
    def background(self) -> Floats:
        stated = self.motif.background
        return self.run.tally(self.motif).composition if stated is None else stated

    @cached_property
    def letter_bits(self) -> Floats:
        """(sites, width); an unknown letter scores nothing."""
        ratios = self.motif.weights(self.matrix.counts, self.background)
        alphabet = self.run.sequences.alphabet
        padded = np.pad(ratios, [(0, 0), (0, len(alphabet.symbols) - alphabet.size)])
        bits: Floats = padded[np.arange(len(ratios)), self.places.letters(self.run.sequences)]
        return bits

    @cached_property
    def sites(self) -> Sites:
        return self.sites_with(self.letter_bits.sum(axis=1))

    @cached_property
    def typical_bits(self) -> float:
        """The median match of the final list's sites, zeros apart."""
        others = self.final & (self.frequency != 0)
        return float(np.median(self.sites.bits[others if others.any() else self.final]))

    def report(self) -> SiteReport:
        sequences = self.run.sequences
        return SiteReport(
            self.matrix,
            self.background,
            sequences,
            self.sites,
            self.run.both_strands,
            brief=wording.counted(int(self.final.sum()), "site"),
            sentence=self._headline(),
            measures=self._measures(),
            subsets={**self.subsets, "listed": np.ones(len(self.sites), bool)},
            believed=self.final,
            why=self._why,
            table=self._table,
        )

    def _measures(self) -> tuple[Measure, ...]:
        frequency = Measure(
            "frequency",
            "Frequency",
            _FREQUENCY_MEANING,
            "share of sweeps that held the site (the file calls it “probability”)",
            self.frequency,
            "{:.2f}".format,
            is_share=True,
        )
        probability = Measure(
            "near_optimal_probability",
            "Near-opt. P",
            _PROBABILITY_MEANING,
            "probability in the near-optimal list",
            self.reported(classic.NEAR_OPTIMAL),
            "{:.2f}".format,
            is_share=True,
        )
        bits = Measure(
            "bits",
            "Bits",
            _BITS_MEANING,
            "match to the motif (bits)",
            self.sites.bits,
            wording.number,
        )
        order = (frequency, bits, probability)
        if self.motif.solutions[0].name == classic.NEAR_OPTIMAL:
            order = (probability, bits, frequency)
        return tuple(measure for measure in order if not np.isnan(measure.values).all())

    def _headline(self) -> str:
        solution = self.motif.solutions[0].name
        listed = f"{wording.counted(int(self.final.sum()), 'site')} in the {_in_prose(solution)}"
        zeros = self.sites.in_map & (self.frequency == 0)
        if zeros.any():
            theirs = wording.number(float(np.median(self.sites.bits[zeros])))
            return (
                f"{listed}; {zeros.sum():,} listed at 0.00 for not being sampled, not for their "
                f"match (median {theirs} bits; the rest {wording.number(self.typical_bits)})."
            )
        if solution == classic.NEAR_OPTIMAL:
            return f"{listed}."
        unaligned = ", which are not aligned" * (solution == classic.CENTROID)
        return f"{listed}{unaligned}; the file’s “probability” is how often each was sampled."

    def _why(self, site: int) -> Why:
        frequency, probability = self.frequency[site], self.reported(classic.NEAR_OPTIMAL)[site]
        ledger = [
            KeyValue("Match", f"{wording.signed(self.sites.bits[site])} bits", _BITS_MEANING, True),
            KeyValue(
                "A typical site",
                f"{wording.signed(self.typical_bits)} bits",
                "The median match of the final list's sites, leaving out any at 0.00.",
            ),
        ]
        if not np.isnan(frequency):
            ledger.append(
                KeyValue("Held in", f"{frequency:.0%} of sweeps", _FREQUENCY_MEANING, True)
            )
        if not np.isnan(probability):
            ledger.append(KeyValue("Near-optimal P", f"{probability:.2f}", _PROBABILITY_MEANING))
        ledger += [
            KeyValue(
                SUBSETS[id], "yes" if members[site] else "no", "Whether that list has the site."
            )
            for id, members in self.subsets.items()
        ]
        return Why(self.letter_bits[site], tuple(ledger), self._sentence(site))

    def _sentence(self, site: int) -> str:
        bits, frequency = self.sites.bits[site], self.frequency[site]
        probability = self.reported(classic.NEAR_OPTIMAL)[site]
        verdict = "matches the motif" if bits > 0 else "matches poorly"
        match = f"It {verdict} ({wording.number(bits)} bits)"
        if np.isnan(frequency):
            return (
                f"{match}. Only the near-optimal list, the best single sweep, has it, with a "
                f"probability of {probability:.2f} that counts its own letters in its favour."
            )
        if frequency > 0:
            return (
                f"{match}. The file’s {frequency:.2f} is a sampling frequency: {frequency:.0%} of "
                f"the sweeps held it."
            )
        cause = (
            "The program added this site in a last greedy pass, after sampling had ended."
            if np.isnan(probability)
            else "This site was in the best single sweep, but in hardly any other."
        )
        return f"{match}. Its 0.00 is not a probability: it says how often it was sampled. {cause}"

    def _table(self, chosen: Flags) -> Table:
        shared = site_table([(self.motif.name, self.sites.take(chosen))], self.run.sequences)
        table = {key: shared[key] for key in shared if key not in ("probability", "called")}
        widths = (self.motif.end - self.motif.start)[chosen]
        table["end"] = self.motif.end[chosen]
        sites = PlacedStretches.of(self.sites.take(chosen), self.run.sequences)
        table |= replace(sites, end=self.motif.end[chosen]).genome_columns()
        table["site"] = [
            str(site)[-width:] if reverse else str(site)[:width]
            for site, width, reverse in zip(
                shared["site"], widths, self.motif.reverse[chosen], strict=True
            )
        ]
        table["near_optimal_probability"] = self.reported(classic.NEAR_OPTIMAL)[chosen]
        for id, members in self.subsets.items():
            table[f"in_{id}"] = members[chosen]
        return table


def _in_prose(solution: str) -> str:
    return solution if solution == classic.MAP else solution.lower()
