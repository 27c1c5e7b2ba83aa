"""Captions for the figures of one motif's sites. `subject` names the motif and its input."""

from collections.abc import Sequence

from motifstudio.analyses.common.captions import FEATURES, logo_facts, paragraph
from motifstudio.analyses.common.histogram import Histogram
from motifstudio.analyses.common.phrases import listed
from motifstudio.analyses.common.site_report import SUBSETS, SiteReport
from motifstudio.analyses.common.threshold import Threshold
from motifstudio.analyses.logo import Logo
from motifstudio.core import wording
from motifstudio.core.arrays import Flags
from motifstudio.engine.discovery.results import ChainTrace


def of_selection(sites: Flags | None) -> str:
    if sites is None:
        return ""
    return f"The selection ({wording.counted(int(sites.sum()), 'site')}) is highlighted."


def of_second_logo(logo: Logo | None) -> str:
    return f"The second logo is of the selected sites, each counted once{logo_facts(logo)}."


def of_histogram(bars: Histogram, subset: str) -> str:
    stacked, (low, high) = listed(list(bars.names[1:])), bars.edges[[0, -1]]
    return paragraph(
        f"Beneath, sites ({SUBSETS[subset]}, n = {bars.counts[0].sum():,}) by the {bars.axis}.",
        stacked and f"Those of {stacked} are stacked on them.",
        bars.called_at is not None
        and low < bars.called_at < high
        and "Sites to the right of the dashed line are called.",
    )


def of_chance(subject: str, cut: Threshold) -> str:
    return (
        f"Sites of {subject} that score at least each threshold (blue), and the number expected "
        "by chance (amber), on a logarithmic scale. The shaded excess estimates how many are "
        f"real. The vertical line is the chosen threshold. {cut.sentence}"
    )


def map_key(report: SiteReport) -> str:
    strands = " Those below the line are on the minus strand." * report.oriented
    return f"The taller a block, the better the match.{strands}"


def of_map(subject: str, reports: Sequence[SiteReport], subset: str, extent: str) -> str:
    """The first report is the one in view."""
    report, others = reports[0], listed([other.name for other in reports[1:]])
    sequences, has_genes = report.sequences, report.sequences.genes is not None
    spreads = ["position", *["strand"] * report.oriented, "gap to the next site"]
    spreads += ["distance from the nearest gene’s start"] * has_genes
    return paragraph(
        f"Map of the sites of {subject} ({SUBSETS[subset]}, n = {report.subsets[subset].sum():,}).",
        extent,
        map_key(report),
        others and f"Paler blocks in other colours are the sites of {others}.",
        sequences.features and FEATURES,
        has_genes and not (sequences.features or sequences.known_places) and "Genes are green.",
        f"Beneath are histograms of their {listed(spreads)}, over all of the input.",
    )


def of_chains(subject: str, chains: Sequence[ChainTrace], lit: int | None) -> str:
    agreeing = sum(chain.agrees for chain in chains)
    return paragraph(
        f"Course of the Gibbs sampler for {subject} ({wording.counted(len(chains), 'chain')}).",
        "For each sweep, the bits that a chain's sites save over the background alone (top) "
        "and the number of sites that it holds (bottom).",
        f"Chains that ended on this motif ({agreeing}) are blue, and those that ended "
        f"elsewhere ({len(chains) - agreeing}) amber.",
        lit is not None and f"The chain that began from {chains[lit].start} is emphasised.",
    )
