"""Motif discovery on regulons, promoters, CLIP peaks and uncut ChIP peaks, with default settings.

    MOTIFSTUDIO_DATA=... uv run python -m tests.benchmarks.hard_discovery [PART...]

Every third factor of the regulons and promoters was kept out of tuning, and is also shown apart.
"""

import gzip
import re
import sys

import numpy as np

from motifstudio.analyses import discover
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.formats.reading import read_file
from tests.benchmarks.discovery import DATA, search, show, shuffled


def known_sites(path):
    """(sites, 3) of sequence, start and end, from the headers."""
    text = (gzip.decompress if path.suffix == ".gz" else bytes)(path.read_bytes()).decode()
    headers = re.findall(r">.*", text)
    spans = [(n, *span) for n, h in enumerate(headers) for span in re.findall(r" (\d+)-(\d+)", h)]
    return np.array(spans, int).reshape(-1, 3) - [0, 1, 0]


def called_and_known(folder):
    """For each set: whether it is held out, its sequences, and the called and known sites."""
    paths = sorted((DATA / folder).iterdir())
    factors = [re.sub(r"[gmr]?\.fa\.gz$|\.fa$", "", path.name) for path in paths]
    held_out = sorted(set(factors))[2::3]
    for path, factor in zip(paths, factors, strict=True):
        found = search(read_file(path).content)
        called = np.zeros((0, 3), int)
        for first in found.fits[:1]:
            sites = first.sites.take(first.sites.called)
            called = np.c_[sites.sequence, sites.start, sites.start + sites.width]
        yield factor in held_out, found.sequences, called, known_sites(path)


def f1(called, known):
    """A pair of sites must share half of the shorter."""
    ours, theirs = called.T[..., None], known.T[:, None]
    shared = np.minimum(ours[2], theirs[2]) - np.maximum(ours[1], theirs[1])
    shorter = np.minimum(ours[2] - ours[1], theirs[2] - theirs[1])
    hits = (ours[0] == theirs[0]) & (2 * shared >= shorter)
    return 2 / (1 / hits.any(axis=1).mean() + 1 / hits.any(axis=0).mean()) if hits.any() else 0


def regulons():
    held, scores = np.array([(h, f1(*sites)) for h, _, *sites in called_and_known("regulons")]).T
    show(
        "Regulons, mean F1",
        f"{scores.mean():.3f}; {scores[held > 0].mean():.3f} held out",
        "≥ 0.53",
    )


def promoters():
    parts = []
    for held, sequences, *sites in called_and_known("promoters"):
        flags = np.full((3, len(sequences.codes)), held)
        for row, spans in zip(flags, sites, strict=False):
            row[:] = False
            for sequence, start, end in spans:
                row[sequences.offsets[sequence] :][start:end] = True
        parts.append(flags)
    flags = np.hstack(parts)
    every, held = (np.corrcoef(flags[:2, chosen])[0, 1] for chosen in (slice(None), flags[2]))
    show("Promoters, correlation", f"{every:.3f}; {held:.3f} held out", "≥ 0.13")


def clip():
    def rows(protein, part):
        return read_file(DATA / "clip" / f"{protein}.{part}.fa.gz").content

    def best(scores, sequences):
        codes = np.minimum(sequences.rows, 4)
        windows = np.lib.stride_tricks.sliding_window_view(codes, len(scores), axis=1)
        return np.c_[scores, scores.min(axis=1)][np.arange(len(scores)), windows].sum(2).max(1)

    proteins = sorted({path.name.split(".")[0] for path in (DATA / "clip").iterdir()})
    for label, goal in (("alone", "≥ 0.78"), ("with the control", "≥ 0.875")):
        areas = []
        for protein in proteins:
            control = None if label == "alone" else rows(protein, "train.unbound")
            settings = discover.DiscoverSettings()
            found = discover.run(rows(protein, "train.bound"), settings, Progress(), control)
            counts = found.fits[0].counts
            scores = np.log(counts / counts.sum(axis=1, keepdims=True) + 0.005)
            bound, unbound = (
                best(scores, rows(protein, f"test.{s}")) for s in ("bound", "unbound")
            )
            areas.append((np.sign(bound[:, None] - unbound).mean() + 1) / 2)
        show(f"CLIP AUROC, {label}", f"{np.mean(areas):.3f} {np.round(areas, 2)}", goal)


def peaks():
    for path in sorted((DATA / "peaks").iterdir()):
        fits = search(read_file(path).content).fits
        show(path.name, " ".join(fit.name + "?" * (not fit.is_proven) for fit in fits))


def shuffles():
    """Each sequence keeps its pairs of letters, and so its own composition."""
    random, e_values = np.random.default_rng(0), []
    paths = [*(DATA / "regulons").iterdir(), *(DATA / "chip").glob("*.train.*")]
    paths += [*(DATA / "peaks").iterdir(), *(DATA / "clip").glob("*.train.bound.*")]
    for path in sorted(paths):
        real = read_file(path).content
        codes = np.concatenate([shuffled(real[n], random) for n in range(len(real))])
        fits = search(Sequences(real.alphabet, codes, real.offsets, real.names), motifs=1).fits
        e_values += [fit.e_value for fit in fits] or [np.inf]
        if e_values[-1] <= 1:
            show(f"Shuffled {path.name}", f"{fits[0].name}, E = {e_values[-1]:.2g}")
    for limit in (0.05, 1):
        count = np.count_nonzero(np.array(e_values) <= limit)
        show(f"Shuffled sets with E ≤ {limit}", f"{count} of {len(paths)}", f"≤ {limit:.0%}")


PARTS = {part.__name__: part for part in (regulons, promoters, clip, peaks, shuffles)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]() if DATA else print(f"Skipping {name}, as MOTIFSTUDIO_DATA is not set.")
