"""`motifstudio info`"""

from pathlib import Path

from motifstudio.analyses import wording
from motifstudio.cli.terminal import AlphabetFlag, AsJson, motifs_in, read, report, showing_progress
from motifstudio.engine.classic import ClassicRun
from motifstudio.engine.sequences import Sequences
from motifstudio.formats.hmmer import HmmFile


def info(file: Path, /, *, alphabet: AlphabetFlag = None, json: AsJson = False) -> None:
    """Say what a file holds, and what was inferred in reading it."""
    with showing_progress() as progress:
        reading = read(file, alphabet, progress)
    content = reading.content
    if isinstance(content, Sequences):
        kind, noun = "alignment" if content.is_alignment else "sequences", "sequence"
        letters, count, width = content.alphabet, len(content), content.width
    elif isinstance(content, HmmFile):
        kind, noun = "hmm", "model"
        letters, count, width = content.model.alphabet, content.count, content.model.length
    else:
        kind, noun = "gibbs-run" if isinstance(content, ClassicRun) else "motifs", "motif"
        motifs = motifs_in(reading)
        letters, count, width = motifs[0].alphabet, len(motifs), motifs[0].width
    facts = {
        "kind": kind,
        "format": reading.format,
        "alphabet": letters.name,
        "count": count,
        "width": width,
        "notices": reading.notices,
    }
    size = (
        "of different lengths"
        if width is None
        else f"{'the first ' * (noun == 'motif')}{width:,} wide"
    )
    summary = f"{reading.format}, {letters.label}, {wording.counted(count, noun)}, {size}"
    report(json, facts, f"{reading.name}: {summary}", *reading.notices)
