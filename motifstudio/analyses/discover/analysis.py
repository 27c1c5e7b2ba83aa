"""Finding motifs in unaligned sequences."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from motifstudio.analyses.common.settings import (
    on_both_strands,
)
from motifstudio.analyses.discover.search_input import SearchInput
from motifstudio.analyses.discover.settings import DiscoverSettings as DiscoverSettings
from motifstudio.core.errors import UserError
from motifstudio.core.markov import Markov
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted
from motifstudio.engine.discovery.explanation import explain_site
from motifstudio.engine.discovery.results import MotifFit, SetAside, SiteExplanation
from motifstudio.engine.discovery.scoring import against
from motifstudio.engine.discovery.series import find_motifs
from motifstudio.engine.discovery.starts import Start
from motifstudio.engine.discovery.text import MAX_WIDTH, highest_order

MOST_LETTERS = 1_000_000_000
LONGEST_SEQUENCE = 300_000_000


@dataclass(frozen=True, eq=False)
class Discovery:
    sequences: Sequences
    """Without gaps."""
    settings: DiscoverSettings
    background: Markov
    both_strands: bool
    fits: tuple[MotifFit, ...]
    """What the sampler knows of each motif, such as its sites. Best first."""
    notices: tuple[str, ...]
    edits: tuple[str, ...] = ()
    """A sentence for each change made to a motif since."""
    set_aside: tuple[SetAside, ...] = ()
    has_e_values: bool = False
    """False for a search saved by a release that had none, and a plain Markov background."""

    @cached_property
    def shown(self) -> tuple[Motif, ...]:
        """One for each of `fits`: the motifs, and then the candidates."""
        return tuple(Motif(fit.name, self.sequences.alphabet, fit.counts) for fit in self.fits)

    @property
    def motifs(self) -> tuple[Motif, ...]:
        return self.shown[: sum(fit.is_proven for fit in self.fits)]

    @property
    def candidates(self) -> tuple[Motif, ...]:
        """The best of what does not pay, where few motifs do."""
        return self.shown[len(self.motifs) :]


def run(
    sequences: Sequences,
    settings: DiscoverSettings,
    progress: Progress,
    control: Sequences | None = None,
    start_matrix: Motif | None = None,
) -> Discovery:
    """Find motifs; with a `control`, only those that are commoner here than there."""
    sequences = sequences.without_gaps(progress)
    _validate(sequences, settings, control)
    opening = _opening(sequences, settings, start_matrix)
    both_strands = on_both_strands(settings.strands, sequences.alphabet)
    random = np.random.default_rng(settings.seed)

    progress.report(0, "Learning the background")
    searched = SearchInput.of(sequences, settings, both_strands, progress)
    problem = searched.problem
    if control is not None:
        control = control.without_gaps(progress).recoded(sequences.alphabet)
        other = SearchInput.of(control, settings, both_strands, progress)
        problem = replace(problem, control=problem.weighed(other.problem.text, progress))

    searching = progress.part(0.05, 0.85 if searched.sample is None else 0.4)
    learned, background, pieces = find_motifs(
        problem, opening, settings.motifs, settings.chains, random, searching
    )
    learned = [each._replace(model=against(each.model, background)) for each in learned]
    fits = searched.listed(learned, random, progress.part(searching.span + 0.05, 1))
    # Better motifs may have claimed every site of a lesser one.
    fits = tuple(fit for fit in fits if fit.counts.sum(axis=1).min() >= 1)
    set_aside = searched.set_aside(pieces, progress)
    progress.report(1)
    return Discovery(
        sequences, settings, background, both_strands, fits, searched.notices, (), set_aside, True
    )


def explain(discovery: Discovery, motif_index: int, site_index: int) -> SiteExplanation:
    """The terms that take one listed site from its letters to its probability."""
    return explain_site(
        discovery.sequences,
        discovery.background,
        discovery.fits,
        discovery.settings.is_one_per_sequence,
        motif_index,
        site_index,
    )


def _validate(sequences: Sequences, settings: DiscoverSettings, control: Sequences | None) -> None:
    alphabet = sequences.alphabet
    letters = max(len(sequences.codes), 0 if control is None else len(control.codes))
    if letters > MOST_LETTERS:
        raise UserError(
            f"A search can take {MOST_LETTERS:,} letters, and this has {letters:,}. "
            "Search a part of it, such as the peaks or the promoters."
        )
    if sequences.lengths.max(initial=0) > LONGEST_SEQUENCE:
        raise UserError(f"A search can take sequences of {LONGEST_SEQUENCE:,} letters. Split them.")
    if settings.width and settings.width > (longest := sequences.lengths.max(initial=0)):
        raise UserError(
            f"A motif of width {settings.width} cannot fit, as the longest sequence has "
            f"{counted(int(longest), 'letter')}. Choose a smaller width, or leave it open."
        )
    if (settings.background_order or 0) > highest_order(alphabet):
        raise UserError(
            f"The background order for protein is at most {highest_order(alphabet)}. "
            "Choose a lower one, or leave it open."
        )
    if settings.skip_lowercase and sequences.lowercase is not None and sequences.lowercase.all():
        raise UserError("Every letter is in lower case. Search without skipping lower case.")
    if control is not None and control.alphabet.is_nucleotide != alphabet.is_nucleotide:
        raise UserError(
            f"The control is {control.alphabet.label} and the sequences are {alphabet.label}. "
            "Choose a control of the same kind."
        )


def _opening(
    sequences: Sequences, settings: DiscoverSettings, matrix: Motif | None
) -> Start | None:
    alphabet = sequences.alphabet
    if matrix is not None and settings.start_word is not None:
        raise UserError("There is both a starting word and a starting matrix. Give only one.")
    if matrix is not None:
        if matrix.alphabet.size != alphabet.size:
            raise UserError(
                f"The starting matrix is {matrix.alphabet.label} and the sequences are "
                f"{alphabet.label}. Choose a matrix of the same kind."
            )
        if matrix.width > MAX_WIDTH:
            raise UserError(f"The starting matrix is over {MAX_WIDTH} columns wide. Trim it first.")
        label, counts = matrix.name, matrix.with_probabilities().counts
    elif settings.start_word is not None:
        word = Sequences.from_strings([settings.start_word], alphabet)
        label, counts = word.text(0), alphabet.shares[word.codes]
    else:
        return None
    counts = counts + 1e-9  # an empty column, such as a gap, allows any letter
    shares = counts / counts.sum(axis=1, keepdims=True)
    if np.ptp(shares) <= 0.01:
        raise UserError(f"The start “{label}” matches everything. Give some definite letters.")
    return Start(label, shares)
