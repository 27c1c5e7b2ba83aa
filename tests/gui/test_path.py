import numpy as np
from PySide6.QtCore import Qt

from motifstudio.analyses.build_hmm.trace import State
from motifstudio.engine.models.hmm.profile import MATCH


def path(app):
    return " ".join(str(step.state) for step in app.view.figure.trace.steps)


def test_wetird_takes_an_insertion_and_werd_a_deletion(app):
    app.example("weird.txt")
    assert path(app) == "M1 M2 I2 M3 M4 M5"
    app.type(app.view.entry, "werd")
    assert path(app) == "M1 M2 D3 M4 M5"
    assert all(0.5 < step.confidence <= 1 + 1e-9 for step in app.view.figure.trace.steps)


def test_a_stray_character_is_named_and_no_stale_path_stays(app):
    app.example("weird.txt")
    app.type(app.view.entry, "WE1RD")
    assert "“1”" in app.view.headline.text()
    assert app.view.figure.trace is None


def test_the_row_selected_in_the_alignment_is_the_one_followed(app, examples, qtbot):
    app.drop(examples / "fn3.sto")
    block, names = app.view.figure.block, app.view.sequences.names
    app.drag(app.view.canvas, (20, block.header_height + 2.5 * block.cell_height))
    app.run("Build HMM…")
    app.settle()
    assert app.view.figure.trace.name == names[2]
    qtbot.keyClick(app.view.chooser, Qt.Key.Key_Down)
    assert app.view.figure.trace.name == names[3]


def test_500_states_wrap_at_a_readable_size_and_the_overview_jumps(app):
    row = "".join(np.random.default_rng(1).choice(list("ACDEFGHIKLMNPQRSTVWY"), 500))
    app.paste(f">a\n{row}\n>b\n{row}\n")
    app.run("Build HMM…")
    app.settle()
    figure, overview = app.view.figure, app.view.overview
    assert figure.column_width >= 44
    assert 490 not in figure.visible_columns()
    app.drag(overview, (overview.width() - figure.right - 26, 10))
    assert 490 in figure.visible_columns()


def test_match_states_follow_the_logos_numbering(app):
    app.paste("WEIRD\nWEIQH\n" * 5)
    app.view.options.form.editors["first_position"].write(-3)
    app.run("Build HMM…")
    app.settle()
    figure = app.view.figure
    assert "alignment column −2" in figure.describe(figure.band(0, 0).centre(State(MATCH, 2)))
    columns = app.view.table()()["column"]
    assert [column for column in columns if column is not None] == [-3, -2, -1, 0, 1]
