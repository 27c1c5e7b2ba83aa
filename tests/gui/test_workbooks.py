import openpyxl

from motifstudio.gui.shell.import_note import ImportNote


def test_another_sheet_is_read_without_the_answers_about_the_last(app, qtbot, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Peptide", "Reads"], ["RRApSVAEL", 12], ["KRQpSVELH", 3]):
        book.active.append(row)
    sites = book.create_sheet("Sites")
    for row in (["Site", "Score"], ["ACGTAC", 1], ["ACGTAA", 2]):
        sites.append(row)
    book.save(path := tmp_path / "book.xlsx")

    def overrule(key, option):
        before = app.workspace.input.content
        note = next(note for note in app.window.findChildren(ImportNote) if note.isVisible())
        note.choices[key].textActivated.emit(option)
        qtbot.waitUntil(lambda: app.workspace.input.content is not before)
        return app.workspace.input.content.sequences

    app.drop(path)
    assert overrule("counts", "Reads").weights.tolist() == [12, 3]
    assert overrule("sheet", "Sites").text(1) == "ACGTAA"
