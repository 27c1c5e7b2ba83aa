"""Qt's SVG, given its size in millimetres and the letters of its font."""

import base64
import html
import io
import re
from collections import defaultdict
from collections.abc import Collection

import fontpkg

from motifstudio.figures.parts.lettering import FAMILY

_TEXT = re.compile(r'<text [^>]*font-weight="(\d+)"[^>]*>([^<]*)')
_FAMILY = re.compile(r'font-family="[^"]*"')
_EMPTY_GROUP = re.compile(r'<g clip-path="[^"]*"><g [^>]*>\s*</g>\s*</g>\s*|<g [^>]*>\s*</g>\s*')
_GROUP_FONT = re.compile(r"\nfont-family=[^>]*")
"""Qt repeats the font on every group, though each text states its own."""
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
"""XML forbids these even when they are escaped, and Qt writes a title as it is given."""
_STAND_INS = f'font-family="{FAMILY}, Helvetica, Arial, sans-serif"'
CHUNK = 200_000
"""A pattern holds the interpreter while it runs, so it gets about this many bytes at a time."""


def finished(drawn: bytes, width_mm: float, height_mm: float) -> bytes:
    """May run on any thread."""
    used: defaultdict[int, set[str]] = defaultdict(set)
    chunks, start = [], 0
    while start < len(drawn):
        end = drawn.find(b"</g>\n\n", start + CHUNK)
        end = len(drawn) if end < 0 else end + len(b"</g>")
        chunk, start = _NOT_XML.sub(" ", drawn[start:end].decode(errors="replace")), end
        for weight, text in _TEXT.findall(chunk):
            used[int(weight)].update(html.unescape(text))
        chunk = _EMPTY_GROUP.sub("", _GROUP_FONT.sub("", chunk))
        chunks.append(_FAMILY.sub(_STAND_INS, chunk).encode())
    faces = "".join(_font_face(weight, letters) for weight, letters in sorted(used.items()))
    size = f'<svg width="{width_mm:g}mm" height="{height_mm:g}mm"'
    head = chunks[0].replace(b"<svg", size.encode(), 1)
    head = head.replace(b"<defs>", f"<defs>\n<style>{faces}</style>".encode(), 1)
    return b"".join([head, *chunks[1:]])


def _font_face(weight: int, letters: Collection[str]) -> str:
    codes = sorted(map(ord, {*letters, " "}))
    data = base64.b64encode(_subset(weight, codes)).decode()
    # With its range stated, it does not hide the subset of another figure in the same web page.
    return (
        f"@font-face {{ font-family: {FAMILY}; font-weight: {weight}; "
        f"unicode-range: {','.join(f'U+{code:X}' for code in codes)}; "
        f"src: url(data:font/ttf;base64,{data}) }}\n"
    )


def _subset(weight: int, codes: Collection[int]) -> bytes:
    """One weight of a few glyphs. Copying them is several times quicker than `fontTools.subset`."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib import TTFont

    with TTFont(fontpkg.path(FAMILY), lazy=True, recalcBBoxes=False) as source:
        known = source.getBestCmap()
        names = {code: known[code] for code in codes if code in known}
        # The code for other weights than the usual one is slow to load.
        usual = weight == source["OS/2"].usWeightClass
        shapes = source.getGlyphSet(location=None if usual else {"wght": weight})
        glyphs, metrics = {}, {}
        for name in dict.fromkeys([".notdef", *names.values()]):
            shape, flat, pen = shapes[name], DecomposingRecordingPen(shapes), TTGlyphPen(None)
            shape.draw(flat)
            flat.replay(pen)
            glyphs[name] = pen.glyph()
            left = min((x for x, _ in glyphs[name].coordinates), default=0)
            metrics[name] = (round(shape.width), left)
        ascent, descent = source["hhea"].ascent, source["hhea"].descent
        builder = FontBuilder(source["head"].unitsPerEm)
        dates = {"created": source["head"].created, "modified": source["head"].modified}
        notice = source["name"].getDebugName(0)
    builder.updateHead(**dates)  # Not today's, so that the same figure gives the same file.
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)
    builder.setupNameTable({"familyName": FAMILY, "styleName": "Regular", "copyright": notice})
    builder.setupOS2(usWeightClass=weight, usWinAscent=ascent, usWinDescent=-descent, fsType=0)
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := io.BytesIO())
    return file.getvalue()
