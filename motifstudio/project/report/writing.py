"""Filling in the page, with its figures and its font inside it."""

import base64
import datetime
import hashlib
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import fontpkg
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from motifstudio.analyses.common.phrases import program
from motifstudio.analyses.common.references import cited_in
from motifstudio.core.progress import Progress
from motifstudio.formats.output import write_text
from motifstudio.project.report.parts import Chapter

_RESOURCES = files("motifstudio.resources")
_ENTITIES = "&<>\"'"
_templates = Environment(
    autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)

_LINKS = ("href", "{http://www.w3.org/1999/xlink}href")
_UNWANTED = {"style", "title", "desc"}
_INHERITED = ("fill", "stroke", "font")
_USUAL = {"fill-opacity": "1", "stroke-opacity": "1", "font-weight": "400", "font-style": "normal"}


def write(path: Path, title: str, chapters: Sequence[Chapter], progress: Progress) -> None:
    page = _templates.from_string((_RESOURCES / "report.html").read_text("utf-8"))
    body = _body(title, chapters, progress.part(0, 0.9))
    font = font_for(set(body) | set(_ENTITIES))
    style = f"@font-face {{ font-family: Inter; font-weight: 100 900; src: url({font}) }}\n"
    style += (_RESOURCES / "report.css").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    html = page.render(title=title, body=Markup(body), style=Markup(style), digest=digest)
    progress.report(1)
    write_text(path, [html])


def _body(title: str, chapters: Sequence[Chapter], progress: Progress) -> str:
    sections = [section for chapter in chapters for section in chapter.sections]
    total = sum(len(exhibit.figures) for section in sections for exhibit in section.exhibits)
    numbers = count(1)

    def picture(svg: Callable[[], bytes], label: str) -> Markup:
        number = next(numbers)
        progress.report(number / total)
        return inline_svg(svg(), f"f{number}-", label)

    return _templates.from_string((_RESOURCES / "report_body.html").read_text("utf-8")).render(
        title=title,
        program=program(),
        today=datetime.date.today().isoformat(),
        chapters=chapters,
        references=cited_in(text for chapter in chapters for text in chapter.methods),
        picture=picture,
    )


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
