"""One palette, in light and dark, for the window and its figures."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from motifstudio.engine.alphabet import Alphabet

_NUCLEOTIDE_HUES = {"A": "green", "C": "blue", "G": "amber", "T": "red", "U": "red"}
_PROTEIN_GROUPS = {
    "slate": "AVLIM",
    "purple": "FWY",
    "green": "STNQ",
    "blue": "KRH",
    "red": "DE",
    "amber": "GP",
    "sky": "C",
}
_PROTEIN_HUES = {letter: hue for hue, letters in _PROTEIN_GROUPS.items() for letter in letters}


@lru_cache(4096)
def _mixed(ground: str, colour: str, strength: float) -> str:
    channels = zip(bytes.fromhex(ground[1:]), bytes.fromhex(colour[1:]), strict=True)
    return "#" + bytes(round(low + strength * (high - low)) for low, high in channels).hex()


@dataclass(frozen=True, eq=False)
class Theme:
    ground: str
    panel: str
    rule: str
    ink: str
    muted: str
    accent: str
    danger: str
    hues: Mapping[str, str]
    """After Okabe and Ito's colours, which colour-blind readers can tell apart."""

    def letter(self, alphabet: Alphabet, letter: str) -> str:
        hue = (_NUCLEOTIDE_HUES if alphabet.is_nucleotide else _PROTEIN_HUES).get(letter)
        return self.hues[hue] if hue else self.muted

    def series(self, index: int) -> str:
        order = ("blue", "amber", "green", "purple", "red", "sky", "slate")
        return self.hues[order[index % len(order)]]

    def tint(self, colour: str, strength: float) -> str:
        """The colour thinned towards the ground, and still opaque."""
        return _mixed(self.ground, colour, strength)

    @property
    def highlight(self) -> str:
        return self.tint(self.accent, 0.16)


LIGHT = Theme(
    ground="#ffffff",
    panel="#f5f6f8",
    rule="#dcdfe5",
    ink="#1c2230",
    muted="#616b7c",
    accent="#4656d8",
    danger="#c2321b",
    hues={
        "green": "#009e73",
        "blue": "#0072b2",
        "amber": "#e9a500",
        "red": "#cf3f14",
        "purple": "#b4609b",
        "sky": "#46a9e2",
        "slate": "#474f5e",
    },
)
DARK = Theme(
    ground="#16191f",
    panel="#1e222a",
    rule="#343a46",
    ink="#e6e9ef",
    muted="#9aa3b3",
    accent="#8f9cff",
    danger="#ff8a75",
    hues={
        "green": "#22bd90",
        "blue": "#449fe6",
        "amber": "#f4c033",
        "red": "#f2663c",
        "purple": "#d78bc1",
        "sky": "#96dcff",
        "slate": "#b4bccb",
    },
)
