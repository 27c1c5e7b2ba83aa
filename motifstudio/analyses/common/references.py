"""The papers behind the methods."""

from collections.abc import Iterable
from enum import Enum


class Cite(Enum):
    """In a sentence it reads as its citation, which is how a text's references are found.

    >>> [paper.name for paper in cited_in([f"A tree ({Cite.TREES})."])]
    ['TREES']
    """

    REPEATS = (
        "Allison et al. 1998",
        "Allison L, Edgoose T, Dix TI (1998). Compression of strings with approximate repeats. "
        "Intelligent Systems in Molecular Biology, 8–16.",
    )
    FALSE_DISCOVERY = (
        "Benjamini and Hochberg 1995",
        "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and "
        "powerful approach to multiple testing. J R Stat Soc B 57:289–300.",
    )
    EXPERTS = (
        "Cao et al. 2007",
        "Cao MD, Dix TI, Allison L, Mears C (2007). A simple statistical algorithm for biological "
        "sequence compression. Data Compression Conference, 43–52.",
    )
    TREES = (
        "Chow and Liu 1968",
        "Chow CK, Liu CN (1968). Approximating discrete probability distributions with dependence "
        "trees. IEEE Trans Inf Theory 14:462–467.",
    )
    BLOSUM = (
        "Henikoff and Henikoff 1992",
        "Henikoff S, Henikoff JG (1992). Amino acid substitution matrices from protein blocks. "
        "Proc Natl Acad Sci USA 89:10915–10919.",
    )
    WEIGHTS = (
        "Henikoff and Henikoff 1994",
        "Henikoff S, Henikoff JG (1994). Position-based sequence weights. J Mol Biol 243:574–578.",
    )
    PROFILES = (
        "Krogh et al. 1994",
        "Krogh A, Brown M, Mian IS, Sjölander K, Haussler D (1994). Hidden Markov models in "
        "computational biology: applications to protein modeling. J Mol Biol 235:1501–1531.",
    )
    GIBBS = (
        "Lawrence et al. 1993",
        "Lawrence CE, Altschul SF, Boguski MS, Liu JS, Neuwald AF, Wootton JC (1993). Detecting "
        "subtle sequence signals: a Gibbs sampling strategy for multiple alignment. "
        "Science 262:208–214.",
    )
    MOTIF_SAMPLER = (
        "Liu et al. 1995",
        "Liu JS, Neuwald AF, Lawrence CE (1995). Bayesian models for multiple local sequence "
        "alignment and Gibbs sampling strategies. J Am Stat Assoc 90:1156–1170.",
    )
    JASPAR = (
        "Ovek Baydar et al. 2026",
        "Ovek Baydar D, Rauluseviciute I, Aronsen DR, et al. (2026). JASPAR 2026: expansion of "
        "transcription factor binding profiles and integration of deep learning models. "
        "Nucleic Acids Res 54:D184–D193.",
    )
    MODELLING_ALIGNMENT = (
        "Powell et al. 2004",
        "Powell DR, Allison L, Dix TI (2004). Modelling-alignment for non-random sequences. "
        "AI 2004: Advances in Artificial Intelligence, LNCS 3339:203–214.",
    )
    LOGOS = (
        "Schneider and Stephens 1990",
        "Schneider TD, Stephens RM (1990). Sequence logos: a new way to display consensus "
        "sequences. Nucleic Acids Res 18:6097–6100.",
    )
    SMALL_SAMPLES = (
        "Schneider et al. 1986",
        "Schneider TD, Stormo GD, Gold L, Ehrenfeucht A (1986). Information content of binding "
        "sites on nucleotide sequences. J Mol Biol 188:415–431.",
    )
    RECURSIVE_SAMPLER = (
        "Thompson et al. 2003",
        "Thompson W, Rouchka EC, Lawrence CE (2003). Gibbs Recursive Sampler: finding "
        "transcription factor binding sites. Nucleic Acids Res 31:3580–3585.",
    )
    MESSAGE_LENGTH = (
        "Wallace and Boulton 1968",
        "Wallace CS, Boulton DM (1968). An information measure for classification. "
        "Comput J 11:185–194.",
    )

    def __init__(self, citation: str, reference: str) -> None:
        self.citation, self.reference = citation, reference

    def __str__(self) -> str:
        return self.citation


def cited_in(paragraphs: Iterable[str]) -> list[Cite]:
    """In order of their authors."""
    text = "\n".join(paragraphs)
    return [paper for paper in Cite if paper.citation in text]
