"""The methods paragraph and captions of a search with an HMM."""

from motifstudio.analyses.build_hmm.prose import described_model
from motifstudio.analyses.common.phrases import Provenance, Sentences, described, paragraph, strands
from motifstudio.analyses.common.settings import on_both_strands
from motifstudio.analyses.common.site_positions import position
from motifstudio.analyses.search import HmmHits
from motifstudio.core import wording
from motifstudio.core.wording import cutoff


@paragraph
def methods(hits: HmmHits, made: Provenance) -> Sentences:
    alphabet = hits.sequences.alphabet
    both = on_both_strands(hits.settings.strands, alphabet)
    yield (
        f"{made.program} was used to search {described(made.input_name, hits.sequences)}"
        f"{strands(both, alphabet)} with {made.sources.get('hmm', 'a model')}, a "
        f"{described_model(hits.searcher)}."
    )
    yield (
        "A hit was a path through the whole model, and of two that overlapped the better was "
        "kept. Scores were log-odds, in bits, against the composition of the searched sequences, "
        "lowered where the hit's surroundings explained its letters better. E-values were "
        "simulated for random sequences of the same size and composition, and hits with "
        f"E ≤ {cutoff(hits.settings.max_e_value)} were reported (n = {len(hits):,})."
    )


def of_hit(subject: str, model: str, hits: HmmHits, hit: int) -> str:
    if not len(hits):
        return f"States of {model}, which has no hit in {subject}."
    name, place, reverse = position(hits.stretches[hit : hit + 1])
    strand = ", minus strand" * reverse
    return (
        f"Path of hit {hit + 1:,} of {len(hits):,} in {subject} through {model}: "
        f"sequence {name}, {place}{strand} "
        f"({wording.number(hits.bits[hit])} bits, E-value {wording.e_value(hits.e_value[hit])})."
    )
