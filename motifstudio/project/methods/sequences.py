"""Methods for comparing models of sequences, and for aligning them."""

from motifstudio.analyses.align import Alignments
from motifstudio.analyses.compare import Comparison
from motifstudio.core.wording import counted, cutoff, number
from motifstudio.engine.compression import names
from motifstudio.project.document import Item
from motifstudio.project.methods.models import MOTIF_MODELS
from motifstudio.project.methods.phrases import (
    SHORTEST,
    Sentences,
    described,
    facts,
    listed,
    paragraph,
    program,
    source,
    strands,
)
from motifstudio.project.methods.references import Cite

_MODELS = {
    **MOTIF_MODELS,
    "experts": f"an adaptive mixture of Markov, reading-frame and copy experts ({Cite.EXPERTS})",
    "repeats": f"approximate repeats, fitted by expectation-maximisation ({Cite.REPEATS})",
}


@paragraph
def comparison(item: Item, found: Comparison, input_name: str) -> Sentences:
    compared = [message.name for message in found.messages]
    models = ["a null of equally likely letters"] * ("null" in compared)
    if orders := [str(order) for order in map(names.order, compared) if order >= 0]:
        kind = "a Markov model of order" if len(orders) == 1 else "Markov models of orders"
        models.append(f"{kind} {listed(orders)}")
    models += [_MODELS[name] for name in compared if name in _MODELS]
    yield (
        f"Models of {described(input_name, found.sequences)} were compared by minimum message "
        f"length ({Cite.MESSAGE_LENGTH}) in {program(item)}: the bits that state the model, plus "
        f"those that state the letters given it. The candidates were: {'; '.join(models)}."
    )
    if "repeats" in compared:
        yield (
            "Repeats could be copied from either strand."
            if found.sequences.alphabet.is_nucleotide
            else "Substitutions within repeats followed BLOSUM62."
        )
    if found.settings.charge_length:
        yield "Every model was also charged for stating the sequences' number and lengths."
    else:
        yield "The sequences' lengths were taken as known."
    if found.context is not None:
        context = described(source(item, "context", "a second input"), found.context)
        yield f"The context, given at no cost, was {context}."
    yield from facts(found.notices)
    yield found.summary


@paragraph
def alignments(item: Item, found: Alignments, input_name: str) -> Sentences:
    settings, alphabet = found.settings, found.queries.alphabet
    targets = described(source(item, "targets", "the targets"), found.targets)
    partners = "every other" if found.within else f"each of {targets}"
    yield (
        f"Each sequence of {described(input_name, found.queries)} was aligned {settings.mode}ly "
        f"with {partners}{strands(settings.both_strands, alphabet)} ({counted(len(found), 'pair')})"
        f" in {program(item)}, with a model of their population in the costs "
        f"({Cite.MODELLING_ALIGNMENT})."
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
