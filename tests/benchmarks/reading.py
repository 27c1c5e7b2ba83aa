"""Times the reading of large files, beside Biopython, and how long the GIL is held.

uv run python tests/benchmarks/reading.py
"""

import tempfile
import threading
import time
from pathlib import Path

import numpy as np
from Bio import SeqIO

from motifstudio.formats.reading import read_file


def write_fasta(path, count, length, letters, wrap):
    chance = np.random.default_rng(0)
    alphabet = np.frombuffer(letters, np.uint8)
    chosen = alphabet[chance.integers(len(letters), size=(count, length // wrap, wrap), dtype="u1")]
    lines = np.insert(chosen, wrap, ord("\n"), axis=2)
    with path.open("wb") as file:
        file.writelines(b">s%d\n%s" % (i, record.tobytes()) for i, record in enumerate(lines))


def measure(read, path):
    """CPU seconds, and the longest wait in milliseconds of a thread that ticks beside the work."""
    results = []
    worker = threading.Thread(target=lambda: results.append(read(path)))
    started, ticks = time.process_time(), [time.perf_counter()]
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        ticks.append(time.perf_counter())
    return time.process_time() - started, 1000 * np.diff(ticks).max()


READERS = {"Motif Studio": read_file, "Biopython": lambda path: list(SeqIO.parse(path, "fasta"))}
INPUTS = {
    "100,000 × 2,000 alignment": (100_000, 2000, b"ACDEFGHIKLMNPQRSTVWY-", 80),
    "250 Mb chromosome": (1, 250_000_000, b"ACGTacgt", 50),
    "A million 20-mers": (1_000_000, 20, b"ACGT", 20),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.fa"
        for title, shape in INPUTS.items():
            write_fasta(path, *shape)
            for name, read in READERS.items():
                seconds, stall = measure(read, path)
                print(f"{title:28}{name:14}{seconds:6.2f} s   longest stall {stall:4.0f} ms")
