"""The methods paragraph and captions of pairwise alignments."""

from motifstudio.analyses.align import Alignments, PairDetail
from motifstudio.analyses.common import breakdown, captions, phrases
from motifstudio.analyses.common.phrases import SHORTEST, Provenance, Sentences, paragraph
from motifstudio.analyses.common.references import Cite
from motifstudio.analyses.common.site_report import KeyValue
from motifstudio.core import wording
from motifstudio.core.wording import counted, cutoff, number


@paragraph
def methods(found: Alignments, made: Provenance) -> Sentences:
    settings, alphabet = found.settings, found.queries.alphabet
    targets = phrases.described(made.sources.get("targets", "the targets"), found.targets)
    partners = "every other" if found.within else f"each of {targets}"
    yield (
        f"Each sequence of {phrases.described(made.input_name, found.queries)} was aligned "
        f"{settings.mode}ly with {partners}{phrases.strands(settings.both_strands, alphabet)} "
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


def of_pair(subject: str, found: Alignments, pair: int, detail: PairDetail, key: str) -> str:
    query, target = found.queries.names[found.query[pair]], found.targets.names[found.target[pair]]
    return captions.paragraph(
        f"{found.settings.mode.capitalize()} alignment of {query} from {subject} with "
        f"{'the reverse complement of ' * detail.reverse}{target}, under a population model of "
        f"order {found.order}.",
        "Blue is the probability, over all alignments, that two positions are aligned. The line is "
        "the best alignment, which is written out beneath.",
        key,
        detail.summary,
    )


def evidence(detail: PairDetail, as_probabilities: bool) -> list[KeyValue]:
    """On whether a pair is related, line by line."""
    verdicts = {True: "related", False: "not related"}
    shuffles = f"Against {len(detail.shuffled_scores)} shuffles, which keep only the composition."
    if as_probabilities:
        apart, related = map(breakdown.power, (-detail.unrelated_bits, -detail.related_bits))
        lead = KeyValue(
            "Odds", breakdown.odds(detail.bits), "Of kinship: the second over the first."
        )
    else:
        # The saving is listed elsewhere too, so the relatives' line takes up the rounding.
        lengths = detail.unrelated_bits, round(detail.unrelated_bits, 1) - round(detail.bits, 1)
        apart, related = (f"{wording.number(bits)} bits" for bits in lengths)
        saving = f"{wording.signed(detail.bits)} bits"
        lead = KeyValue("Saving", saving, "Each bit doubles the odds of kinship.")
    return [
        KeyValue("Described apart", apart, "Each under the population model."),
        KeyValue("Described as relatives", related, "Summed over all alignments."),
        lead,
        KeyValue(
            "Message length says", verdicts[detail.related], "It allows for biased sequence.", True
        ),
        KeyValue(
            "Smith-Waterman score", f"{detail.smith_waterman:,.0f}", "The classic local score."
        ),
        KeyValue("Its p-value", wording.probability(detail.shuffle_p_value), shuffles),
        KeyValue(
            "Shuffling says", verdicts[detail.shuffle_related], "Biased sequence can fool it.", True
        ),
    ]
