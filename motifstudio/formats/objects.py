"""Python and Biopython objects to core types and back. They are checked as a file's text is."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from Bio.Align import Alignment, MultipleSeqAlignment
from Bio.motifs import Motif as BioMotif
from Bio.motifs import jaspar
from Bio.motifs.matrix import GenericPositionMatrix
from Bio.Seq import MutableSeq, Seq
from Bio.SeqFeature import SeqFeature, SimpleLocation
from Bio.SeqRecord import SeqRecord

from motifstudio.core.alphabet import PROTEIN
from motifstudio.core.errors import UserError
from motifstudio.core.motif import Motif
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Feature, Sequences
from motifstudio.core.wording import quoted
from motifstudio.formats import genbank, log_odds, motifs, writers
from motifstudio.formats.choices import Questions
from motifstudio.formats.collector import Collector
from motifstudio.formats.reading import Reading

_MOTIFS = (Motif, BioMotif, GenericPositionMatrix)
_SEQUENCES = (str, Seq, MutableSeq, SeqRecord)


def read_object(value: Any, name: str, progress: Progress) -> Reading:
    """Sequences or motifs: one, any iterable of them, or a dict of them by name."""
    notices: list[str] = []
    if isinstance(value, Sequences):
        return Reading(name, "Python", value, ())
    if isinstance(value, Alignment):  # Its records have no gaps; its rows do.
        names = [getattr(each, "id", "") for each in value.sequences]
        entries = list(zip(names, value, strict=True))
    elif isinstance(value, _MOTIFS + _SEQUENCES) or not isinstance(value, Iterable):
        entries = [("", value)]
    else:
        items = getattr(value, "items", None)  # A dict, or a pandas Series.
        entries = [*items()] if items else [("", each) for each in value]
    if not entries:
        raise UserError("It is empty.")
    kinds = _MOTIFS if isinstance(entries[0][1], _MOTIFS) else _SEQUENCES
    for index, (_, each) in enumerate(entries, 1):
        if not isinstance(each, kinds):
            raise UserError(
                f"Entry {index:,} is of type {type(each).__name__}. Give only sequences (strings "
                f"or Biopython records), or only motifs."
            )
    if (
        isinstance(first := entries[0][1], str)
        and first.strip(".")
        and "." in first
        and os.path.lexists(first)
    ):
        raise UserError(f"{quoted(first)} is a file. Give one path, and not a list of them.")
    if kinds is _SEQUENCES:
        return Reading(name, "Python", _sequences(entries, notices, progress), tuple(notices))
    given = [_motif(each, str(key), index) for index, (key, each) in enumerate(entries, 1)]
    if not all(isinstance(each, Motif) for _, each in entries):
        given = log_odds.interpret(given, Questions(), notices, progress)
    return Reading(name, "Python", tuple(given), tuple(notices))


def _sequences(entries: list[tuple[Any, Any]], notices: list[str], progress: Progress) -> Sequences:
    names, texts, features, kinds = [], [], [], set()
    row = 0
    for index, (key, each) in enumerate(entries, 1):
        record = each if isinstance(each, SeqRecord) else None
        letters = record.seq if record is not None else each
        stated = "" if record is None or record.id == "<unknown id>" else record.id
        names.append(str(key).replace("<unknown id>", "") or stated or str(index))
        if letters is None or not getattr(letters, "defined", True):
            raise UserError(f"The record {quoted(names[-1])} has no sequence, only annotation.")
        texts.append(str(letters))
        kinds.add(None if record is None else record.annotations.get("molecule_type"))
        if texts[-1].strip():  # An empty sequence is skipped, and takes no row.
            features += [] if record is None else _features(record, row)
            row += 1
    collector = Collector()
    collector.add(names, texts)
    alphabet = PROTEIN if kinds == {"protein"} else None
    return replace(collector.finish(notices, progress, alphabet), features=features)


def _features(record: SeqRecord, row: int) -> list[Feature]:
    features = []
    for feature in record.features:
        if feature.type != "source" and feature.location is not None:
            stated = (feature.qualifiers.get(key) for key in genbank.LABELS)
            label = str(np.ravel(next(filter(None, stated), ""))[0])
            features += [
                Feature(row, int(part.start), int(part.end), part.strand == -1, feature.type, label)
                for part in feature.location.parts
                if part.ref is None and isinstance(part.start, int) and isinstance(part.end, int)
            ]
    return features


def _motif(value: Any, key: str, index: int) -> Motif:
    if isinstance(value, Motif):
        return replace(value, name=key) if key else value
    # JASPAR's and TRANSFAC's motifs have an accession besides their name.
    fields = value if isinstance(value, BioMotif) and isinstance(value, dict) else {}
    names = [key, getattr(value, "matrix_id", ""), fields.get("AC"), fields.get("ID")]
    title = " ".join(dict.fromkeys(filter(None, [*names, getattr(value, "name", "")])))
    matrix = value.counts if isinstance(value, BioMotif) else value
    letters = [letter for letter in matrix or () if letter != "-"]
    counts = np.array([matrix[letter] for letter in letters], float).T
    if np.isnan(counts).any():
        raise UserError(f"Motif {quoted(title or str(index))} has an undefined value.")
    return motifs.count_matrix(title or str(index), letters, counts)


def to_records(sequences: Sequences) -> list[SeqRecord]:
    alphabet = sequences.alphabet
    kind = alphabet.label if alphabet.is_nucleotide else alphabet.name
    records = [
        SeqRecord(
            Seq(writers.as_written(sequences, row, 0, sequences.lengths[row])),
            id=name,
            name=name,
            description="",
            annotations={"molecule_type": kind},
        )
        for row, name in enumerate(sequences.names)
    ]
    for each in sequences.features:
        strand = (-1 if each.reverse else 1) if alphabet.is_nucleotide else None
        records[each.sequence].features.append(
            SeqFeature(
                SimpleLocation(each.start, each.end, strand),
                each.kind,
                qualifiers={"label": [each.label]} if each.label else {},
            )
        )
    return records


def to_alignment(sequences: Sequences) -> MultipleSeqAlignment:
    _ = sequences.rows  # Refuses ragged sequences, and says why.
    return MultipleSeqAlignment(to_records(sequences))


def to_bio_motif(motif: Motif) -> BioMotif:
    """Of JASPAR's class, the only one that holds both an ID and a name."""
    letters = motif.with_probabilities().alphabet.residues
    counts = dict(zip(letters, motif.counts.T.tolist(), strict=True))
    return jaspar.Motif(motif.name, motif.description or motif.name, letters, counts=counts)
