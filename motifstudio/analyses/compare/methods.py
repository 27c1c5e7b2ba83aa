"""The methods paragraph of a comparison of models."""

from motifstudio.analyses.common.phrases import (
    Provenance,
    Sentences,
    described,
    facts,
    listed,
    paragraph,
)
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.motif_models.methods import MOTIF_MODELS
from motifstudio.engine.compression import names

_MODELS = {
    **MOTIF_MODELS,
    "experts": f"an adaptive mixture of Markov, reading-frame and copy experts ({Cite.EXPERTS})",
    "repeats": f"approximate repeats, fitted by expectation-maximisation ({Cite.REPEATS})",
}


@paragraph
def methods(found: Comparison, made: Provenance) -> Sentences:
    compared = [message.name for message in found.messages]
    models = ["a null of equally likely letters"] * ("null" in compared)
    if orders := [str(order) for order in map(names.order, compared) if order >= 0]:
        kind = "a Markov model of order" if len(orders) == 1 else "Markov models of orders"
        models.append(f"{kind} {listed(orders)}")
    models += [_MODELS[name] for name in compared if name in _MODELS]
    yield (
        f"Models of {described(made.input_name, found.sequences)} were compared by minimum message "
        f"length ({Cite.MESSAGE_LENGTH}) in {made.program}: the bits that state the model, plus "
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
        context = described(made.sources.get("context", "a second input"), found.context)
        yield f"The context, given at no cost, was {context}."
    yield from facts(found.notices)
    yield found.summary
