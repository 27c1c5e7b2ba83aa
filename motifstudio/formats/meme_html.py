"""The web pages of MEME, STREME and DREME, which hold their results as JSON. No script is run."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.formats import motifs
from motifstudio.formats.text import Text

SIGNATURE = r'(?is)\A<.*?\bvar data = \{\s*+"program": *"(?:MEME|STREME|DREME)"'

MAX_RESULTS = 100_000_000
"""In characters. They are parsed in one piece."""


@motifs.reader
def read_meme_html(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    try:
        yield from _matrices(json.JSONDecoder().raw_decode(_results(text))[0])
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise UserError(
            "The results in this page are cut short or damaged. Open the run’s text or XML file."
        ) from None


def _results(text: Text) -> str:
    pieces, size = [], 0
    for index, (piece, _) in enumerate(text.chunks()):
        pieces.append(piece if index else piece.partition("var data = ")[2])
        if (size := size + len(piece)) > MAX_RESULTS:
            raise UserError("Its results are over the limit of 100 MB. Open the run’s XML file.")
        if "</script>" in pieces[-1]:
            break
    return "".join(pieces)


def _matrices(results: Any) -> Iterator[Motif]:
    alphabet, options = results["alphabet"], results.get("options", {})
    # Before MEME 4.11 the symbols were one string, and the background was the alphabet's.
    letters = [each if isinstance(each, str) else each["symbol"] for each in alphabet["symbols"]]
    letters = letters[: alphabet.get("ncore")]
    background = dict(
        zip(letters, results.get("background", alphabet).get("freqs", ()), strict=False)
    )
    both_strands = options.get("revcomp", options.get("strands", "both") == "both")
    for motif in results["motifs"]:
        title = f"{motif['id']} {motif.get('alt', '')}".strip() or "unnamed"
        shares, sites = np.array(motif["pwm"], float), float(motif.get("nsites", 0))
        matrix = motifs.probability_matrix(title, letters, shares, sites, background)
        yield replace(matrix, both_strands=bool(both_strands))
