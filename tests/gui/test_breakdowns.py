"""Every breakdown, read as text from the window, adds up to its headline or multiplies to it."""

import csv
import math
import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QLabel

from motifstudio.analyses import match
from motifstudio.analyses.common import breakdown

BITS = re.compile(r"([+−][\d,]+\.\d) bits")


def number(text):
    return float(re.search(r"[+−]?[\d,.]+(e−?\d+)?", text)[0].replace("−", "-").replace(",", ""))


def log2_of(text):
    over, _, under = text.partition("÷")
    return math.log2(number(over) / number(under or "1"))


def listed(table, title):
    (column,) = (column for column in table.records.columns if column.title == title)
    return [column.text(value) for value in column.values]


def lines(ledger):
    texts = [cell.text() for cell in ledger.findChildren(QLabel) if not cell.isHidden()]
    return dict(zip(texts[::2], texts[1::2], strict=True))


def assert_adds(parts, total):
    assert sum(map(number, parts)) == pytest.approx(number(total), abs=1e-6)


def assert_multiplies(factors, product):
    """Three figures are good to a hundredth of a bit or so."""
    assert sum(map(log2_of, factors)) == pytest.approx(
        log2_of(product), abs=0.01 + 0.01 * len(factors) ** 0.5
    )


def check_panel(panel, headline):
    panel.as_probabilities.setChecked(False)
    QApplication.processEvents()
    *parts, total = listed(panel.table, "Bits")
    assert number(total) == number(headline)
    assert_adds(parts, total)
    panel.as_probabilities.setChecked(True)
    QApplication.processEvents()
    *factors, odds = listed(panel.table, "Probability")
    assert_multiplies(factors, odds)
    assert log2_of(odds) == pytest.approx(number(headline), abs=0.06)
    return dict(zip(listed(panel.table, "Term"), parts, strict=False))


def exported_sum(app, path, column):
    with app.export(path).open(encoding="utf-8") as file:
        return sum(float(row[column]) for row in csv.DictReader(file, delimiter="\t"))


def test_rounding_keeps_the_total_and_moves_no_part_far():
    random = np.random.default_rng(0)
    for count in random.integers(1, 300, 200):
        parts = random.normal(size=count) * (random.random(count) < 0.8)
        shown = breakdown.rounded(parts, parts.sum())
        assert shown.sum() == pytest.approx(round(float(parts.sum()), 1))
        assert np.abs(shown - parts).max() < 0.1 and not shown[parts == 0].any()


def test_a_path_adds_up_with_its_moves(app, tmp_path):
    app.example("weird.txt")
    for text in ("WERD", "GGWEIQHA", "X", "WETIRD"):
        app.type(app.view.entry, text)
        headline = BITS.search(app.view.headline.text())[1]
        terms = check_panel(app.view.steps, headline)
    lane = app.view.presenter.content.lanes[0]
    assert number(terms["M2 → I2"]) == pytest.approx(math.log2(lane.transitions[2, 0, 1]), abs=0.1)
    assert abs(number(terms.get("other alignments", "0"))) < 0.5
    total = exported_sum(app, tmp_path / "path.tsv", "bits")
    assert total == pytest.approx(app.view.figure.trace.bits, abs=1e-3)


def test_every_model_tried_adds_up(app, examples, tmp_path):
    app.drop(examples / "fn3.sto")
    app.tab("Try a sequence")
    view = app.view
    for index, canvas in enumerate(view.canvases.values()):
        score = canvas.figure.score
        headline = BITS.search(score.title)[1]
        view.listed.setCurrentIndex(index)
        check_panel(view.steps, headline)
        bars, *rest = score.remark.split(", ") if score.remark else [headline]
        assert_adds([f"{bits:+.1f}".replace("-", "−") for bits in score.bits], bars)
        assert_adds([bars, *rest], headline)
    total = exported_sum(app, tmp_path / "tried.tsv", "branched_bits")
    assert total == pytest.approx(number(headline), abs=0.051)

    app.tab("Models")
    bars = app.view.bars.figure
    chances = []
    for row in range(4):
        y = bars.area.top() + bars.area.height() * (row + 0.5) / 4
        _, model, data, total, chance = bars.describe(QPointF(bars.area.left(), y)).splitlines()
        assert_adds([model, data], total)
        chances.append(number(chance))
    assert sum(chances) == pytest.approx(1, abs=0.02)

    app.run("Build HMM…")
    app.settle()
    assert BITS.search(app.view.headline.text())[1] == headline
    check_panel(app.view.steps, headline)
    app.run("Search with HMM…")
    app.settle()
    check_panel(app.view.steps, listed(app.view.hit_list, "Bits")[0])
    assert number(BITS.search(app.view.account.text())[1]) == round(
        app.view.presenter.content.bits[0], 1
    )


def check_why(app, rows):
    for row in rows:
        app.click_row(app.view.site_list, row)
        panel = app.view.why_panel
        panel.as_probabilities.setChecked(False)
        QApplication.processEvents()
        bits = lines(panel.terms)
        assert sum(panel.letters.score.bits.round(1)) == pytest.approx(number(bits["Match"]))
        panel.as_probabilities.setChecked(True)
        QApplication.processEvents()
        factors = lines(panel.terms)
        names, values = list(factors), list(factors.values())
        at = names.index("Match")
        assert_multiplies(values[:at], values[at])
        if "Log odds" in bits:
            assert_adds(list(bits.values())[: list(bits).index("Log odds")], bits["Log odds"])
            assert_multiplies(values[at : names.index("Odds")], factors["Odds"])
            odds = number(factors["Odds"])
            assert odds / (1 + odds) == pytest.approx(number(factors["Probability"]), abs=0.01)


def test_why_a_found_site_scores_adds_up(app):
    app.example("crp_promoters.fa")
    check_why(app, range(0, 24, 2))
    app.tab("Try a sequence")
    assert list(app.view.presenter.tried.costs) == ["motif", "tree", "profile", "branched"]
    check_panel(app.view.steps, BITS.search(app.view.headline.text())[1])


def test_why_a_classic_site_scores_adds_up(app, cases):
    app.drop(cases / "classic_gibbs.txt")
    check_why(app, range(4))


def test_a_scans_motif_is_tried_as_it_was_scanned_for(app, cases, tmp_path):
    (matrix,) = (known for known in match.jaspar() if known.name == "MA0142.1")
    rows = (" ".join(f"{count:g}" for count in counts) for counts in matrix.counts.T)
    (tmp_path / "oct4.pfm").write_text(">MA0142.1\n" + "\n".join(rows) + "\n")
    app.drop(cases / "42_alleles.fa")
    app.drop(tmp_path / "oct4.pfm")
    app.run("Scan…")
    app.settle()
    check_why(app, range(2))
    app.tab("Try a sequence")
    alleles = (cases / "42_alleles.fa").read_text().split()[1::2]
    for allele, bits in zip(alleles, ("+22.7", "+16.4"), strict=True):
        app.type(app.view.entry, allele)
        assert BITS.search(app.view.headline.text())[1] == bits
        check_panel(app.view.steps, bits)
    assert list(app.view.presenter.methods()) == []


def test_a_pairs_saving_is_the_difference_of_its_messages(app):
    random = np.random.default_rng(0)
    app.paste("".join(f">{n}\n{''.join(random.choice(list('ACGT'), 40 + n))}\n" for n in range(4)))
    app.run("Align…")
    app.settle()
    for row in range(6):
        app.click_row(app.view.pair_list, row)
        app.view.as_probabilities.setChecked(False)
        QApplication.processEvents()
        apart, related, saving = list(lines(app.view.evidence).values())[:3]
        assert_adds([related, saving], apart)
        app.view.as_probabilities.setChecked(True)
        QApplication.processEvents()
        apart, related, odds = list(lines(app.view.evidence).values())[:3]
        assert_multiplies([apart, odds], related)
