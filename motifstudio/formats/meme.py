"""MEME's minimal motif format. Biopython's reader would round the probabilities to counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from motifstudio.engine.alphabet import DNA, PROTEIN, Alphabet
from motifstudio.engine.arrays import Floats
from motifstudio.engine.errors import UserError
from motifstudio.engine.matrices import CountMatrix
from motifstudio.engine.progress import Progress
from motifstudio.formats.motifs import (
    ROUNDING,
    alphabet_of,
    check_size,
    finish,
    matrix_row,
    probabilities,
    title,
)
from motifstudio.formats.text import Lines, Text
from motifstudio.formats.wording import counted, quoted, some_of

SIGNATURE = r"^[ \t]*(MEME version \d|letter-probability matrix)"

_STATED = re.compile(r"\b(w|nsites)\s*=\s*(\S+)")
_STARTS_WITH_NUMBER = re.compile(r"[-+]?\.?\d")


@dataclass
class _Motif:
    name: str
    description: str
    alphabet: Alphabet | None
    stated: dict[str, float] = field(default_factory=dict)
    rows: list[list[float]] = field(default_factory=list)


def read_meme(text: Text, notices: list[str], progress: Progress) -> tuple[CountMatrix, ...]:
    matrices, rescaled = [], []
    guessed = False
    for motif in _motifs(text):
        guessed |= motif.alphabet is None
        matrices.append(_matrix(motif))
        check_size(motifs=len(matrices))
        if any(abs(sum(row) - 1) > ROUNDING for row in motif.rows):
            rescaled.append(motif.name)
    if not matrices:
        raise UserError("This MEME file holds no motifs.")
    if guessed:
        notices.append(f"No alphabet is stated; {matrices[0].alphabet.label} fits the columns.")
    if rescaled:
        notices.append(f"Rescaled rows that do not sum to 1 in {some_of(rescaled, len(rescaled))}.")
    return finish(matrices, notices, progress)


def meme(
    matrices: Sequence[CountMatrix],
    background: Floats,
    both_strands: bool,
    alphabet: Alphabet | None = None,
) -> Iterator[str]:
    """`alphabet` is needed only to tell RNA from DNA when there are no matrices."""
    alphabet = matrices[0].alphabet if matrices else alphabet or _alphabet_for(len(background))
    if any(matrix.alphabet is not alphabet for matrix in matrices):
        raise UserError("A MEME file has one alphabet. Export each kind of motif separately.")
    yield f"MEME version 4\n\nALPHABET= {alphabet.residues}\n\n"
    if alphabet.is_nucleotide:
        yield "strands: + -\n\n" if both_strands and alphabet is DNA else "strands: +\n\n"
    shares = zip(alphabet.residues, background / background.sum(), strict=True)
    yield "Background letter frequencies\n"
    yield " ".join(f"{letter} {_decimal(share)}" for letter, share in shares) + "\n"
    for matrix in matrices:
        # A whole number, since several programs read no other.
        depth = max(round(matrix.counts.sum(axis=1).max()), 1)
        sites = f" nsites= {depth} E= 0" if matrix.sites_known else ""
        yield f"\nMOTIF {title(matrix)}\n"
        yield f"letter-probability matrix: alength= {alphabet.size} w= {matrix.width}{sites}\n"
        for row in probabilities(matrix):
            yield " " + " ".join(map(_decimal, row)) + "\n"


def _decimal(probability: float) -> str:
    return np.format_float_positional(probability, 12, min_digits=6)


def _motifs(text: Text) -> Iterator[_Motif]:
    alphabet, motif, in_matrix = None, None, False
    lines = text.lines()
    for number, line in lines:
        line = line.lstrip()
        if motif and in_matrix and _STARTS_WITH_NUMBER.match(line):
            motif.rows.append(matrix_row(number, line))
            check_size(width=len(motif.rows))
        elif line.startswith("letter-probability matrix"):
            if motif is None or motif.rows:
                raise UserError(f"The matrix on line {number:,} needs a MOTIF line above it.")
            motif.stated = {key: matrix_row(number, v)[0] for key, v in _STATED.findall(line)}
            in_matrix = True
        elif line and not line.startswith("#"):
            in_matrix = False
            if line.startswith("ALPHABET"):
                alphabet = _stated_alphabet(line, lines)
            elif header := re.match(r"MOTIF\s+(\S+)(?:\s+(?!width\s*=)(\S+))?", line):
                if motif:
                    yield motif
                motif = _Motif(header[1], header[2] or "", alphabet)
    if motif:
        yield motif


def _stated_alphabet(line: str, lines: Lines) -> Alphabet:
    """Either `ALPHABET= ACGT`, or a definition with a line for each letter or pair."""
    if short := re.fullmatch(r"ALPHABET\s*=\s*(\S+)", line):
        letters = short[1].upper()
    else:
        letters = ""
        for _, definition in lines:
            if definition.startswith(("END ALPHABET", "*****")):
                break
            symbols = re.sub(r'"[^"]*"|#.*', "", definition)
            if "=" not in symbols:
                letters += "".join(
                    word for word in symbols.replace("~", " ").split() if len(word) == 1
                )
        letters = "".join(sorted(letters))
    alphabet = alphabet_of(letters)
    if alphabet is None or alphabet.residues != letters:
        raise UserError(
            f"Its alphabet, {quoted(letters)}, is not ACGT, ACGU or the 20 amino acids in "
            f"alphabetical order."
        )
    return alphabet


def _alphabet_for(size: int) -> Alphabet:
    return PROTEIN if size == PROTEIN.size else DNA


def _matrix(motif: _Motif) -> CountMatrix:
    name, rows = quoted(motif.name), motif.rows
    if not rows:
        raise UserError(f"Motif {name} has no letter-probability matrix.")
    if (width := motif.stated.get("w", len(rows))) != len(rows):
        raise UserError(
            f"Motif {name} has {counted(len(rows), 'row')} where its header says {width:g}. "
            f"The file is cut short or damaged."
        )
    alphabet = motif.alphabet or _alphabet_for(len(rows[0]))
    if any(len(row) != alphabet.size or not any(row) for row in rows):
        raise UserError(f"Each row of motif {name} needs {alphabet.size} probabilities, not all 0.")
    shares = np.array(rows)
    shares /= shares.sum(axis=1, keepdims=True)
    sites = motif.stated.get("nsites", 0)
    counts = shares * (sites or 1)
    return CountMatrix(motif.name, alphabet, counts, sites > 0, motif.description)
