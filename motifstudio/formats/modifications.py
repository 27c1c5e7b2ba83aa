"""Peptides as search engines and databases write them, with modifications and flanking residues."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from motifstudio.formats.letters import ONLY_PROTEIN, is_mostly_bases

LONGEST_PEPTIDE = 100
"""In residues. Among longer sequences a small letter, a dot or a star is taken as it stands."""
_LONGEST_TEXT = 2000

_FLANKED = re.compile(r"(?:[A-Z_*-]|\[[A-Z*-]+\])\.(.{2,})\.(?:[A-Z_*-]|\[[A-Z*-]+\])")
_UNDERSCORED = re.compile(r"_([^_]+)_")
_TERMINI = re.compile(r"(?:H|H2N|NH2|Ac|Biotin)-(.+)-(?:OH|COOH|NH2|CONH2|amide)")
_ENDINGS = re.compile(r" \+ .+|(?<=[A-Z\]])/-?\d+(?:\[.*\])?$|(?<=_)\.\d$|-(?:CO)?NH2$|^Ac-")
"""Mascot's and IEDB's list of modifications, a charge, or a capped end."""
_PHOSPHO_RESIDUE = re.compile(r"[(\[{]p([STY])(?:er|hr|yr)?[)\]}]")
_RANGE = re.compile(r"\(([A-Z]{2,})\)(?=\[)")
"""ProForma's residues, one of which bears the modification that follows."""
_INNERMOST = re.compile(r"\([^(\[\])]*\)|\[[^(\[\])]*\]|\{[^{}]*\}|<[^<>]*>")
_RESIDUES = re.compile(
    r"(?!(?:TMT|CAM|GG|ITRAQ|O)$)\??[A-Z/|,-]*|[dD]-?[A-Z]\w*(?<![a-z]{3})"
    r"|Nle|Nva|Aib|Abu|Orn|Cit|Hyp|Sar|Dab|Dap|Cha|Sec|Pyl|pGlu"
)
"""Brackets that stand for a position, such as [ST] or (Nle), cannot be taken off."""
_RUN = re.compile(r"[xX][({]\d+(?:,\d+)?[)}]")
_TAG = "\0"
_TAGS = re.compile(r"^n?(?:\0(?:\^\d+)?[?-]?)+|(?:-|(?<=[A-Z])c)\0+$|\0")
"""With what joins them to an end: Comet's n and c, and ProForma's dash and question mark."""
_MASSES_AND_SIGNS = re.compile(r"[+-]\d+\.\d+|\+\d+|(?<=[A-Za-z])[#@^$]")
_SMALL_MARKS = re.compile(
    r"p(?=[STY])|(?<=[STY])ph?|ox?(?=M)|(?<=M)ox|cam(?=C)"
    r"|(?:ac|ub|me[123]?)(?=K)|(?<=K)(?:ac|ub)|(?<=[KR])me[123]?"
)
_STARRED = re.compile(r"(?<=[STYMa-z])\*")


@dataclass(frozen=True)
class Notation:
    """Which marks a list uses, of those that could also be residues, gaps or stops."""

    flanks: bool = False
    """K.PEPTIDE.R"""
    underscores: bool = False
    """_PEPTIDE_"""
    small_marks: bool = False
    """PEPpTIDE"""
    stars: bool = False
    """PEPT*IDE"""

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self | None:
        """None unless this sample is of peptides."""
        bare = [_untagged(_ENDINGS.sub("", _unflanked(text))) for text in texts]
        letters = "".join(re.findall("[A-Za-z]+", _SMALL_MARKS.sub("", "".join(bare))))
        if is_mostly_bases(letters) and not re.search(f"[{ONLY_PROTEIN}]", letters):
            return None
        if 2 * sum(len(text) > LONGEST_PEPTIDE for text in bare) > len(bare):
            return cls()
        flanked = sum(
            text != _unflanked(text) and "." not in core
            for text, core in zip(texts, bare, strict=True)
        )
        flanks = 2 * flanked > len(texts)
        underscores = all(map(_UNDERSCORED.fullmatch, bare))
        # Proteome Discoverer puts its flanks in brackets, and a modified proline in lower case.
        small_marks = _has_small_marks(bare) and not (flanks and texts[-1].startswith("["))
        return cls(flanks, underscores, small_marks, _has_stars(bare, flanks))

    def unflanked(self, text: str) -> str:
        text = _ENDINGS.sub("", text)
        return _unflanked(text) if self.flanks or text.startswith("[") else text

    def residues(self, text: str) -> str:
        """A peptide without its modifications. Unknown notation is left in, to be refused.

        >>> Notation(flanks=True, small_marks=True).residues("K.n[42.01]AM(ox)ApSK.-")
        'AMASK'
        """
        if capped := _TERMINI.fullmatch(text):
            text = capped[1]
        text = _untagged(self.unflanked(text))
        if self.underscores and (inner := _UNDERSCORED.fullmatch(text)):
            text = inner[1]
        if self.small_marks and _is_mostly_capitals(unmarked := _SMALL_MARKS.sub("", text)):
            text = unmarked
        return text.replace("*", "") if self.stars else text


def _unflanked(text: str) -> str:
    flanked = _FLANKED.fullmatch(text.partition(" + ")[0])
    return flanked[1] if flanked else text


def _untagged(text: str) -> str:
    if text.isalpha() or len(text) > _LONGEST_TEXT or _RUN.search(text):
        return text
    tagged = _RANGE.sub(r"\1", _PHOSPHO_RESIDUE.sub(r"\1", text))
    # Names of modifications hold brackets of their own, as in S(Phospho (STY)).
    while innermost := _INNERMOST.search(tagged):
        before, after = tagged[: innermost.start()], tagged[innermost.end() :]
        if _RESIDUES.fullmatch(innermost[0][1:-1]) and not re.search(r"[(\[{<]", before):
            return text
        tagged = before + _TAG + after
    return _MASSES_AND_SIGNS.sub("", _TAGS.sub("", re.sub(r"^_(\0+)", "_", tagged)))


def _is_mostly_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > 2 * sum(map(str.islower, text))


def _has_small_marks(peptides: Sequence[str]) -> bool:
    """Lower case also shows masking, flanks, insertions, or the modified residue itself."""
    unmarked = _SMALL_MARKS.sub("", " ".join(peptides))
    others = set(filter(str.islower, unmarked))
    is_inside = any(re.search("[A-Z]p[STY]", peptide) for peptide in peptides)
    return others <= set("mc") or (is_inside and others <= set("mcstyk"))


def _has_stars(peptides: Sequence[str], flanks: bool) -> bool:
    """A stop follows any residue, often ends the sequence, and takes a column."""
    joined = " ".join(peptides)
    stars = joined.count("*")
    if flanks or not stars:
        return flanks
    fills_a_column = len(set(map(len, peptides))) == 1 < len({p.count("*") for p in peptides})
    is_inside = re.search(r"\*[A-Za-z]", joined) is not None
    return len(_STARRED.findall(joined)) == stars > 1 and is_inside and not fills_a_column
