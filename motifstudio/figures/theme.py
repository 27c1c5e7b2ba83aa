"""One palette, in light and dark, for the window and its figures."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtGui import QColor

from motifstudio.engine.alphabet import Alphabet

_NUCLEOTIDE_HUES = {"A": "green", "C": "blue", "G": "amber", "TU": "red"}
_PROTEIN_HUES = {
    "AVLIM": "slate",
    "FWY": "purple",
    "STNQ": "green",
    "KRH": "blue",
    "DE": "red",
    "GP": "amber",
    "C": "sky",
}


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
        groups = _NUCLEOTIDE_HUES if alphabet.is_nucleotide else _PROTEIN_HUES
        return next((self.hues[hue] for g, hue in groups.items() if letter in g), self.muted)

    def series(self, index: int) -> str:
        order = ("blue", "amber", "green", "purple", "red", "sky", "slate")
        return self.hues[order[index % len(order)]]

    def tint(self, colour: str, strength: float) -> str:
        """The colour thinned towards the ground, and still opaque."""
        ground, full = QColor(self.ground), QColor(colour)
        channels = (QColor.red, QColor.green, QColor.blue)
        mixed = (round(c(ground) + strength * (c(full) - c(ground))) for c in channels)
        return "#{:02x}{:02x}{:02x}".format(*mixed)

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
