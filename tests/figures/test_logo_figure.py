import pytest
from PySide6.QtGui import QImage

from motifstudio.analyses.logo import LogoSettings, run
from motifstudio.core.alphabet import PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.tally import Tally
from motifstudio.figures import export
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.parts import lettering
from motifstudio.figures.parts.painter import Painter
from motifstudio.figures.theme import LIGHT
from motifstudio.formats.reading import read_file
from tests.figures.pictures import difference, rendered

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def figure(cases):
    (matrix,) = read_file(cases / "20_tiny_letters.jaspar").content
    logo = run(Tally.of_matrix(matrix), LogoSettings(units="probability"))
    return LogoFigure(LIGHT).display(logo).on_paper(LIGHT, whole=True)


@pytest.mark.parametrize("letter", PROTEIN.residues + "U*")
def test_an_outline_fills_its_box_exactly(letter):
    assert lettering.outline(letter).boundingRect().getRect() == pytest.approx(
        (0, 0, 1, 1), abs=1e-6
    )


def test_every_glyph_is_inside_its_column_with_the_tallest_on_top(figure, monkeypatch):
    glyphs = []
    monkeypatch.setattr(Painter, "glyph", lambda self, *glyph: glyphs.append(glyph))
    page = export.Page([figure], 85)
    page.image(96)
    columns = {}
    for letter, left, top, width, _, _ in glyphs:
        first, last = (int((x - figure.left) // figure.column_width) for x in (left, left + width))
        assert first == last
        columns.setdefault(first, []).append((top, letter))
    assert [min(columns[c])[1] for c in (1, 2, 3)] == ["A", "A", "G"]


def test_tiny_letters_export_alike_with_outlines_and_embedded_fonts(figure, tmp_path):
    page = export.Page([figure], 85, 40)
    svg, pdf, png = (tmp_path / f"logo{suffix}" for suffix in export.IMAGE_SUFFIXES)
    for path in (svg, pdf, png):
        page.save(path)
    assert ">G<" not in svg.read_text()
    assert ">probability<" in svg.read_text()
    assert b"/FontFile2" in pdf.read_bytes()
    assert b"/Type3" not in pdf.read_bytes()
    assert QImage(str(png)).size().toTuple() == (1004, 473)
    assert difference(rendered(svg), QImage(str(png))) < 0.1
    assert difference(rendered(pdf), QImage(str(png))) < 0.1


def test_an_impossible_page_is_refused(figure):
    with pytest.raises(UserError, match="width"):
        export.Page([figure], 3)
