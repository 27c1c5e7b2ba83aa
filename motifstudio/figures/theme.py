"""One palette, in light and dark, for the window and its figures."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from motifstudio.analyses.logo.settings import LogoSettings, Scheme
from motifstudio.core.alphabet import Alphabet

_NUCLEOTIDE_SCHEMES: dict[Scheme, dict[str, str]] = {
    "colour-blind": {"green": "A", "blue": "C", "amber": "G", "red": "TU"},
    "classic": {"bright green": "A", "bright blue": "C", "orange": "G", "bright red": "TU"},
    "base-pairing": {"amber": "ATU", "blue": "CG"},
    "chemistry": {"purple": "AG", "green": "CTU"},
    "monochrome": {"black": "ACGTU"},
}
_PROTEIN_SCHEMES: dict[Scheme, dict[str, str]] = {
    "colour-blind": {
        "slate": "AVLIM",
        "purple": "FWY",
        "green": "STNQ",
        "blue": "KRH",
        "red": "DE",
        "amber": "GP",
        "sky": "C",
    },
    "chemistry": {
        "green": "GSTYC",
        "purple": "NQ",
        "blue": "KRH",
        "red": "DE",
        "black": "AVLIPWFM",
    },
    "charge": {"blue": "KRH", "red": "DE", "black": "ACFGILMNPQSTVWY"},
    "hydrophobicity": {"blue": "RKDENQ", "green": "SGHTAP", "black": "YVMCLFIW"},
    "monochrome": {"black": "ACDEFGHIKLMNPQRSTVWY*"},
}


@lru_cache(64)
def _hues_by_letter(nucleotides: bool, scheme: Scheme) -> dict[str, str]:
    groups = (_NUCLEOTIDE_SCHEMES if nucleotides else _PROTEIN_SCHEMES)[scheme]
    return {letter: hue for hue, letters in groups.items() for letter in letters}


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
    """The first seven follow Okabe and Ito's, which colour-blind readers can tell apart."""
    scheme: Scheme = "colour-blind"
    own_colours: Mapping[str, str] = field(default_factory=dict)

    def letter(self, alphabet: Alphabet, letter: str) -> str:
        hue = _hues_by_letter(alphabet.is_nucleotide, self.scheme).get(letter)
        return self.own_colours.get(letter) or (self.hues[hue] if hue else self.muted)

    def for_logo(self, alphabet: Alphabet, settings: LogoSettings) -> "Theme":
        """This theme, with the letters coloured as the settings ask."""
        return _recoloured(self, settings.colours, tuple(settings.own_colours(alphabet).items()))

    def series(self, index: int) -> str:
        order = ("blue", "amber", "green", "purple", "red", "sky", "slate")
        return self.hues[order[index % len(order)]]

    def tint(self, colour: str, strength: float) -> str:
        """An opaque blend of the colour, at this strength, with the ground."""
        return _mixed(self.ground, colour, strength)

    @property
    def highlight(self) -> str:
        return self.tint(self.accent, 0.16)


@lru_cache(64)
def _recoloured(theme: Theme, scheme: Scheme, own: tuple[tuple[str, str], ...]) -> Theme:
    """Cached, because what is drawn ahead of time is kept by its theme's identity."""
    return replace(theme, scheme=scheme, own_colours=dict(own))


_HUES = {
    "green": ("#009e73", "#22bd90"),
    "blue": ("#0072b2", "#449fe6"),
    "amber": ("#e9a500", "#f4c033"),
    "red": ("#cf3f14", "#f2663c"),
    "purple": ("#b4609b", "#d78bc1"),
    "sky": ("#46a9e2", "#96dcff"),
    "slate": ("#474f5e", "#b4bccb"),
    "black": ("#000000", "#e6e9ef"),
    "bright green": ("#00a000", "#2fd02f"),
    "bright blue": ("#0000d0", "#6b7dff"),
    "bright red": ("#d80000", "#ff4545"),
    "orange": ("#ffa500", "#ffb020"),
}
"""In the light theme, and in the dark."""
LIGHT = Theme(
    ground="#ffffff",
    panel="#f5f6f8",
    rule="#dcdfe5",
    ink="#1c2230",
    muted="#616b7c",
    accent="#4656d8",
    danger="#c2321b",
    hues={name: light for name, (light, _) in _HUES.items()},
)
DARK = Theme(
    ground="#16191f",
    panel="#1e222a",
    rule="#343a46",
    ink="#e6e9ef",
    muted="#9aa3b3",
    accent="#8f9cff",
    danger="#ff8a75",
    hues={name: dark for name, (_, dark) in _HUES.items()},
)
