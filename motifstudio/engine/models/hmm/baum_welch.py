"""Baum-Welch training of a motif's profile HMM from unaligned sequences.

The sequences are background, with a site now and then. The places that could be sites are found by
a search; each is then counted over all its paths, as much as it is likely to be a site.
That is judged by a model learned from the other folds, or a few chance sites would vouch for
themselves and draw in more.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from motifstudio.core.arrays import Floats
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.models.batches import Batch
from motifstudio.engine.models.columns import residue_counts
from motifstudio.engine.models.hmm import estimates
from motifstudio.engine.models.hmm.decoder import Decoder
from motifstudio.engine.models.hmm.locating import Locations, locate, total_bits
from motifstudio.engine.models.hmm.path_encoder import Usage
from motifstudio.engine.models.hmm.posterior import flows
from motifstudio.engine.models.hmm.profile import INSERT, MATCH, BranchedHmm, ProfileHmm
from motifstudio.engine.models.hmm.tables import Tables

_SEARCHES, _PASSES_PER_SEARCH = 3, 5  # More converges further, in proportionate time.
_FOLDS = 8  # More fold_models each place by more of the others, with more models to fit.
_LONGEST_ODDS_BITS = 6  # Against a candidate. Longer keeps weaker sites, and takes more time.
_FLANK = 4  # Letters round a candidate. More lets it shift further, for more cells.
_CERTAIN = 1e9
"""So many gapless sites shut gaps out."""
_TRAINING_CELLS = 1_500_000  # Beyond this a sample trains the model: quicker, and noisier.
_CELLS_AT_ONCE = 400_000  # More means fewer calls, and more memory.


class Trained(NamedTuple):
    profile: ProfileHmm
    candidates: Locations
    probabilities: Floats
    """That each is a site."""
    gap_bits: float
    """What allowing gaps saves on the sequences, each place judged by the other folds' model."""


@dataclass(frozen=True, eq=False)
class BaumWelch:
    sequences: Sequences
    both_strands: bool
    one_each: bool
    """Whether a sequence has at most one site (ZOOPS)."""
    always: bool
    """Whether it also has at least one (OOPS)."""
    handicap: Callable[[Locations], Floats]
    """The bits to add to each hit's score against the profile's background."""

    def run(self, profile: ProfileHmm, sites: float, progress: Progress) -> Trained:
        """Search and train in turn, from a first guess at the model and at the number of sites."""
        for search in range(_SEARCHES):
            part = progress.part(search / _SEARCHES, (search + 1) / _SEARCHES)
            least = -np.log2(self._rate(sites)) - _LONGEST_ODDS_BITS
            decoder = _decoder(profile)
            hits = locate(decoder, self.sequences, self.both_strands, least, part.part(0, 0.5))
            trained = self._learn(profile, hits, sites, part.part(0.5, 1))
            profile, sites = trained.profile, max(float(trained.probabilities.sum()), 1)
        return trained

    def _learn(
        self, profile: ProfileHmm, hits: Locations, sites: float, progress: Progress
    ) -> Trained:
        quietly = progress.part(0, 0)
        handicaps = self.handicap(hits)
        windows = hits.letters(self.sequences, _FLANK, quietly)
        pieces = Batch(windows.codes, windows.offsets[:-1], windows.lengths)
        best_first = np.argsort(-hits.bits, kind="stable")
        folds = [best_first[fold::_FOLDS] for fold in range(_FOLDS)]
        stride = 1 + len(windows.codes) * profile.length // _TRAINING_CELLS
        fold_models = [profile] * _FOLDS

        def held_out(models: list[ProfileHmm]) -> Floats:
            bits = np.empty(len(windows))
            for model, fold in zip(models, folds, strict=True):
                bits[fold] = total_bits(_decoder(model), pieces.take(fold), quietly)
            return bits

        for done in range(_PASSES_PER_SEARCH):
            progress.report(done / _PASSES_PER_SEARCH)
            bits = held_out(fold_models)
            probabilities, _ = self._posterior(hits, bits + handicaps, sites)
            sites = max(float(probabilities.sum()), 1)
            units = bits - np.log2(probabilities.clip(min=1e-100))
            fold_counts = [
                _expected_counts(model, pieces.take(fold[::stride]), units[fold[::stride]], quietly)
                for model, fold in zip(fold_models, folds, strict=True)
            ]
            *fold_models, profile = _without_each(profile, fold_counts, quietly)
        gapped, gapless = (
            self._posterior(hits, held_out(models) + handicaps, sites)[1]
            for models in (
                fold_models,
                [without_gaps(model, _CERTAIN) for model in fold_models],
            )
        )
        return Trained(profile, hits, probabilities, gapped - gapless)

    def _rate(self, sites: float) -> float:
        return sites / (len(self.sequences.codes) * (1 + self.both_strands))

    def _posterior(self, hits: Locations, bits: Floats, sites: float) -> tuple[Floats, float]:
        """Each place's probability, and the log-odds of the sequences up to a constant."""
        odds = self._rate(sites) * np.exp2(bits.clip(max=900))
        owners, absent = np.arange(len(odds)), 1.0
        if self.one_each:
            owners = np.unique(hits.sequence, return_inverse=True)[1]
            absent = 1e-100 if self.always else 1 - sites / (len(self.sequences) + 1)
        totals = absent + np.bincount(owners, odds)
        return odds / totals[owners], float(np.log2(totals).sum())


def without_gaps(profile: ProfileHmm, sites: float) -> ProfileHmm:
    """With the transitions that so many sites would give if none had a gap."""
    moves = np.zeros(profile.transitions.shape)
    moves[:, MATCH, MATCH] = sites
    return replace(profile, transitions=estimates.transitions(moves))


def _without_each(
    like: ProfileHmm, fold_counts: list[Usage], progress: Progress
) -> tuple[ProfileHmm, ...]:
    """The profile learned without each fold in turn, and last the one learned from them all."""
    kept = 1 - np.eye(len(fold_counts) + 1, len(fold_counts))
    counts = Usage(*(np.tensordot(kept, part, 1) for part in zip(*fold_counts, strict=True)))
    return estimates.profiles(like.alphabet, like.columns, like.background, counts, progress)


def _expected_counts(
    profile: ProfileHmm, pieces: Batch, units: Floats, progress: Progress
) -> Usage:
    """The E step, for one lane. A piece counts as much as its odds, in units of so many bits."""
    tables = Tables.one_pass(profile).with_free_flanks()
    moves, symbols = np.zeros(tables.moves.shape), np.zeros(tables.emissions.shape)
    one_hot = np.eye(len(symbols))
    for length in np.unique(pieces.lengths).tolist():
        alike = np.flatnonzero(pieces.lengths == length)
        step = 1 + _CELLS_AT_ONCE // (length * tables.nodes)
        for first, last in progress.chunks(len(alike), step):
            members = alike[first:last]
            letters = pieces.codes[pieces.starts[members, None] + np.arange(length)]
            by_row = flows(tables, letters, range(length + 1), units[members], progress)
            for row, flow in enumerate(by_row):
                moves += flow.sum(axis=3)
                if row < length:
                    symbols += (flow[:, :, MATCH].sum(axis=1) @ one_hot[letters[:, row]]).T

    # The outermost insert states stood in for the flanks, which are no part of a site.
    moves[0, MATCH] += moves[0, INSERT]
    moves[-1, :, MATCH] += moves[-1, :, INSERT]
    moves[[0, -1], INSERT] = moves[[0, -1], :, INSERT] = 0
    return Usage(moves, residue_counts(profile.alphabet, symbols.T[:-1]))


def _decoder(profile: ProfileHmm) -> Decoder:
    return Decoder(BranchedHmm.of(profile))
