"""The known motifs that are most like a given one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import as_file, files

import numpy as np
from pydantic import Field

from motifstudio.analyses.common.settings import Settings
from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.engine import matching
from motifstudio.formats.reading import read_file
from motifstudio.formats.tables import Table

JASPAR = "JASPAR 2026 CORE"
MAX_WIDTH = 200
CONVINCING = 0.05
"""An E-value."""
FEWEST_POOLED_COLUMNS = 5000
"""A smaller library cannot show by itself what a typical column is like."""


class MatchSettings(Settings):
    count: int = Field(5, ge=1, title="Matches", description="How many to list for each motif.")


@dataclass(frozen=True, eq=False)
class MotifMatch:
    matrix: Motif
    """As the library has it."""
    offset: int
    """The query's column under the first column of `oriented`; negative if that overhangs."""
    reverse: bool
    similarity: float
    """The correlation of their letter frequencies, with uniform columns past either's ends."""
    p_value: float
    """That an unrelated motif fits as well, at any offset on either strand."""
    e_value: float
    """How many in a library of this size would."""

    @property
    def oriented(self) -> Motif:
        """On the query's strand."""
        counts = self.matrix.counts
        return replace(self.matrix, counts=counts[::-1, ::-1] if self.reverse else counts)


@dataclass(frozen=True, eq=False)
class Matches:
    queries: tuple[Motif, ...]
    settings: MatchSettings
    library: tuple[Motif, ...] | None
    """None for JASPAR."""
    matches: tuple[tuple[MotifMatch, ...], ...]
    """For each query, best first."""

    @property
    def summary(self) -> str:
        if len(self.queries) == 1:
            return summary(self.matches[0])
        known = sum(bool(each) and each[0].e_value <= CONVINCING for each in self.matches)
        return f"A known motif is clearly like {known:,} of these {len(self.queries):,}."

    def table(self) -> Table:
        pairs = zip(self.queries, self.matches, strict=True)
        names = [query.name for query, matches in pairs for _ in matches]
        return {"motif": names, **columns([each for own in self.matches for each in own])}


def run(
    queries: Sequence[Motif],
    settings: MatchSettings,
    progress: Progress,
    library: tuple[Motif, ...] | None = None,
) -> Matches:
    known, silent = library or jaspar(), progress.part(0, 0)
    found = progress.map(lambda query: closest(query, known, silent, settings.count), queries)
    return Matches(tuple(queries), settings, library, tuple(found))


def columns(matches: Sequence[MotifMatch]) -> Table:
    numbers = ("similarity", "p_value", "e_value")
    return {
        "name": [match.matrix.name for match in matches],
        "description": [match.matrix.description for match in matches],
        "offset": [match.offset for match in matches],
        "strand": ["+-"[match.reverse] for match in matches],
        **{name: [getattr(match, name) for match in matches] for name in numbers},
    }


@cache
def jaspar() -> tuple[Motif, ...]:
    with as_file(files("motifstudio.resources.examples") / "jaspar2026_core.jaspar.gz") as path:
        library = read_file(path).content
    assert isinstance(library, tuple)
    return library


def closest(
    matrix: Motif, library: Sequence[Motif], progress: Progress, count: int = 5
) -> tuple[MotifMatch, ...]:
    """Best first, among the library's motifs of a like alphabet. Only DNA is also reversed.

    A motif with next to no information has no matches.
    """
    alphabet = matrix.with_probabilities().alphabet
    if matrix.width > MAX_WIDTH:
        raise UserError(
            f"The motif {matrix.name} has {matrix.width:,} columns, and at most {MAX_WIDTH} can "
            f"be matched."
        )
    known = [other for other in library if other.alphabet.size == alphabet.size]
    if not known:
        kind = alphabet.label if alphabet.is_nucleotide else alphabet.name
        raise UserError(f"The library has no {kind} motifs. Choose another library.")
    if matching.is_blank(matrix.counts):
        return ()
    targets = [other.with_probabilities().counts for other in known]
    spare = np.empty((0, alphabet.size))
    if sum(map(len, targets)) < FEWEST_POOLED_COLUMNS:
        spare = _typical_columns(alphabet)
    fits = matching.fit(matrix.counts, targets, spare, alphabet.name == "dna", progress)

    def match(index: int) -> MotifMatch:
        offset, reverse = int(fits.offset[index]), bool(fits.reverse[index])
        counts = targets[index][::-1, ::-1] if reverse else targets[index]
        similarity = _correlation(matrix.counts, counts, offset)
        p_value = max(float(fits.p_value[index]), 1e-300)
        return MotifMatch(known[index], offset, reverse, similarity, p_value, p_value * len(known))

    return tuple(map(match, np.argsort(fits.p_value, kind="stable")[:count].tolist()))


def summary(matches: Sequence[MotifMatch]) -> str:
    if not matches:
        return "The motif holds too little information to be like any other."
    best, convincing = matches[0], [match for match in matches if match.e_value <= CONVINCING]
    evidence = f"(E = {wording.e_value(best.e_value)})"
    if not convincing:
        nearest = f"the nearest is {best.matrix.title} {evidence}"
        return f"No known motif in this library is clearly like it; {nearest}."
    rivals = len(convincing) - 1
    at_least = "at least " * (len(convincing) == len(matches))
    others = (
        f"; {at_least}{wording.counted(rivals, 'other')} also {'fits' if rivals == 1 else 'fit'}"
    )
    return f"Most like {best.matrix.title} {evidence}{others * bool(rivals)}."


def _typical_columns(alphabet: Alphabet) -> Floats:
    if alphabet.is_nucleotide:
        return np.concatenate([matrix.counts for matrix in jaspar()])
    # From nearly invariant to nearly uniform, as the columns of a protein family are.
    spread = np.geomspace(0.005, 1, FEWEST_POOLED_COLUMNS)[:, None]
    return np.random.default_rng(0).gamma(spread, size=(len(spread), alphabet.size))


def _correlation(query: Floats, target: Floats, offset: int) -> float:
    first, second = (matching.frequencies(c) - 1 / c.shape[1] for c in (query, target))
    shared = np.arange(max(offset, 0), min(offset + len(second), len(first)))
    scale = np.linalg.norm(first) * np.linalg.norm(second)
    return float((first[shared] * second[shared - offset]).sum() / max(scale, 1e-9))
