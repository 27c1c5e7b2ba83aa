"""Figures and a font, made fit to sit inside one web page."""

import base64
import io
import re
from collections.abc import Iterable, Mapping
from xml.etree import ElementTree

import fontpkg
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from markupsafe import Markup

_LINKS = ("href", "{http://www.w3.org/1999/xlink}href")
_UNWANTED = {"style", "title", "desc"}
_INHERITED = ("fill", "stroke", "font")
_USUAL = {"fill-opacity": "1", "stroke-opacity": "1", "font-weight": "400", "font-style": "normal"}


def inline_svg(svg: bytes, prefix: str, label: str) -> Markup:
    """Without its font, and with `prefix` before each id, since a page has one set of both."""
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = _local(element.tag)
        element[:] = [child for child in element if _local(child.tag) not in _UNWANTED]
        element.tail = None
        for name, value in element.items():
            if name == "id":
                element.set(name, prefix + value)
            elif name in _LINKS:
                del element.attrib[name]
                element.set("href", re.sub("^#", f"#{prefix}", value))
            elif "url(#" in value:
                element.set(name, value.replace("url(#", f"url(#{prefix}"))
    _drop_repeated(root, _USUAL)
    root.attrib |= {"role": "img", "aria-label": label}
    return Markup(ElementTree.tostring(root, encoding="unicode"))


def font_for(letters: Iterable[str]) -> str:
    """As a data URL. It is a variable font, so one copy has every weight."""
    subsetter = Subsetter(Options(layout_features=["kern", "tnum"]))
    subsetter.populate(unicodes=map(ord, letters))
    with TTFont(fontpkg.path("Inter"), lazy=True, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(file := io.BytesIO())
    return f"data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()}"


def _drop_repeated(element: ElementTree.Element, inherited: Mapping[str, str]) -> None:
    """Qt states the whole style on every shape, which is most of a figure's bytes."""
    style = {name: value for name, value in element.items() if name.startswith(_INHERITED)}
    for name, _ in style.items() & inherited.items():
        del element.attrib[name]
    for child in element:
        if child.tag != "defs":
            _drop_repeated(child, {**inherited, **style})


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
