"""HOMER motifs: a consensus, a name and a threshold, then a row of probabilities a position."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from motifstudio.core.alphabet import DNA, RNA
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import quoted
from motifstudio.formats import motifs
from motifstudio.formats.numbers import number
from motifstudio.formats.plain_matrix import tables_of
from motifstudio.formats.text import Text

_PROBABILITY = r"(?:[01](?:[.,]\d*)?|\d(?:\.\d*)?[eE]-\d+)"
SIGNATURE = (
    r"\A(?:#.*\n\s*)*+>[A-Z]+(?:\t[^\t\n]+\t| ++\S++ ++)\s*+-?\d.*\n"
    rf"\s*{_PROBABILITY}(?:[ \t]+{_PROBABILITY}){{3}}[ \t]*$"
)

THRESHOLD_SHARE = 0.7
"""Of the best score, for a motif that brings no threshold: HOMER cannot do without one."""


@motifs.reader
def read_homer(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    rescaled = []
    for index, table in enumerate(tables_of(text, notices), 1):
        fields = table.header.split("\t" if "\t" in table.header else None)
        word, name, threshold = (field.strip() for field in [*fields, "", "", ""][:3])
        name = name or word or str(index)
        totals = table.values.sum(axis=1, keepdims=True)
        if table.values.shape[1] != DNA.size or table.values.min() < 0 or not totals.all():
            raise UserError(f"Each row of motif {quoted(name)} needs 4 probabilities, not all 0.")
        if len(word) > len(totals):
            notices.append(f"{quoted(name)} is shorter than its consensus, and may be cut short.")
        if abs(totals - 1).max() > motifs.ROUNDING:
            rescaled.append(name)
        letters = (RNA if "U" in word else DNA).residues
        matrix = motifs.count_matrix(name, letters, table.values / totals)
        yield replace(matrix, sites_known=False, homer_threshold=number(threshold))
    notices += motifs.rescaled_notice(rescaled)


def homer(matrices: Iterable[Motif]) -> Iterator[str]:
    for matrix in matrices:
        if not matrix.alphabet.is_nucleotide:
            raise UserError("HOMER’s format holds only DNA and RNA motifs. Use MEME’s instead.")
        probabilities, threshold = matrix.probabilities, matrix.homer_threshold
        if threshold is None:
            threshold = THRESHOLD_SHARE * np.log(DNA.size * probabilities.max(axis=1)).sum()
        word = matrix.consensus
        title = motifs.title(matrix if "U" in word else motifs.written_with_t(matrix))
        yield f">{word}\t{title}\t{motifs.decimal(threshold)}\n"
        for row in probabilities:
            yield "\t".join(map(motifs.decimal, row)) + "\n"
