"""Baum-Welch training of a motif's profile HMM from unaligned sequences.

The sequences are background, with a site now and then. The places that could be sites are found by
a search; each then teaches the model over all its paths, as much as it is likely to be a site.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from motifstudio.engine.arrays import Codes, Floats
from motifstudio.engine.models.batches import Batch
from motifstudio.engine.models.columns import residue_counts
from motifstudio.engine.models.hmm import estimates
from motifstudio.engine.models.hmm.decoder import Decoder
from motifstudio.engine.models.hmm.locating import Hits, locate, total_bits
from motifstudio.engine.models.hmm.posterior import flows
from motifstudio.engine.models.hmm.profile import INSERT, MATCH, BranchedHmm, ProfileHmm
from motifstudio.engine.models.hmm.steps import Usage
from motifstudio.engine.models.hmm.tables import Tables
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences

_SEARCHES, _PASSES_PER_SEARCH = 3, 5
_LONGEST_ODDS_BITS = 6
"""A place is a candidate until the odds against it are this long."""
_FLANK = 4
_TAUGHT_CELLS = 1_500_000
"""Beyond this, a sample of the candidates does the teaching."""
_CELLS_AT_ONCE = 400_000


@dataclass(frozen=True, eq=False)
class Training:
    sequences: Sequences
    both_strands: bool
    one_each: bool
    """Whether a sequence has at most one site."""
    always: bool
    """Whether it also has at least one."""
    handicap: Callable[[Sequences], Floats]
    """For the letters of some hits, the bits to add to scores against the profile's background."""

    def run(
        self, profile: ProfileHmm, sites: float, progress: Progress
    ) -> tuple[ProfileHmm, Hits, Floats]:
        """From a first guess at the model and the number of sites: the model, the candidates, and
        the probability that each is a site."""
        random = np.random.default_rng(0)
        for search in range(_SEARCHES + 1):
            part = progress.part(search / (_SEARCHES + 1), (search + 1) / (_SEARCHES + 1))
            least = -np.log2(self._rate(sites)) - _LONGEST_ODDS_BITS
            hits = locate(_decoder(profile), self.sequences, self.both_strands, least, part)
            handicaps = self.handicap(hits.letters(self.sequences, 0, part))
            windows = hits.letters(self.sequences, _FLANK, part)
            pieces = Batch(windows.codes, windows.offsets[:-1], windows.lengths)
            share = min(_TAUGHT_CELLS / (1 + len(windows.codes) * profile.length), 1)
            teaching = random.random(len(windows)) < share
            for _ in range(_PASSES_PER_SEARCH):
                bits = total_bits(_decoder(profile), pieces, part)
                probabilities = self._probabilities(hits, bits + handicaps, sites)
                if search == _SEARCHES:
                    break
                sites = max(float(probabilities.sum()), 1)
                units = bits - np.log2(probabilities.clip(min=1e-100))
                profile = reestimated(profile, pieces.take(teaching), units[teaching], part)
        return profile, hits, probabilities

    def _rate(self, sites: float) -> float:
        return sites / (len(self.sequences.codes) * (1 + self.both_strands))

    def _probabilities(self, hits: Hits, bits: Floats, sites: float) -> Floats:
        stakes = self._rate(sites) * np.exp2(bits.clip(max=900))
        rivals, absent = stakes, 1.0
        if self.one_each:
            rivals = np.bincount(hits.sequence, stakes)[hits.sequence]
            absent = 1e-100 if self.always else 1 - sites / (len(self.sequences) + 1)
        probabilities: Floats = stakes / (absent + rivals)
        return probabilities


def reestimated(
    profile: ProfileHmm, pieces: Batch, units: Floats, progress: Progress
) -> ProfileHmm:
    """One step of Baum-Welch. A piece counts as much as its odds, in units of so many bits."""
    tables = Tables.one_pass(profile).with_free_flanks()
    moves, symbols = np.zeros(tables.moves.shape), np.zeros(tables.emissions.shape)
    for length in np.unique(pieces.lengths).tolist():
        alike = np.flatnonzero(pieces.lengths == length)
        step = 1 + _CELLS_AT_ONCE // (length * tables.nodes)
        for first, last in progress.chunks(len(alike), step):
            members = alike[first:last]
            letters = pieces.codes[pieces.starts[members, None] + np.arange(length)]
            _add_expected_counts(tables, letters, units[members], moves, symbols, progress)

    # The outermost insert states stood in for the flanks, which are no part of a site.
    moves[0, MATCH] += moves[0, INSERT]
    moves[-1, :, MATCH] += moves[-1, :, INSERT]
    moves[[0, -1], INSERT] = moves[[0, -1], :, INSERT] = 0
    counts = Usage(moves[None], residue_counts(profile.alphabet, symbols.T[None, :-1]))
    return estimates.profiles(
        profile.alphabet, profile.columns, profile.background, counts, progress
    )[0]


def _add_expected_counts(
    tables: Tables,
    letters: Codes,
    units: Floats,
    moves: Floats,
    symbols: Floats,
    progress: Progress,
) -> None:
    length, one_hot = letters.shape[1], np.eye(len(symbols))
    for row, flow in enumerate(
        flows(tables, letters, range(length + 1), units, progress.part(0, 0))
    ):
        moves += flow.sum(axis=3)
        if row < length:
            symbols += (flow[:, :, MATCH].sum(axis=1) @ one_hot[letters[:, row]]).T


def _decoder(profile: ProfileHmm) -> Decoder:
    return Decoder(BranchedHmm.of(profile))
