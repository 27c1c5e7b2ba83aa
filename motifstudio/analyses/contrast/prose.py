"""The methods paragraph and captions of a contrast."""

from motifstudio.analyses.common import captions
from motifstudio.analyses.common.phrases import Provenance, Sentences, paragraph, program
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.contrast import SIGNIFICANT, Contrast
from motifstudio.core.tally import Tally
from motifstudio.core.wording import signed


def methods(found: Contrast, made: Provenance) -> str:
    return contrasting(made.input_name, made.sources["second"], found)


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
            f"the smaller tail), taking rows as independent, and q ≤ {SIGNIFICANT} over "
            f"all the letters tested was taken as significant ({Cite.FALSE_DISCOVERY})."
        )


def _sized(name: str, tally: Tally) -> str:
    size = f"n = {tally.depth:,.0f} {tally.sample_note}".strip()
    return f"{name} ({size})" if tally.sample_known else name


def describe_contrast(first: str, second: str, found: Contrast) -> str:
    return captions.paragraph(
        f"Sequence logos of {first} and {second}, above their difference.",
        "Letters above the line are commoner in the first and those below in the second, "
        "in percentage points.",
        found.significant is not None
        and "Pale letters are within chance (Fisher's exact test, false discovery rate "
        f"{SIGNIFICANT:.0%}).",
        found.summary,
    )
