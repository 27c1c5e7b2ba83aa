"""Workbooks, written by another library, read as their text would."""

import zipfile

import openpyxl
import pytest

from motifstudio.core.errors import UserError
from motifstudio.formats.reading import read_file

PEPTIDES = [["Table S1"], [], ["Peptide", "Reads"], ["RRApSVAEL", 12], ["KRQpSVELH", 3.5]]
LEGEND = [["Supplementary data"], ["Column", "Meaning"], ["Peptide", "What was found"]]


@pytest.fixture
def saved(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(path := tmp_path / "book.dat")
        return path

    return save


def test_the_first_sheet_with_data_opens_and_the_others_are_a_choice(saved):
    path = saved(Empty=[], Legend=LEGEND, Peptides=PEPTIDES, Sites=[["ACGTAC"], ["ACGTAA"]])
    reading = read_file(path, answers={"counts": "Reads"})
    assert (reading.content.text(1), reading.content.weights.tolist()) == ("KRQSVELH", [12, 3.5])
    assert reading.notices[0] == "Read the sheet “Peptides”, one of 4."
    assert reading.choices[0][2:] == (("Empty", "Legend", "Peptides", "Sites"), "Peptides")
    assert read_file(path, answers={"sheet": "sites"}).content.text(1) == "ACGTAA"
    with pytest.raises(UserError, match="no column of it holds sequences"):
        read_file(path, answers={"sheet": "Legend"})


@pytest.mark.parametrize("title", [[], [["Table S2. What we found"], []]])
@pytest.mark.parametrize("margin", [[], [None]])
def test_matrices_regions_and_fasta(saved, title, margin):
    def content(*rows):
        return read_file(saved(Sheet=[margin + row for row in [*title, *rows]])).content

    (matrix,) = content(["A", 1, 0], ["C", 2, 0], ["G", 3, 8], ["T", 2, 0])
    assert matrix.counts.tolist() == [[1, 2, 3, 2], [0, 0, 8, 0]]
    regions = content(["chr1", 100, 200], ["chr2", 123456789, 123456799])
    assert regions.starts.tolist() == [100, 123456789]
    assert content([">a"], ["ACGT"], [">b\nACGA"]).names == ["a", "b"]


def test_an_error_names_the_row(saved):
    with pytest.raises(UserError, match="Line 8 has “AC1T”"):
        read_file(saved(Sheet=[[], [], *PEPTIDES, ["AC1T", 1]]))


def test_text_that_is_called_xls(tmp_path):
    (path := tmp_path / "sites.xls").write_text("ACGT\nACGA\n")
    assert len(read_file(path).content) == 2


def test_other_archives_and_damaged_workbooks_are_refused(saved, tmp_path):
    with zipfile.ZipFile(other := tmp_path / "paper.docx", "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    cut = saved(Sheet=PEPTIDES)
    cut.write_bytes(cut.read_bytes()[:2000])
    for path in (other, cut):
        with pytest.raises(UserError):
            read_file(path)
