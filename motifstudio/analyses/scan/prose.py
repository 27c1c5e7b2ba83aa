"""The methods paragraph of a scan."""

from motifstudio.analyses.common import phrases
from motifstudio.analyses.common.phrases import SHORTEST, Provenance, Sentences, paragraph
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.scan import SIGNIFICANT, Scan
from motifstudio.core.wording import counted, cutoff


@paragraph
def methods(found: Scan, made: Provenance) -> Sentences:
    settings, count = found.settings, len(found.motifs)
    motifs = f"{made.sources.get('motifs', 'known motifs')} ({counted(count, 'motif')})"
    yield (
        f"{made.program} was used to scan {phrases.described(made.input_name, found.sequences)}"
        f"{phrases.strands(found.both_strands, found.sequences.alphabet)} for {motifs}."
    )
    if any(motif.tree for motif in found.motifs):
        yield (
            "Windows were scored by their log-odds, in bits, under a model in which a column may "
            f"depend on one other ({Cite.TREES})."
        )
    else:
        letters = "evenly" if settings.order is None else "by the background's letter frequencies"
        yield (
            "Windows were scored by their log-odds, in bits, after a total pseudocount of 1 was "
            f"spread over each column {letters}."
        )
    if settings.background == "auto":
        yield (
            "The odds were against uniform letters. The background for p-values was chosen by "
            f"message length ({Cite.MESSAGE_LENGTH}), leaving out any sites abundant enough to "
            "distort it."
        )
    test = "that matched exactly, with p" if found.exact else f"with p ≤ {cutoff(settings.p_value)}"
    yield (
        f"A hit was a window {test} under {found.background}, and "
        f"overlapping hits were kept. For each motif, q-values ({Cite.FALSE_DISCOVERY}) were "
        "computed over all its windows."
    )
    if any(motif.at_start or motif.at_end for motif in found.motifs):
        yield "An anchored pattern was tried only at the end of each sequence that it names."
    if found.controlled:
        control = made.sources.get("control", "")
        baseline = f"its rate of hits in {control}{', ' * bool(control)}the control set"
    elif settings.background == "uniform" and found.fitted_order is not None:
        baseline = f"a Markov model of order {found.fitted_order} ({SHORTEST})"
    else:
        baseline = "that background"
    yield (
        f"A motif's count of hits was tested against the number expected from {baseline}, "
        "by a binomial test on clumps of overlapping hits."
    )
    if count > 1:
        if not found.controlled:
            yield (
                "Where 20 or more motifs with too few hits scattered beyond counting noise, that "
                "variance was added by a negative binomial."
            )
        yield f"Motifs with q ≤ {SIGNIFICANT} across the library were taken as enriched."
    yield from phrases.facts(found.notices)
