"""Unproven candidates, and what a search set aside, in the window."""

from motifstudio.project.address import Address
from tests.gui.everything import dna, every_view
from tests.test_search_outputs import ADAPTER, reads


def search(app, texts):
    app.paste("".join(f">r{i}\n{text}\n" for i, text in enumerate(texts)))
    app.run("Find motifs…")
    app.settle()
    return app.workspace.item


def test_a_candidate_never_passes_for_a_motif(app):
    item = search(app, [dna(100, seed) for seed in range(20)])
    assert app.workspace.address == Address(item.key)
    assert app.view.headline.text().startswith("No motif here")
    first, seen = Address(item.key, 0), set()
    assert app.window.sidebar.entries[first].text(0).endswith("(unproven)")
    for (address, title), view in every_view(app):
        if address == first:
            seen.add(title)
            assert view.body.itemAt(0).widget().text().startswith("Unproven: E = ")
            assert "none is false" not in view.headline.text()
            assert view.unready or "unproven" in view.caption()
    assert seen >= {"Sites", "Chance", "Map", "Chains", "Known"}
    app.window.sidebar.entries[first].setText(0, "Mine (unproven)")
    app.wait_until(lambda: app.workspace.document[item.key].content.fits[0].name == "Mine")
    assert not app.errors


def test_exporting_all_motifs_leaves_candidates_out(app, tmp_path):
    item = search(app, reads())
    assert len(item.reports) > 1
    app.visit(Address(item.key))
    written = app.export_data("Export motifs…", tmp_path / "all.meme").read_text()
    assert written.count("\nMOTIF") == 1 and "E= 0\n" not in written


def test_what_was_set_aside_has_its_logo_and_places(app):
    app.visit(Address(search(app, reads()).key))
    assert ADAPTER in app.view.headline.text()
    app.tab("Set aside")
    view = app.view
    assert (len(view.presenter.figure.columns), view.places.model().rowCount()) == (18, 70)
    view.choose_option(view.presenter.family, 2)
    assert len(view.presenter.figure.columns) >= 80 and view.places.model().rowCount() == 9
    assert len(view.table()()["start"]) == 79
