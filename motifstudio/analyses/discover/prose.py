"""The methods paragraph of a search for motifs."""

from motifstudio.analyses.common.phrases import (
    SHORTEST,
    Provenance,
    Sentences,
    described,
    facts,
    listed,
    paragraph,
    strands,
)
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.discover import Discovery, set_aside, traits
from motifstudio.core.sites import CALLED
from motifstudio.core.wording import counted, number
from motifstudio.engine.discovery.problem import WIDTHS
from motifstudio.engine.discovery.results import MotifFit
from motifstudio.engine.discovery.search import SIGNIFICANT

_SITES = {
    None: "a learned number of sites",
    "any": "any number of sites",
    "zero-or-one": "at most one site",
    "one": "exactly one site",
}


@paragraph
def methods(found: Discovery, made: Provenance) -> Sentences:
    settings, sequences = found.settings, found.sequences
    yield (
        f"Motifs were sought in {described(made.input_name, sequences)}"
        f"{strands(found.both_strands, sequences.alphabet)} by Gibbs sampling ({Cite.GIBBS}; "
        f"{Cite.MOTIF_SAMPLER}) in {made.program}, with {counted(settings.chains, 'chain')} for "
        f"each motif and seed {settings.seed}, allowing {_SITES[settings.sites]} of a motif in "
        "each sequence."
    )
    yield from _background(found)
    if settings.width:
        yield f"The search was for motifs of width {settings.width}."
    else:
        yield f"Widths were learned, from {WIDTHS[0]} to {WIDTHS[-1]}."
    if settings.expected_sites:
        yield f"The prior on the number of sites was centred on {settings.expected_sites:,}."
    if settings.start_word:
        yield f"The first motif was started from the word {settings.start_word}."
    if "start" in made.sources:
        yield f"The first motif was started from the matrix {made.sources['start']}."
    yield from facts(found.notices)
    if found.set_aside:
        yield set_aside.sentence(set_aside.reports(found))
    yield (
        f"Up to {counted(settings.motifs, 'motif')} could be reported, each only if it shortened "
        f"the message that states the sequences, its own cost included ({Cite.MESSAGE_LENGTH})"
    ) + (
        f", and if its good matches were commoner than in {made.sources['control']}, "
        "the control set."
        if "control" in made.sources
        else "."
    )
    if found.has_e_values:
        weaker = ", or as the log Bayes factor for enrichment over the control if that was less"
        yield (
            "An E-value was 2 to the power of minus the evidence, taken as the bits saved"
            f"{weaker * ('control' in made.sources)}, and had to be at most {SIGNIFICANT}."
        )
    if not found.motifs:
        yield "No motif met this standard." if found.has_e_values else "None did."
    if not found.fits:
        return
    yield (
        f"A site was called at a posterior probability of {CALLED} or more, with its own letters "
        "left out of the matrix and overlapping windows competing."
    )
    yield from found.edits
    proven, unproven = found.fits[: len(found.motifs)], found.fits[len(found.motifs) :]
    if proven:
        yield f"This gave {listed([_described(fit, found) for fit in proven])}."
    if unproven:
        candidates = [f"{fit.name} ({traits.shortfall(fit)})" for fit in unproven]
        yield (
            "The best that fell short, and so may be chance, had sites called as if real and "
            f"remained unproven: {listed(candidates)}."
        )
    yield (
        "The number of sites expected by chance at each score was summed over all windows under "
        "the background, and corrected for the matrix having been learned from the same sites."
    )


def _background(found: Discovery) -> Sentences:
    order, is_chosen = found.background.order, found.settings.background_order is None
    if not found.has_e_values:
        how = SHORTEST if is_chosen else "as specified"
        yield f"The background was a Markov model of order {order} ({how})."
        return
    how = "chosen by leave-one-out likelihood" if is_chosen else "as specified"
    yield (
        f"The background was an interpolated Markov model of order {order} ({how}), adjusted for "
        "tandem repeats and, where that predicted the letters better, for local composition."
    )
    yield "Whether sites gather at a position along the sequences was learned."


def _described(fit: MotifFit, found: Discovery) -> str:
    saving = f"{number(abs(fit.saved_bits), 0)} bits {'lost' if fit.saved_bits < 0 else 'saved'}"
    said = (
        f"width {fit.sites.width}",
        fit.palindromic and "palindromic",
        fit.is_repeat and "a simple repeat",
        f"{counted(int(fit.sites.called.sum()), 'site')} called",
        saving,
        found.has_e_values and traits.e_value(fit.e_value),
    )
    return f"{fit.name} ({', '.join(fact for fact in said if fact)})"
