"""HMMER3 text profiles. A branched model is one profile for each lane."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile

import numpy as np

from motifstudio.core.alphabet import DNA, PROTEIN, RNA
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.wording import counted, quoted
from motifstudio.engine.information import relative_entropy
from motifstudio.engine.models.background import background
from motifstudio.engine.models.hmm.profile import (
    DELETE,
    INSERT,
    MATCH,
    MOST_LANES,
    BranchedHmm,
    ProfileHmm,
    normalised_moves,
)
from motifstudio.formats.motifs import one_word
from motifstudio.formats.text import Lines, Text

SIGNATURE = r"\AHMMER\d"
MOST_STATES = 50_000

_ALPHABETS = {"amino": PROTEIN, "dna": DNA, "rna": RNA}
_MOVES = np.array([[0, 0, 0, 1, 1, 2, 2], [0, 1, 2, 0, 1, 0, 2]])
"""From and to, of the seven in a file. HMMER has none between an insert and a delete state."""
_LEAST_PROBABILITY = 1e-9
"""Stands in for zero, so that every sequence has a path."""
_LANE = re.compile(r"Lane \d+ of (\d{1,9}), share (0\.0{0,12}[1-9]\d*|1\.0+)")
_CUT_SHORT = "It ends in the middle of a profile. Download or copy it again."

# Where HMMER's three scores of random sequence lie, fitted to hmmbuild's own simulations to within
# about 0.3 bits. The terms are 1, log2(length), 1 / length, and a state's mean bits and their log2.
_PROTEIN_STATS = {
    "MSV": (-2.53, -1.0, -4.09, -0.49, 1.52),
    "VITERBI": (-2.85, -1.0, -2.34, -0.49, 1.53),
    "FORWARD": (1.24, -0.96, 1.48, -0.71, 0.22),
}
_NUCLEOTIDE_STATS = {
    "MSV": (-0.27, -1.01, -11.4, -1.24, 1.99),
    "VITERBI": (-0.42, -1.06, -9.47, -1.37, 2.33),
    "FORWARD": (3.84, -1.0, -6.45, -1.93, 0.31),
}


@dataclass(frozen=True, eq=False)
class HmmFile:
    name: str
    model: BranchedHmm
    """The file's first model."""
    count: int

    @property
    def matrix(self) -> Motif:
        """The match states' letters, averaged over the lanes."""
        match = np.average([lane.match for lane in self.model.lanes], 0, self.model.shares)
        return Motif(self.name, self.model.alphabet, match, sites_known=False)


def read_hmmer(text: Text, notices: list[str], progress: Progress) -> HmmFile:
    if not text.head.lstrip().startswith("HMMER3"):
        raise UserError("Only HMMER3 profiles can be opened. Convert it with hmmconvert.")
    lines = ((number, line) for number, line in text.lines() if line)
    header, first = _profile(lines)
    name, profiles, shares = header.get("NAME", "unnamed"), [first], [1.0]
    if lane := _LANE.fullmatch(header.get("DESC", "")):
        name, shares = name.removesuffix(".lane1"), [float(lane[2])]
        for _ in range(min(int(lane[1]), MOST_LANES) - 1):
            header, profile = _profile(lines)
            lane = _LANE.fullmatch(header.get("DESC", ""))
            if not lane or (profile.alphabet, profile.length) != (first.alphabet, first.length):
                raise UserError(f"The lanes of {quoted(name)} do not belong together.")
            profiles.append(profile)
            shares.append(float(lane[2]))
    if others := sum(line == "//" for _, line in lines):
        notices.append(
            f"Opened {quoted(name)}, and left {counted(others, 'other profile')}. "
            f"hmmfetch takes one out of a file."
        )
    return HmmFile(name, BranchedHmm(tuple(profiles), np.array(shares) / sum(shares)), 1 + others)


def hmmer(name: str, model: BranchedHmm) -> Iterator[str]:
    count, name = len(model.lanes), one_word(name)
    for number, (lane, share) in enumerate(zip(model.lanes, model.shares, strict=True), 1):
        yield "HMMER3/f [Motif Studio]\n"
        if count == 1:
            yield f"NAME  {name}\n"
        else:
            yield f"NAME  {name}.lane{number}\nDESC  Lane {number} of {count}, share {share:.9f}\n"
        yield from _header(lane)
        yield from _nodes(lane)
        yield "//\n"


def _profile(lines: Lines) -> tuple[dict[str, str], ProfileHmm]:
    tagged = (line.partition(" ") for _, line in lines)
    header = {tag: rest.strip() for tag, _, rest in takewhile(lambda t: t[0] != "HMM", tagged)}
    if next(lines, None) is None:  # The names of the moves.
        raise UserError(_CUT_SHORT)
    alphabet = _ALPHABETS.get(header.get("ALPH", "").lower())
    if alphabet is None:
        raise UserError("Its ALPH line must say amino, DNA or RNA.")
    stated = header.get("LENG", "")
    if not re.fullmatch(r"[0-9]{1,9}", stated) or not 1 <= int(stated) <= MOST_STATES:
        raise UserError(f"Its LENG line must give from 1 to {MOST_STATES:,} states.")
    length, size = int(stated), alphabet.size
    body = dropwhile(lambda line: line[1].lstrip().startswith("COMPO"), lines)
    match, moves, mapped = np.empty((length, size)), np.zeros((length + 1, 3, 3)), []
    for node in range(length + 1):
        if node > 0:
            match[node - 1], notes = _probabilities(body, 1, size)
            mapped.append(int(notes[0]) if notes and re.fullmatch(r"[0-9]{1,9}", notes[0]) else 0)
        _probabilities(body, 0, size)  # Insert states emit the background here.
        moves[node, *_MOVES], _ = _probabilities(body, 0, 7)
    number, last = next(body, (0, ""))
    if last != "//":
        raise UserError(f"Line {number:,} should end the profile." if number else _CUT_SHORT)
    is_mapped = (np.diff([0, *mapped]) > 0).all()
    columns = np.array(mapped) - 1 if is_mapped else np.arange(length)
    match = match.clip(min=_LEAST_PROBABILITY)
    match /= match.sum(axis=1, keepdims=True)
    moves = normalised_moves(moves.clip(min=_LEAST_PROBABILITY))
    return header, ProfileHmm(alphabet, columns, match, background(alphabet), moves)


def _probabilities(lines: Lines, skip: int, count: int) -> tuple[list[float], list[str]]:
    """Probabilities from the next line's negative logarithms, and the words after them."""
    number, line = next(lines, (0, ""))
    if not number:
        raise UserError(_CUT_SHORT)
    words = line.split()[skip:]
    try:
        costs = [math.inf if word == "*" else float(word) for word in words[:count]]
    except ValueError:
        costs = []
    if len(costs) != count or not all(cost > -1e-3 for cost in costs):
        raise UserError(
            f"Line {number:,} should hold {count} numbers, but has {quoted(line.strip())}."
        )
    return [math.exp(-cost) for cost in costs], words[count:]


def _header(profile: ProfileHmm) -> Iterator[str]:
    alphabet, length = profile.alphabet, profile.length
    yield f"LENG  {length}\n"
    if alphabet.is_nucleotide:
        yield f"MAXL  {2 * length + 20}\n"
    yield f"ALPH  {alphabet.label if alphabet.is_nucleotide else 'amino'}\n"
    yield "RF    no\nMM    no\nCONS  yes\nCS    no\nMAP   yes\n"
    bits = max(float(relative_entropy(profile.match, profile.background).mean()), 0.1)
    terms = (1, math.log2(length), 1 / length, bits, math.log2(bits))
    slope = math.log(2) + 1.44 / (length * bits)
    for stage, weights in (_NUCLEOTIDE_STATS if alphabet.is_nucleotide else _PROTEIN_STATS).items():
        yield f"STATS LOCAL {stage:<8} {np.dot(terms, weights):8.4f} {slope:8.5f}\n"


def _nodes(profile: ProfileHmm) -> Iterator[str]:
    residues, moves = profile.alphabet.residues, profile.transitions.copy()
    moves[:, INSERT, DELETE] = moves[:, DELETE, INSERT] = 0
    moves[0, DELETE, MATCH] = 1
    moves /= moves.sum(axis=2, keepdims=True)
    yield _row("HMM    ", residues)
    yield _row("", (f"{'mid'[a]}->{'mid'[b]}" for a, b in _MOVES.T))
    yield _row("COMPO", _costs(profile.match.mean(axis=0)))
    inserts = _row("", _costs(profile.background))
    for node in range(profile.length + 1):
        if node > 0:
            match = profile.match[node - 1]
            best = residues[match.argmax()]
            sure = match.max() >= (0.9 if profile.alphabet.is_nucleotide else 0.5)
            notes = f"{profile.columns[node - 1] + 1} {best if sure else best.lower()} - - -"
            yield _row(str(node), [*_costs(match), notes])
        yield inserts
        yield _row("", _costs(moves[node, *_MOVES]))


def _costs(probabilities: Floats) -> list[str]:
    return [f"{-math.log(p):z.5f}" if p > 0 else "*" for p in probabilities.tolist()]


def _row(label: str, cells: Iterable[str]) -> str:
    return f"{label:>7} " + "".join(f" {cell:>8}" for cell in cells) + "\n"
