"""`motifstudio score`"""

from pathlib import Path
from typing import Annotated

from motifstudio.analyses.score import WITH_INDELS, ScoreSettings, run
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    Flattened,
    ReadFlag,
    about,
    notices_of,
    read,
    report_list,
    sequences_in,
    showing_progress,
)
from motifstudio.core import wording

DEFAULTS = ScoreSettings()


def score(
    alignment: Path,
    sequences: Path,
    /,
    *,
    settings: Annotated[ScoreSettings, Flattened] = DEFAULTS,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    json: AsJson = False,
) -> None:
    """Fit a model to an alignment, and score each of some sequences with it."""
    with showing_progress() as progress:
        training = read(alignment, alphabet, progress.part(0, 0.05), answers)
        aligned = sequences_in(training)
        queries = read(sequences, aligned.alphabet.name, progress.part(0.05, 0.1), answers)
        scored = sequences_in(queries)
        with about(alignment):
            result = run(aligned, scored, settings, progress.part(0.1, 1))
    notices = notices_of(training, queries)
    if json:
        report_list(result.records(), notices)
        return
    costs = ", ".join(f"{n} {wording.whole_bits(bits)}" for n, bits in result.message_bits.items())
    among = " of those that allow indels" * (tuple(result.message_bits) == WITH_INDELS)
    model = f"Model: {result.model}" + f", the shortest message{among} ({costs})" * bool(costs)
    print(*notices, model, sep="\n")
    width = max(map(len, scored.names))
    for record in result.records():
        lane = [f"lane {record['lane']}:"] if record["lane"] else []
        strand = [f"({record['strand']})"] * aligned.alphabet.is_nucleotide
        bits = wording.signed(record["bits"])
        print(f"{record['name']:{width}}  {bits:>8} bits ", *strand, *lane, *record["path"])
