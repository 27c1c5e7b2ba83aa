"""Letters and their one-byte codes, ordered residues, gap, then ambiguity codes and stop."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from motifstudio.core.arrays import Codes, Floats

AlphabetName = Literal["dna", "rna", "protein"]

GAP_CHARACTERS = "-._~"
STOP = "*"
INVALID = 255
"""What `Alphabet.encode` gives for a character that is not in the alphabet."""


@dataclass(frozen=True, eq=False)
class Alphabet:
    """
    >>> DNA.decode(DNA.encode(b"acgu.N"))
    'ACGT-N'
    """

    name: AlphabetName
    label: str
    residues: str
    others: Mapping[str, str]
    """Every symbol after the gap, with the residues that it may stand for."""
    synonyms: Mapping[str, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.residues)

    @property
    def gap(self) -> int:
        return self.size

    @property
    def is_nucleotide(self) -> bool:
        return self.name != "protein"

    @property
    def unit(self) -> str:
        return "base" if self.is_nucleotide else "residue"

    @cached_property
    def symbols(self) -> str:
        """The character of each code."""
        return self.residues + "-" + "".join(self.others)

    @cached_property
    def shares(self) -> Floats:
        """(symbols, residues): each symbol spread evenly over its meanings; 0 for gap, stop."""
        meanings = [*self.residues, "", *self.others.values()]
        return np.array(
            [[(r in meant) / max(len(meant), 1) for r in self.residues] for meant in meanings]
        )

    @cached_property
    def complement(self) -> Codes:
        """The code of each nucleotide code's complement. For residues it is `3 - code`."""
        a, c, g, t = tuple(self.residues)
        paired = str.maketrans(f"{a}{c}{g}{t}RYKMBVDH", f"{t}{g}{c}{a}YRMKVBHD")
        return self.encode(self.symbols.translate(paired).encode())

    @cached_property
    def _encoding(self) -> bytes:
        codes = {symbol: code for code, symbol in enumerate(self.symbols)}
        codes |= dict.fromkeys(GAP_CHARACTERS, self.gap)
        codes |= {synonym: codes[symbol] for synonym, symbol in self.synonyms.items()}
        return bytes(codes.get(bytes([b]).upper().decode("latin-1"), INVALID) for b in range(256))

    def encode(self, letters: bytes | bytearray) -> Codes:
        """Codes for letters of either case; anything else becomes `INVALID`."""
        # A bytearray keeps the result writable, and numba compiles again for a read-only array.
        return np.frombuffer(bytearray(letters).translate(self._encoding), np.uint8)

    def check(self, codes: Codes) -> None:
        """Kernels check no bounds, so this comes first."""
        if codes.max(initial=0) >= len(self.symbols):
            raise ValueError("a code is outside the alphabet")

    def decode(self, codes: Codes) -> str:
        return codes.tobytes().translate(self.symbols.encode().ljust(256, b"?")).decode()


def _nucleotides(name: AlphabetName, fourth: str, synonym: str) -> Alphabet:
    iupac = "R:AG Y:CT S:CG W:AT K:GT M:AC B:CGT D:AGT H:ACT V:ACG N:ACGT X:ACGT"
    others = {entry[0]: entry[2:].replace("T", fourth) for entry in iupac.split()}
    return Alphabet(name, name.upper(), "ACG" + fourth, others, {synonym: fourth, "?": "N"})


_AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"

DNA = _nucleotides("dna", "T", "U")
RNA = _nucleotides("rna", "U", "T")
PROTEIN = Alphabet(
    "protein",
    "Protein",
    _AMINO_ACIDS,
    {"B": "DN", "Z": "EQ", "J": "IL", "U": "C", "O": "K", "X": _AMINO_ACIDS, STOP: ""},
    {"?": "X"},
)
ALPHABETS: Mapping[AlphabetName, Alphabet] = {a.name: a for a in (DNA, RNA, PROTEIN)}
