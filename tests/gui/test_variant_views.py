from PySide6.QtWidgets import QLineEdit

from motifstudio.analyses.common.dataset import RegionSet

GENOME = ">chr1\nGGACTCCATTTGCATAACAATGGCCTAGG\n"
VCF = "##fileformat=VCFv4.2\n1\t13\trs1\tC\tG\n1\t12\t<b>\tGCAT\tG\n1\t2\trs3\tT\tA\n"


def box(app, example):
    boxes = app.dialog.findChildren(QLineEdit)
    return next(each for each in boxes if example in each.placeholderText())


def test_from_a_vcf_or_a_typed_change_to_the_alleles(app):
    app.paste(GENOME)
    app.paste(">other\nACGTTGCA\n")
    app.paste(VCF)
    assert isinstance(app.workspace.item.content, RegionSet)
    app.command("Score variants…")
    app.type(box(app, "TGASTCA"), "ATTTGCAT")
    app.submit()
    assert "break 2 sites" in app.view.headline.text()
    app.type(app.view.finder, "RS1")
    app.click_row(app.view.rows, 0)
    ref, alt = app.view.canvas.figure.lines
    assert (ref.letters, alt.letters) == ("TCCATTTGCATAAC", "TCCATTTGGATAAC")
    app.tab("Not scored")
    assert app.view.table()()["genome"] == ["G"]

    app.command("Score variants…")
    app.type(box(app, "TGASTCA"), "ATTTGGAT")
    app.type(box(app, "A>G"), "chr1:13 C>G")
    app.submit()
    assert app.view.table()()["effect"] == ["made"]
    assert not app.errors
