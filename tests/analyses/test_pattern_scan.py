"""Typed patterns find what the same regular expressions find."""

import re

import numpy as np
import pytest

from motifstudio.analyses import scan
from motifstudio.core.alphabet import PROTEIN
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences

RANDOM = np.random.default_rng(0)
ROWS = ["".join(RANDOM.choice(list("CCNPSTGL"), n)) for n in RANDOM.integers(1, 30, 300)]
ROWS += ["NSG", "NS"]


def scanned(pattern, **settings):
    motifs, sequences = scan.of_word(pattern, PROTEIN), Sequences.from_strings(ROWS, PROTEIN)
    return scan.run(motifs, sequences, scan.ScanSettings(**settings), Progress())


@pytest.mark.parametrize("background", ["auto", "0"])
@pytest.mark.parametrize(
    ("pattern", "expression"),
    [
        ("N-{P}-[ST]-{P}.", "#N[^P][ST][^P]#"),
        ("C-x(2,4)-C-[ST](1,2)-{GL}-C.", "#C.{2,4}C[ST]{1,2}[^GL]C#"),
        ("<C-x(0,2)-[NP]", "C.{0,2}[NP]#"),
        ("[ST]-x-L>", "#[ST].L"),
        ("N-[ST]-[G>].", "#N[ST]G#|#N[ST]"),
        ("<N-S-x(0,1)>", "NS.?"),
    ],
)
def test_every_match_is_found_and_no_other(pattern, expression, background):
    """In an expression, # stands for any letters outside the match."""
    expected = {
        (row, start, end)
        for row, text in enumerate(ROWS)
        for way in expression.split("|")
        for start in range(len(text) if way[0] == "#" else 1)
        for end in range(start if way[-1] == "#" else len(text), len(text) + 1)
        if re.fullmatch(way.strip("#"), text[start:end])
    }
    result = scanned(pattern, background=background)
    found = [
        (row, start, start + hits.width)
        for hits in (each.hits(result.sequences) for each in result.found)
        for row, start in zip(hits.sequence.tolist(), hits.start.tolist(), strict=True)
    ]
    assert expected
    assert sorted(found) == sorted(expected)
    assert f"{len(expected):,} hit" in result.summary
    assert "p ≤" not in result.summary


def test_chance_counts_only_the_anchored_windows():
    result = scanned("<C-N", background="0")
    windows = sum(len(row) >= 2 for row in ROWS)
    letters = "".join(ROWS)
    chance = letters.count("C") * letters.count("N") / len(letters) ** 2
    assert result.found[0].windows == windows
    assert result.ranking.expected[0] == pytest.approx(windows * chance, rel=0.02)
