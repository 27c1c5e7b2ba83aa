"""Tiny jobs that reach every kernel. Running one compiles its group of them."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from motifstudio.analyses import registry
from motifstudio.core.alphabet import DNA
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences

Group = str

COMPILING = "Compiling kernels for this computer; this happens only once"


class WarmUp(NamedTuple):
    group: Group
    """Analyses that share kernels share one of these."""
    exercise: Callable[[Progress], object]
    always_needed: bool = True
    """If a run may need only some of the group, a command compiles just those, as it meets them."""

    def run(self) -> None:
        self.exercise(Progress(threads=1))

    def compile_once(self, progress: Progress) -> None:
        if not receipt(self.group).exists():
            progress.report(0, COMPILING)
            self.run()
            with suppress(OSError):  # Without a cache to write to, it is merely slow every time.
                receipt(self.group).touch()


def by_group() -> dict[Group, WarmUp]:
    """In the order of the menu, so that what is likeliest to be wanted is compiled first."""
    analyses = sorted(registry.every(), key=lambda each: each.menu.order if each.menu else 100)
    return {each.warm_up.group: each.warm_up for each in analyses if each.warm_up}


def receipt(group: Group) -> Path:
    """Exists once the group's kernels are in the cache for this CPU; machines may share a home."""
    # Imported late, as an analysis without kernels has no need of numba.
    from motifstudio.engine.kernel_cache import cache_folder
    from motifstudio.engine.kernels import processor

    return cache_folder() / f"{group}-{processor()}.compiled"


def planted() -> Sequences:
    """A little DNA with a motif in it."""
    flanks = np.random.default_rng(0).choice(list("ACGT"), (30, 2, 60))
    return Sequences.from_strings(["TTGACGCATAGC".join(map("".join, f)) for f in flanks], DNA)
