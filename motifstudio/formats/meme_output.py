"""The XML and web pages of MEME, STREME and DREME. A page holds JSON, and no script is run.

Biopython reads only MEME's XML, and counts its sites in place of taking the stated probabilities.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.formats import motifs
from motifstudio.formats.numbers import number
from motifstudio.formats.text import Text

XML_SIGNATURE = r"^[ \t]*<(?:!DOCTYPE )?(?:MEME|STREME|dreme)\b"

_BULKY = ("sequence", "scanned_sites", "contributing_site", "motif")
"""Emptied once read, so that the whole document is never held."""

HTML_SIGNATURE = r'(?is)\A<.*?\bvar data = \{\s*+"program": *"(?:MEME|STREME|DREME)"'

MAX_RESULTS = 100_000_000
"""In characters. They are parsed in one piece."""


@motifs.reader
def read_meme_xml(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    symbols: dict[str, str] = {}
    background: dict[str, str] = {}
    both_strands = True
    for element in _elements(text):
        if element.tag == "letter" and "equals" not in element.attrib:
            symbols[element.get("id", "")] = element.get("symbol", "")
        elif element.tag in ("background", "background_frequencies"):
            background = element.attrib | _by_letter(element)
        elif element.tag == "strands":
            both_strands = (element.text or "").strip() == "both"
        elif element.tag == "motif":
            yield replace(_xml_motif(element, symbols, background), both_strands=both_strands)
        if element.tag in _BULKY:
            element.clear()


def _elements(text: Text) -> Iterator[Element]:
    parser: XMLPullParser[Element] = XMLPullParser(["end"])
    try:
        for index, chunk in enumerate(text.chunks()):
            parser.feed(chunk.text if index else chunk.text.lstrip())
            yield from (
                event[-1] for event in parser.read_events() if isinstance(event[-1], Element)
            )
        parser.close()
    except ParseError as error:
        raise UserError(f"This XML is cut short or damaged: {error}.") from error


def _by_letter(holder: Element) -> dict[str, str]:
    return {value.get("letter_id", ""): value.text or "" for value in holder.iter("value")}


def _xml_motif(motif: Element, symbols: dict[str, str], background: dict[str, str]) -> Motif:
    names = (motif.get(key, "").strip() for key in ("name", "seq", "id"))
    title = f"{next(filter(None, names), 'unnamed')} {motif.get('alt', '')}"
    positions = [position.attrib for position in motif.findall("pos")] or [
        _by_letter(array) for array in motif.findall("probabilities/alphabet_matrix/alphabet_array")
    ]
    motifs.check_size(width=len(positions))
    # Early versions of DREME define no alphabet.
    symbols = symbols or {letter: letter for letter in "ACGTU"}
    keys = [key for key in symbols if positions and key in positions[0]]
    values = np.array([[number(p.get(key, "").strip()) for key in keys] for p in positions], float)
    shares = {symbols[key]: number(background.get(key, "").strip()) or 0 for key in keys}
    # STREME's text output counts the sites of both its training and its test sequences.
    fields = ("sites", "nsites", "train_pos_count", "test_pos_count")
    meme, dreme, trained, tested = (max(number(motif.get(key, "")) or 0, 0) for key in fields)
    sites = meme or dreme or trained + tested
    return motifs.probability_matrix(title, [symbols[key] for key in keys], values, sites, shares)


@motifs.reader
def read_meme_html(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    try:
        yield from _json_motifs(json.JSONDecoder().raw_decode(_results(text))[0])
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


def _json_motifs(results: Any) -> Iterator[Motif]:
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
