"""The caption of a motif's logo above its closest known motifs."""

from motifstudio.analyses.common.captions import logo_facts, logo_key, paragraph
from motifstudio.analyses.logo import Logo
from motifstudio.analyses.match.analysis import MotifMatch, summary
from motifstudio.core import wording


def describe_matches(name: str, logo: Logo, library: str, matches: tuple[MotifMatch, ...]) -> str:
    subject = f"Sequence logo of {name}{logo_facts(logo)}"
    if not matches:
        return paragraph(f"{subject}.", logo_key(logo), summary(matches))
    return paragraph(
        f"{subject}, above the {wording.counted(len(matches), 'motif')} of "
        f"{library} most like it, each at its best offset and strand.",
        logo_key(logo),
        "An E-value is how many motifs of a library this size would fit as well by chance.",
        summary(matches),
    )
