"""The methods paragraph of a search with an HMM."""

from motifstudio.analyses.build_hmm.methods import described_model
from motifstudio.analyses.common.phrases import Provenance, Sentences, described, paragraph, strands
from motifstudio.analyses.common.settings import on_both_strands
from motifstudio.analyses.search import HmmHits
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
