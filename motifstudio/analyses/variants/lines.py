"""The letters of a variant's alleles, as they lie under a motif's columns."""

from typing import NamedTuple

import numpy as np

from motifstudio.analyses.variants.alleles import FLANK
from motifstudio.analyses.variants.analysis import ALLELES, VariantEffects
from motifstudio.core import wording


class AlleleLine(NamedTuple):
    name: str
    place: str
    letters: str
    """Along the motif's strand, with `FLANK` more on each side. Blank past a sequence's end."""
    change: tuple[int, int]
    """The first changed letter, and the one after the last. They are equal at a junction."""
    score: str
    remark: str


def lines_of(effects: VariantEffects, row: int) -> list[AlleleLine]:
    """Both alleles at the better site, and then the other's best window, if that is elsewhere."""
    alleles, width = effects.alleles, effects.motifs[effects.motif[row]].width
    alphabet = alleles.sequences.alphabet
    held = alleles.rows_of(effects.variant[row : row + 1])[0]
    bits, starts, minus = effects.bits[row], effects.start[row].tolist(), effects.reverse[row]

    def line(allele: int, start: int, reverse: bool, is_best: bool) -> AlleleLine:
        codes, span = alleles.sequences[held[allele]], width + 2 * FLANK
        at = np.arange(span) + start - FLANK
        codes = np.where((at >= 0) & (at < len(codes)), codes.take(at, mode="clip"), alphabet.gap)
        first, last = (int(end[0]) - start + FLANK for end in alleles.change(held[[allele]]))
        if reverse:
            codes, first, last = alphabet.complement[codes[::-1]], span - last, span - first
        score, remark = "", "no window fits" if np.isnan(bits[allele]) else "at the same place"
        if is_best:
            score = f"{wording.number(bits[allele])} bits"
            remark = f"p = {wording.probability(effects.p_value[row, allele])}"
            remark += " · hit" * bool(effects.hit[row, allele])
        letters, strand = alphabet.decode(codes).replace("-", " "), "−" if reverse else "+"
        name = ALLELES[allele].upper()
        return AlleleLine(name, f"{strand} strand", letters, (first, last), score, remark)

    better = int(np.nanargmax(bits))
    other, start, reverse = 1 - better, starts[better], bool(minus[better])
    lengths = alleles.sequences.lengths[held]
    # After an indel, the site's letters line up on one side of it or on the other.
    places = start, start + int(lengths[other] - lengths[better])
    has_window = not np.isnan(bits[other])
    is_here = has_window and minus[other] == reverse and starts[other] in places
    site = line(better, start, reverse, True)
    beside = max(
        (line(other, at, reverse, is_here) for at in ([starts[other]] if is_here else places)),
        key=lambda each: sum(map(str.__eq__, each.letters, site.letters)),
    )
    lines = [beside, site] if better else [site, beside]
    if has_window and not is_here:
        lines.append(line(other, starts[other], bool(minus[other]), True))
    return lines
