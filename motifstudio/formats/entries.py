"""The entries of a list or of a table's column: sequences, marked peptides, or missing values."""

import re
from collections import Counter
from collections.abc import Sequence

from motifstudio.core.wording import counted, quoted, some_of
from motifstudio.formats.choices import Questions
from motifstudio.formats.collector import only_symbols
from motifstudio.formats.letters import ONLY_PROTEIN, is_mostly_bases
from motifstudio.formats.modifications import Notation

REMOVED, LETTERS = "Removed", "Letters"

_NO_VALUE = re.compile(
    r"(?i)|-{1,3}|[.?–—]|[#<]?n[/.]?[ad][.>]?|nan|null|nil|none|missing|unknown|empty|blank|absent"
    r"|tb[ad]|failed|pending|undetermined|unavailable|undefined|#(?:value|ref|null)!|#name\?"
    r"|not?[ _](?:available|applicable|found|determined|detected|sequenced|data|seq(?:uence)?)"
    r"|(?:grand )?totals?:?|sum|mean|average"
)
"""What stands in a cell that has no value, or under the last row."""
_LONGEST_WORD = 20
_PRIMES = re.compile(r"^5['\u2032’]-?|-?3['\u2032’]$|-3$")
_SEVERAL = re.compile(r"([A-Za-z_]{5,})(?:; ?[A-Za-z_]{5,})+")
_BASES = re.compile(r"[ACGTUNacgtun.-]{4,}")
_NOT_A_BASE = re.compile(f"(?i)[{ONLY_PROTEIN.replace('*', '')}]")


def is_no_value(text: str) -> bool:
    return len(text) <= _LONGEST_WORD and _NO_VALUE.fullmatch(text) is not None


class Entries:
    """Reads each entry in the light of the first ones, and counts what it leaves out."""

    def __init__(self, sample: Sequence[str], may_be_wrapped: bool = False) -> None:
        """The last line of a wrapped sequence may be as short as any word."""
        self._sample = texts = [_first(text) for text in sample if not is_no_value(text)]
        bases = [text for text in texts if _BASES.fullmatch(text)]
        self._are_bases = 2 * len(bases) > len(texts) and len(set("".join(bases).upper())) > 2
        self._notation = None if self._are_bases else Notation.of(texts)
        self._in_capitals = 2 * sum(map(str.islower, texts)) < len(texts)
        lengths = [len(self._residues(text)) for text in texts] or [0]
        self._lengths = range(1 if may_be_wrapped else min(lengths), max(lengths) + 1)
        self._missing: Counter[str] = Counter()
        self._changed = self._several = 0
        self._example = ""

    def ask(self, questions: Questions) -> None:
        """Let the user overrule marks that could also be letters."""
        if any(only_symbols(text) and self._residues(text) != text for text in self._sample):
            meaning = questions.choose("marks", (REMOVED, LETTERS), REMOVED)
            self._notation = self._notation if meaning == REMOVED else Notation()

    def letters(self, text: str) -> str | None:
        """An entry's sequence: empty if it has none, and None if it is faulty."""
        if self._is_missing(text):
            return ""
        if text.isalpha() and text.isupper() and text.isascii():
            letters = text
        elif not only_symbols(letters := self._residues(_first(text))):
            return None
        is_peptide = self._are_bases and _NOT_A_BASE.search(letters)
        return None if is_peptide and not is_mostly_bases(letters) else letters

    def take(self, text: str) -> str | None:
        """As `letters`, and counted for the notices."""
        if self._are_bases and text and not text.strip("ACGTUacgtu"):
            return text
        letters = self.letters(text)
        if letters == "":
            self._missing[text] += 1
        elif letters and letters != text:
            self._several += ";" in text and _SEVERAL.fullmatch(text) is not None
            if letters != _first(text):
                self._changed += 1
                self._example = self._example or f"{quoted(text)} is read as {quoted(letters)}"
        return letters

    def notices(self) -> list[str]:
        notices = []
        if self._changed:
            notices.append(
                f"Took the modifications, flanking residues or end marks off "
                f"{counted(self._changed, 'peptide')}: {self._example}."
            )
        if self._several:
            notices.append(
                f"Took the first sequence in {counted(self._several, 'row')} with several "
                f"parted by “;”."
            )
        if self._missing:
            words = [word for word in self._missing if word]
            which = f" ({some_of(words, len(words))})" if words else ""
            rows = counted(self._missing.total(), "row")
            notices.append(f"Skipped {rows} with no sequence{which}.")
        return notices

    def _residues(self, text: str) -> str:
        return self._notation.residues(text) if self._notation else text

    def _is_missing(self, text: str) -> bool:
        """MISSING and MEAN are also peptides, and count as such among others like them."""
        if len(text) > _LONGEST_WORD:
            return False
        is_in_case = text.isupper() if self._in_capitals else text.islower()
        if not _NO_VALUE.fullmatch(text):
            is_word = self._are_bases and text.isalpha() and not is_mostly_bases(text)
            return is_word and not is_in_case and _NOT_A_BASE.search(text) is not None
        if len(text) not in self._lengths or not only_symbols(text):
            return True
        if not text.isalpha():
            return False
        if self._are_bases:
            return not is_mostly_bases(text)
        return not is_in_case or re.search("(?i)[BOU]", text) is not None


def _first(text: str) -> str:
    """MaxQuant lists a window for each protein of a group, that of the leading protein first."""
    if text.isalpha():
        return text
    several = _SEVERAL.fullmatch(text)
    # A table's cell has lost its last prime with its quotation marks.
    unprimed = _PRIMES.sub("", text + "'" if re.fullmatch(r"5\W.*3", text) else text)
    return several[1] if several else unprimed
