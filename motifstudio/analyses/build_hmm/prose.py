"""The methods paragraph and captions of an HMM."""

import numpy as np

from motifstudio.analyses.build_hmm import HmmResult, StatePosterior
from motifstudio.analyses.common import phrases
from motifstudio.analyses.common.phrases import SHORTEST, Provenance, Sentences, paragraph
from motifstudio.analyses.common.references import Cite
from motifstudio.core import wording
from motifstudio.core.sites import CALLED
from motifstudio.core.wording import counted

SURE = 0.9


@paragraph
def methods(result: HmmResult, made: Provenance) -> Sentences:
    model, alignment, settings = described_model(result), result.alignment, result.settings
    if alignment is None:
        yield f"A {model} was read from {made.name} with {made.program}."
        yield "Its insert emissions were replaced by the background."
    elif result.notices:  # Only refining leaves an account of itself.
        yield (
            f"The motif {made.sources.get('motif', made.input_name)} was refined into a "
            f"{model} by Baum-Welch training on the unaligned sequences in {made.program}, "
            "starting from its matrix, with the search's strands, background and limit on sites. "
            "A place's probability came from a model trained on the other seven eighths of the "
            f"places, and where gaps paid, those of {CALLED} or more were aligned with the "
            "motif's own sites."
        )
        yield from result.notices
    else:
        rows = f"the sites of {made.sources['motif']}" if made.sources else made.input_name
        yield f"A {model} was built from {phrases.described_alignment(rows, alignment)}"
        yield f"with {made.program}."
        if settings.weighting:
            yield (
                f"Position-based weights ({Cite.WEIGHTS}) gave an effective count of "
                f"{result.effective_count:,.1f}."
            )
        else:
            yield "The sequences were not weighted."
        yield (
            f"Columns with an occupancy of {settings.occupancy:.0%} or more became match states, "
            "not counting the end gaps of fragments. Emissions were posterior means under "
            f"{phrases.letter_prior(alignment.alphabet)}, and transitions were counts plus fixed "
            "pseudocounts."
        )
        how = (
            f"{SHORTEST} ({Cite.MESSAGE_LENGTH})"
            if settings.lanes is None
            else f"limited to {settings.lanes}"
        )
        yield f"The number of lanes, which are alternative profiles, was {how}."
    yield from phrases.facts(result.notices)
    yield "Sequences were scored by the Forward algorithm, and their best paths found by Viterbi's."


def described_model(result: HmmResult) -> str:
    lanes, states = len(result.lanes), counted(result.model.length, "match state")
    size = states if lanes == 1 else f"{lanes} lanes of {states}"
    return f"profile hidden Markov model ({Cite.PROFILES}) with {size}"


def posterior_summary(name: str, posterior: StatePosterior, unit: str) -> str:
    sure = int((np.maximum(posterior.match, posterior.insert).max(axis=1) >= SURE).sum())
    letters = wording.counted(len(posterior.match), unit)
    return f"{name}: the state is {SURE:.0%} sure for {sure:,} of {letters}."


def of_model(name: str, subject: str, result: HmmResult) -> str:
    return f"Hidden Markov model {name} of {subject}: {result.summary}"


def of_posterior(name: str, subject: str, summary: str) -> str:
    return (
        f"Posterior decoding by the hidden Markov model {name} of {subject}. Each cell is the "
        "probability, over all paths, that a match state (blue) or the insert state after it "
        f"(amber) accounts for a residue; shading follows its square root. {summary}"
    )
