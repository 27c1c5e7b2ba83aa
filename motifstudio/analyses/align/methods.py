"""The methods paragraph of pairwise alignments."""

from motifstudio.analyses.align import Alignments
from motifstudio.analyses.common.phrases import (
    SHORTEST,
    Provenance,
    Sentences,
    described,
    paragraph,
    strands,
)
from motifstudio.analyses.common.references import Cite
from motifstudio.core.wording import counted, cutoff, number


@paragraph
def methods(found: Alignments, made: Provenance) -> Sentences:
    settings, alphabet = found.settings, found.queries.alphabet
    targets = described(made.sources.get("targets", "the targets"), found.targets)
    partners = "every other" if found.within else f"each of {targets}"
    yield (
        f"Each sequence of {described(made.input_name, found.queries)} was aligned "
        f"{settings.mode}ly with {partners}{strands(settings.both_strands, alphabet)} "
        f"({counted(len(found), 'pair')}) in {made.program}, with a model of their population in "
        f"the costs ({Cite.MODELLING_ALIGNMENT})."
    )
    automatic = SHORTEST if alphabet.is_nucleotide else "the default for protein"
    how = automatic if settings.order is None else "as specified"
    yield (
        f"The population was a blend of Markov models of order {found.order} ({how}), learned from "
        "the sequences, with each sequence's local composition, words and tandem repeats."
        if settings.local_bias
        else f"The population was a Markov model of order {found.order} ({how}), learned from "
        "the sequences."
    )
    changes = "" if alphabet.is_nucleotide else f", substitutions after BLOSUM62 ({Cite.BLOSUM})"
    identity = settings.identity or (0.74 if alphabet.is_nucleotide else 0.28)
    yield f"Relatives were modelled with {identity * 100:.3g}% identity{changes} and affine gaps."
    yield (
        "The log-odds of related against unrelated were summed over all alignments, and a pair "
        f"was called related at {number(settings.threshold)} bits or more, for a false positive "
        f"rate of at most {cutoff(settings.false_positive_rate)} a pair under that model."
    )
