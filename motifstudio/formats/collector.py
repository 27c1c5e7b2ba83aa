"""Gathers any reader's sequences into one buffer, which becomes their codes in place."""

from array import array
from collections.abc import Sequence
from string import ascii_letters

import numpy as np

from motifstudio.core.alphabet import GAP_CHARACTERS, STOP, Alphabet
from motifstudio.core.arrays import Codes, Flags, Ints
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted, some_of
from motifstudio.formats.letters import LetterCounts
from motifstudio.formats.text import steps

MOST_SEQUENCES = 20_000_000
SYMBOLS = ascii_letters + GAP_CHARACTERS + STOP + "?"
"""Every character that some alphabet accepts."""

_LETTERS_A_STEP = 1 << 18
_NAMES_A_STEP = 1 << 14


def only_symbols(text: str, also: str = "") -> bool:
    return text.isascii() and not text.encode().translate(None, (SYMBOLS + also).encode())


NOT_ALIGNED = "The sequences are not aligned"


class Collector:
    """White space and position numbers are dropped; any other stray character is refused."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._lengths = array("q")
        self._letters = bytearray()
        self._had_numbers = False

    @property
    def lengths(self) -> Ints:
        return np.array(self._lengths, np.int64)

    def add(self, names: Sequence[str], texts: Sequence[str]) -> None:
        if len(self.names) + len(names) > MOST_SEQUENCES:
            raise UserError(f"It is over the limit of {MOST_SEQUENCES:,} sequences. Split it.")
        self._lengths.extend(self._store(names, texts))
        self.names.extend(names)

    def extend(self, text: str) -> None:
        """Add to the latest sequence."""
        self._lengths[-1] += self._store(self.names[-1:], [text])[0]

    def join_all(self) -> None:
        """Make one sequence of all those added, which turned out to be its wrapped lines."""
        self.names = self.names[:1]
        self._lengths = array("q", [len(self._letters)])

    def finish(
        self, notices: list[str], progress: Progress, alphabet: Alphabet | None = None
    ) -> Sequences:
        letters = np.frombuffer(self._letters, np.uint8)
        counts = LetterCounts.of(letters, progress.part(0, 0.5))
        if not counts.letters:
            raise UserError("It holds no sequence letters.")
        if alphabet is None:
            alphabet = counts.likeliest_alphabet()
            notices += counts.doubts()
        notices += counts.oddities(alphabet)
        if self._had_numbers:
            notices.append("Skipped the numbers that stand among the letters.")
        names, lengths = _without_empty(self.names, self.lengths, notices, progress)
        notices += repeated_names(names, progress)
        notices += not_aligned(lengths)
        lowercase = np.empty(len(letters), np.bool_) if counts.lowercase else None
        _encode_in_place(letters, lowercase, alphabet, progress.part(0.5, 1))
        offsets = np.concatenate(([0], lengths.cumsum()))
        return Sequences(alphabet, letters, offsets, names, lowercase)

    def _store(self, names: Sequence[str], texts: Sequence[str]) -> list[int]:
        plain = [text.replace("\n", "") for text in texts]
        if not only_symbols(joined := "".join(plain)):
            plain = [self._tidied(name, text) for name, text in zip(names, texts, strict=True)]
            joined = "".join(plain)
        self._letters += joined.encode()
        return list(map(len, plain))

    def _tidied(self, name: str, text: str) -> str:
        words = text.split()
        kept = [word for word in words if not word.isdecimal()]
        self._had_numbers |= len(kept) < len(words)
        if only_symbols(letters := "".join(kept)):
            return letters
        at = next(i for i, character in enumerate(letters) if character not in SYMBOLS)
        raise UserError(
            f"Sequence {quoted(name)} contains {quoted(letters[at])}, which is not a base, a "
            f"residue or a gap. Correct it near {quoted(letters[max(at - 10, 0) : at + 11])}."
        )


def not_aligned(lengths: Ints) -> list[str]:
    """A notice if the lengths differ."""
    least, most = lengths.min(), lengths.max()
    notice = f"{NOT_ALIGNED}: their lengths run from {least:,} to {most:,}."
    return [notice] if least < most else []


def repeated_names(names: Sequence[str], progress: Progress) -> list[str]:
    """A notice if any repeat. Hashes are sorted, as growing a large set would hold the GIL."""
    hashes = np.empty(len(names), np.int64)
    for start, end in progress.chunks(len(names), _NAMES_A_STEP):
        hashes[start:end] = [hash(name) for name in names[start:end]]
    ordered = np.sort(hashes)
    progress.check()
    repeats = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(repeats):
        return []
    distinct = repeats[np.append(True, repeats[1:] != repeats[:-1])]
    examples = sorted(names[int((hashes == value).argmax())] for value in distinct[:3])
    return [f"Names used more than once: {some_of(examples, len(distinct))}. Every entry is kept."]


def _without_empty(
    names: list[str], lengths: Ints, notices: list[str], progress: Progress
) -> tuple[list[str], Ints]:
    empty = np.flatnonzero(lengths == 0)
    if not len(empty):
        return names, lengths
    examples = some_of([names[i] for i in empty[:3]], len(empty))
    notices.append(f"Skipped {counted(len(empty), 'record')} with no sequence: {examples}.")
    filled = np.flatnonzero(lengths)
    kept = []
    for start, end in progress.chunks(len(filled), _NAMES_A_STEP):
        kept += [names[i] for i in filled[start:end].tolist()]
    return kept, lengths[filled]


def _encode_in_place(
    letters: Codes, lowercase: Flags | None, alphabet: Alphabet, progress: Progress
) -> None:
    for step in steps(len(letters), _LETTERS_A_STEP, progress):
        if lowercase is not None:
            lowercase[step] = (letters[step] >= ord("a")) & (letters[step] <= ord("z"))
        letters[step] = alphabet.encode(letters[step].tobytes())
