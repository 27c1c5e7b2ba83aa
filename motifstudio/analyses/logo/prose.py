"""The methods paragraphs of logos."""

from motifstudio.analyses.common.dataset import Library
from motifstudio.analyses.common.phrases import Sentences, paragraph, program
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.logo import LogoSettings
from motifstudio.core.tally import Tally
from motifstudio.core.wording import counted


@paragraph
def alignment_logo(tally: Tally, rows: int, chosen: int, settings: LogoSettings) -> Sentences:
    """Of `chosen` of the alignment's `rows`."""
    sample = counted(rows, "sequence") if chosen == rows else f"{chosen:,} of {rows:,} sequences"
    yield logo(f"the alignment (n = {sample})", settings, tally.sample_known)
    if tally.worth is not None:
        yield (
            "Rows were weighted by their counts, and a column's sample size was taken as the "
            "number of equal rows that would be as noisy."
        )
    missing = ["a gap"] + ["an ambiguity code"] * (not settings.share_ambiguous)
    missing += ["a lower-case letter"] * settings.skip_lowercase
    yield f"Rows with {' or '.join(missing)} in a column were left out of it and narrow its stack."
    if settings.share_ambiguous:
        yield "Ambiguity codes were shared equally among their meanings."


@paragraph
def matrix_logos(library: Library, settings: LogoSettings) -> Sentences:
    counts = [matrix for matrix in library.matrices if not matrix.contributions]
    if len(counts) < len(library.matrices):
        yield (
            f"Contribution scores were drawn as given with {program()}: a letter's height is its "
            "score, and negative letters hang below the axis."
        )
    if not counts:
        return
    unsized = sum(not matrix.sites_known for matrix in counts)
    some_sized = unsized < len(counts)
    yield logo("the matrices as given", settings, some_sized)
    if unsized and some_sized and settings.correction and settings.units == "bits":
        yield f"The {counted(unsized, 'motif')} with no stated number of sites had no correction."


@paragraph
def logo(subject: str, settings: LogoSettings, sample_known: bool = True) -> Sentences:
    strand = ", as the reverse complement," * settings.reverse_complement
    yield f"Sequence logos ({Cite.LOGOS}) of {subject} were drawn{strand} with {program()}."
    if settings.units == "probability":
        yield "A letter's height is its frequency in the column."
        return
    background = {
        "uniform": "a uniform background",
        "input": "the letter frequencies of the input",
        "gc": f"a background of {settings.gc_percent:g}% GC",
        "proteins": f"the amino-acid frequencies behind BLOSUM62 ({Cite.BLOSUM})",
    }[settings.background]
    yield f"A stack's height is the column's relative entropy, in bits, against {background}."
    if settings.correction and sample_known:
        yield (
            f"A small-sample correction ({Cite.SMALL_SAMPLES}) was subtracted, capped for the "
            "smallest samples at its exact expectation."
        )
    else:
        yield "No small-sample correction was made."
    if settings.error_bars and sample_known:
        yield "Error bars are 95% confidence intervals, taking the rows as independent samples."
