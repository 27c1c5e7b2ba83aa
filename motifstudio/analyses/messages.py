"""Competing messages as a table."""

from collections.abc import Sequence

from motifstudio.engine.message import Message
from motifstudio.formats.tables import Table


def messages_table(messages: Sequence[Message]) -> Table:
    fields = ("name", "model_bits", "data_bits", "total_bits", "detail")
    return {field: [getattr(message, field) for message in messages] for field in fields}
