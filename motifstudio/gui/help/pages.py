"""The pages of docs/, as the HTML that Qt can show."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise

from markdown_it import MarkdownIt

DOCS = files("motifstudio.docs")
VIEWS = "views.md"
FIRST = (
    *("guide.md", VIEWS, "projects.md", "figures.md", "panels.md", "reports.md", "logos.md"),
    *("discovery.md", "scanning.md", "models.md", "comparing.md", "aligning.md"),
    *("formats.md", "coordinates.md", "commands.md", "python.md"),
)
"""Any other page follows these."""

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class ManualSection:
    heading: str
    level: int
    body: str
    """HTML, up to the next heading of any level."""

    @property
    def anchor(self) -> str:
        """A heading's anchor as GitHub makes it, so that one link works in both places.

        >>> ManualSection("Which sites are real?", 2, "").anchor
        'which-sites-are-real'
        """
        return re.sub(r"[^\w -]", "", self.heading.lower()).replace(" ", "-")


@dataclass(frozen=True)
class ManualPage:
    sections: tuple[ManualSection, ...]
    text: str
    """Without markup, for finding."""

    @property
    def title(self) -> str:
        return self.sections[0].heading


@cache
def pages() -> dict[str, ManualPage]:
    """By file name, in the order of the contents."""
    names = {file.name for file in DOCS.iterdir() if file.name.endswith(".md")}
    ordered = [name for name in FIRST if name in names] + sorted(names - set(FIRST))
    return {name: _parse((DOCS / name).read_text("utf-8")) for name in ordered}


def explanation(view_title: str) -> ManualSection:
    return {section.heading: section for section in pages()[VIEWS].sections}[view_title]


def _parse(source: str) -> ManualPage:
    tokens = _markdown.parse(source)
    starts = [place for place, token in enumerate(tokens) if token.type == "heading_open"]
    sections = tuple(
        ManualSection(
            tokens[start + 1].content.replace("`", ""),
            int(tokens[start].tag[1]),
            _for_qt(_markdown.renderer.render(tokens[start + 3 : end], _markdown.options, {})),
        )
        for start, end in pairwise([*starts, len(tokens)])
    )
    words = (
        "".join(part.content or " " * (part.type == "softbreak") for part in token.children)
        if token.children
        else token.content
        for token in tokens
    )
    return ManualPage(sections, "\n".join(words))


def _for_qt(html: str) -> str:
    """Qt takes a table's width only from an attribute, and pads nothing but cells."""
    return (
        html.replace("<table>", '<table width="99%">')
        .replace("<pre>", '<table width="99%"><tr><td class="code"><pre>')
        .replace("\n</code></pre>", "</code></pre></td></tr></table>")
        .replace("<p><img", '<p class="picture"><img')
    )
