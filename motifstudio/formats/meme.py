"""MEME's minimal motif format. Biopython's reader would round the probabilities to counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from motifstudio.core.alphabet import DNA, PROTEIN, Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, printable, quoted, some_of
from motifstudio.formats import motifs
from motifstudio.formats.motifs import ROUNDING
from motifstudio.formats.numbers import number as stated_number
from motifstudio.formats.text import Lines, Text

SIGNATURE = r"^[ \t]*(MEME version \d|letter-probability matrix|log-odds matrix:)"

_STATED = re.compile(r"\b(w|nsites)\s*=\s*(\S+)")
_STARTS_WITH_NUMBER = re.compile(r"[-+]?\.?\d|-[iI]nf")
_SHARE = re.compile(r"(?<!\S)([A-Z])\s+(\S+)")


@dataclass
class _Motif:
    name: str
    description: str
    alphabet: Alphabet | None
    background: dict[str, float]
    both_strands: bool
    stated: dict[str, float] = field(default_factory=dict)
    rows: list[list[float]] = field(default_factory=list)
    log_odds: list[list[float]] = field(default_factory=list)
    """Used only for want of probabilities."""


@motifs.reader
def read_meme(text: Text, notices: list[str], progress: Progress) -> Iterator[Motif]:
    rescaled, guessed = [], None
    for motif in _motifs(text):
        yield (matrix := _matrix(motif))
        if motif.alphabet is None:
            guessed = guessed or matrix.alphabet
        if not matrix.contributions and any(abs(sum(row) - 1) > ROUNDING for row in motif.rows):
            rescaled.append(motif.name)
    if guessed:
        notices.append(f"No alphabet is stated; {guessed.label} fits the columns.")
    notices += motifs.rescaled_notice(rescaled)


def meme(
    matrices: Sequence[Motif],
    background: Floats,
    both_strands: bool,
    alphabet: Alphabet | None = None,
    remarks: Sequence[str] = (),
) -> Iterator[str]:
    """`alphabet` is needed only to tell RNA from DNA when there are no matrices."""
    alphabet = matrices[0].alphabet if matrices else alphabet or _alphabet_for(len(background))
    if any(matrix.alphabet is not alphabet for matrix in matrices):
        raise UserError("A MEME file has one alphabet. Export each kind of motif separately.")
    yield "MEME version 4\n\n"
    if remarks:  # MEME's own output has prose here, so its readers pass over it.
        yield "".join(f"# {printable(remark)}\n" for remark in remarks) + "\n"
    yield f"ALPHABET= {alphabet.residues}\n\n"
    if alphabet.is_nucleotide:
        yield "strands: + -\n\n" if both_strands and alphabet is DNA else "strands: +\n\n"
    shares = zip(alphabet.residues, background / background.sum(), strict=True)
    yield "Background letter frequencies\n"
    yield " ".join(f"{letter} {_decimal(share)}" for letter, share in shares) + "\n"
    for matrix, name in zip(matrices, _ids(matrices), strict=True):
        # A whole number, since several programs read no other.
        depth = max(round(matrix.counts.sum(axis=1).max()), 1)
        e_value = "0" if matrix.e_value is None else f"{matrix.e_value:.2e}"
        sites = f" nsites= {depth} E= {e_value}" if matrix.sites_known else ""
        yield f"\nMOTIF {motifs.title(replace(matrix, name=name))}\n"
        yield f"letter-probability matrix: alength= {alphabet.size} w= {matrix.width}{sites}\n"
        for row in matrix.probabilities:
            yield " " + " ".join(map(_decimal, row)) + "\n"


def renamings(matrices: Sequence[Motif]) -> list[str]:
    pairs = zip(matrices, _ids(matrices), strict=True)
    changed = [name for matrix, name in pairs if name != motifs.one_word(matrix.name)]
    notice = f"Numbered repeated IDs, as MEME needs: {some_of(changed, len(changed))}."
    return [notice] if changed else []


def _ids(matrices: Sequence[Motif]) -> list[str]:
    return motifs.distinct(motifs.one_word(matrix.name) for matrix in matrices)


def _decimal(probability: float) -> str:
    return np.format_float_positional(probability, 12, min_digits=6)


def _motifs(text: Text) -> Iterator[_Motif]:
    alphabet, motif, both_strands = None, None, True
    background: dict[str, float] = {}
    rows: list[list[float]] | None = None
    in_background = False
    lines = text.lines()
    for number, line in lines:
        line = line.lstrip()
        if rows is not None and _STARTS_WITH_NUMBER.match(line):
            rows.append(motifs.matrix_row(number, line, signed=True))
            motifs.check_size(width=len(rows))
        elif line.startswith(("letter-probability matrix", "log-odds matrix")):
            rows = (motif.log_odds if line.startswith("log") else motif.rows) if motif else None
            if motif is None or rows:
                raise UserError(f"The matrix on line {number:,} needs a MOTIF line above it.")
            motif.stated |= {
                key: motifs.matrix_row(number, v)[0] for key, v in _STATED.findall(line)
            }
        elif in_background and _SHARE.match(line):
            background |= {key: stated_number(v) or 0 for key, v in _SHARE.findall(line)}
        elif line and not line.startswith("#"):
            rows, in_background = None, line.startswith("Background letter frequencies")
            if line.startswith("ALPHABET"):
                alphabet = _stated_alphabet(line, lines)
            elif line.startswith("strands:"):
                both_strands = "-" in line
            elif header := re.match(r"MOTIF\s+(\S+)(?:\s+(?!width\s*=)(\S+))?", line):
                if motif:
                    yield motif
                motif = _Motif(header[1], header[2] or "", alphabet, dict(background), both_strands)
    if motif:
        yield motif


def _stated_alphabet(line: str, lines: Lines) -> Alphabet:
    """Either `ALPHABET= ACGT`, or a definition with a line for each letter or pair."""
    if short := re.fullmatch(r"ALPHABET\s*=\s*(\S+)", line):
        letters = short[1].upper()
    else:
        letters = ""
        for _, definition in lines:
            # MEME's full output has a row of stars both above and below the letters.
            if definition.lstrip().startswith(("END ALPHABET", "*****")) and letters:
                break
            symbols = re.sub(r'"[^"]*"|#.*', "", definition)
            if "=" not in symbols:
                letters += "".join(
                    word for word in symbols.replace("~", " ").split() if len(word) == 1
                )
        letters = "".join(sorted(letters))
    alphabet = motifs.alphabet_of(letters)
    if alphabet is None or alphabet.residues != letters:
        raise UserError(
            f"Its alphabet, {quoted(letters)}, is not ACGT, ACGU or the 20 amino acids in "
            f"alphabetical order."
        )
    return alphabet


def _alphabet_for(size: int) -> Alphabet:
    return PROTEIN if size == PROTEIN.size else DNA


def _matrix(motif: _Motif) -> Motif:
    name, rows = quoted(motif.name), motif.rows or motif.log_odds
    if not rows:
        raise UserError(f"Motif {name} has no letter-probability matrix.")
    if (width := motif.stated.get("w", len(rows))) != len(rows):
        raise UserError(
            f"Motif {name} has {counted(len(rows), 'row')} where its header says {width:g}. "
            f"The file is cut short or damaged."
        )
    alphabet = motif.alphabet or _alphabet_for(len(rows[0]))
    if any(len(row) != alphabet.size for row in rows):
        raise UserError(f"Each row of motif {name} needs {alphabet.size} probabilities.")
    heading, sites = f"{motif.name} {motif.description}", motif.stated.get("nsites", 0)
    matrix = motifs.probability_matrix(
        heading, alphabet.residues, np.array(rows), sites, motif.background
    )
    return replace(matrix, both_strands=motif.both_strands)
