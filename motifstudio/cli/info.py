"""`motifstudio info`"""

from pathlib import Path

from motifstudio.analyses import wording
from motifstudio.cli.terminal import AlphabetFlag, AsJson, read, report, showing_progress
from motifstudio.engine.sequences import Sequences


def info(file: Path, /, *, alphabet: AlphabetFlag = None, json: AsJson = False) -> None:
    """Say what a file holds, and what was inferred in reading it."""
    with showing_progress() as progress:
        reading = read(file, alphabet, progress)
    content = reading.content
    if isinstance(content, Sequences):
        kind, noun = "alignment" if content.is_alignment else "sequences", "sequence"
        letters, width = content.alphabet, content.width
    else:
        kind, noun = "motifs", "motif"
        letters, width = content[0].alphabet, content[0].width
    facts = {
        "kind": kind,
        "format": reading.format,
        "alphabet": letters.name,
        "count": len(content),
        "width": width,
        "notices": reading.notices,
    }
    size = (
        "of different lengths"
        if width is None
        else f"{'the first ' * (kind == 'motifs')}{width:,} wide"
    )
    summary = f"{reading.format}, {letters.label}, {wording.counted(len(content), noun)}, {size}"
    report(json, facts, f"{reading.name}: {summary}", *reading.notices)
