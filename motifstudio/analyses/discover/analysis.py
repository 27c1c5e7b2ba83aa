"""Finding motifs in unaligned sequences."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from motifstudio.analyses.common.settings import (
    Advanced,
    Labels,
    Settings,
    Strands,
    on_both_strands,
)
from motifstudio.core.alphabet import DNA
from motifstudio.core.errors import UserError
from motifstudio.core.markov import Markov
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted
from motifstudio.engine.discovery.chains import WIDTHS, SearchProblem
from motifstudio.engine.discovery.explanation import explain_site
from motifstudio.engine.discovery.listing import list_motifs
from motifstudio.engine.discovery.repeats import duplicates, simple_repeats
from motifstudio.engine.discovery.results import MotifFit, SiteExplanation
from motifstudio.engine.discovery.series import find_motifs
from motifstudio.engine.discovery.starts import Start
from motifstudio.engine.discovery.text import CHUNK, MAX_WIDTH, MIN_WIDTH, SearchText, highest_order

MOST_LETTERS = 50_000_000


class DiscoverSettings(Settings):
    motifs: int = Field(
        3,
        ge=1,
        le=20,
        title="Most motifs",
        description="The most motifs to report. Only those that pay for themselves in bits are.",
    )
    width: int | None = Field(
        None,
        ge=MIN_WIDTH,
        le=MAX_WIDTH,
        title="Width",
        description="The number of columns in each motif. Left open, it is learned, from 4 to 50.",
    )
    sites: Annotated[
        Literal["any", "zero-or-one", "one"],
        Labels(**{"any": "Any number", "zero-or-one": "Zero or one", "one": "Exactly one"}),
    ] = Field(
        "any",
        title="Sites per sequence",
        description="How many sites of a motif each sequence may have.",
    )
    seed: int = Field(
        1,
        ge=0,
        le=2**31 - 1,
        title="Seed",
        description="Fixes the random choices: the same seed gives the same result.",
    )
    chains: Annotated[int, Advanced] = Field(
        8,
        ge=1,
        le=200,
        title="Chains",
        description="Runs of the sampler for each motif. More of them search harder.",
    )
    strands: Strands = Field(
        None,
        title="Strands",
        description="Whether sites may lie on the reverse strand too. Left open, only in DNA.",
    )
    background_order: Annotated[int | None, Advanced] = Field(
        None,
        ge=0,
        le=highest_order(DNA),
        title="Background order",
        description="How many earlier letters each background letter depends on. "
        "Left open, it is the order with the shortest message.",
    )
    start_word: Annotated[str | None, Advanced] = Field(
        None,
        min_length=MIN_WIDTH,
        max_length=MAX_WIDTH,
        title="Starting word",
        description="A word to start the first motif from, such as TGTGANNNNNNTCACA. "
        "IUPAC codes are allowed.",
    )
    expected_sites: Annotated[int | None, Advanced] = Field(
        None,
        ge=1,
        le=10_000_000,
        title="Expected sites",
        description="About how many sites you expect of each motif. The data can overrule it.",
    )
    skip_lowercase: Annotated[bool, Advanced] = Field(
        False,
        title="Skip lower case",
        description="Leave out the letters written in lower case, such as masked repeats.",
    )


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

    @cached_property
    def motifs(self) -> tuple[Motif, ...]:
        return tuple(Motif(fit.name, self.sequences.alphabet, fit.counts) for fit in self.fits)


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
    problem, whole, notices = search_problem(sequences, settings, both_strands, progress)
    if control is not None:
        control = control.without_gaps(progress).recoded(sequences.alphabet)
        problem = replace(
            problem, control=search_problem(control, settings, both_strands, progress)[0].text
        )

    searching = progress.part(0.05, 0.85)
    findings = find_motifs(problem, opening, settings.motifs, settings.chains, random, searching)
    progress.report(0.85, "Scoring sites")
    background, fits = list_motifs(problem, whole, findings, random, progress.part(0.85, 1))
    progress.report(1)
    return Discovery(sequences, settings, background, both_strands, fits, notices)


def explain(discovery: Discovery, motif_index: int, site_index: int) -> SiteExplanation:
    """The terms that take one listed site from its letters to its probability."""
    return explain_site(
        discovery.sequences,
        discovery.background,
        discovery.fits,
        discovery.settings.sites != "any",
        motif_index,
        site_index,
    )


def search_problem(
    sequences: Sequences, settings: DiscoverSettings, both_strands: bool, progress: Progress
) -> tuple[SearchProblem, SearchText, tuple[str, ...]]:
    """What is learned from, the whole text in which sites are listed, and what was set aside."""
    codes, size = sequences.codes, sequences.alphabet.size
    skipped = sequences.lowercase if settings.skip_lowercase else None
    readable, ambiguous = np.empty(len(codes), np.bool_), 0
    for start, end in progress.chunks(len(codes), CHUNK):
        known = codes[start:end] < size
        ambiguous += int(np.count_nonzero(~known))
        readable[start:end] = known if skipped is None else known & ~skipped[start:end]
    tasks: list[Callable[[], Any]] = [
        lambda: duplicates(sequences, both_strands, settings.width or 0, progress),
        lambda: simple_repeats(sequences, progress),
        lambda: SearchText.of(
            sequences, readable, both_strands, settings.background_order, progress
        ),
    ]
    copies, repeats, whole = progress.share(operator.call, tasks)
    learned = np.empty_like(readable)
    totals = np.zeros(3, np.int64)
    for start, end in progress.chunks(len(codes), CHUNK):
        unrepeated = readable[start:end] & ~repeats[start:end]
        learned[start:end] = unrepeated & ~copies[start:end]
        totals += [*map(np.count_nonzero, (readable[start:end], unrepeated, learned[start:end]))]
    lower, simple, copied = -np.diff(totals, prepend=len(codes) - ambiguous)

    fates = {
        "Ambiguous letters are kept out of every site": ambiguous,
        "Lower-case letters are skipped": lower,
        "Simple repeats are scored, but not learned from": simple,
        "Copies of earlier sequence are scored, but not learned from": copied,
    }
    notices = tuple(
        f"{fate} ({count:,} of {len(codes):,} {sequences.alphabet.unit}s)."
        for fate, count in fates.items()
        if count
    )
    text = whole.restricted(learned, progress)
    widths = range(settings.width, settings.width + 1) if settings.width else WIDTHS
    return SearchProblem(text, settings.sites, widths, settings.expected_sites), whole, notices


def _validate(sequences: Sequences, settings: DiscoverSettings, control: Sequences | None) -> None:
    alphabet = sequences.alphabet
    letters = max(len(sequences.codes), 0 if control is None else len(control.codes))
    if letters > MOST_LETTERS:
        raise UserError(
            f"A search can take {MOST_LETTERS:,} letters, and this has {letters:,}. "
            "Search a part of it, such as the peaks or the promoters."
        )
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
