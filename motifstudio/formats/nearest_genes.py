"""The gene columns of a table of sites."""

from collections.abc import Sequence

import numpy as np

from motifstudio.core.arrays import Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.genes import NO_GENE, Genes
from motifstudio.core.genome import Genome
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, some_of
from motifstudio.formats.chromosome_names import UNMATCHED, match_names

_NAMES_TRIED = 1000

GENE_TIP = "The gene whose start is nearest to the middle of the site."
DISTANCE_TIP = "From that start, along the gene’s strand: negative upstream, positive downstream."


def genes_of(content: object) -> Genes | None:
    """Those of an annotation, or of the sequences that it was added to or cut from."""
    return content if isinstance(content, Genes) else getattr(content, "genes", None)


def genes_in(content: object) -> Genes:
    if (genes := genes_of(content)) is None:
        advice = " beside it" * isinstance(content, Sequences)
        raise UserError(f"It describes no genes. Use a GFF3, GTF or GenBank file{advice}.")
    return genes


def homes_of(genes: Genes, names: Sequence[str]) -> Ints:
    """The index in `names` of each of the genes' chromosomes, or UNMATCHED."""
    found = match_names(names, {*genes.chromosomes, *filter(None, genes.aliases)}, Progress())
    homes = np.array([found[name] for name in genes.chromosomes])
    for index in np.flatnonzero(homes == UNMATCHED):
        if (home := found.get(genes.aliases[index], UNMATCHED)) not in homes:
            homes[index] = home
    return homes


def lie_on(genes: Genes, sequences: Sequences | Genome) -> bool:
    """Whether any lies on these, or on what they were cut from. Only the first few are tried."""
    places = sequences.known_places if isinstance(sequences, Sequences) else None
    names = dict.fromkeys((places.chromosomes if places else sequences.names)[:_NAMES_TRIED])
    return bool((homes_of(genes, list(names)) != UNMATCHED).any())


def unmatched(genes: Genes, names: Sequence[str]) -> UserError:
    return UserError(
        f"The genes lie on {some_of(genes.chromosomes, len(genes.chromosomes))}, and the "
        f"sequences are called {some_of(names, len(names))}. Is this the same assembly?"
    )


class GeneLookup:
    """Genes matched with the chromosomes that sites lie on. A name may be given many times."""

    def __init__(self, genes: Genes, names: Sequence[str], lengths: Ints | None = None) -> None:
        self.genes, self._distinct = genes, list(dict.fromkeys(names))
        homes = homes_of(genes, self._distinct).tolist()
        known = {self._distinct[home]: i for i, home in enumerate(homes) if home != UNMATCHED}
        self._chromosomes = np.array([known.get(name, UNMATCHED) for name in names], np.int64)
        self._bare = [name for name in self._distinct if name not in known]
        self._lengths = None
        if lengths is not None:
            matched = self._chromosomes != UNMATCHED
            self._lengths = np.zeros(len(genes.chromosomes), np.int64)
            self._lengths[self._chromosomes[matched]] = lengths[matched]

    @property
    def notices(self) -> tuple[str, ...]:
        """Raises if the genes lie on none of the chromosomes."""
        if len(self._bare) == len(self._distinct):
            raise unmatched(self.genes, self._distinct)
        count, examples = counted(len(self._bare), "sequence"), some_of(self._bare, len(self._bare))
        return (f"No gene lies on {count}: {examples}.",) if self._bare else ()

    def nearest(self, chromosome: Ints, starts: Ints, ends: Ints) -> tuple[Ints, Floats]:
        """`chromosome` indexes the names. Where it has no gene, these are NO_GENE and NaN."""
        found = self.genes.nearest(self._chromosomes[chromosome], starts, ends, self._lengths)
        return found[0], np.where(found[0] == NO_GENE, np.nan, found[1])
