"""The examples that ship with the application. Each opens on a question."""

from pathlib import Path
from typing import NamedTuple

from motifstudio.analyses.logo import LogoSettings
from motifstudio.gui.controls.style import RESOURCES


class Example(NamedTuple):
    question: str
    about: str
    credit: str
    file: str
    icon: str
    then: str = ""
    """The id of an analysis to run on it."""
    typed: str = ""
    tab: str = ""
    logo: LogoSettings = LogoSettings()

    @property
    def path(self) -> Path:
        return Path(str(RESOURCES / "examples" / self.file))


JASPAR = Example(
    "What does my factor bind?",
    "Browse the logos of 2,633 known motifs.",
    "JASPAR 2026 CORE, CC BY 4.0",
    "jaspar2026_core.jaspar.gz",
    "books",
)
EXAMPLES = (
    Example(
        "Where does CRP bind?",
        "Find a motif in 18 E. coli promoters.",
        "Stormo and Hartzell 1989",
        "crp_promoters.fa",
        "magnifying-glass",
        "discover",
    ),
    Example(
        "Why does a good match score so low?",
        "Search the whole H. influenzae genome.",
        "Fleischmann et al. 1995; RefSeq NC_000907.1",
        "haemophilus_influenzae.fa.gz",
        "chart-bar",
        "discover",
    ),
    Example(
        "Can a motif survive an insertion?",
        "Follow WETIRD through an HMM of WEIRD and WEIQH.",
        "Made up: 60 of one word and 40 of the other",
        "weird.txt",
        "git-branch",
        "build_hmm",
        "WETIRD",
    ),
    Example(
        "What does a splice donor look like?",
        "759 primate sites, from −3 to +6.",
        "StatLog/UCI splice-junction data set",
        "splice_donors.txt",
        "text-aa",
        logo=LogoSettings(first_position=-3, skip_zero=True),
    ),
    Example(
        "What holds a protein family together?",
        "The fibronectin type III seed alignment.",
        "Pfam PF00041",
        "fn3.sto",
        "rows",
    ),
    Example(
        "What repeats what?",
        "See duplicated genes in the human beta-globin region.",
        "GenBank U01317.1",
        "beta_globin.gb.gz",
        "map-trifold",
        "compare",
        tab="information",
    ),
    Example(
        "Can a better fit be a worse model?",
        "On 100 random bases, richer models fit better and lose.",
        "Made up: each base equally likely",
        "random_100.fa",
        "dice-five",
        "compare",
    ),
    Example(
        "How little can 1,000 bases say?",
        "A low-information sequence, rich in AT steps.",
        "Made up, from the model of Powell et al. 2004",
        "low_information.fa",
        "scales",
        "compare",
    ),
    JASPAR,
)
