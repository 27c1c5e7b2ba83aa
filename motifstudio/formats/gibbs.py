"""Output of the classic Gibbs Motif Sampler, versions 2 and 3."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from motifstudio.core.alphabet import DNA, PROTEIN, Alphabet
from motifstudio.core.arrays import Floats
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted
from motifstudio.engine import classic
from motifstudio.engine.classic import ClassicMotif, ClassicRun, Solution
from motifstudio.formats.collector import MOST_SEQUENCES
from motifstudio.formats.letters import ONLY_PROTEIN
from motifstudio.formats.motifs import check_size, matrix_row
from motifstudio.formats.text import MAX_SIZE, Text

SIGNATURE = r"^[ \t]*(Gibbs\s\d\.\d+\.\d|=+ (MAP MAXIMIZATION|NEAR OPTIMAL|CENTROID) RESULTS)"

_BANNERS = {
    "NEAR OPTIMAL RESULTS": classic.NEAR_OPTIMAL,
    "MAP MAXIMIZATION RESULTS": classic.MAP,
    "CENTROID RESULTS": classic.CENTROID,
}
_SITE = re.compile(
    r"(?P<sequence>[1-9]\d*),\s*\d+\s+(?P<left>[1-9]\d*)\s+(?:(?P<before>[a-z]+)\s+)?"
    r"(?P<site>[A-Z]+)\s+(?:(?P<after>[a-z]+)\s+)?(?P<right>[1-9]\d*)\s+(?P<value>\d\.\d+)"
    r"(?:\s+[FR]\b(?!\S))?\s*(?P<name>\S*)"
)
_FACT = re.compile(
    r"(?:.* )?(Gibbs|nNumMotifs|dPseudoSiteWt|RevComplement|nAlphaLen|Total sequence length)"
    r"[\s=:]+(\d{1,12}(?:\.\d+)*(?:\s*,\s*\d{1,12})*)"
)
_ROUNDS_TO_ZERO = 0.0005
"""Probabilities are printed to three decimals, and none is really 0."""


class _Site(NamedTuple):
    sequence: int
    start: int
    end: int
    reverse: bool


@dataclass
class _List:
    """One motif in one solution."""

    sites: dict[_Site, float] = field(default_factory=dict)
    stated: int | None = None
    letters: str = ""
    """The order of the matrix's columns, which is not alphabetical."""
    rows: dict[int, list[float]] = field(default_factory=dict)
    background: list[float] = field(default_factory=list)


@dataclass
class _Output:
    facts: dict[str, str] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    motifs: dict[str, dict[str, _List]] = field(default_factory=dict)
    stretches: dict[_Site, str] = field(default_factory=dict)
    """Each site with its flanks, as it reads on its own strand."""

    def list_of(self, motif: str, solution: str) -> _List:
        return self.motifs.setdefault(motif, {}).setdefault(solution, _List())


def read_gibbs(text: Text, notices: list[str], progress: Progress) -> ClassicRun:
    output = _parse(text)
    facts, alphabet = output.facts, _alphabet(output)
    motifs = []
    for label, lists in output.motifs.items():
        _check_complete(label, lists)
        if any(listed.sites for listed in lists.values()):
            motifs.append(_motif(f"Motif {label}", lists, alphabet, progress))
        else:
            notices.append(f"Motif {label} has no sites.")
    if not motifs:
        raise UserError(
            "This Gibbs Motif Sampler output lists no sites. Either the run found none, or the "
            "file is cut short."
        )
    if "Elapsed" not in facts:
        notices.append("The closing “Elapsed time” is missing, so the file may be cut short.")
    notices.append(
        "The file holds only the sites and their flanks. Other letters are shown as "
        f"{alphabet.decode(alphabet.encode(b'?'))}"
        + (", and each sequence’s length is a guess." if len(output.names) > 1 else ".")
    )
    guesses, weight = facts.get("nNumMotifs"), facts.get("dPseudoSiteWt", "")
    return ClassicRun(
        _rebuilt(output, motifs, alphabet, progress),
        tuple(motifs),
        both_strands=alphabet is DNA and facts.get("RevComplement") != "0",
        version=facts.get("Gibbs", ""),
        guessed_sites=sum(map(int, re.findall(r"\d+", guesses))) if guesses else None,
        guess_weight=float(weight) if re.fullmatch(r"0\.\d+", weight) else None,
    )


def _parse(text: Text) -> _Output:
    output = _Output()
    section = solution = previous = ""
    motif = "a"
    for number, line in text.lines():
        line = line.strip()
        if banner := _BANNERS.get(line.strip("= ")):
            section, solution, motif = banner, banner, "a"
        elif line.startswith("Elapsed time"):
            output.facts["Elapsed"] = line
        elif not section:
            if name := re.match(r"#([1-9]\d{0,11})\s+(\S+)", line):
                output.names[int(name[1]) - 1] = name[2]
            elif fact := _FACT.match(line[:200]):
                output.facts[fact[1]] = fact[2]
        elif title := re.fullmatch(r"MOTIF (\w+)", line):
            motif, solution = title[1], section
        elif title := re.fullmatch(r"=+\s+Motif (\w+)\s+=+", line):
            motif = title[1]
        elif "ELEMENTS OCCURRING GREATER" in line:
            solution = classic.FREQUENCY
        elif row := _SITE.match(line):
            output.list_of(motif, solution).sites[_site(number, row, output)] = float(row["value"])
        elif stated := re.fullmatch(r"Num (?:Motifs|Sites): (\d{1,12})", line):
            output.list_of(motif, solution).stated = int(stated[1])
        elif line.startswith("Pos. #") and not line.endswith("Info"):
            listed = output.list_of(motif, solution)
            listed.letters, listed.rows = "".join(line.split()[2:]).upper(), {}
        elif row := re.fullmatch(r"([1-9]\d{0,5}) *\|((?:\s+\d\.\d{3})+)", line):
            output.list_of(motif, solution).rows[int(row[1]) - 1] = matrix_row(number, row[2])
        # The frequency solution's background is printed wrongly, with negative values.
        elif line and previous == "Background probability model" and solution != classic.FREQUENCY:
            output.list_of(motif, solution).background = matrix_row(number, line)
        previous = line or previous
    return output


def _site(number: int, row: re.Match[str], output: _Output) -> _Site:
    """On the reverse strand, the left end is the greater."""
    sequence, left, right = (int(row[key][:12]) for key in ("sequence", "left", "right"))
    site = _Site(sequence - 1, min(left, right) - 1, max(left, right), left > right)
    before, after = row["before"] or "", row["after"] or ""
    lower, upper = map(len, (after, before) if site.reverse else (before, after))
    if site.end - site.start != len(row["site"]) or lower > site.start:
        raise UserError(
            f"The ends on line {number:,} do not fit its site, {quoted(row['site'])}. "
            f"The file is damaged."
        )
    check_size(width=len(row["site"]))
    stretch = site._replace(start=site.start - lower, end=site.end + upper)
    output.stretches[stretch] = before + row["site"] + after
    output.names.setdefault(site.sequence, row["name"] or str(sequence))
    return site


def _alphabet(output: _Output) -> Alphabet:
    if size := output.facts.get("nAlphaLen"):
        return PROTEIN if size == str(PROTEIN.size) else DNA
    letters = set("".join(output.stretches.values()).upper())
    return PROTEIN if letters & set(ONLY_PROTEIN) else DNA


def _check_complete(label: str, lists: dict[str, _List]) -> None:
    for solution, listed in lists.items():
        if listed.stated != len(listed.sites) and (listed.stated or listed.sites):
            raise UserError(
                f"The {solution} of motif {label} has {counted(len(listed.sites), 'site')}, and "
                f"its count is {listed.stated or 'missing'}. The file is cut short or damaged."
            )


def _motif(
    name: str, lists: dict[str, _List], alphabet: Alphabet, progress: Progress
) -> ClassicMotif:
    filled = {key: lists[key] for key in classic.SOLUTIONS if key in lists and lists[key].sites}
    sites = sorted({site for listed in filled.values() for site in listed.sites})
    solutions = []
    for solution, listed in filled.items():
        progress.check()
        solutions.append(Solution(solution, np.array([listed.sites.get(s, np.nan) for s in sites])))
    sequence, start, end, reverse = np.array(sites, np.int64).T.copy()
    if reverse.any() and not alphabet.is_nucleotide:
        raise UserError(f"{name} has a protein site that runs backwards. The file is damaged.")
    model = _model(filled.values(), int((end - start).max()), alphabet)
    return ClassicMotif(name, sequence, start, end, reverse > 0, tuple(solutions), *model)


def _model(
    lists: Iterable[_List], width: int, alphabet: Alphabet
) -> tuple[Floats, Floats] | tuple[None, None]:
    """Log ratios and background. A fragmented motif has rows only for the columns that it uses."""
    listed = next((each for each in lists if each.rows and each.background), None)
    if listed is None:
        return None, None
    rows = [listed.background, *listed.rows.values()]
    fits = sorted(listed.letters) == sorted(alphabet.residues) and max(listed.rows) < width
    if not fits or any(len(row) != alphabet.size for row in rows):
        raise UserError("A probability model does not fit its sites. The file is damaged.")
    order = [listed.letters.index(letter) for letter in alphabet.residues]
    printed = np.maximum(np.array(rows)[:, order], _ROUNDS_TO_ZERO)
    log_ratios = np.zeros((width, alphabet.size))
    log_ratios[list(listed.rows)] = np.log2(printed[1:] / printed[0])
    return log_ratios, printed[0] / printed[0].sum()


def _rebuilt(
    output: _Output, motifs: list[ClassicMotif], alphabet: Alphabet, progress: Progress
) -> Sequences:
    """Only the total length is stated, so each sequence is at least as long as their average."""
    count = max(output.names) + 1
    if count > MOST_SEQUENCES:
        raise UserError(f"It is over the limit of {MOST_SEQUENCES:,} sequences.")
    total = re.match(r"\d+", output.facts.get("Total sequence length", ""))
    lengths = np.full(count, int(total[0]) // count if total else 1)
    for stretch in output.stretches:
        lengths[stretch.sequence] = max(lengths[stretch.sequence], stretch.end)
    for motif in motifs:
        np.maximum.at(lengths, motif.sequence, motif.start + motif.width)
    offsets = np.concatenate(([0], lengths.cumsum()))
    if offsets[-1] > MAX_SIZE:
        raise UserError(f"Its sequences are over the limit of {MAX_SIZE:,} letters.")
    codes = np.full(offsets[-1], alphabet.encode(b"?")[0])
    for (sequence, start, end, reverse), letters in output.stretches.items():
        progress.check()
        known = np.minimum(alphabet.encode(letters.encode()), len(alphabet.symbols) - 1)
        codes[offsets[sequence] :][start:end] = (
            alphabet.complement[known[::-1]] if reverse else known
        )
    names = [output.names.get(index, str(index + 1)) for index in range(count)]
    return Sequences(alphabet, codes, offsets, names)
