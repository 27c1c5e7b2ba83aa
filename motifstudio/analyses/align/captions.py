"""The caption of an aligned pair."""

from motifstudio.analyses.align import Alignments, PairDetail
from motifstudio.analyses.common.captions import paragraph


def of_pair(subject: str, found: Alignments, pair: int, detail: PairDetail, key: str) -> str:
    query, target = found.queries.names[found.query[pair]], found.targets.names[found.target[pair]]
    return paragraph(
        f"{found.settings.mode.capitalize()} alignment of {query} from {subject} with "
        f"{'the reverse complement of ' * detail.reverse}{target}, under a population model of "
        f"order {found.order}.",
        "Blue is the probability, over all alignments, that two positions are aligned. The line is "
        "the best alignment, which is written out beneath.",
        key,
        detail.summary,
    )
