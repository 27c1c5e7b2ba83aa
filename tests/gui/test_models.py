import numpy as np
import pytest

from motifstudio.analyses.build_hmm.trace import State
from motifstudio.engine.models.hmm.profile import MATCH
from motifstudio.project.address import Address


@pytest.fixture
def weird(app, examples):
    app.drop(examples / "weird.txt")


def test_clicking_a_pair_names_its_phantoms(app, weird):
    app.tab("Dependence")
    view = app.view
    app.drag(view.canvas, view.canvas.figure.pair_centre(0, 1).toTuple())
    assert view.canvas.figure.pair == (0, 1)
    app.drag(view.canvas, view.canvas.figure.pair_centre(3, 4).toTuple())
    assert "R then H: predicted 24%, seen 0 of 100" in view.verdict.text()
    assert dict(bar[:2] for bar in view.detail.figure.bars) == {
        "RD": 60,
        "RH": 0,
        "QD": 0,
        "QH": 40,
    }


def test_clicking_a_letter_splits_the_logo_and_selects_its_rows(app, weird):
    app.tab("Dependence")
    view, letters = app.view, app.view.canvas.figure.letters_area
    app.drag(view.canvas, (view.canvas.figure.to_x(3.5), letters.bottom() - 0.2 * letters.height()))
    having, lacking = (figure.logo for figure, _ in view.detail.figure.parts)
    assert [logo.letters[logo.counts[4].argmax()] for logo in (having, lacking)] == ["H", "D"]
    assert np.flatnonzero(view.selection.rows).tolist() == list(range(60, 100))


def test_an_insertion_sinks_the_matrix_and_not_the_hmm(app, weird):
    app.tab("Try a sequence")
    real = app.view.presenter.tried.costs
    app.type(app.view.entry, "WETIRD")
    inserted = app.view.presenter.tried.costs
    assert inserted["matrix"].bits < 0 < inserted["branched"].bits < real["branched"].bits
    assert app.view.canvases["branched"].figure.score.notes == {2: "inserted"}


def test_the_models_view_marks_what_only_independent_columns_invent(app, weird):
    app.tab("Models")
    samples = app.view.samples.figure.samples
    assert samples["matrix"].share > 0.3 > 0.1 > samples["branched"].share
    assert (
        min(app.view.bars.figure.messages, key=lambda m: m.total_bits).name
        in app.view.headline.text()
    )


def test_a_motifs_sites_can_be_modelled_and_split(app):
    app.example("crp_promoters.fa")
    report = app.view.report
    app.tab("Dependence")
    app.view.split(0, 3)
    app.settle()
    app.tab("Sites")
    chosen = np.flatnonzero(app.view.presenter.selected_sites)
    assert chosen.tolist() == [
        s for s in np.flatnonzero(report.believed) if report.letters(s)[0] == "T"
    ]


def test_clicking_a_state_selects_the_sequences_in_its_lane(app):
    app.example("weird.txt")
    view = app.view
    view.weights.setCurrentIndex(1)
    assert view.figure.overlay.counts[:, 3, MATCH, MATCH].tolist() == [60, 40]
    app.drag(view.canvas, view.figure.band(0, 1).centre(State(MATCH, 4)).toTuple())
    app.visit(Address(view.item.parent))
    assert np.flatnonzero(app.view.figure.block.selected_rows).tolist() == list(range(60, 100))


def test_the_posterior_puts_the_extra_letter_in_the_insert_state(app):
    app.example("weird.txt")
    app.tab("Posterior")
    assert app.view.presenter.posterior.insert[2].argmax() == 1
    assert app.view.presenter.posterior.match[[0, 1, 3, 4, 5]].argmax(axis=1).tolist() == [
        0,
        1,
        2,
        3,
        4,
    ]


@pytest.mark.parametrize("command", ["Refine with indels", "Build HMM…"])
def test_a_motif_becomes_an_alignment_with_an_hmm(app, command):
    app.example("crp_promoters.fa")
    app.run(command) if command.endswith("…") else app.command(command)
    app.settle()
    assert (app.view.title, app.errors) == ("Path", [])
    assert len(app.workspace.input.content.sequences) >= 18
    assert app.view.figure.trace.bits > 0


def test_an_hmm_finds_its_domain_twice_in_a_protein(app, examples):
    app.drop(examples / "fn3.sto")
    domain = app.view.sequences.ungapped.text(3)
    app.run("Build HMM…")
    app.settle()
    hmm = app.workspace.address
    spacer = "".join(np.random.default_rng(0).choice(list("ACDEFGHIKLMNPQRSTVWY"), 120))
    app.paste(f">two\n{spacer}{domain}{spacer}{domain}\n")
    app.visit(hmm)
    app.run("Search with HMM…", max_e_value=1e-3)
    app.settle()
    assert sorted(app.view.presenter.content.start) == pytest.approx(
        [120, 240 + len(domain)], abs=3
    )
    assert app.view.canvas.figure.trace.bits > 30
