import numpy as np
import pytest

from motifstudio.analyses import compare
from motifstudio.core.progress import Progress


def random_dna(length, seed):
    return "".join(np.random.default_rng(seed).choice(list("ACGT"), length))


def reverse_complement(text):
    return text[::-1].translate(str.maketrans("ACGT", "TGCA"))


@pytest.fixture
def planted(app):
    """Bases 3,001 to 3,500 are the reverse complement of 501 to 1,000."""
    first = random_dna(3000, 1)
    app.paste(f">chr\n{first}{reverse_complement(first[500:1000])}{random_dna(1500, 2)}\n")
    app.run("Compare models…")
    app.settle()
    app.tab("Information")
    return app.view


def test_on_random_bases_richer_models_fit_better_and_lose(app):
    app.example("random_100.fa")
    messages = {message.name: message for message in app.view.presenter.content.messages}
    assert "null" in app.view.headline.text().split(",")[0]
    assert messages["markov1"].data_bits < messages["null"].data_bits == 200


def test_clicking_a_dip_shows_its_source_and_the_two_copies(app, planted):
    track = planted.track.figure
    app.drag(planted.track, (track.to_x(3250.0), track.area.center().y()))
    assert "is the reverse complement of" in planted.headline.text()
    copy, source = planted.copies.figure.rows
    assert (copy.first, source.first, source.step) == pytest.approx((3001, 1000, -1), abs=15)
    assert np.mean([a == b for a, b in zip(copy.text, source.text, strict=True)]) > 0.95


def test_the_dot_plot_follows_the_track(app, planted):
    planted.track.figure.look_at(2800, 3800)
    dots = planted.dots.figure
    assert dots.span == range(2800, 3800)
    app.drag(planted.dots, (dots.to_x(3250.0), dots.to_y(750.0)))
    assert dots.chosen is not None
    app.drag(planted.dots, (400, 60), (300, 60))
    assert planted.track.figure.span == dots.span != range(2800, 3800)


def test_the_track_shows_a_smoothed_difference(app, planted):
    planted.baseline.setCurrentText("null")
    planted.smoothing.setCurrentText("100 bases")
    app.settle()
    position, difference = planted.track.figure.table().values()
    assert difference[(position > 3100) & (position < 3400)].max() < -1.7
    assert np.abs(difference[(position > 1000) & (position < 2800)]).max() < 0.2


def test_the_exported_track_adds_up_to_the_models_costs(app, planted, tmp_path):
    path = app.export_data("Export track…", tmp_path / "t.bedgraph", format="")
    rows = [line.split("\t") for line in path.read_text().splitlines()[1:]]
    total = sum((int(end) - int(start)) * float(bits) for _, start, end, bits in rows)
    costs = compare.track(
        planted.presenter.content, planted.presenter.content.tracked[0], Progress()
    )
    assert total == pytest.approx(costs.sum(dtype=float), rel=1e-3)


def test_aligning_finds_the_related_pair_and_shows_it(app):
    core = random_dna(80, 3)
    rows = [
        random_dna(30, 4) + core,
        random_dna(120, 5),
        reverse_complement(core) + random_dna(9, 6),
    ]
    app.paste("".join(f">s{i}\n{row}\n" for i, row in enumerate(rows)))
    app.run("Align…")
    app.settle()
    assert app.view.presenter.content.related.tolist() == [False, True, False]
    query, target = app.view.letters.figure.rows
    assert (query.first, target.first, target.step) == pytest.approx((31, 80, -1), abs=4)
    app.click_row(app.view.pair_list, 2)
    assert not app.view.presenter.detail.related


def test_the_globin_example_opens_on_its_repeats(app):
    app.example("beta_globin.gb.gz")
    assert app.view.title == "Information"
    assert app.view.dots.isVisible()
