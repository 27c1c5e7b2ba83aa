"""From a user's sequences to what a search learns from, and back to sites in all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from motifstudio.analyses.discover.settings import DiscoverSettings
from motifstudio.core.arrays import Flags, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted
from motifstudio.engine.discovery.copies import REPEAT, constant_flanks, later_copies
from motifstudio.engine.discovery.listing import list_motifs
from motifstudio.engine.discovery.problem import WIDTHS, SearchProblem
from motifstudio.engine.discovery.results import MotifFit, SetAside
from motifstudio.engine.discovery.series import LearnedPwm
from motifstudio.engine.discovery.set_aside import flank_family, repeat_families
from motifstudio.engine.discovery.text import SearchText

MOST_LEARNED = 5_000_000
"""Letters, which a bacterial genome fits in. More would find rarer motifs, and take longer."""
MOST_LEARNED_SEQUENCES = 100_000
PIECE = 50_000
"""Longer sequences are sampled in pieces of this length."""
BATCH = 2_000_000


@dataclass(frozen=True, eq=False)
class SearchInput:
    sequences: Sequences
    settings: DiscoverSettings
    flanks: list[tuple[range, bool]]
    sample: tuple[Ints, Ints] | None
    """The sequence and start of each piece that is learned from, unless that is everything."""
    problem: SearchProblem
    notices: tuple[str, ...]

    @classmethod
    def of(
        cls,
        sequences: Sequences,
        settings: DiscoverSettings,
        both_strands: bool,
        progress: Progress,
    ) -> Self:
        learned, sample = _sampled(sequences, settings.seed, progress)
        flanks = constant_flanks(learned)
        readable = _readable(learned, settings, flanks)
        copies = later_copies(learned, readable, both_strands, settings.width or 0, progress)
        whole = SearchText.of(learned, readable, both_strands, progress)
        problem = SearchProblem(
            whole.without(copies > 0, progress),
            whole,
            settings.sites,
            range(settings.width, settings.width + 1) if settings.width else WIDTHS,
            settings.expected_sites,
            settings.background_order,
            copies == REPEAT if sequences.alphabet.is_nucleotide else None,
        ).with_local_background(progress)

        unit, known = sequences.alphabet.unit, learned.codes < sequences.alphabet.size
        lower = learned.lowercase if settings.skip_lowercase else None
        fates = {
            "Ambiguous letters are kept out of every site": ~known,
            "Lower-case letters are skipped": False if lower is None else lower & known,
            "Copies of earlier sequence are scored, but not learned from": copies,
        }
        notices = [
            f"{fate} ({np.count_nonzero(letters):,} of {len(known):,} {unit}s)."
            for fate, letters in fates.items()
            if np.any(letters)
        ]
        if sample is not None:
            noun = "sequence" if sequences.lengths.max() <= PIECE else "piece"
            notices.insert(
                0,
                f"Motifs were learned from a random sample of {counted(len(learned), noun)} "
                f"({len(known):,} of {len(sequences.codes):,} {unit}s), and their sites are "
                "listed in all the sequences.",
            )
        return cls(sequences, settings, flanks, sample, problem, tuple(notices))

    def listed(
        self,
        learned: Sequence[LearnedPwm],
        random: np.random.Generator,
        progress: Progress,
    ) -> tuple[MotifFit, ...]:
        progress.report(0, "Scoring sites")
        batches = None if self.sample is None else self._batches(progress)
        return list_motifs(self.problem, learned, batches, random, progress)

    def set_aside(self, pieces: Flags, progress: Progress) -> tuple[SetAside, ...]:
        whole = self.problem.whole
        copies = whole.usable & (pieces | ~self.problem.text.usable)
        families = list(repeat_families(whole.sequences, copies, whole.both_strands, progress))
        if self.sample is not None:
            owner, start = self.sample
            families = [
                replace(
                    each,
                    sequence=owner[each.sequence],
                    start=each.start + start[each.sequence],
                    end=each.end + start[each.sequence],
                )
                for each in families
            ]
        return *(flank_family(self.sequences, *flank) for flank in self.flanks), *families

    def _batches(self, progress: Progress) -> Iterator[tuple[int, SearchText]]:
        offsets, problem = self.sequences.offsets, self.problem
        firsts = np.searchsorted(offsets[:-1], np.arange(0, offsets[-1], BATCH))
        for first, last in pairwise(np.unique([*firsts, len(self.sequences)]).tolist()):
            progress.report(0.1 + 0.9 * offsets[first] / offsets[-1])
            ends = offsets[first : last + 1]
            batch = _letters(self.sequences, slice(ends[0], ends[-1]), ends - ends[0])
            readable = _readable(batch, self.settings, self.flanks)
            text = SearchText.of(batch, readable, problem.text.both_strands, progress)
            yield first, problem.weighed(text, progress)


def _sampled(
    sequences: Sequences, seed: int, progress: Progress
) -> tuple[Sequences, tuple[Ints, Ints] | None]:
    share = min(
        MOST_LEARNED / max(len(sequences.codes), 1), MOST_LEARNED_SEQUENCES / len(sequences)
    )
    if share >= 1:
        return sequences, None
    ends = np.cumsum(-(-sequences.lengths // PIECE))
    chosen = np.random.default_rng(seed).choice(ends[-1], max(int(share * ends[-1]), 1), False)
    chosen.sort()
    owner = np.searchsorted(ends, chosen, side="right")
    start = (chosen - np.where(owner > 0, ends[owner - 1], 0)) * PIECE
    lengths = np.minimum(sequences.lengths[owner] - start, PIECE)
    offsets = np.append(0, lengths.cumsum())
    progress.check()
    at = np.repeat(sequences.offsets[owner] + start - offsets[:-1], lengths)
    at += np.arange(len(at))
    return _letters(sequences, at, offsets), (owner, start)


def _letters(sequences: Sequences, at: Ints | slice, offsets: Ints) -> Sequences:
    lowercase = None if sequences.lowercase is None else sequences.lowercase[at]
    names = [""] * (len(offsets) - 1)
    return Sequences(sequences.alphabet, sequences.codes[at], offsets, names, lowercase)


def _readable(
    sequences: Sequences, settings: DiscoverSettings, flanks: list[tuple[range, bool]]
) -> Flags:
    """The letters that a site may cover."""
    readable: Flags = sequences.codes < sequences.alphabet.size
    if settings.skip_lowercase and sequences.lowercase is not None:
        readable &= ~sequences.lowercase
    for places, from_end in flanks:
        for place in places:
            has_it = sequences.lengths > place
            at = sequences.offsets[1:] - 1 - place if from_end else sequences.offsets[:-1] + place
            readable[at[has_it]] = False
    return readable
