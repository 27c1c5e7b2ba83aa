"""Filling in the page."""

import base64
import datetime
import hashlib
from collections.abc import Callable, Sequence
from importlib.resources import files
from itertools import count
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from motifstudio.analyses.common.phrases import program
from motifstudio.analyses.common.references import cited_in
from motifstudio.core.progress import Progress
from motifstudio.formats.output import write_text
from motifstudio.project.report.inlining import font_for, inline_svg
from motifstudio.project.report.parts import Chapter

_RESOURCES = files("motifstudio.resources")
_ENTITIES = "&<>\"'"
_templates = Environment(
    autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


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
