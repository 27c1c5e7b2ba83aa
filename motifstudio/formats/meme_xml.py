"""The XML of MEME, STREME and DREME, for its exact probabilities. Biopython reads only MEME's."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

import numpy as np

from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.formats import motifs
from motifstudio.formats.numbers import number
from motifstudio.formats.text import Text

SIGNATURE = r"^[ \t]*<(?:!DOCTYPE )?(?:MEME|STREME|dreme)\b"

_BULKY = ("sequence", "scanned_sites", "contributing_site", "motif")
"""Emptied once read, so that the whole document is never held."""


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
            yield replace(_matrix(element, symbols, background), both_strands=both_strands)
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


def _matrix(motif: Element, symbols: dict[str, str], background: dict[str, str]) -> Motif:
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
