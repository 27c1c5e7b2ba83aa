"""Views say that nothing was found only when something was looked for."""

from motifstudio.analyses.compare import repeats
from tests.analyses.test_compare import UBIQUITIN


def test_a_proteins_repeats_are_shown_only_if_looked_for(app):
    app.paste(f">UBB\n{UBIQUITIN * 3}C\n")
    app.run("Compare models…")
    app.settle()
    app.tab("Information")
    assert "3 tandem copies of 76 residues" in app.view.headline.text()
    app.view.choose(0)
    app.settle()
    copy, source = app.view.copies.figure.rows
    assert copy.text == source.text == UBIQUITIN * 2
    app.run("Compare models…", models="null,markov0")
    app.settle()
    app.tab("Information")
    assert app.view.headline.text().endswith(repeats.NOT_SEARCHED)


def test_a_blank_logo_is_like_no_known_motif(app):
    app.paste("AAAAAAAA\nCCCCCCCC\nGGGGGGGG\nTTTTTTTT\n" * 10)
    app.tab("Known")
    assert (app.view.presenter.matches, app.errors) == ((), [])
    assert "too little information" in app.view.headline.text()
    assert "too little information" in app.view.caption()
