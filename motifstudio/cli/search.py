"""`motifstudio search`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from motifstudio.analyses import build_hmm
from motifstudio.analyses.build_hmm import HmmSettings
from motifstudio.analyses.search import HmmSearchSettings, run
from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    Flattened,
    ReadFlag,
    about,
    notices_of,
    read,
    report,
    sequences_in,
    showing_progress,
)
from motifstudio.core.errors import UserError
from motifstudio.formats.hmmer import HmmFile, hmmer
from motifstudio.formats.output import check_outputs, encoded, write_together
from motifstudio.formats.tables import tsv

DEFAULTS, BUILDING = HmmSearchSettings(), HmmSettings()


def search(
    model: Path,
    sequences: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o")],
    save_hmm: Path | None = None,
    settings: Annotated[HmmSearchSettings, Flattened] = DEFAULTS,
    building: Annotated[HmmSettings, Flattened] = BUILDING,
    alphabet: AlphabetFlag = None,
    answers: ReadFlag = (),
    json: AsJson = False,
) -> None:
    """Search sequences with an HMM, allowing insertions and deletions.

    Parameters
    ----------
    model
        A HMMER3 file, or an alignment to build the HMM from.
    output
        A table of the hits (.tsv).
    save_hmm
        Also write the HMM, as a HMMER3 file.
    """
    if output.suffix.lower() != ".tsv":
        raise UserError(f"{output.name}: The name must end in .tsv.")
    check_outputs([output, save_hmm], [model, sequences])
    with showing_progress() as progress:
        source = read(model, alphabet, progress.part(0, 0.05), answers)
        if isinstance(source.content, HmmFile):
            built = build_hmm.opened(source.content, source.notices)
        else:
            alignment = sequences_in(source)
            with about(model):
                built = build_hmm.run(alignment, building, progress.part(0.05, 0.1))
        targets = read(sequences, built.model.alphabet.name, progress.part(0.1, 0.2), answers)
        searched = sequences_in(targets)
        with about(sequences):
            hits = run(built, searched, settings, progress.part(0.2, 1))
    files = {output: encoded(tsv(hits.table()))}
    if save_hmm:
        files[save_hmm] = encoded(hmmer(model.stem, built.model))
    write_together(files)
    notices = notices_of(source, targets)
    facts = {"output": str(output), "hits": len(hits), "summary": hits.summary, "notices": notices}
    report(json, facts, *notices, built.summary, hits.summary, f"Wrote {output}")
