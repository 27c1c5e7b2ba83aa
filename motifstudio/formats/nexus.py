"""The character matrix of a NEXUS file. Biopython's parser cannot report or be cancelled."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby, takewhile

import numpy as np

from motifstudio.core.alphabet import DNA, PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted
from motifstudio.formats.collector import Collector
from motifstudio.formats.text import Text

SIGNATURE = r"(?i)\A#NEXUS"

_LINE_END = "\n"
_WORD = re.compile(r"""'(?:[^']|'')*+'|"[^"]*+"|[^\s\[\];=]+|\S""")
_BRACKET = re.compile(r"[\[\]]")
_SEVERAL = re.compile(r"[({]([A-Za-z,]*+)[)}]")
"""A cell with more than one state, such as {AG}."""
_CODES = {frozenset(bases): code for code, bases in DNA.others.items() if code != "X"}
_MISFIT = "The MATRIX does not fit its DIMENSIONS. The file is cut short or damaged."

Words = Iterator[str]
Row = tuple[str, str]


def read_nexus(text: Text, notices: list[str], progress: Progress) -> Sequences:
    words = _words(text, progress)
    stated = _up_to_the_matrix(words)
    kind = stated.get("datatype", "dna").lower()
    if kind not in ("dna", "rna", "nucleotide", "protein"):
        raise UserError(f"Its data type is {quoted(kind)}, not DNA, RNA or protein.")
    if _is_on(stated, "transpose") or _is_on(stated, "nolabels"):
        raise UserError("Its MATRIX is transposed or has no names. Save it as FASTA.")
    count, width = _size(stated, "ntax"), _size(stated, "nchar")
    lines, is_protein = _lines(_command(words)), kind == "protein"
    if _is_on(stated, "interleave"):
        rows = _interleaved(lines, count, is_protein)
    else:
        rows = _whole(lines, width, is_protein)

    marks = {stated.get("gap", ""): "-", stated.get("missing", ""): "?"}
    symbols = {ord(mark): meaning for mark, meaning in marks.items() if len(mark) == 1}
    collector, first = Collector(), ""
    for name, letters in rows:
        progress.check()
        if len(letters) != width:
            raise UserError(_MISFIT)
        first = first or letters
        letters = _matched(letters, first, stated.get("matchchar", ""))
        collector.add([name], [letters.translate(symbols)])
    if len(collector.names) != count or (collector.lengths != width).any():
        raise UserError(_MISFIT)
    if others := sum(word.lower() == "matrix" for word in words):
        notices.append(f"Opened the first MATRIX, and left {counted(others, 'other')}.")
    return collector.finish(notices, progress, PROTEIN if is_protein else None)


def _words(text: Text, progress: Progress) -> Words:
    """The file's words without comments, which may nest and run over lines."""
    depth = 0
    for _, line in text.lines():
        at = 0
        while found := (_BRACKET if depth else _WORD).search(line, at):
            progress.check()
            at = found.end()
            if found[0] == "[":
                depth += 1
            elif depth:
                depth -= 1
            else:
                yield found[0]
        yield _LINE_END


def _command(words: Words) -> Words:
    """The remaining words of the current command."""
    return takewhile(lambda word: word != ";", words)


def _up_to_the_matrix(words: Words) -> dict[str, str]:
    """What DIMENSIONS and FORMAT say. Trees and programs' own blocks are passed over."""
    stated: dict[str, str] = {}
    block = ""
    for word in map(str.lower, words):
        if word in (_LINE_END, ";", "#nexus"):
            continue
        if word == "matrix" and block in ("data", "characters"):
            return stated
        rest = (each for each in _command(words) if each != _LINE_END)
        if word == "begin":
            block = next(rest, "").lower()
        elif word in ("dimensions", "format") and block in ("data", "characters", "taxa"):
            stated |= _options(rest)
        for _ in rest:
            pass
    raise UserError("This NEXUS file has no MATRIX of sequences, or is cut short.")


def _options(words: Words) -> dict[str, str]:
    options, key = {}, ""
    for word in words:
        if word == "=":
            options[key] = _unquoted(next(words, ""))
        else:
            options[key := word.lower()] = "yes"
    return options


def _is_on(stated: dict[str, str], key: str) -> bool:
    return stated.get(key, "no").lower() != "no"


def _size(stated: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,9}", stated.get(key, "")[:20]):
        raise UserError(f"Its DIMENSIONS must give {key.upper()} as a whole number above 0.")
    return int(stated[key][:20])


def _unquoted(word: str) -> str:
    is_quoted = len(word) > 1 and word[0] == word[-1] and word[0] in "'\""
    return word[1:-1].replace("''", "'") if is_quoted else word


def _lines(words: Words) -> Iterator[list[str]]:
    return (list(line) for is_end, line in groupby(words, _LINE_END.__eq__) if not is_end)


def _whole(lines: Iterator[list[str]], width: int, is_protein: bool) -> Iterator[Row]:
    """A name, and then its letters over any number of lines."""
    for name, *words in lines:
        letters = _cells(words, is_protein)
        while len(letters) < width and (words := next(lines, [])):
            letters += _cells(words, is_protein)
        yield _unquoted(name), letters


def _interleaved(lines: Iterator[list[str]], count: int, is_protein: bool) -> Iterator[Row]:
    """Later blocks may list the taxa in another order, and write a space as an underscore."""
    rows: list[tuple[str, bytearray]] = []
    waiting: dict[str, deque[bytearray]] = {}
    for word, *words in lines:
        name = _unquoted(word)
        namesakes = waiting.setdefault(name.replace(" ", "_").lower(), deque())
        if len(rows) < count:
            letters = bytearray()
            rows.append((name, letters))
        elif namesakes:
            letters = namesakes.popleft()
        else:
            raise UserError(f"{quoted(name)} is not in the MATRIX’s first block. {_MISFIT}")
        letters += _cells(words, is_protein).encode()
        namesakes.append(letters)
    return ((name, letters.decode()) for name, letters in rows)


def _cells(words: list[str], is_protein: bool) -> str:
    return _SEVERAL.sub(lambda cell: _one_code(cell[1], is_protein), "".join(words))


def _one_code(states: str, is_protein: bool) -> str:
    letters = states.upper().replace(",", "")
    if len(set(letters)) == 1:
        return letters[0]
    return "X" if is_protein else _CODES.get(frozenset(letters.replace("U", "T")), "N")


def _matched(letters: str, first: str, mark: str) -> str:
    """Replaces each MATCHCHAR with the first row's letter."""
    if len(mark) != 1 or mark not in letters:
        return letters
    own, model = (np.frombuffer(row.encode("utf-32-le"), "<u4") for row in (letters, first))
    return np.where(own == ord(mark), model, own).tobytes().decode("utf-32-le")
