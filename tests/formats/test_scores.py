"""Log odds, whose base and background are worked out, and contribution scores, which are not."""

import math

import numpy as np
import pytest
from Bio.motifs import Motif

from motifstudio.analyses.logo import LogoSettings
from motifstudio.analyses.logo.contributions import of_matrix
from motifstudio.core.errors import UserError
from motifstudio.core.tally import Tally
from motifstudio.formats.reading import read_file, read_text
from motifstudio.formats.writers import MOTIF_WRITERS, Motifs


def planted(seed, width=10, size=4):
    shares = np.random.default_rng(seed).dirichlet(np.full(size, 0.4), width) + 0.01
    return shares / shares.sum(axis=1, keepdims=True)


def table(values, digits=6):
    return "".join("\t".join(f"{value:.{digits}f}" for value in row) + "\n" for row in values)


def test_hocomoco(cases):
    reading = read_file(cases / "28_logodds.pwm")
    assert reading.content[0].counts[0] == pytest.approx([0.7, 0.1, 0.1, 0.1], abs=1e-6)
    assert "log odds (base e, uniform background)" in " ".join(reading.notices)


@pytest.mark.parametrize(
    "background", [[0.25] * 4, [0.32, 0.18, 0.18, 0.32], [0.35, 0.1, 0.3, 0.25], [1] * 4], ids=str
)
@pytest.mark.parametrize("base", [2, math.e, 10])
@pytest.mark.parametrize(
    ("factor", "digits", "error"), [(1, 6, 1e-5), (1, 2, 0.02), (100, 0, 0.02)]
)
def test_planted_probabilities_come_back(background, base, factor, digits, error):
    for seed in range(5):
        shares = planted(seed)
        scores = factor * np.log(shares / background) / math.log(base)
        (matrix,) = read_text(table(scores, digits), "scores").content
        assert matrix.counts == pytest.approx(shares, abs=error)


def test_log_odds_in_each_layout():
    shares = planted(0, width=4)
    scores = np.log2(4 * shares)
    rows, columns = table(scores).splitlines(), table(scores.T).splitlines()
    for text in (
        table(scores),
        table(scores.T),
        ">m\n" + "".join(f"{x} [ {row} ]\n" for x, row in zip("ACGT", columns, strict=True)),
        "ID m\nP0 A C G T\n" + "".join(f"{i} {row}\n" for i, row in enumerate(rows, 1)) + "//",
        "MEME version 4\nMOTIF m\nlog-odds matrix: alength= 4 w= 4\n" + table(100 * scores, 3),
    ):
        assert read_text(text, "scores").content[0].counts == pytest.approx(shares, abs=1e-4)


def test_biopythons_log_odds_with_unseen_letters():
    counts = {
        "A": [7, 0, 1, 2, 5],
        "C": [1, 0, 8, 2, 0],
        "G": [0, 9, 1, 2, 5],
        "T": [2, 1, 0, 4, 0],
    }
    scores = Motif(counts=counts).pwm.log_odds({"A": 0.3, "C": 0.2, "G": 0.2, "T": 0.3})
    for text in (table(np.array(list(scores.values())).T), str(scores)):
        (matrix,) = read_text(text, "scores").content
        assert pytest.approx(np.array(list(counts.values())), abs=0.03) == 10 * matrix.counts.T


def test_each_motif_may_have_its_own_background():
    shares, backgrounds = planted(1), ([0.4, 0.1, 0.1, 0.4], [0.2, 0.3, 0.3, 0.2])
    text = "".join(f">m{b[0]}\n{table(np.log2(shares / b))}" for b in backgrounds)
    for matrix, background in zip(read_text(text, "two").content, backgrounds, strict=True):
        assert matrix.counts == pytest.approx(shares, abs=1e-5)
        assert matrix.background == pytest.approx(background, abs=1e-5)


def test_a_background_is_found_though_the_motif_shuns_a_letter():
    background = np.array([0.31, 0.19, 0.22, 0.28])
    shares = (5000 * np.eye(4)[[3, 0, 0, 3, 2, 0]] + background) / 5001
    shares[1] = (np.array([4000, 0, 0, 1000]) + background) / 5001
    shares[5] = (np.array([3000, 0, 1000, 1000]) + background) / 5001
    (matrix,) = read_text(table(np.log2(shares / background), 2), "scores").content
    assert matrix.counts == pytest.approx(shares, abs=0.01)


def test_protein_log_odds():
    shares = planted(2, 7, 20)
    (matrix,) = read_text(table(np.log2(20 * shares)), "scores").content
    assert matrix.counts == pytest.approx(shares, abs=1e-5)


@pytest.mark.parametrize("size", [0.001, 0.1, 1, 3, 50])
@pytest.mark.parametrize("centred", [False, True])
def test_contributions_are_not_taken_for_log_odds(size, centred):
    for seed in range(20):
        scores = size * (planted(seed, width=6 + seed) - (0.25 if centred else 0.05))
        reading = read_text(table(scores), "scores")
        assert reading.content[0].counts == pytest.approx(scores, abs=1e-6)
        assert "no base (2, e or 10) and background" in " ".join(reading.notices)


def test_small_positive_contributions_are_not_rescaled():
    scores = planted(0) * np.linspace(0.01, 0.3, 10)[:, None]
    text = "MEME version 5\nMOTIF m\nletter-probability matrix: nsites= 1\n" + table(scores)
    assert read_text(text, "cwm").content[0].counts == pytest.approx(scores, abs=1e-6)


@pytest.mark.parametrize("text", ["5 -3 1 1\n9 0 0 1\n", "0.7 -0.1 0.1 0.1\n0.5 0.5 0 0\n"])
def test_a_stray_minus_sign_is_refused_unless_overruled(text):
    with pytest.raises(UserError, match="negative numbers, and no base"):
        read_text(text, "paste")
    assert read_text(text, "paste", answers={"values": "contributions"}).content[0].contributions


def test_contributions_are_drawn_as_given(cases):
    (matrix,) = read_file(cases / "29_cwm.meme").content
    drawn = of_matrix(matrix, LogoSettings())
    assert drawn.table()["T"].tolist() == [0, 0.15, -0.016, -0.014, 0, 0.14]
    assert (drawn.floor, drawn.ceiling) == pytest.approx((-0.048, 0.168))
    turned = of_matrix(matrix, LogoSettings(reverse_complement=True, to_position=2)).table()
    assert (turned["position"].tolist(), turned["A"].tolist()) == ([1, 2], [0.14, 0])


def test_whatever_needs_probabilities_says_so(cases):
    matrices = read_file(cases / "29_cwm.meme").content
    with pytest.raises(UserError, match="needs probabilities"):
        Tally.of_matrix(matrices[0])
    for writer in MOTIF_WRITERS:
        with pytest.raises(UserError, match="needs probabilities"):
            "".join(writer.write(Motifs(matrices)))
