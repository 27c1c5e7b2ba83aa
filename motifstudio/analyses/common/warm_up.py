"""Tiny jobs that reach every kernel. Running one compiles its group of them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from motifstudio.analyses import align, build_hmm, compare, discover, motif_models, scan
from motifstudio.core.alphabet import DNA
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.engine.kernel_cache import cache_folder
from motifstudio.engine.kernels import processor

Group = Literal["discovery", "hmm", "pairwise", "coding", "scanning"]

COMPILING = "Compiling kernels for this computer; this happens only once"


def _planted() -> Sequences:
    flanks = np.random.default_rng(0).choice(list("ACGT"), (30, 2, 60))
    return Sequences.from_strings(["TTGACGCATAGC".join(map("".join, f)) for f in flanks], DNA)


@cache
def _discovery() -> None:
    found = discover.run(_planted(), discover.DiscoverSettings(motifs=1), Progress(threads=1))
    for index in range(len(found.motifs)):
        discover.explain(found, index, 0)


@cache
def _hmm() -> None:
    progress = Progress(threads=1)
    alignment = Sequences.from_strings(["ACGT-A", "TGCA-A"] * 20 + ["AC-TGA"], DNA)
    models = motif_models.run(alignment, progress)
    for name in models.names:
        motif_models.letter_costs(models, name, alignment.ungapped[0], progress)
    result = build_hmm.run(alignment, build_hmm.HmmSettings(), progress)
    build_hmm.follow(result, alignment.ungapped[0])


@cache
def _pairwise() -> None:
    sequences = _planted()
    result = align.run(sequences, sequences, align.AlignSettings(), Progress(threads=1))
    align.detail(result, 0, Progress(threads=1))


@cache
def _coding() -> None:
    settings = compare.CompareSettings(models="experts,repeats")
    compare.run(_planted(), settings, Progress(threads=1))


@cache
def _scanning() -> None:
    motif = Motif("", DNA, np.eye(4))
    scan.run([motif] * 8, _planted(), scan.ScanSettings(p_value=0.1), Progress(threads=1))


EXERCISES: Mapping[Group, Callable[[], None]] = {
    "discovery": _discovery,
    "hmm": _hmm,
    "pairwise": _pairwise,
    "coding": _coding,
    "scanning": _scanning,
}


def receipt(group: Group) -> Path:
    """Exists once the group's kernels are in the cache for this CPU; machines may share a home."""
    return cache_folder() / f"{group}-{processor()}.compiled"


def compile_once(group: Group, progress: Progress) -> None:
    if not receipt(group).exists():
        progress.report(0, COMPILING)
        EXERCISES[group]()
        with suppress(OSError):  # Without a cache to write to, it is merely slow every time.
            receipt(group).touch()
