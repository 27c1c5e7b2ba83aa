"""Variants: VCF, and changes as people type them, such as chr1:1234 A>G."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.regions import NO_SUMMIT, Regions
from motifstudio.core.wording import counted, quoted
from motifstudio.formats.region_rows import Region, gathered, position
from motifstudio.formats.text import Text

EXAMPLE = "chr1:1234 A>G"
SYMBOLIC = "symbolic"
"""The kind of an allele that is not spelled out: <DEL>, a breakend, * or a dot."""

_BASES = "(?i:[ACGTUN]+)"
# A dash parts the alleles only as in 1-55-A-G, since "site-1 AC-GT" is a sequence with a gap.
_CHANGE = (
    r"(?P<name>[^\s>#]\S*?)[:\- \t]+(?:g\.)?(?P<position>\d[\d,]*)(?:(?P<joint>[:-])|[: \t]*)"
    rf"(?P<ref>{_BASES})(?: *(?:->|[>→/]) *|(?P=joint))"
    rf"(?P<alts>(?:{_BASES}|-)(?:[,/](?:{_BASES}|-))*)(?:[ \t]+(?P<id>\S+))?"
)
SIGNATURE = (
    r'\A"?##fileformat=VCF|^#?CHROM\s+POS\s+ID\s+REF\s+ALT\b'
    r"|\A[^\s>]\S*\t\d+\t(?:\.|rs\d+)\t[ACGTN]+\t[ACGTN,]+(?:\t|$)"
)
TYPED_SIGNATURE = rf"\A(?=[^\n]{{1,1000}}$){_CHANGE}[ \t]*$"
_LETTERS = re.compile(r"[A-Za-z]*")
_LONGEST_SHOWN = 12


@dataclass(frozen=True, eq=False, kw_only=True)
class Variants(Regions):
    """One for each ALT. Its region is that of its REF, and its label is its ID, if it has one."""

    refs: Sequence[str]
    alts: Sequence[str]

    @property
    def summary(self) -> str:
        return counted(len(self), "variant")

    def change(self, index: int) -> str:
        """As it would be typed, with long alleles cut short."""
        alleles = (self.refs[index], self.alts[index] or "-")
        ref, alt = (a if len(a) <= _LONGEST_SHOWN else f"{a[:_LONGEST_SHOWN]}…" for a in alleles)
        return f"{self.names[index]}:{self.starts[index] + 1} {ref}>{alt}"

    def id(self, index: int) -> str:
        return self.labels[index] or self.change(index)

    def title(self, index: int) -> str:
        """Unlike its ID, this tells it from the other ALTs of its line."""
        return ", ".join(filter(None, [self.labels[index], self.change(index)]))


class _Line(NamedTuple):
    name: str
    position: int
    id: str
    ref: str
    alts: list[str]


def trimmed(ref: str, alt: str) -> tuple[int, str, str]:
    """Where in REF the change starts, and the two alleles without the letters that they share.

    Letters that only pad a line to its longest allele go first, so that an allele is the same
    change on a line of its own.

    >>> trimmed("CAA", "CA"), trimmed("CA", "C"), trimmed("AT", "GT"), trimmed("G", "TG")
    ((1, 'A', ''), (1, 'A', ''), (0, 'A', 'G'), (0, '', 'T'))
    """
    shortest, head, tail = min(len(ref), len(alt)), 0, 0
    while tail < shortest - 1 and ref[-1 - tail] == alt[-1 - tail]:
        tail += 1
    while head + tail < shortest and ref[head] == alt[head]:
        head += 1
    tail += head + tail < shortest and ref[-1 - tail] == alt[-1 - tail]
    return head, ref[head : len(ref) - tail], alt[head : len(alt) - tail]


def read_vcf(text: Text, notices: list[str], progress: Progress) -> Variants:
    return _variants(_vcf_lines(text), notices)


def read_changes(text: Text, notices: list[str], progress: Progress) -> Variants:
    return _variants((_typed(line) for _, line in text.lines() if line), notices)


def is_change(text: str) -> bool:
    return re.search(TYPED_SIGNATURE, text) is not None


def of_change(typed: str) -> Variants:
    """
    >>> [of_change(typed).id(0) for typed in ("chr1:1,234 a>g", "1-55-CA-C", "X:g.7C>T rs1")]
    ['chr1:1234 A>G', '1:55 CA>C', 'rs1']
    """
    return _variants([_typed(typed)], [])


def _typed(line: str) -> _Line:
    found = re.fullmatch(_CHANGE, line.strip())
    if not found or (at := position(found["position"])) is None:
        raise UserError(
            f"{quoted(line)} is not a change such as {EXAMPLE}. Write an insertion with the base "
            "before it, as in chr1:1234 A>AGT."
        )
    alts = re.split("[,/]", found["alts"])
    return _Line(found["name"], at, found["id"] or "", found["ref"], alts)


def _vcf_lines(text: Text) -> Iterator[_Line]:
    for number, line in text.lines():
        if not line or line.startswith(("#", '"#')):
            continue
        # A spreadsheet quotes the cells that have commas.
        cells = [cell.strip('" ') for cell in line.split("\t" if "\t" in line else None, 5)[:5]]
        if cells[:2] == ["CHROM", "POS"]:
            continue
        if len(cells) < 5 or (at := position(cells[1])) is None or not cells[3]:
            raise UserError(
                f"Line {number:,} needs CHROM, POS, ID, REF and ALT, but is {quoted(line)}."
            )
        name, _, id, ref, alts = cells
        yield _Line(name, at, "" if id == "." else id, ref, [a or "." for a in alts.split(",")])


def _variants(lines: Iterable[_Line], notices: list[str]) -> Variants:
    refs: list[str] = []
    alts: list[str] = []
    several = 0

    def regions() -> Iterator[Region]:
        nonlocal several
        for name, at, id, ref, alleles in lines:
            several += len(alleles) > 1
            for alt in alleles:
                alt = "" if alt == "-" else alt.upper() if alt.isalpha() else alt
                refs.append(ref := ref.upper())
                alts.append(alt)
                yield Region(name, at - 1, at - 1 + len(ref), 0, NO_SUMMIT, _kind(ref, alt), id)

    found = gathered(regions())
    if not refs:
        raise UserError("It holds no variants.")
    if several:
        notices.append(f"Each ALT counts as a variant, on {counted(several, 'line')} with several.")
    columns = found.names, found.starts, found.ends, found.strands, found.kinds, found.labels
    return Variants(*columns, found.summits, refs=refs, alts=alts)


def _kind(ref: str, alt: str) -> str:
    if not _LETTERS.fullmatch(alt):
        return SYMBOLIC
    _, lost, gained = trimmed(ref, alt)
    if len(lost) == len(gained):
        return {0: "no change", 1: "SNV"}.get(len(lost), "MNV")
    return "complex" if lost and gained else "deletion" if lost else "insertion"
