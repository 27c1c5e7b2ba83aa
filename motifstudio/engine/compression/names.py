"""The models that can be compared, by name."""

import re

COPYING = ("experts", "repeats")
NAMED = {"matrix": 2, "tree": 10, "experts": 30, "profile": 40, "branched": 200, "repeats": 500}
"""Those besides the null and the Markov models, with roughly how long each takes."""


def order(name: str) -> int:
    """A Markov model's order, or -1 for any other model.

    >>> order("markov3"), order("null")
    (3, -1)
    """
    return int(found[1]) if (found := re.fullmatch(r"markov(0|[1-9][0-9]?)", name)) else -1


def is_known(name: str) -> bool:
    return name == "null" or name in NAMED or order(name) >= 0


def effort(name: str) -> float:
    return NAMED.get(name, 0.1)
