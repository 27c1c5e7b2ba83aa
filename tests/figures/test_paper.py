import base64
import io
import re
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont
from PySide6.QtGui import QImage

from motifstudio.analyses.logo import LogoSettings, run
from motifstudio.cli import main
from motifstudio.core.alphabet import DNA
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.tally import Tally
from motifstudio.figures import export
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.browser import Browser
from motifstudio.figures.parts.remark import Remark
from motifstudio.figures.theme import LIGHT
from tests.figures.pictures import (
    difference,
    in_chromium,
    missing_ink,
    output_of,
    rendered,
    spoilt_text,
    texts_in,
)

pytestmark = pytest.mark.usefixtures("qapp")


def logo(**settings):
    rows = Sequences.from_strings(["ACGT" * 15] * 9, DNA)
    drawn = run(Tally.of_alignment(rows, Progress()), LogoSettings(**settings))
    return LogoFigure(LIGHT).display(drawn).on_paper(LIGHT, whole=True)


class Locus(Browser):
    def draw_marks(self, painter):
        x = self.to_x(123_456_789.5)
        painter.line(x, self.area.top(), x, self.area.bottom(), width=3)


@pytest.mark.parametrize("points", [6, 11])
def test_the_font_size_is_true_on_paper(points, tmp_path):
    page = export.Page([Remark(LIGHT, "HHHHHHHH")], 85, font_pt=points)
    page.save(svg := tmp_path / "x.svg")
    page.save(pdf := tmp_path / "x.pdf")
    root = ElementTree.parse(svg).getroot()
    points_per_unit = 85 / 25.4 * 72 / float(root.get("viewBox").split()[2])
    size = float(root.find(".//{*}text").get("font-size"))
    assert size * points_per_unit == pytest.approx(points, 1e-4)
    box = output_of("pdftotext", "-bbox", pdf, "-").decode()
    left, right = (float(re.search(f'{edge}="(.*?)"', box)[1]) for edge in ("xMin", "xMax"))
    ems = lettering.metrics(1000).horizontalAdvance("HHHHHHHH") / 1000
    assert right - left == pytest.approx(ems * points, 0.01)


def test_an_svg_carries_just_the_letters_that_it_uses(tmp_path):
    export.Page([logo(title="<é>&", footnote=False)], 85).save(svg := tmp_path / "x.svg")
    faces = re.findall(r"font-weight: (\d+);.*?base64,(.*?)\)", svg.read_text("utf-8"))
    fonts = {weight: TTFont(io.BytesIO(base64.b64decode(data))) for weight, data in faces}
    carried = {weight: set(map(chr, font.getBestCmap())) for weight, font in fonts.items()}
    assert carried == {"400": set(" 0123456bits"), "600": set(" <é>&")}
    bold = fonts["600"]
    width = bold["hmtx"][bold.getBestCmap()[ord("&")]][0] / bold["head"].unitsPerEm
    assert width == pytest.approx(
        lettering.metrics(1000, True).horizontalAdvance("&") / 1000, 0.002
    )


def test_genome_coordinates_and_the_font_survive_every_renderer(tmp_path):
    locus = Locus(LIGHT, 200_000_000)
    locus.look_at(123_456_770, 123_456_810)
    words = Remark(LIGHT, "Wavy 3x9 -> AVATAR office illegible " * 6)
    pages = {
        "locus.svg": export.Page([locus, logo(first_position=123_456_771)], 85),
        "words.svg": export.Page([words], 85),
    }
    for name, page in pages.items():
        page.save(tmp_path / name)
    svg, pdf, image = tmp_path / "locus.svg", tmp_path / "locus.pdf", pages["locus.svg"].image(120)
    pages["locus.svg"].save(pdf)
    assert spoilt_text(svg) == []
    assert b"123,456,780" in output_of("pdftotext", pdf, "-")
    sizes = {name: page.size_at(120) for name, page in pages.items()}
    seen = in_chromium(sizes, tmp_path)
    for picture in (rendered(svg), rendered(pdf), seen["locus.svg"]):
        assert missing_ink(picture, image) < 0.04
    # A stand-in font would put the words elsewhere on their lines.
    assert difference(seen["words.svg"], pages["words.svg"].image(120)) < 0.2


@pytest.mark.parametrize("transparent", [False, True])
def test_the_ground_is_white_or_absent(transparent, tmp_path):
    page = export.Page([logo()], 85, transparent=transparent)
    for suffix in export.IMAGE_SUFFIXES:
        page.save(tmp_path / f"x{suffix}")
    pictures = [
        QImage(str(tmp_path / "x.png")),
        QImage.fromData(output_of("rsvg-convert", tmp_path / "x.svg")),
        QImage.fromData(
            output_of("pdftocairo", "-png", "-transp", "-singlefile", tmp_path / "x.pdf", "-")
        ),
    ]
    assert {each.pixelColor(1, 1).alpha() for each in pictures} == {0 if transparent else 255}


def test_text_too_large_for_the_page_is_refused():
    with pytest.raises(UserError, match="font smaller"):
        export.Page([logo()], 40, font_pt=30)


def test_the_command_takes_every_option(examples, tmp_path, capsys):
    svg = tmp_path / "donors.svg"
    command = ["logo", str(examples / "splice_donors.txt"), "-o", str(svg)]
    flags = (
        "--first-position -3 --skip-zero --from-position -2 --to-position 4 --stacks-per-line 3 "
        "--colours monochrome --letter-colours G=#123456 --error-bars --title Donors --t-or-u U "
        "--font-pt 7 --width-mm 85 --transparent"
    )
    assert main([*command, *flags.split()]) == 0
    heights = {text: box.center().y() for text, box in texts_in(svg)}
    assert [text for text in heights if text[0] in "+−"] == ["−2", "−1", "+1", "+2", "+3", "+4"]
    assert heights["Donors"] < heights["+1"] < heights["+2"] - 50
    assert any("95% confidence" in text for text in heights)
    fills = set(re.findall(r'<g fill="(#\w+)"', svg.read_text("utf-8")))
    assert fills == {"#000000", "#123456"}
    for mistake, cause in {
        "--from-position 40": "positions run 1 to 9",
        "--colours charge": "do not suit DNA",
        "--letter-colours A=red": "such as KR=#0055cc",
    }.items():
        assert main([*command, *mistake.split()]) != 0
        assert cause in capsys.readouterr().err


def test_a_control_character_in_a_title_leaves_the_svg_readable(tmp_path):
    export.Page([logo(title="a\x01b\x1bc\uffffd")], 85).save(svg := tmp_path / "x.svg")
    assert "a b c d" in [text.text for text in ElementTree.parse(svg).findall(".//{*}text")]
    assert not rendered(svg).isNull()
