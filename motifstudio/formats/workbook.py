"""The sheets of a workbook (.xlsx, .xlsb, .xls or .ods), each as the text that it would export."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.wording import quoted
from motifstudio.formats.letters import is_mostly_bases
from motifstudio.formats.text import MAX_SIZE, NOT_TEXT

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ROWS_A_STEP = 1000


def is_workbook(path: Path) -> bool:
    """By its container, since MACS calls its plain text “.xls”. A pipe is left unread."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) in (_ZIP, _COMPOUND_FILE)
    except OSError:
        return False  # Opening it as text will say why.


class Workbook:
    def __init__(self, path: Path) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _refusing(NOT_TEXT), path.open("rb") as file:
            if _unpacked_size(path) > MAX_SIZE:
                raise UserError("Unpacked, it is over the limit of 1 GB. Save one sheet as CSV.")
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.names = [sheet.name for sheet in sheets]
        """Hidden sheets come last."""

    def lines(self, name: str, progress: Progress) -> list[str]:
        """One for each row from the first, so that a line's number is the row's."""
        with _refusing(f"The sheet {quoted(name)} is damaged or too large. Save it as CSV."):
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python()
        lines = [""] * (sheet.start or (0, 0))[0]
        for start, end in progress.chunks(len(rows), _ROWS_A_STEP):
            lines += map(_line, rows[start:end])
        return lines


def title_rows(lines: list[str]) -> int:
    """How many rows of one cell at most stand above the first that has several."""
    return next((index for index, line in enumerate(lines) if "\t" in line.strip("\t")), 0)


def is_legend(head: str) -> bool:
    """Whether most lines end in a word, as on a sheet that explains the others."""
    lines = head.splitlines()
    words = [re.search(r"\s([A-Z]?[a-z]+)\.?$", line[-50:]) for line in lines]
    return 2 * sum(not is_mostly_bases(word[1]) for word in words if word) > len(lines)


def _unpacked_size(path: Path) -> int:
    if not zipfile.is_zipfile(path):
        return path.stat().st_size
    with zipfile.ZipFile(path) as archive:
        return sum(member.file_size for member in archive.infolist())


def _line(row: Sequence[object]) -> str:
    cells = [
        str(int(value) if isinstance(value, float) and value.is_integer() else value)
        for value in row
    ]
    if len(cells) == 1:
        return cells[0]  # It may be a whole FASTA record.
    return "\t".join(map(_cell, cells)).rstrip("\t")


def _cell(text: str) -> str:
    text = " ".join(text.split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


@contextmanager
def _refusing(message: str) -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    try:
        yield
    except PasswordError as error:
        raise UserError("The workbook has a password. Save a copy without one.") from error
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        raise UserError(message) from error
