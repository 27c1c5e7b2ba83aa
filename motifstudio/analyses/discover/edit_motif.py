"""Changing a motif that a search has found."""

from dataclasses import replace

import numpy as np

from motifstudio.analyses.discover import Discovery
from motifstudio.analyses.discover.search_input import SearchInput
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted
from motifstudio.engine.discovery.chains import assess
from motifstudio.engine.discovery.model import PwmModel, default_name, terms_of
from motifstudio.engine.discovery.problem import SearchProblem
from motifstudio.engine.discovery.results import MotifFit
from motifstudio.engine.discovery.scoring import against
from motifstudio.engine.discovery.series import LearnedPwm
from motifstudio.engine.discovery.shape import cut_shape, flanked_counts
from motifstudio.engine.discovery.text import MAX_WIDTH, MIN_WIDTH


def resized(
    discovery: Discovery, motif_index: int, left: int, right: int, progress: Progress
) -> Discovery:
    """Add columns at each end, or take them away where negative, and score all sites afresh."""
    width = discovery.fits[motif_index].sites.width + left + right
    if not MIN_WIDTH <= width <= MAX_WIDTH:
        raise UserError(
            f"That would leave {max(width, 0)} columns, and a motif has from {MIN_WIDTH} to "
            f"{MAX_WIDTH}. Change it by less."
        )
    progress.report(0, "Scoring sites")
    settings = discovery.settings
    background = discovery.background
    searched = SearchInput.of(discovery.sequences, settings, discovery.both_strands, progress)
    learned = [
        LearnedPwm(
            PwmModel.of(fit, background),
            fit.saved_bits,
            fit.enrichment_bits,
            fit.is_proven,
            fit.chains,
            fit.is_repeat,
        )
        for fit in discovery.fits
    ]
    learned[motif_index] = _reframed(searched.problem, learned[motif_index], left, right, progress)
    motifs = searched.listed(learned, np.random.default_rng(settings.seed), progress)
    if not motifs[motif_index].sites.called.any():
        raise UserError("That would leave a motif with no sites to call. Change it by less.")
    named = [_named(new, old, discovery) for new, old in zip(motifs, discovery.fits, strict=True)]
    edits = (*discovery.edits, _resizing(motif_index, left, right))
    return replace(discovery, fits=tuple(named), edits=edits)


def flipped(discovery: Discovery, motif_index: int) -> Discovery:
    """The same motif and sites, read on the other strand."""
    if not discovery.both_strands:
        raise UserError("Only one strand was searched. Search both strands to flip a motif.")
    motif = discovery.fits[motif_index]
    if motif.palindromic:
        return discovery
    model, terms = PwmModel.of(motif, discovery.background).flipped(), terms_of(motif)
    first, end = terms.core
    turned = replace(
        motif,
        name=default_name(model, discovery.sequences.alphabet),
        counts=model.counts,
        active=model.active,
        sites=replace(motif.sites, reverse=~motif.sites.reverse),
        terms=replace(
            terms, pseudocounts=model.pseudocounts, core=(model.width - end, model.width - first)
        ),
    )
    motifs = list(discovery.fits)
    motifs[motif_index] = _named(turned, motif, discovery)
    edits = (*discovery.edits, f"Motif {motif_index + 1} was then turned to the other strand.")
    return replace(discovery, fits=tuple(motifs), edits=edits)


def _resizing(motif_index: int, left: int, right: int) -> str:
    changes = [
        f"{'extended' if by > 0 else 'trimmed'} by {counted(abs(by), 'column')} on the {end}"
        for end, by in (("left", left), ("right", right))
        if by
    ]
    how = " and ".join(changes) or "refitted"
    return f"Motif {motif_index + 1} was then {how}, and all sites were scored afresh."


def _reframed(
    problem: SearchProblem, finding: LearnedPwm, left: int, right: int, progress: Progress
) -> LearnedPwm:
    model, margin = finding.model, max(left, right, 0)
    before = assess(problem, model, progress)
    frame = flanked_counts(
        problem.text, model, before.candidates, before.probability, margin, progress
    )
    frame = frame._replace(palindromic=model.palindromic and left == right)
    shaped = cut_shape(
        model, frame, problem.pwm_prior, slice(margin - left, margin + model.width + right)
    )
    fitting = frame.counts.sum(axis=1)[[margin - left, margin + model.width + right - 1]]
    if fitting.min() < 1 or not problem.text.places(shaped.width).total:
        raise UserError("The sites would run off the ends of their sequences. Extend it by less.")
    change = assess(problem, shaped, progress).saved_bits - before.saved_bits
    return finding._replace(
        model=against(shaped, model.background), saved_bits=finding.saved_bits + change
    )


def _named(new: MotifFit, old: MotifFit, discovery: Discovery) -> MotifFit:
    """A name that the user gave is kept, and a consensus follows the motif."""
    automatic = default_name(PwmModel.of(old, discovery.background), discovery.sequences.alphabet)
    return new if old.name == automatic else replace(new, name=old.name)
