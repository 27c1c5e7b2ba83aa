"""Scoring one sequence, typed or chosen, under a motif or an alignment's matrix."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import motif_models
from motifstudio.analyses.common.settings import Strands, on_both_strands
from motifstudio.analyses.common.site_report import SiteReport
from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.motif_models import MotifModels, better_strand
from motifstudio.analyses.scan import Scan
from motifstudio.core import wording
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.arrays import Codes, Flags, Floats, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.classic import ClassicRun
from motifstudio.engine.discovery.model import PwmModel
from motifstudio.engine.models.interface import LetterCosts, Term, numbered
from motifstudio.engine.scanning.pattern import Pattern

LONGEST_TYPED = 100_000


@dataclass(frozen=True, eq=False)
class MotifScorer:
    """The model that gave a motif's sites their bits.

    A sequence scores as its best window. An unknown letter or a spacer scores nothing.
    """

    name: str
    alphabet: Alphabet
    pattern: Pattern
    frequencies: Floats
    """(residues,): the background that the pattern is measured against."""
    active: Flags
    """(width,): the columns that are not spacers."""
    palindromic: bool
    markov: Markov | None
    """Takes the place of `frequencies`, where the sites were scored in their context."""

    @property
    def width(self) -> int:
        return self.pattern.width

    def letter_costs(self, codes: Codes, strands: Strands, progress: Progress) -> LetterCosts:
        """A sequence that is shorter than the motif slides along it."""
        alphabet = self.alphabet
        alphabet.check(codes)
        surprise = self._surprise(codes)
        if self.markov:
            sequence = numbered(alphabet, codes, np.array([len(codes)]))
            surprise = self.markov.surprise(sequence, 0, len(codes)).astype(np.float64)
        plus = self._best_window(codes, surprise, progress)
        if self.palindromic or not on_both_strands(strands, alphabet):
            return plus
        minus = self._best_window(alphabet.complement[codes[::-1]], surprise[::-1], progress)
        return better_strand(plus, minus)

    def _surprise(self, codes: Codes) -> Floats:
        bits: Floats = np.append(-np.log2(self.frequencies), 0)[codes.clip(max=self.alphabet.size)]
        return bits

    def _best_window(self, codes: Codes, surprise: Floats, progress: Progress) -> LetterCosts:
        unknown, overhang = self.alphabet.size, max(self.width - len(codes), 0)
        letters = np.pad(codes.clip(max=unknown), overhang, constant_values=unknown)
        context = np.pad(surprise - self._surprise(codes), overhang)
        table = np.pad(self.pattern.bits, [(0, 0), (0, 1), (0, 1)])
        # After an unknown parent, a letter's odds are their mean over the background's parents.
        table[:, unknown, :unknown] = np.log2(self.frequencies @ np.exp2(self.pattern.bits))

        def bits_in(column: int, starts: Ints) -> Floats:
            own, parent = starts + column, starts + self.pattern.parents[column]
            bits: Floats = table[column, letters[parent], letters[own]] + context[own]
            return bits if self.active[column] else np.zeros(len(starts))

        starts = np.arange(len(letters) - self.width + 1)
        totals = np.zeros(len(starts))
        for column in range(self.width):
            progress.check()
            totals += bits_in(column, starts)
        best = np.array([totals.argmax()])
        terms, columns = [], np.full(len(codes), -1)
        for column in range(self.width):
            if 0 <= (residue := int(best[0]) + column - overhang) < len(codes):
                columns[residue] = column
                label = f"{self.alphabet.symbols[codes[residue]]} in column {column + 1}"
                bits, usual = float(bits_in(column, best)[0]), float(2 ** -surprise[residue])
                terms.append(Term(label, bits, residue, background=usual))
        return LetterCosts.of(float(totals[best[0]]), terms, columns)


def scorer_of(result: object, index: int, report: SiteReport) -> MotifScorer:
    """For the report at this place among the findings of a scan, a search or a classic run."""
    frequencies, active, markov = report.background, np.ones(report.matrix.width, np.bool_), None
    if isinstance(result, Scan):
        pattern = result.found[result.ranking.motif[index]].pattern
    elif isinstance(result, Discovery):
        model = PwmModel.of(result.fits[index], result.background)
        pattern = Pattern.of(model.probabilities, frequencies)
        active, markov = model.active, result.background
    else:
        assert isinstance(result, ClassicRun)
        ratios = result.fits[index].weights(report.matrix.counts, frequencies)
        pattern = Pattern.of(np.exp2(ratios) * frequencies, frequencies)
    alphabet, palindromic = report.sequences.alphabet, report.palindromic
    return MotifScorer(report.name, alphabet, pattern, frequencies, active, palindromic, markov)


class MatrixScore(NamedTuple):
    """A plain matrix's score, to set beside an HMM's."""

    fitted: MotifModels
    bits: float

    @property
    def sentence(self) -> str:
        return (
            "A position matrix, which allows no insertion or deletion, gives it "
            f"{wording.signed(self.bits)} bits."
        )


def matrix_score(
    alignment: Sequences | None, fitted: MotifModels | None, codes: Codes, progress: Progress
) -> MatrixScore | None:
    """`fitted` saves fitting again. None where there is no matrix, or it cannot take this."""
    if alignment is None:
        return None
    try:
        fitted = fitted or motif_models.run(alignment, progress, ["matrix"])
        costs = motif_models.letter_costs(fitted, "matrix", codes, progress)
    except UserError:
        return None
    return MatrixScore(fitted, costs.bits)


def typed_codes(typed: str, alphabet: Alphabet) -> Codes | None:
    """Without spaces or gaps; None if that leaves nothing."""
    if len(typed) > LONGEST_TYPED:
        raise UserError(f"A typed sequence can have {LONGEST_TYPED:,} letters. Open it as a file.")
    codes = Sequences.from_strings(["".join(typed.split())], alphabet).ungapped.codes
    return codes if len(codes) else None
