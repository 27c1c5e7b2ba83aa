"""The methods paragraph and captions of a comparison of models."""

from motifstudio.analyses.common import captions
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
from motifstudio.analyses.compare.cost_track import TrackChoice
from motifstudio.analyses.motif_models.prose import MOTIF_MODELS
from motifstudio.core import wording
from motifstudio.engine.compression import names

MARKED_REPEAT = "One repeat is circled, shaded on the track and aligned beneath."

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


def of_messages(subject: str, context: str | None, comparison: Comparison, key: str) -> str:
    letters = wording.counted(comparison.letters, comparison.sequences.alphabet.unit)
    given = f", given {context}" if context else ""
    opening = f"Models of {subject} ({letters}){given}, compared by message length."
    return captions.paragraph(opening, key, comparison.summary)


def of_track(
    subject: str, comparison: Comparison, choice: TrackChoice, motifs: list[str], extent: str
) -> str:
    sequences, repeats = comparison.sequences, len(comparison.repeats)
    unit, models = sequences.alphabet.unit, listed(list(choice.names)) or "no model"
    less = f", less its cost under {choice.baseline}" * bool(choice.baseline)
    colours = ": blue if forward, red if reverse complement" * sequences.alphabet.is_nucleotide
    return captions.paragraph(
        f"Information along {subject}: the cost of each {unit} under {models}{less}.",
        extent,
        f"Lines are means in windows of {choice.window:,} {unit}s, and shading their range."
        if choice.window
        else "Each point is the mean of the stretch that it covers.",
        len(sequences) > 1 and "The sequences lie end to end.",
        motifs and f"The rows of marks are the sites of {listed(motifs)}.",
        sequences.features and captions.FEATURES,
        repeats
        and f"The dot plot draws each repeat (n = {repeats:,}) against its source{colours}.",
    )
