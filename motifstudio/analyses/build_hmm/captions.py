"""What is said of a posterior decoding."""

import numpy as np

from motifstudio.analyses.build_hmm import StatePosterior
from motifstudio.core import wording

SURE = 0.9
POSTERIOR_KEY = (
    "Each cell is the probability, over all paths, that a match state (blue) or the insert state "
    "after it (amber) accounts for a residue; shading follows its square root."
)


def posterior_summary(name: str, posterior: StatePosterior, unit: str) -> str:
    sure = int((np.maximum(posterior.match, posterior.insert).max(axis=1) >= SURE).sum())
    letters = wording.counted(len(posterior.match), unit)
    return f"{name}: the state is {SURE:.0%} sure for {sure:,} of {letters}."
