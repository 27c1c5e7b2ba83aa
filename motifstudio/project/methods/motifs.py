"""Methods for finding motifs, scanning for them, and comparing them."""

from collections.abc import Sequence

from motifstudio.analyses import contrast, scan
from motifstudio.analyses.contrast import Contrast
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.scan import Scan
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.motif import Motif
from motifstudio.core.sites import CALLED
from motifstudio.core.tally import Tally
from motifstudio.core.wording import counted, cutoff, number, signed
from motifstudio.engine.classic import ClassicRun
from motifstudio.engine.discovery.chains import WIDTHS
from motifstudio.project.document import Item
from motifstudio.project.methods.origins import from_jaspar
from motifstudio.project.methods.phrases import (
    SHORTEST,
    Sentences,
    described,
    facts,
    listed,
    paragraph,
    program,
    source,
    strands,
)
from motifstudio.project.methods.references import Cite

_SITES = {
    "any": "any number of sites",
    "zero-or-one": "at most one site",
    "one": "exactly one site",
}


@paragraph
def discovery(item: Item, found: Discovery, input_name: str) -> Sentences:
    settings, sequences = found.settings, found.sequences
    yield (
        f"Motifs were sought in {described(input_name, sequences)}"
        f"{strands(found.both_strands, sequences.alphabet)} by Gibbs sampling ({Cite.GIBBS}; "
        f"{Cite.MOTIF_SAMPLER}) in {program(item)}, with {counted(settings.chains, 'chain')} for "
        f"each motif and seed {settings.seed}, allowing {_SITES[settings.sites]} of a motif in "
        "each sequence."
    )
    how = SHORTEST if settings.background_order is None else "as specified"
    yield f"The background was a Markov model of order {found.background.order} ({how})."
    if settings.width:
        yield f"The search was for motifs of width {settings.width}."
    else:
        yield f"Widths were learned, from {WIDTHS[0]} to {WIDTHS[-1]}."
    if settings.expected_sites:
        yield f"The prior on the number of sites was centred on {settings.expected_sites:,}."
    if settings.start_word:
        yield f"The first motif was started from the word {settings.start_word}."
    if "start" in item.sources:
        yield f"The first motif was started from the matrix {item.sources['start'].name}."
    yield from facts(found.notices)
    yield (
        f"Up to {counted(settings.motifs, 'motif')} could be reported, each only if it shortened "
        f"the message that states the sequences, its own cost included ({Cite.MESSAGE_LENGTH})"
    ) + (
        f", and if its good matches were commoner than in {item.sources['control'].name}, "
        "the control set."
        if "control" in item.sources
        else "."
    )
    if not found.motifs:
        yield "None did."
        return
    yield (
        f"A site was called at a posterior probability of {CALLED} or more, with its own letters "
        "left out of the matrix and overlapping windows competing."
    )
    yield from found.edits
    motifs = [
        f"{motif.name} (width {motif.sites.width}, {'palindromic, ' * motif.palindromic}"
        f"{counted(int(motif.sites.called.sum()), 'site')} called, "
        f"{number(abs(motif.saved_bits), 0)} bits {'lost' if motif.saved_bits < 0 else 'saved'})"
        for motif in found.fits
    ]
    yield f"This gave {listed(motifs)}."
    yield (
        "The number of sites expected by chance at each score was summed over all windows under "
        "the background, and corrected for the matrix having been learned from the same sites."
    )


@paragraph
def classic_run(item: Item, run: ClassicRun) -> Sentences:
    assert item.findings is not None
    papers = f"{Cite.GIBBS}; {Cite.MOTIF_SAMPLER}"
    papers += f"; {Cite.RECURSIVE_SAMPLER}" * run.sequences.alphabet.is_nucleotide
    sampler = f"the Gibbs Motif Sampler {run.version}".strip()
    yield f"Motifs were found by {sampler} ({papers}),"
    yield f"and its output, {item.name}, was read with {program(item)}; no search was repeated."
    yield from facts(item.findings.method[1:])
    motifs = [f"{r.name} (width {r.sites.width}, {r.brief})" for r in item.reports]
    yield f"Its final lists hold {listed(motifs)}."


@paragraph
def scanning(item: Item, found: Scan, input_name: str) -> Sentences:
    settings, count = found.settings, len(found.motifs)
    motifs = f"{source(item, 'motifs', 'known motifs')} ({counted(count, 'motif')})"
    yield (
        f"{program(item)} was used to scan {described(input_name, found.sequences)}"
        f"{strands(found.both_strands, found.sequences.alphabet)} for {motifs}."
    )
    if any(motif.tree for motif in found.motifs):
        yield (
            "Windows were scored by their log-odds, in bits, under a model in which a column may "
            f"depend on one other ({Cite.TREES})."
        )
    else:
        letters = "evenly" if settings.order is None else "by the background's letter frequencies"
        yield (
            "Windows were scored by their log-odds, in bits, after a total pseudocount of 1 was "
            f"spread over each column {letters}."
        )
    if settings.background == "auto":
        yield (
            "The odds were against uniform letters. The background for p-values was chosen by "
            f"message length ({Cite.MESSAGE_LENGTH}), leaving out any sites abundant enough to "
            "distort it."
        )
    test = "that matched exactly, with p" if found.exact else f"with p ≤ {cutoff(settings.p_value)}"
    yield (
        f"A hit was a window {test} under {found.background}, and "
        f"overlapping hits were kept. For each motif, q-values ({Cite.FALSE_DISCOVERY}) were "
        "computed over all its windows."
    )
    if any(motif.at_start or motif.at_end for motif in found.motifs):
        yield "An anchored pattern was tried only at the end of each sequence that it names."
    if found.controlled:
        control = source(item, "control", "")
        baseline = f"its rate of hits in {control}{', ' * bool(control)}the control set"
    elif settings.background == "uniform" and found.fitted_order is not None:
        baseline = f"a Markov model of order {found.fitted_order} ({SHORTEST})"
    else:
        baseline = "that background"
    yield (
        f"A motif's count of hits was tested against the number expected from {baseline}, "
        "by a binomial test on clumps of overlapping hits."
    )
    if count > 1:
        if not found.controlled:
            yield (
                "Where 20 or more motifs with too few hits scattered beyond counting noise, that "
                "variance was added by a negative binomial."
            )
        yield f"Motifs with q ≤ {scan.SIGNIFICANT} across the library were taken as enriched."
    yield from facts(found.notices)


@paragraph
def thresholds(item: Item) -> Sentences:
    for motif, bits in sorted(item.thresholds.items()):
        yield f"The threshold for {item.reports[motif].name} was set at {number(bits)} bits."


@paragraph
def known_motifs(alphabet: Alphabet, library: str, known: Sequence[Motif]) -> Sentences:
    size = sum(matrix.alphabet.size == alphabet.size for matrix in known)
    yield (
        f"{program()} was used to match motifs against {library} ({counted(size, 'motif')}), at "
        f"every offset{strands(alphabet.name == 'dna', alphabet)}."
    )
    yield from from_jaspar(known)
    yield (
        "A pair of columns scored by how much closer their letter frequencies were than those of "
        "the median pair, weighted by the query column's distance from uniform. The p-value is "
        "the chance that a motif of the same width, made of random columns, fits as well "
        "anywhere, and the E-value is that times the size of the library."
    )


@paragraph
def contrasting(name: str, other: str, found: Contrast) -> Sentences:
    pairing = {
        "columns": "column for column",
        "background": "each column against the latter's overall letter counts",
        "best": f"at the offset where they agree most ({signed(found.offset, 0)}"
        f"{', with the latter reversed' * found.reverse})",
    }[found.pairing]
    yield (
        f"{program()} was used to compare the letter frequencies of {_sized(name, found.first)} "
        f"and {_sized(other, found.second)}, {pairing}. Gaps and ambiguity codes were not counted."
    )
    if found.q_values is None:
        yield "No test was made, since a sample size was not known."
    else:
        yield (
            "Each letter was tested against the rest of its column by Fisher's exact test (twice "
            f"the smaller tail), taking rows as independent, and q ≤ {contrast.SIGNIFICANT} over "
            f"all the letters tested was taken as significant ({Cite.FALSE_DISCOVERY})."
        )


def _sized(name: str, tally: Tally) -> str:
    size = f"n = {tally.depth:,.0f} {tally.sample_note}".strip()
    return f"{name} ({size})" if tally.sample_known else name
