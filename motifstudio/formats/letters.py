"""Guessing the alphabet from letter counts, and telling sequences from words and headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase
from typing import Self

import numpy as np

from motifstudio.core.alphabet import DNA, PROTEIN, RNA, STOP, Alphabet
from motifstudio.core.arrays import Codes, Ints
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted
from motifstudio.formats.text import steps

_BASES = "ACGTUN"
ONLY_PROTEIN = "EFIJLOPQZ" + STOP
_TELLING = ascii_uppercase.replace("X", "")
"""X masks both bases and residues, so it says nothing."""
_LIKELY_BASES, _SURELY_BASES = 0.75, 0.9
HEADING = re.compile(
    r"(?i)(?:(?:dna|rna|protein|peptide|aa|nt|binding|modified|stripped|annotated|sequence)"
    r"[ _.-]?)?"
    r"(?:seq|sequence|peptide|site|motif|k-?mer|window|primer|oligo|epitope|protein|dna|rna"
    r"|[hl]?cdr-?[hl]?[123][abhl]?|junction|substrate)s?(?:[ _.-]?(?:aa|nt|seq|alpha|beta))?"
)
PEPTIDE_OR_HEADING = re.compile(r"(?:LIGAND|ANTIGEN|TARGET|HIT|INSERT|VARIANT|FRAGMENT|TCR|CDR)S?")
_STEP = 1 << 18


@dataclass(frozen=True, eq=False)
class LetterCounts:
    counts: Ints
    """How often each byte occurs."""

    @classmethod
    def of(cls, letters: Codes, progress: Progress) -> Self:
        counts = np.zeros(256, np.int64)
        for step in steps(len(letters), _STEP, progress):
            counts += np.bincount(letters[step], minlength=256)
        return cls(counts)

    def count(self, symbols: str) -> int:
        """How often these letters occur, in upper or lower case."""
        return int(self.counts[list(set((symbols + symbols.lower()).encode()))].sum())

    def present(self, symbols: str) -> str:
        return ", ".join(symbol for symbol in symbols if self.count(symbol))

    @property
    def letters(self) -> int:
        return self.count(ascii_uppercase)

    @property
    def lowercase(self) -> int:
        return int(self.counts[list(ascii_lowercase.encode())].sum())

    @property
    def share_of_bases(self) -> float:
        return self.count(_BASES) / self.count(_TELLING) if self.count(_TELLING) else 1.0

    def likeliest_alphabet(self) -> Alphabet:
        if self.count(ONLY_PROTEIN) or self.share_of_bases < _LIKELY_BASES:
            return PROTEIN
        return RNA if self.count("U") > self.count("T") else DNA

    def doubts(self) -> list[str]:
        """A notice when the likeliest alphabet is a close call."""
        alphabet, share = self.likeliest_alphabet(), self.share_of_bases
        strangers = self.count(ONLY_PROTEIN)
        if strangers and share >= _SURELY_BASES:
            return [
                f"Read as protein because of {counted(strangers, 'letter')} "
                f"({self.present(ONLY_PROTEIN)}) that DNA and RNA lack; the rest look like bases."
            ]
        if not strangers and share < _SURELY_BASES:
            other = "protein" if alphabet.is_nucleotide else "DNA with ambiguity codes"
            chosen = alphabet.label if alphabet.is_nucleotide else alphabet.name
            verb = "is" if 1 in (self.count(_BASES), self.count(_TELLING)) else "are"
            return [
                f"Read as {chosen}, but it could be {other}: {self.count(_BASES):,} of "
                f"{counted(self.count(_TELLING), 'letter')} {verb} A, C, G, T, U or N."
            ]
        return []

    def oddities(self, alphabet: Alphabet) -> list[str]:
        notices = []
        if alphabet.is_nucleotide and self.count("T") and self.count("U"):
            notices.append(
                f"T and U are mixed ({self.count('T'):,} T, {self.count('U'):,} U); "
                f"both are read as {alphabet.residues[3]}."
            )
        ambiguous = "".join(alphabet.others).replace(STOP, "") + "?"
        if number := self.count(ambiguous):
            kind = "ambiguous letter" if alphabet.is_nucleotide else "ambiguous or rare letter"
            notices.append(f"Found {counted(number, kind)} ({self.present(ambiguous)}).")
        if number := self.count(STOP):
            notices.append(f"Found {counted(number, 'stop')} ({STOP}).")
        return notices


def is_mostly_bases(text: str) -> bool:
    return len(re.findall(f"(?i)[{_BASES}-]", text)) >= 0.8 * len(text)


def are_words(texts: Sequence[str]) -> bool:
    """Nearly any word is a valid peptide, but words are rich in letters that proteins all but lack.

    >>> are_words(["hello", "world"]), are_words(["weird", "weiqh"])
    (True, False)
    """
    letters = "".join(texts)
    if is_mostly_bases(letters):
        return False
    capitalised = all(re.fullmatch(r"[A-Z][a-z]+\.?", text) for text in texts)
    return capitalised or len(re.findall("[JObjouz]", letters)) > 0.03 * len(letters)


def could_be_sequence(name: str) -> bool:
    return re.fullmatch(r"[ACGTUNacgtun-]{4,}|[A-Z-]{7,}", name) is not None


def is_heading(first: str, others: list[str]) -> bool:
    """Most words are also valid peptides, so a heading is known by how it differs from the rest."""
    if not others or len(first) > 30:
        return False
    if HEADING.fullmatch(first):
        # PEPTIDE is also everyone's example of a peptide.
        return 2 * sum(a == b for a, b in zip(first, others[0], strict=False)) <= len(first)
    rest = "".join(others[len(others) // 2 :])
    if first.isupper() and len(first) == len(others[-1]):
        return False
    if PEPTIDE_OR_HEADING.fullmatch(first):
        return all(len(other) != len(first) for other in others)
    if is_mostly_bases(first):
        return False
    word_above_bases = is_mostly_bases(rest) and re.search(f"(?i)[{ONLY_PROTEIN}]", first)
    is_small = 2 * sum(map(str.islower, first)) > len(first) and len(first) != len(others[-1])
    in_capitals = sum(map(str.isupper, rest)) > 4 * sum(map(str.islower, rest))
    return bool(word_above_bases) or (in_capitals and (first.istitle() or is_small))
