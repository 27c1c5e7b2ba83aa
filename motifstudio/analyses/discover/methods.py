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
from motifstudio.analyses.discover import Discovery
from motifstudio.core.sites import CALLED
from motifstudio.core.wording import counted, number
from motifstudio.engine.discovery.problem import WIDTHS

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
    how = SHORTEST if settings.background_order is None else "as specified"
    yield f"The background was a Markov model of order {found.background.order} ({how})."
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
    yield (
        f"Up to {counted(settings.motifs, 'motif')} could be reported, each only if it shortened "
        f"the message that states the sequences, its own cost included ({Cite.MESSAGE_LENGTH})"
    ) + (
        f", and if its good matches were commoner than in {made.sources['control']}, "
        "the control set."
        if "control" in made.sources
        else "."
    )
    if not found.motifs:
        yield "None did."
        return
    yield (
        f"A site was called at a posterior probability of {CALLED} or more, with its own letters "
        "left out of the matrix and overlapping windows competing."
    )
    yield from found.edits
    motifs = [
        f"{motif.name} (width {motif.sites.width}, {'palindromic, ' * motif.palindromic}"
        f"{counted(int(motif.sites.called.sum()), 'site')} called, "
        f"{number(abs(motif.saved_bits), 0)} bits {'lost' if motif.saved_bits < 0 else 'saved'})"
        for motif in found.fits
    ]
    yield f"This gave {listed(motifs)}."
    yield (
        "The number of sites expected by chance at each score was summed over all windows under "
        "the background, and corrected for the matrix having been learned from the same sites."
    )
