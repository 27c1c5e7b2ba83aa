"""The views and figure pages of older projects. What is expected is what those releases showed."""

from motifstudio.project.address import Address
from tests.gui.everything import every_view
from tests.project.test_version_1 import VIEWS_SAMPLE
from tests.project.test_version_2 import VERSION_2

MOTIF = Address(9, 0)
OPTIONS = {
    (Address(1), "Alignment"): {"cell_width": 28, "letters.y": 74},
    (Address(1), "Dependence"): {"chosen row": 3, "chosen column": 4},
    (Address(1), "Models"): {"seed": 2},
    (Address(2), "Path"): {"arrows": "count", "every_lane": True, "as_probabilities": True},
    (Address(5), "Alignment"): {"cell_width": 18, "letters.x": 17},
    (Address(5), "Contrast"): {"other": "9/0", "logos.y": 12},
    (Address(5), "Dependence"): {"pairs.start": 46, "pairs.end": 98},
    (Address(5), "Try a sequence"): {"both_strands": True, "listed": "profile"},
    (Address(6), "Information"): {"baseline": "markov1", "smoothing": 5, "track.start": 704},
    (Address(8), "Pairs"): {"pair": 26},
    (MOTIF, "Sites"): {"quantity": "bits", "among": "called", "sorted_by": "frequency"},
    (MOTIF, "Map"): {"among": "map", "map.y": 3, "map.start": 16, "map.end": 68},
    (MOTIF, "Known"): {"library": "jaspar"},
}
PARTS_ON_SCREEN = (
    "Shown: rows 75–92, positions −3 to 1.",
    "(n = 18), positions 43 to 94.",
    "Shown: rows 1–18, positions 14 to 49.",
    "Positions 705–1,649 of 1,890 are shown. Lines are means in windows of 5 bases",
    "(MAP solution, n = 21). Sequences 4–18 of 18 are shown. Positions 17–68 of 105 are shown.",
)


def opened(app, sample):
    """Each view's options, and the captions of the pages."""
    app.drop(sample)
    options, captions = {}, ""
    for place, view in every_view(app):
        assert not view.presenter.options.lost, place
        options[place] = dict(view.presenter.options)
        if view.title == "Page":
            assert not view.unready
            captions += view.presenter.caption()
    assert not app.errors
    return options, captions


def test_version_1_keeps_its_options_and_the_parts_that_its_panels_showed(app):
    options, captions = opened(app, VIEWS_SAMPLE)
    for place, wanted in OPTIONS.items():
        assert {id: options[place][id] for id in wanted} == wanted
    assert [part for part in PARTS_ON_SCREEN if part not in captions] == []


def test_version_2_keeps_its_zoom_and_the_parts_that_its_panels_showed(app):
    options, captions = opened(app, VERSION_2)
    assert options[Address(1, 0), "Map"]["map.start"] == 10
    assert options[Address(14), "Information"]["track.start"] == 375
    for part in ("Positions 11–30 of 40", "rows 1–20, positions 1 to 36", "Sequences 1–13 of 100"):
        assert part in captions
