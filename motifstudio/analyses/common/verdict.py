"""Which of some messages is the shortest, and by what odds."""

import math
from collections.abc import Sequence

from motifstudio.core import wording
from motifstudio.core.message import Message


def shortest(messages: Sequence[Message]) -> Message:
    """The message with the fewest bits; of equals, the first."""
    return min(messages, key=lambda message: message.total_bits)


def sentence(messages: Sequence[Message], subject: str) -> str:
    """
    >>> sentence([Message("null", 0, 200), Message("markov0", 7, 198)], "the sequence")
    'The null model describes the sequence in 200 bits, 5.0 fewer than the markov0 model: \
odds of 32 to 1.'
    """
    winner, *others = sorted(messages, key=lambda message: message.total_bits)
    detail = f" ({winner.detail})" if winner.detail else ""
    bits = wording.whole_bits(winner.total_bits)
    opening = f"The {winner.name} model{detail} describes {subject} in {bits}"
    if not others:
        return f"{opening}."
    lead = others[0].total_bits - winner.total_bits
    if lead < 0.05:
        return f"{opening}, and the {others[0].name} model does as well."
    odds = f"{2**lead:,.{int(lead < 3)}f}" if lead < 20 else f"10^{lead * math.log10(2):,.0f}"
    margin = f"{wording.number(lead, int(lead < 100))} fewer than the {others[0].name} model"
    return f"{opening}, {margin}: odds of {odds} to 1."
