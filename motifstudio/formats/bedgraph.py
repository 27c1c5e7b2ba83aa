"""A value for each letter, as a bedGraph track. Positions are zero-based and half-open."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import printable
from motifstudio.formats.motifs import one_word

_MOST_BINS = 1_000_000
_BINS_A_STEP, _LETTERS_A_STEP = 5000, 1_000_000


def bin_width(letters: int) -> int:
    """The least power of ten that keeps the file to a size that browsers load.

    >>> bin_width(1_000_000), bin_width(4_900_000), bin_width(250_000_000)
    (1, 10, 1000)
    """
    width = 1
    while letters > width * _MOST_BINS:
        width *= 10
    return width


def bedgraph(
    title: str, values: NDArray[Any], sequences: Sequences, width: int, progress: Progress
) -> Iterator[str]:
    """The mean of each bin of `width` letters. Neighbours that read the same share a line.

    Ambiguous letters are left out, as a run of N at 0 bits would look like a perfect repeat.
    """
    label = printable(title).replace('"', "'")
    yield f'track type=bedGraph name="{label}"\n'
    step = width * max(min(_BINS_A_STEP, _LETTERS_A_STEP // width), 1)
    for record, name in enumerate(map(one_word, sequences.names)):
        offset = int(sequences.offsets[record])
        for start, end in progress.chunks(int(sequences.lengths[record]), step):
            progress.report((offset + start) / len(values))
            edges = np.append(np.arange(start, end, width), end)
            known = sequences[record][start:end] < sequences.alphabet.size
            stretch = values[offset + start : offset + end] * known
            sums, counts = np.add.reduceat([stretch, known], edges[:-1] - start, 1, float)
            means = np.where(counts, (sums / counts.clip(1)).round(4) + 0.0, np.inf)
            changed = np.append(True, means[1:] != means[:-1])
            bounds = np.append(edges[:-1][changed], end).tolist()
            lines = zip(bounds, bounds[1:], means[changed].tolist(), strict=False)
            yield "".join(
                [f"{name}\t{a}\t{b}\t{mean:g}\n" for a, b, mean in lines if mean != np.inf]
            )
