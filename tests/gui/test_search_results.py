"""Unproven candidates, and what a search set aside, in the window."""

from PySide6.QtCore import Qt

from motifstudio.gui.views.sites.site_table import SiteTable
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


def test_tables_and_exports_give_genome_positions(app, tmp_path):
    starts = [1000 * (i + 1) for i in range(70)]
    app.paste(
        "".join(
            f">p{i}::chr{i % 12 + 1}:{start}-{start + len(text)}(-)\n{text}\n"
            for i, (start, text) in enumerate(zip(starts, reads(), strict=True))
        )
    )
    app.run("Find motifs…")
    app.settle()
    (table,) = app.view.findChildren(SiteTable)
    shown = {column.title: column.values for column in table.records.columns}
    listed = app.view.table()()
    assert list(shown["Start"]) == list(listed["genome_start"])
    assert list(shown["±"]) == list(listed["genome_strand"]) != list(listed["strand"])
    assert list(shown["Region"]) == [name.split("::")[0] for name in listed["sequence"]]
    table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.AscendingOrder)
    app.settle()
    order = [(int(shown["Chromosome"][i][3:]), shown["Start"][i]) for i in table.records.order]
    assert order == sorted(order)

    app.visit(Address(app.workspace.item.key))
    app.tab("Set aside")
    first = app.export_data("Export sites…", tmp_path / "aside.bed").read_text().splitlines()[0]
    end = 1000 + len(reads()[0])
    assert first == f"chr1\t{end - len(ADAPTER)}\t{end}\tflank_1\t0\t."
    assert not app.errors
