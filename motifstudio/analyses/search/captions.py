"""The caption of a hit's path."""

from motifstudio.analyses.common.numbering import residue_numbers
from motifstudio.analyses.search import HmmHits
from motifstudio.core import wording


def of_hit(subject: str, model: str, hits: HmmHits, hit: int) -> str:
    if not len(hits):
        return f"States of {model}, which has no hit in {subject}."
    sequence = hits.sequence[hit]
    place = residue_numbers(hits.sequences, sequence).span(hits.start[hit], hits.end[hit])
    strand = ", minus strand" * bool(hits.reverse[hit])
    return (
        f"Path of hit {hit + 1:,} of {len(hits):,} in {subject} through {model}: "
        f"sequence {hits.sequences.names[sequence]}, {place}{strand} "
        f"({wording.number(hits.bits[hit])} bits, E-value {wording.e_value(hits.e_value[hit])})."
    )
