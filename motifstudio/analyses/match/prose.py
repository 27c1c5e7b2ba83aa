"""The methods paragraph and captions of a match to known motifs."""

from collections.abc import Iterator, Sequence

import numpy as np

from motifstudio.analyses.common import captions
from motifstudio.analyses.common.phrases import Provenance, Sentences, paragraph, program, strands
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.logo import Logo
from motifstudio.analyses.match import JASPAR, Matches, MotifMatch, jaspar, summary
from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.motif import Motif
from motifstudio.core.wording import counted


def methods(found: Matches, made: Provenance) -> str:
    library = made.sources.get("library", JASPAR)
    return known_motifs(found.queries[0].alphabet, library, found.library or jaspar())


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


def from_jaspar(matrices: Sequence[Motif]) -> Iterator[str]:
    """Cites JASPAR if the counts are those that we ship, whatever their file was called."""
    if all(matrix.name.startswith("MA") for matrix in matrices):
        shipped = {known.name: known for known in jaspar()}
        if all(
            each.name in shipped and np.array_equal(each.counts, shipped[each.name].counts)
            for each in matrices
        ):
            subject = "matrix was" if len(matrices) == 1 else "matrices were"
            yield f"The {subject} from JASPAR 2026 CORE ({Cite.JASPAR})."


def describe_matches(name: str, logo: Logo, library: str, matches: tuple[MotifMatch, ...]) -> str:
    subject = f"Sequence logo of {name}{captions.logo_facts(logo)}"
    if not matches:
        return captions.paragraph(f"{subject}.", captions.logo_key(logo), summary(matches))
    return captions.paragraph(
        f"{subject}, above the {wording.counted(len(matches), 'motif')} of "
        f"{library} most like it, each at its best offset and strand.",
        captions.logo_key(logo),
        "An E-value is how many motifs of a library this size would fit as well by chance.",
        summary(matches),
    )
