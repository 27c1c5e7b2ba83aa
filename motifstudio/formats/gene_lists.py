"""Lists of gene names or IDs, which nothing marks and which often spell peptides."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted
from motifstudio.formats.choices import Questions
from motifstudio.formats.letters import is_mostly_bases
from motifstudio.formats.text import Text

FORMAT = "Gene list"
NAMES, SEQUENCES = "Gene names", "Sequences"
AS_NAMES = {"list": NAMES}
"""The answers that read any bare list as names."""
MOST_NAMES = 500_000

_SEPARATOR = re.compile(r"[\s,;]+")
_PADDING = " \"'“”‘’"
_LOOKS_LIKE_A_NAME = re.compile(
    r"[a-z]{3}[A-Z]\d?|[A-Z][a-z]{2}[A-Z]"  # recA, RecA
    r"|[A-Za-z][A-Za-z_-]{0,9}\d[\w.-]{0,17}"  # TP53, b0001, YAL001C, ENSG00000141510.18
)
_SHORT_WORD = re.compile(r"[A-Za-z][A-Za-z-]{1,7}")
_HEADING = re.compile(
    r"(?i)(?:(?:ensembl|external|hgnc|mgi)[ _.]?)?"
    r"(?:(?:gene|locus|orf)s?(?:[ _.]?(?:stable )?(?:name|symbol|id|tag|list)s?)?|symbols?):?"
)
_SAMPLE = 200


@dataclass(frozen=True, eq=False)
class GeneList:
    names: Sequence[str]
    notices: tuple[str, ...] = ()
    format: str = FORMAT

    @property
    def summary(self) -> str:
        return counted(len(self.names), "name")


def is_gene_list(head: str, questions: Questions, could_be_sequences: bool) -> bool:
    """Short words could be either, so the guess can be overruled."""
    if "list" in questions.answers:
        return questions.choose("list", (NAMES, SEQUENCES), NAMES) == NAMES
    lines = _filled(head.split("\n")[:_SAMPLE])
    names, heading = _names(lines)
    if not names or (could_be_sequences and heading and len(_cells(lines[0])) > 1):
        return False
    telling = sum(bool(_LOOKS_LIKE_A_NAME.fullmatch(name)) for name in names)
    words = [name for name in names if _SHORT_WORD.fullmatch(name)]
    others = sum(not _fits(name) for name in names)
    if not heading and (5 * others > len(names) or (words and is_mostly_bases("".join(words)))):
        return False
    # RECA and MYC are shorter than the peptides that anyone lists, and not of one length.
    is_short = bool(words) and median(map(len, words)) <= 5
    is_ragged = len(set(map(len, words))) > 1 or bool(re.search("(?i)[BJOUZ]", "".join(words)))
    has_one_case = "".join(words).isupper() or "".join(words).islower()
    is_list = len(words) > 2 and has_one_case and _one_a_cell(lines)
    is_named = 2 * telling > len(names) or (telling > 0 and is_short and _one_a_cell(lines))
    guess = bool(heading) or is_named or (is_short and is_ragged and is_list)
    if could_be_sequences and (guess or (is_short and is_list)):
        questions.choose("list", (NAMES, SEQUENCES), NAMES if guess else SEQUENCES)
    return guess


def _fits(name: str) -> bool:
    return bool(_LOOKS_LIKE_A_NAME.fullmatch(name) or _SHORT_WORD.fullmatch(name))


def _one_a_cell(lines: list[str]) -> bool:
    """Unlike a sentence."""
    return not any(" " in cell for line in lines for cell in _cells(line))


def read_gene_list(text: Text, notices: list[str], progress: Progress) -> GeneList:
    lines = []
    for _, line in text.lines():
        lines.append(line)
        if len(lines) > MOST_NAMES:
            raise UserError(f"It is over the limit of {MOST_NAMES:,} names.")
    names, heading = _names(_filled(lines), notices)
    if not names:
        raise UserError("It lists no genes.")
    if heading:
        notices.append(f"Read the names under {quoted(heading)}.")
    return GeneList(names)


def _filled(lines: Iterable[str]) -> list[str]:
    return [line for line in lines if line.strip() and not line.startswith("#")]


def _cells(line: str) -> list[str]:
    delimiter = next((each for each in "\t,;" if each in line), ",")
    try:
        return [cell.strip(_PADDING) for cell in next(csv.reader([line], delimiter=delimiter))]
    except csv.Error:
        return [line]


def _names(lines: list[str], notices: list[str] | None = None) -> tuple[list[str], str]:
    """The column with a heading such as “gene”, or a table's first, or else every word."""
    if not lines:
        return [], ""
    top = _cells(lines[0])
    headed = [index for index, cell in enumerate(top) if _HEADING.fullmatch(cell)]
    if headed and len(top) > 1 and len(lines) > 1:
        rows = map(_cells, lines[1:])
        cells = (cell for row in rows for cell in row[headed[0] : headed[0] + 1])
        return list(filter(None, cells)), top[headed[0]]
    heading = top[0] if headed and len(top) == 1 else ""
    body = lines[bool(heading) :]
    words = [[w.strip(_PADDING) for w in _SEPARATOR.split(line.strip())] for line in body]
    if notices is not None and len(words) > 1 and all(map(_has_a_value, words[1:_SAMPLE])):
        notices.append("Read the first column.")
        words = [row[:1] for row in words]
    return [word for row in words for word in row if word], heading


def _has_a_value(row: list[str]) -> bool:
    return any(re.fullmatch(r"-?\d*[.,]\d+(?:[eE]-?\d+)?|NA", cell) for cell in row[1:])
