"""Refine with indels: from a discovered motif to a gapped one, and the sites that it adds."""

from dataclasses import replace
from functools import partial

import numpy as np

from motifstudio.analyses import wording
from motifstudio.analyses.build_hmm import HmmResult, HmmSettings
from motifstudio.analyses.discover import Discovery
from motifstudio.engine.arrays import Flags, Floats
from motifstudio.engine.errors import UserError
from motifstudio.engine.markov import Markov
from motifstudio.engine.models.hmm import estimates
from motifstudio.engine.models.hmm.decoder import Decoder
from motifstudio.engine.models.hmm.locating import Hits
from motifstudio.engine.models.hmm.profile import BranchedHmm
from motifstudio.engine.models.hmm.steps import Usage
from motifstudio.engine.models.hmm.training import Training
from motifstudio.engine.models.interface import Paths
from motifstudio.engine.progress import Progress
from motifstudio.engine.sequences import Sequences
from motifstudio.engine.sites import CALLED, Sites


def run(discovery: Discovery, motif_index: int, progress: Progress) -> HmmResult:
    """The result's alignment is the gapped sites, and its notice says what changed."""
    progress.report(0, "Training the HMM")
    sequences, motif = _readable(discovery), discovery.motifs[motif_index]
    earlier = motif.sites.take(motif.sites.called)
    if not len(earlier):
        raise UserError(f"{motif.name} has no site of probability {CALLED} or more to work from.")
    alphabet, width = sequences.alphabet, earlier.width
    # With no moves counted, gaps are as open as the prior leaves them.
    counts = Usage(np.zeros((1, width + 1, 3, 3)), motif.counts[None])
    frequencies = discovery.background.frequencies
    (start,) = estimates.profiles(alphabet, np.arange(width), frequencies, counts, progress)
    training = Training(
        sequences,
        discovery.both_strands,
        one_each=discovery.settings.sites != "any",
        always=discovery.settings.sites == "one",
        handicap=partial(_handicap, discovery.background, sequences, progress),
    )
    profile, hits, probabilities = training.run(start, len(earlier), progress.part(0, 0.95))
    hits = hits.take(probabilities >= CALLED)
    if len(hits.bits) == 0:
        raise UserError(
            f"{motif.name} is too weak to refine: no site is likely once gaps are allowed."
        )

    sites = replace(hits.letters(sequences, 0, progress), names=_names(sequences, hits))
    best = Decoder(BranchedHmm.of(profile)).score(sites, progress.part(0.95, 1))
    alignment, columns = Paths(sites, best.matched, best.before).aligned()
    gapped = ~best.matched.all(axis=1) | (sites.lengths != width)
    return HmmResult(
        alignment,
        HmmSettings(lanes=1, weighting=False),
        BranchedHmm.of(replace(profile, columns=columns)),
        row_lanes=np.zeros(len(sites), np.uint8),
        effective_count=len(sites),
        notices=(_account(sequences, earlier, hits, gapped),),
    )


def _readable(discovery: Discovery) -> Sequences:
    """Letters that the search skipped become unknown."""
    sequences = discovery.sequences
    if not discovery.settings.skip_lowercase or sequences.lowercase is None:
        return sequences
    unknown = sequences.alphabet.encode(b"?")[0]
    return replace(sequences, codes=np.where(sequences.lowercase, unknown, sequences.codes))


def _handicap(markov: Markov, sequences: Sequences, progress: Progress, hits: Hits) -> Floats:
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


def _names(sequences: Sequences, hits: Hits) -> list[str]:
    columns = np.column_stack([hits.sequence, hits.start, hits.end, hits.reverse]).tolist()
    return [
        f"{sequences.names[owner]}:{start + 1}-{end}({'-' if minus else '+'})"
        for owner, start, end, minus in columns
    ]


def _account(sequences: Sequences, earlier: Sites, hits: Hits, gapped: Flags) -> str:
    """A hit is an earlier site if it covers that site's middle."""
    middles = np.sort(sequences.offsets[earlier.sequence] + earlier.start + earlier.width // 2)
    spans = sequences.offsets[hits.sequence] + np.array([hits.start, hits.end])
    covered = np.diff(np.searchsorted(middles, spans), axis=0)[0]
    kept = int(np.count_nonzero(covered))
    new, lost = len(covered) - kept, len(earlier) - kept
    sentence = (
        f"Allowing indels gives {wording.counted(len(gapped), 'site')}, "
        f"{f'{gapped.sum():,}' if gapped.any() else 'none'} with a gap; "
        f"it picks up {f'{new:,}' if new else 'none'} that the matrix missed"
    )
    return sentence + f" and drops {lost:,}" * bool(lost) + "."
