"""Times every feature through the command line and the window, beside any peer that is installed.

    xvfb-run -s "-screen 0 1400x900x24" uv run --group peers python -m tests.benchmarks [PART ...]

The parts are the features, "cores", and each module that checks one method against its goals.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from tests.benchmarks.features import FEATURES
from tests.benchmarks.meter import OURS, cost_of

MODULES = (
    "cores",
    "extremes",
    "discovery",
    "hard_discovery",
    "scanning",
    "hmm",
    "compression",
    "alignment",
    "walk",
)
HEADINGS = ("Feature", "Size", "Command", "Peers", "Window", "Stall", "Cancel")
QUICK = 2.0
"""Seconds. What is quicker than this is run three times, and the best is kept."""


def best_cost(*command, folder):
    costs = [cost_of(*command, folder=folder)]
    if costs[0].clock < QUICK:
        costs += [cost_of(*command, folder=folder) for _ in range(2)]
    return min(costs)


def installed(peer):
    return shutil.which(peer.needs) or find_spec(peer.needs)


def brief(clock, seconds, megabytes, **_):
    return f"{clock:.2f} / {seconds:.2f} / {megabytes:,.0f}"


def row(name, size, seed, folder):
    feature = FEATURES[name]
    feature.make(folder, np.random.default_rng(seed), size)
    ours = feature.command and best_cost(*OURS, *feature.command.split(), folder=folder)
    peers = [
        f"{title} {brief(**best_cost('sh', '-c', peer.line, folder=folder)._asdict())}"
        for title, peer in feature.peers.items()
        if installed(peer) and size <= peer.largest
    ]
    command = ours and brief(**ours._asdict())
    window = in_window(name, folder) if feature.act else ("", "", "")
    return name, f"{size:,} {feature.unit}", command, "; ".join(peers), *window


def in_window(name, folder):
    shown = cost_of(sys.executable, "-m", "tests.benchmarks.in_window", name, folder)
    cost = json.loads(shown.output)
    return brief(**cost), *(f"{1000 * cost[k]:.0f}" if cost[k] else "" for k in ("stall", "cancel"))


def time_features(names, seed, scratch):
    peers = {title: peer for name in names for title, peer in FEATURES[name].peers.items()}
    missing = [title for title, peer in peers.items() if not installed(peer)]
    print("Peers that are not installed:", ", ".join(missing) or "none")
    print("Costs are clock seconds / CPU seconds / peak MB. Stalls and waits for Cancel are ms.\n")
    print("|", " | ".join(HEADINGS), "|\n" + "|---" * len(HEADINGS) + "|")
    for name in names:
        for size in FEATURES[name].sizes:
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = folder
                print("|", " | ".join(row(name, size, seed, Path(folder))), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    everything = [*FEATURES, *MODULES]
    parser.add_argument("parts", nargs="*", help=f"by default, all of: {', '.join(everything)}")
    parser.add_argument("--seed", type=int, default=0, help="for the features' made-up inputs")
    arguments = parser.parse_args()
    parts = arguments.parts or everything
    if unknown := set(parts) - set(everything):
        parser.error(f"no such part: {', '.join(unknown)}")
    # Idle BLAS threads would add to the CPU times.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    # Installed programs have their bytecode, ours and the peers alike.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    subprocess.run([sys.executable, "-m", "tests.benchmarks.in_window"], check=True)
    if features := [part for part in parts if part in FEATURES]:
        with tempfile.TemporaryDirectory() as scratch:
            time_features(features, arguments.seed, scratch)
    for part in parts:
        if part in MODULES:
            print(f"\n## {part}\n", flush=True)
            subprocess.run([sys.executable, "-m", f"tests.benchmarks.{part}"], check=True)


if __name__ == "__main__":
    main()
