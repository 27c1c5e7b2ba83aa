"""The captions and the methods paragraph of Variants."""

from motifstudio.analyses.common import phrases
from motifstudio.analyses.common.phrases import Provenance, Sentences, paragraph
from motifstudio.analyses.variants import VariantEffects
from motifstudio.core.wording import counted


def heading(found: VariantEffects, row: int) -> str:
    return f"{found.variants.title(found.variant[row])} in {found.motifs[found.motif[row]].title}"


def of_alleles(subject: str, found: VariantEffects, row: int, logo_facts: str) -> str:
    return (
        f"The alleles of {heading(found, row)}, in {subject}. Under the motif’s logo{logo_facts} "
        "are the reference (REF) and the alternative (ALT), along the site’s strand. A box marks "
        "the changed bases, and a bar the place of those that only the other allele has. Scores "
        f"are of each allele’s best window over the change, with p-values under {found.background}."
    )


@paragraph
def methods(found: VariantEffects, made: Provenance) -> Sentences:
    variants = f"{made.sources.get('vcf', 'variants')} ({found.variants.summary})"
    motifs = f"{made.sources.get('motifs', 'known motifs')} ({counted(len(found.motifs), 'motif')})"
    strands = phrases.strands(found.both_strands, found.alleles.sequences.alphabet)
    yield f"{made.program} was used to score {variants} in {made.input_name} against {motifs}."
    yield (
        "Each alternative allele was put into the reference by itself, and the bases that the two "
        "shared were trimmed. An allele’s score was the log-odds, in bits, of its best window"
        f"{strands}, among those that overlapped the change or, where only the other allele had "
        "bases, spanned the junction. Windows with unknown bases were left out, and a site that "
        "an indel only moved counted for both alleles."
    )
    yield (
        f"Windows were scored as in a scan of the whole of {made.input_name}, under "
        f"{found.background}, and a hit was one at {found.threshold}. A site was taken as broken "
        "if only the reference had a hit, and as made if only the alternative had. P-values were "
        "for one window, with no correction for the number of variants or motifs."
    )
    yield from phrases.facts(found.notices)
