"""The captions of a comparison's message lengths, and of its information track."""

from motifstudio.analyses.common.captions import FEATURES, listed, paragraph
from motifstudio.analyses.compare import Comparison
from motifstudio.analyses.compare.cost_track import TrackChoice
from motifstudio.core import wording


def of_messages(subject: str, context: str | None, comparison: Comparison, key: str) -> str:
    letters = wording.counted(comparison.letters, comparison.sequences.alphabet.unit)
    given = f", given {context}" if context else ""
    opening = f"Models of {subject} ({letters}){given}, compared by message length."
    return paragraph(opening, key, comparison.summary)


def of_track(
    subject: str, comparison: Comparison, choice: TrackChoice, motifs: list[str], extent: str
) -> str:
    sequences, repeats = comparison.sequences, len(comparison.repeats)
    unit, models = sequences.alphabet.unit, listed(list(choice.names)) or "no model"
    less = f", less its cost under {choice.baseline}" * bool(choice.baseline)
    colours = ": blue if forward, red if reverse complement" * sequences.alphabet.is_nucleotide
    return paragraph(
        f"Information along {subject}: the cost of each {unit} under {models}{less}.",
        extent,
        f"Lines are means in windows of {choice.window:,} {unit}s, and shading their range."
        if choice.window
        else "Each point is the mean of the stretch that it covers.",
        len(sequences) > 1 and "The sequences lie end to end.",
        motifs and f"The rows of marks are the sites of {listed(motifs)}.",
        sequences.features and FEATURES,
        repeats
        and f"The dot plot draws each repeat (n = {repeats:,}) against its source{colours}.",
    )
