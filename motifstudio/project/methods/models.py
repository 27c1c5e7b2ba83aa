"""Methods for the models of an alignment, and for searching with them."""

from motifstudio.analyses import dependence
from motifstudio.analyses.build_hmm import HmmResult, default_weighting
from motifstudio.analyses.common.settings import on_both_strands
from motifstudio.analyses.motif_models import MotifModels
from motifstudio.analyses.search import HmmHits
from motifstudio.core.sequences import Sequences
from motifstudio.core.sites import CALLED
from motifstudio.core.wording import counted, cutoff
from motifstudio.project.document import Item
from motifstudio.project.methods.phrases import (
    SHORTEST,
    Sentences,
    described,
    facts,
    letter_prior,
    listed,
    paragraph,
    program,
    source,
    strands,
)
from motifstudio.project.methods.references import Cite

MOTIF_MODELS = {
    "matrix": "a matrix of independent columns",
    "tree": f"a tree in which a column may depend on one other ({Cite.TREES})",
    "profile": f"a profile HMM ({Cite.PROFILES})",
    "branched": "a branched HMM of alternative profiles",
}


@paragraph
def hmm(item: Item, result: HmmResult, input_name: str) -> Sentences:
    model, alignment, settings = _model(result), result.alignment, result.settings
    if alignment is None:
        yield f"A {model} was read from {item.name} with {program(item)}."
        yield "Its insert emissions were replaced by the background."
    elif result.notices:  # Only refining leaves an account of itself.
        yield (
            f"The motif {source(item, 'motif', input_name)} was refined into a {model} by "
            f"Baum-Welch training on the unaligned sequences in {program(item)}, starting from "
            "its matrix, with the search's strands, background and limit on sites. A place's "
            "probability came from a model trained on the other seven eighths of the places, and "
            f"where gaps paid, those of {CALLED} or more were aligned with the motif's own sites."
        )
        yield from result.notices
    else:
        rows = f"the sites of {item.sources['motif'].name}" if item.sources else input_name
        yield f"A {model} was built from {_aligned(rows, alignment)} with {program(item)}."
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
            f"{letter_prior(alignment.alphabet)}, and transitions were counts plus fixed "
            "pseudocounts."
        )
        how = (
            f"{SHORTEST} ({Cite.MESSAGE_LENGTH})"
            if settings.lanes is None
            else f"limited to {settings.lanes}"
        )
        yield f"The number of lanes, which are alternative profiles, was {how}."
    yield from facts(result.notices)
    yield "Sequences were scored by the Forward algorithm, and their best paths found by Viterbi's."


@paragraph
def hmm_search(item: Item, hits: HmmHits, input_name: str) -> Sentences:
    alphabet = hits.sequences.alphabet
    both = on_both_strands(hits.settings.strands, alphabet)
    yield (
        f"{program(item)} was used to search {described(input_name, hits.sequences)}"
        f"{strands(both, alphabet)} with {source(item, 'hmm', 'a model')}, a "
        f"{_model(hits.searcher)}."
    )
    yield (
        "A hit was a path through the whole model, and of two that overlapped the better was "
        "kept. Scores were log-odds, in bits, against the composition of the searched sequences, "
        "lowered where the hit's surroundings explained its letters better. E-values were "
        "simulated for random sequences of the same size and composition, and hits with "
        f"E ≤ {cutoff(hits.settings.max_e_value)} were reported (n = {len(hits):,})."
    )


@paragraph
def dependent_positions(name: str, alignment: Sequences) -> Sentences:
    yield (
        f"Every pair of columns of {_aligned(name, alignment)} was tested for dependence with "
        f"{program()}, in the rows that had a plain residue in both, taking rows as independent."
    )
    yield (
        "Mutual information was corrected by subtracting its exact mean under random pairing. "
        "Significance came from a G-test whose degrees of freedom were G's exact mean, at a false "
        f"discovery rate of {dependence.FALSE_DISCOVERY_RATE} over all pairs "
        f"({Cite.FALSE_DISCOVERY}). An edge was added to the dependence tree ({Cite.TREES}) only "
        f"where it shortened the message that states the alignment ({Cite.MESSAGE_LENGTH})."
    )


@paragraph
def motif_models(name: str, models: MotifModels) -> Sentences:
    weights = "without sequence weights"
    if default_weighting(models.alignment):
        weights = f"with position-based weights ({Cite.WEIGHTS}) in the hidden Markov models"
    yield (
        f"{program()} was used to fit {listed([MOTIF_MODELS[each] for each in models.names])} to "
        f"{_aligned(name, models.alignment)}, {weights}, under "
        f"{letter_prior(models.alignment.alphabet)}."
    )
    yield (
        f"They were compared by minimum message length ({Cite.MESSAGE_LENGTH}): the bits that "
        "state the model, plus those that state the whole alignment, gaps included, given it."
    )
    yield models.summary


def _aligned(name: str, alignment: Sequences) -> str:
    rows, columns = alignment.rows.shape
    return f"{name} (n = {counted(rows, 'sequence')}, {counted(columns, 'column')})"


def _model(result: HmmResult) -> str:
    lanes, states = len(result.lanes), counted(result.model.length, "match state")
    size = states if lanes == 1 else f"{lanes} lanes of {states}"
    return f"profile hidden Markov model ({Cite.PROFILES}) with {size}"
