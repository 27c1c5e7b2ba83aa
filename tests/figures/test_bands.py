import numpy as np
from PySide6.QtCore import QSize

from motifstudio.analyses import logo
from motifstudio.core.alphabet import DNA
from motifstudio.core.motif import Motif
from motifstudio.core.tally import Tally
from motifstudio.figures.export import Page
from motifstudio.figures.logo import LogoFigure
from motifstudio.figures.theme import LIGHT


def pixels(image):
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1).astype(int)


def test_bands_join_up_into_the_page(qapp):
    counts = np.random.default_rng(0).dirichlet([0.3] * 4, 120) * 50
    drawn = logo.run(Tally.of_matrix(Motif("m", DNA, counts)), logo.LogoSettings())
    page = Page([LogoFigure(LIGHT, name).display(drawn) for name in "AB"], 180)
    whole = pixels(page.top_of(QSize(600, 600)))
    bands = np.vstack([pixels(page.band(top, QSize(600, 50))) for top in range(0, 600, 50)])
    assert (np.abs(bands - whole) > 40).mean() < 0.001  # Edges may be smoothed differently.
