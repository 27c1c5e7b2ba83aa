"""`motifstudio info`"""

from pathlib import Path
from typing import NamedTuple

from motifstudio.cli.terminal import (
    AlphabetFlag,
    AsJson,
    ReadFlag,
    matrices_in,
    read,
    report,
    showing_progress,
)
from motifstudio.core.alphabet import Alphabet
from motifstudio.core.regions import Regions
from motifstudio.core.sequences import Sequences
from motifstudio.core.wording import counted, quoted, some_of
from motifstudio.engine.classic import ClassicRun
from motifstudio.formats.hmmer import HmmFile
from motifstudio.formats.projects import is_project
from motifstudio.formats.reading import Reading


def info(
    file: Path, /, *, alphabet: AlphabetFlag = None, answers: ReadFlag = (), json: AsJson = False
) -> None:
    """Say what a file holds, and what was inferred in reading it."""
    if is_project(file):
        _report_project(file, json)
        return
    with showing_progress() as progress:
        reading = read(file, alphabet, progress, answers)
    kind, letters, count, width, summary = _describe(reading)
    facts = {
        "kind": kind,
        "format": reading.format,
        "alphabet": letters and letters.name,
        "count": count,
        "width": width,
        "notices": reading.notices,
        "choices": [choice._asdict() for choice in reading.choices],
    }
    choices = [
        f"Chose {quoted(chosen)} among {some_of(options, len(options))}; see --read {key}=OPTION."
        for key, _, options, chosen in reading.choices
    ]
    report(json, facts, f"{reading.name}: {reading.format}, {summary}", *reading.notices, *choices)


def _report_project(path: Path, as_json: bool) -> None:
    # Imported late, as they bring in every analysis.
    from motifstudio.analyses.common.dataset import Dataset
    from motifstudio.project import file

    with showing_progress() as progress:
        document = file.load(path, progress).document
    inputs = document.children(None)
    contents = (item.content for item in inputs)
    first = next((each.sequences for each in contents if isinstance(each, Dataset)), None)
    tree = {item: [result.name for result in document.children(item.key)] for item in inputs}
    facts = {
        "kind": "project",
        "format": "Motif Studio project",
        "alphabet": first and first.alphabet.name,
        "count": len(document.items),
        "width": first and first.width,
        "notices": [],
        "choices": [],
        "items": [{"name": item.name, "results": results} for item, results in tree.items()],
    }
    lines = [": ".join(filter(None, [i.name, ", ".join(results)])) for i, results in tree.items()]
    heading = f"{path.name}: Motif Studio project, {counted(len(document.items), 'item')}"
    report(as_json, facts, heading, *lines)


class _Description(NamedTuple):
    kind: str
    alphabet: Alphabet | None
    number: int
    width: int | None
    summary: str


def _describe(reading: Reading) -> _Description:
    content = reading.content
    if isinstance(content, Regions):
        summary = content.summary
        return _Description("regions", None, len(content), None, summary)
    if isinstance(content, Sequences):
        kind, width = "alignment" if content.is_alignment else "sequences", content.width
        size = "of different lengths" if width is None else f"{width:,} wide"
        summary = f"{content.alphabet.label}, {counted(len(content), 'sequence')}, {size}"
        return _Description(kind, content.alphabet, len(content), width, summary)
    if isinstance(content, HmmFile):
        letters, width = content.model.alphabet, content.model.length
        summary = _several(letters, content.count, "model", width)
        return _Description("hmm", letters, content.count, width, summary)
    kind = "gibbs-run" if isinstance(content, ClassicRun) else "motifs"
    motifs = matrices_in(reading)
    letters, width = motifs[0].alphabet, motifs[0].width
    summary = _several(letters, len(motifs), "motif", width)
    return _Description(kind, letters, len(motifs), width, summary)


def _several(letters: Alphabet, count: int, noun: str, width: int) -> str:
    return f"{letters.label}, {counted(count, noun)}, {'the first ' * (count > 1)}{width:,} wide"
