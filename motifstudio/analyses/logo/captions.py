"""The captions of a logo, and of an alignment under one."""

from motifstudio.analyses.common.captions import logo_facts, logo_key, paragraph
from motifstudio.analyses.common.dataset import Dataset
from motifstudio.analyses.logo import Logo


def of_logo(subject: str, logo: Logo | None, remark: str = "") -> str:
    return paragraph(f"Sequence logo of {subject}{logo_facts(logo)}.", remark, logo_key(logo))


def of_alignment(subject: str, data: Dataset, extent: str, logo: Logo | None, of_all: bool) -> str:
    kind = "Alignment" if data.sequences.is_alignment else "Sequences"
    counted = f"{'all' if of_all else 'the selected'} sequences{logo_facts(logo)}"
    above = logo and f"Above it are the consensus and the logo of {counted}."
    return paragraph(f"{kind} of {subject} ({data.summary}).", extent, above, logo_key(logo))


def of_marks(selection: str, found: str) -> str:
    """`found` is the text whose match is marked, if one is."""
    match = found and f"A match to “{found}” is marked."
    return paragraph(selection and f"Highlighted: {selection}.", match)
