"""What every model can say: how many bits it takes to state it, and then the data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    name: str
    model_bits: float
    """H: the cost of stating the model."""
    data_bits: float
    """D|H: the cost of the data, given the model."""
    detail: str = ""
    """A few words on what was fitted, such as "2 lanes"."""

    @property
    def total_bits(self) -> float:
        return self.model_bits + self.data_bits
