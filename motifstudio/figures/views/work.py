"""Heavy work that a view needs: done once for each set of inputs, on whichever thread suits."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from motifstudio.analyses.common.warm_up import Group
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress

Result = TypeVar("Result")
Inputs = tuple[object, ...]
Results = dict[str, tuple[Inputs, Any]]
"""By title, the latest result or refusal with the inputs that gave it."""

LIGHT_WORK = 1_000_000
"""Up to about this many array elements, work is quicker done than handed to a thread."""
HEAVY_WORK = math.inf


@dataclass(eq=False)
class Pending(Exception):
    """Raised on asking for a result that is not known. Run it, keep the outcome, and ask again."""

    title: str
    inputs: Inputs
    work: Callable[[Progress], object]
    size: float
    kernels: Group | None
    slow: bool
    results: Results

    def run(self, progress: Progress) -> object:
        """On any thread. A refusal is an outcome, which the view shows in place of its result."""
        try:
            return self.work(progress)
        except UserError as refusal:
            return UserError(str(refusal))  # Without the frames, which hold the work's arrays.

    def keep(self, outcome: object) -> None:
        self.results[self.title] = self.inputs, outcome

    def finish(self, progress: Progress) -> None:
        self.keep(self.run(progress))


def same(ours: Inputs, theirs: Inputs) -> bool:
    """Arrays go by identity, as comparing them would be work in itself."""
    return all(
        a is b or (not isinstance(a, np.ndarray) and not isinstance(b, np.ndarray) and a == b)
        for a, b in zip(ours, theirs, strict=True)
    )
