"""Refine with indels: from a discovered motif to a gapped one, and the sites that it adds."""

from dataclasses import replace
from functools import partial

import numpy as np

from motifstudio.analyses.build_hmm import HmmResult, HmmSettings
from motifstudio.analyses.discover import Discovery
from motifstudio.core import wording
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.markov import Markov
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import CALLED
from motifstudio.engine.models.hmm import estimates
from motifstudio.engine.models.hmm.baum_welch import BaumWelch, without_gaps
from motifstudio.engine.models.hmm.decoder import Decoder
from motifstudio.engine.models.hmm.locating import Locations
from motifstudio.engine.models.hmm.path_encoder import Usage
from motifstudio.engine.models.hmm.profile import BranchedHmm, ProfileHmm
from motifstudio.engine.models.interface import Paths
from motifstudio.formats.stretches import PlacedStretches

LEAST_GAIN_BITS = 20
"""What gaps must save. A few chance gaps among sites that have none can save about half."""


def run(discovery: Discovery, motif_index: int, progress: Progress) -> HmmResult:
    """The result's alignment is the sites, and its notice says what changed.

    Where gaps do not pay, these are the motif's own sites and letter counts.
    """
    progress.report(0, "Training the HMM")
    sequences, motif = _readable(discovery), discovery.fits[motif_index]
    earlier = motif.sites.take(motif.sites.called)
    if not len(earlier):
        raise UserError(f"{motif.name} has no site of probability {CALLED} or more to work from.")
    alphabet, width = sequences.alphabet, earlier.width
    # With no moves counted, gaps are as open as the prior leaves them.
    counts = Usage(np.zeros((1, width + 1, 3, 3)), motif.counts[None])
    frequencies = discovery.background.frequencies
    (start,) = estimates.profiles(alphabet, np.arange(width), frequencies, counts, progress)
    training = BaumWelch(
        sequences,
        discovery.both_strands,
        one_each=discovery.settings.is_one_per_sequence,
        always=discovery.settings.sites == "one",
        handicap=partial(_handicap, discovery.background, sequences, progress),
    )
    trained = training.run(start, len(earlier), progress.part(0, 0.95))
    before = Locations(
        earlier.sequence, earlier.start, earlier.start + width, earlier.reverse, earlier.bits
    )
    if trained.gap_bits >= LEAST_GAIN_BITS:
        likely = trained.candidates.take(trained.probabilities >= CALLED)
        hits, new, moved = _merged(sequences, before, likely, training.one_each)
        sites = _letters(sequences, hits, progress)
        best = Decoder(BranchedHmm.of(trained.profile)).score(sites, progress.part(0.95, 1))
        if gapped := np.count_nonzero(~best.matched.all(axis=1) | (sites.lengths != width)):
            alignment, columns = Paths(sites, best.matched, best.before).aligned()
            notice = (
                f"Allowing indels saves {wording.whole_bits(trained.gap_bits)} and gives "
                f"{wording.counted(len(sites), 'site')}, {gapped:,} with a gap; it picks up "
                f"{f'{new:,}' if new else 'none'} that the matrix missed"
            )
            if moved:
                notice += f", {moved:,} of them in place of a weaker site in the same sequence"
            return _result(alignment, replace(trained.profile, columns=columns), f"{notice}.")
    kept = (
        "Gaps do not pay here: allowing indels saves next to nothing, so the motif "
        f"and its {wording.counted(len(earlier), 'site')} are kept as they were."
    )
    return _result(_letters(sequences, before, progress), without_gaps(start, len(earlier)), kept)


def _result(alignment: Sequences, profile: ProfileHmm, notice: str) -> HmmResult:
    return HmmResult(
        alignment,
        HmmSettings(lanes=1, weighting=False),
        BranchedHmm.of(profile),
        row_lanes=np.zeros(len(alignment), np.uint8),
        effective_count=len(alignment),
        notices=(notice,),
    )


def _merged(
    sequences: Sequences, earlier: Locations, likely: Locations, one_each: bool
) -> tuple[Locations, int, int]:
    """The likely hits and the earlier sites that none stands for, in order of position.

    A hit stands for the first site whose middle it covers, or else for its sequence's only site.
    Also returns how many hits cover no site, and how many of those displaced one.
    """
    middles = sequences.offsets[earlier.sequence] + (earlier.start + earlier.end) // 2
    spans = sequences.offsets[likely.sequence] + np.array([likely.start, likely.end])
    first, beyond = np.searchsorted(middles, spans)
    covered = np.isin(np.arange(len(middles)), first[beyond > first])
    displaced = ~covered & np.isin(earlier.sequence, likely.sequence) & one_each
    rest = earlier.take(~covered & ~displaced)
    hits = Locations(*map(np.append, likely, rest))
    new = len(first) - int(covered.sum())
    return hits.take(np.lexsort((hits.start, hits.sequence))), new, int(displaced.sum())


def _readable(discovery: Discovery) -> Sequences:
    """Letters that the search skipped become unknown."""
    sequences = discovery.sequences
    if not discovery.settings.skip_lowercase or sequences.lowercase is None:
        return sequences
    unknown = sequences.alphabet.encode(b"?")[0]
    return replace(sequences, codes=np.where(sequences.lowercase, unknown, sequences.codes))


def _handicap(markov: Markov, sequences: Sequences, progress: Progress, hits: Locations) -> Floats:
    """From odds against single letters to odds against the search's Markov background.

    As in the search, a site may hold no unknown letter.
    """
    forward = hits._replace(reverse=np.zeros_like(hits.reverse))
    pieces = forward.letters(sequences, markov.order, progress)
    by_symbol = np.full(len(sequences.alphabet.symbols), -np.inf)
    by_symbol[: markov.size] = np.log2(markov.frequencies)
    bits = np.zeros(len(pieces.codes) + 1)
    for first, last in progress.chunks(len(pieces.codes), 1 << 19):
        bits[first:last] = by_symbol[pieces.codes[first:last]] + markov.surprise(
            pieces, first, last
        )
    starts = pieces.offsets[:-1] + np.minimum(hits.start, markov.order)
    bounds = np.column_stack([starts, starts + hits.end - hits.start])
    return np.add.reduceat(bits, bounds.ravel())[::2]


def _letters(sequences: Sequences, hits: Locations, progress: Progress) -> Sequences:
    names = PlacedStretches(sequences, hits.sequence, hits.start, hits.end, hits.reverse).names()
    return replace(hits.letters(sequences, 0, progress), names=names)
