"""GenBank, GenPept, EMBL and UniProt records, with their features.

Biopython interprets the locations. Its whole-record parser silently drops indented records, and
takes a GenBank file that is cut short for a shorter sequence.
"""

import re
from dataclasses import dataclass, field, replace

from motifstudio.core.alphabet import PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Feature, Sequences
from motifstudio.core.wording import counted, quoted, some_of
from motifstudio.formats.collector import Collector
from motifstudio.formats.gene_models import GeneModels, Node, is_gene, is_transcript, named
from motifstudio.formats.text import Lines, Text

SIGNATURE = r"^LOCUS[ \t](.*\s(bp|aa)\b|.*\n+[A-Z]{6,}\b)"
EMBL_SIGNATURE = r"^ID\s.*\d (?:BP|AA)\.?[ \t]*$|\AID   .*\n+(?:XX|AC)"

LABELS = ("label", "gene", "locus_tag", "product", "standard_name", "bound_moiety", "note")
"""The qualifiers that may name a feature, best first."""
_QUALIFIER = re.compile(r'\n/(\w+)=(?:"([^"]*)|(.*))')
_FEATURE_START = re.compile(r"[ ]{1,10}[^\s/]")
_NUMBERS_AND_SPACES = str.maketrans("", "", "0123456789 \t")
_LINES_A_STEP = 1000
_UNSPLICED = ("prim_transcript", "precursor_RNA")


@dataclass
class _GenbankRecord:
    name: str
    stated_length: int | None
    is_protein: bool
    is_circular: bool
    length: int = 0
    features: list[Feature] = field(default_factory=list)
    unplaced_parts: int = 0
    models: GeneModels = field(default_factory=GeneModels)
    families: dict[str, list[Node]] = field(default_factory=dict)
    """The latest gene of each locus tag or name, and then its transcripts."""


def read_genbank(text: Text, notices: list[str], progress: Progress) -> Sequences:
    return _read_records(text.lines(), notices, progress)


def read_embl(text: Text, notices: list[str], progress: Progress) -> Sequences:
    return _read_records(_as_genbank(text.lines()), notices, progress)


def _as_genbank(lines: Lines) -> Lines:
    """EMBL's lines under GenBank's keys."""
    in_features = False
    for number, line in lines:
        if re.match(r" {1,4}(?:[A-Z]{2}(?: |$)|//)", line):
            line = line.lstrip()
        key, rest = line[:2], line[2:]
        if key == "FT":
            if not in_features:
                yield number, "FEATURES"
            in_features = True
            yield number, "  " + rest
        elif key == "ID":
            in_features = False
            yield number, _locus(rest)
        elif key == "SQ":
            yield number, "ORIGIN"
        elif key == "//" or not key.isupper() or line[2:3].strip():
            yield number, line


def _locus(identification: str) -> str:
    name = re.split(r"[\s;]+", identification.strip())[0]
    version = re.search(r"; SV (\d+)", identification)
    size = re.search(r"\b\d{1,12} (?:BP|AA)", identification)
    words = [
        f"{name}.{version[1]}" if version else name,
        size[0].lower() if size else "",
        "circular" * ("circular" in identification),
    ]
    return " ".join(["LOCUS", *words])


def _read_records(lines: Lines, notices: list[str], progress: Progress) -> Sequences:
    collector = Collector()
    records = [
        _read_record(line, lines, collector) for _, line in lines if line.split()[:1] == ["LOCUS"]
    ]
    if not records:
        raise UserError("No record starts at the beginning of a line. The file is damaged.")
    filled = [record for record in records if record.length]
    if not filled:
        raise UserError(
            f"The record {quoted(records[0].name)} has no sequence, only annotation. "
            f"Download it as “GenBank (full)” or as FASTA."
        )
    if odd := [r.name for r in filled if r.stated_length not in (None, r.length)]:
        notices.append(f"The length is not what the first line says in {some_of(odd, len(odd))}.")
    features = []
    unplaced = sum(record.unplaced_parts for record in filled)
    for index, record in enumerate(filled):
        for feature in record.features:
            progress.check()
            if 0 <= feature.start <= feature.end <= record.length:
                features.append(feature._replace(sequence=index))
            else:
                unplaced += 1
    if unplaced:
        notices.append(
            f"Skipped {counted(unplaced, 'feature location')}: unreadable or outside the sequence."
        )
    alphabet = PROTEIN if all(record.is_protein for record in filled) else None
    models = GeneModels()
    models.nodes = [node for record in filled for node in record.models.nodes]
    genes = models.finish((r.name for r in filled if r.is_circular), progress.part(0, 0))
    return replace(collector.finish(notices, progress, alphabet), features=features, genes=genes)


def _read_record(locus: str, lines: Lines, collector: Collector) -> _GenbankRecord:
    words = locus.split()
    size = re.search(r"\s(\d{1,12})\s+(bp|aa)\b", locus)
    record = _GenbankRecord(
        name=words[1] if len(words) > 1 else str(len(collector.names) + 1),
        stated_length=int(size[1]) if size else None,
        is_protein=size is not None and size[2] == "aa",
        is_circular="circular" in words,
    )
    line = _next_line(lines, record)
    while not line.startswith(("ORIGIN", "//")):
        if line.startswith("VERSION") and (version := re.search(r"\s(\w+\.\d+)", line)):
            record.name = version[1]
        is_table = line.startswith("FEATURES")
        line = _read_features(lines, record) if is_table else _next_line(lines, record)
    collector.add([record.name], [""])
    if line.startswith("ORIGIN"):
        _read_letters(lines, record, collector)
    return record


def _next_line(lines: Lines, record: _GenbankRecord) -> str:
    for _, line in lines:
        if line.startswith("LOCUS "):
            break
        if line:
            return line
    raise UserError(
        f"The record {quoted(record.name)} is cut short: it has no closing “//”. "
        f"Download or copy it again."
    )


def _read_letters(lines: Lines, record: _GenbankRecord, collector: Collector) -> None:
    ended = False
    while not ended:
        batch = []
        for _ in range(_LINES_A_STEP):
            line = _next_line(lines, record)
            if ended := line.startswith("//"):
                break
            batch.append(line)
        letters = "".join(batch).translate(_NUMBERS_AND_SPACES)
        collector.extend(letters)
        record.length += len(letters)


def _read_features(lines: Lines, record: _GenbankRecord) -> str:
    """Returns the line after the table."""
    line = _next_line(lines, record).expandtabs(5)
    while line.startswith(" "):
        entry = [line.strip()]
        line = _next_line(lines, record).expandtabs(5)
        while line.startswith(" ") and not _FEATURE_START.match(line):
            entry.append(line.strip())
            line = _next_line(lines, record).expandtabs(5)
        _add_feature("\n".join(entry), record)
    return line


def _add_feature(entry: str, record: _GenbankRecord) -> None:
    """One `Feature` for each part of the location, so that a gene's introns stay bare."""
    from Bio.SeqFeature import Location

    kind, *location = entry.partition("\n/")[0].split() or [""]
    if kind == "source":
        return
    qualifiers = {key: text or bare for key, text, bare in reversed(_QUALIFIER.findall(entry))}
    label = next((qualifiers[key] for key in LABELS if key in qualifiers), "").replace("\n", " ")
    try:
        parts = Location.fromstring(
            "".join(location), record.stated_length, record.is_circular
        ).parts
        spans = [(int(p.start), int(p.end), p.strand == -1) for p in parts if p.ref is None]
    except (ValueError, TypeError, AssertionError):
        record.unplaced_parts += 1
        return
    record.features += [Feature(0, *span, kind, label) for span in spans]
    record.unplaced_parts += len(parts) - len(spans)
    if spans and not record.is_protein and (is_gene(kind) or is_transcript(kind) or kind == "CDS"):
        _add_to_gene(kind, entry, spans, record)


def _add_to_gene(
    kind: str, entry: str, spans: list[tuple[int, int, bool]], record: _GenbankRecord
) -> None:
    """A shared locus tag or name, and an overlap, tie a gene to its mRNA and CDS."""
    attributes: dict[str, list[str]] = {}
    for key, text, bare in _QUALIFIER.findall(entry):
        attributes.setdefault(key, []).extend((text or bare).replace("\n", " ").split("; "))
    reverse = spans[0][2]
    ends: list[int] = []
    for start, end, _ in spans[:: -1 if reverse else 1]:
        # As in GFF3, what crosses the origin runs on past the end.
        turn = (record.stated_length or 0) * bool(record.is_circular and ends and end <= ends[0])
        ends += [start + turn, end + turn]
    span = min(ends), max(ends)
    key = (attributes.get("locus_tag") or attributes.get("gene") or [""])[0]
    family = record.families.get(key, [])
    mrnas = (node for node in family[1:] if kind == "CDS" and _could_translate(node, reverse, ends))
    if node := next(mrnas, None):
        node.coding.extend(ends)
        node.name = node.name or named(attributes)
        return
    overlaps = any(n.span and n.span[0] < span[1] and span[0] < n.span[1] for n in family)
    if is_gene(kind) or not key or not overlaps:
        family = record.families[key] = [record.models.add(record.name, reverse)]
        family[0].describe(attributes)
    if is_gene(kind):
        family[0].span = span
        return
    family.append(node := record.models.add(record.name, reverse, family[0]))
    node.span = span
    node.describe(attributes)
    if kind not in _UNSPLICED:
        (node.coding if kind == "CDS" else node.exons).extend(ends)


def _could_translate(rna: Node, reverse: bool, coding: list[int]) -> bool:
    """Whether it has no CDS yet, holds this one, and is spliced alike."""
    if rna.coding or not rna.exons or rna.reverse != reverse:
        return False
    holds = min(rna.exons) <= min(coding) and max(coding) <= max(rna.exons)
    return holds and set(coding[1:-1]) <= set(rna.exons)
