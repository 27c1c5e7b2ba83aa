"""Competing messages: as a table, and which is the shortest by what odds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motifstudio.analyses.common import breakdown
from motifstudio.core import wording
from motifstudio.core.message import Message
from motifstudio.formats.tables import Table


class ShownMessage(NamedTuple):
    """The first two add up to the third as they are written."""

    model: str
    data: str
    total: str
    probability: str
    """That this is the right one of the models, if all were as likely beforehand."""


def shown_messages(messages: Sequence[Message]) -> list[ShownMessage]:
    totals = np.array([message.total_bits for message in messages])
    odds = np.exp2(totals.min() - totals)
    shown = []
    for message, share in zip(messages, (odds / odds.sum()).tolist(), strict=True):
        model, data = breakdown.rounded([message.model_bits, message.data_bits], message.total_bits)
        bits = wording.number(model), wording.number(data), wording.number(message.total_bits)
        shown.append(ShownMessage(*bits, wording.probability(share)))
    return shown


def messages_table(messages: Sequence[Message]) -> Table:
    fields = ("name", "model_bits", "data_bits", "total_bits", "detail")
    return {field: [getattr(message, field) for message in messages] for field in fields}


def verdict(messages: Sequence[Message], subject: str) -> str:
    """
    >>> verdict([Message("null", 0, 200), Message("markov0", 7, 198)], "the sequence")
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
