"""The evidence on whether a pair is related, line by line."""

from motifstudio.analyses.align import PairDetail
from motifstudio.analyses.common import breakdown
from motifstudio.analyses.common.site_report import KeyValue
from motifstudio.core import wording


def entries(detail: PairDetail, as_probabilities: bool) -> list[KeyValue]:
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
