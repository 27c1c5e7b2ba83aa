"""Competing messages as a table."""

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
