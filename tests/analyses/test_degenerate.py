"""The least that can be called an input gives a sound result or a clear refusal, everywhere."""

import json
import re
from contextlib import suppress

import numpy as np
import pytest

from motifstudio.analyses import (
    align,
    build_hmm,
    compare,
    contrast,
    dependence,
    discover,
    motif_models,
    refine,
    regions,
    scan,
    search,
)
from motifstudio.analyses.common import dataset
from motifstudio.analyses.discover import edit_motif
from motifstudio.analyses.motif_models import trial
from motifstudio.cli import main
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.core.tally import Tally
from motifstudio.formats.reading import read_text
from motifstudio.project import methods
from motifstudio.project.document import Document, Item
from motifstudio.project.selection import Selection

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def fasta(*rows):
    return "".join(f">s{number}\n{row}\n" for number, row in enumerate(rows, 1))


SEQUENCES = {
    "one letter": fasta("A"),
    "one residue": fasta("W"),
    "one sequence": fasta("ACGUUGCAUGCAAGUC"),
    "one column": fasta(*"ACGA"),
    "all N": fasta(*["N" * 12] * 3),
    "all X": fasta(*["X" * 12] * 3),
    "only rare residues": fasta("JZJZ*", "ZJZJ*"),
    "a row of gaps": fasta("ACGTACGT", "--------", "ACGAACGT"),
    "a column of gaps": fasta("MKV-LW", "MRV-LW", "MKI-LF"),
    "no column in common": fasta("A--", "-C-", "--G"),
    "identical rows": fasta(*["TTGACGCATGCTAGTC"] * 8),
    "identical peptides": fasta(*["MKWVHEYCPF"] * 6),
    "homopolymers": fasta(*["A" * 20] * 4),
    "an empty record": fasta("ACGTAC", "", "ACG"),
    "a weight of zero": "site,count\nACGTAC,0\nACGTTC,3\nTCGTAC,0\n",
}
MOTIFS = {
    "one column": ">m\nA [3]\nC [0]\nG [0]\nT [0]\n",
    "an empty column": ">m\nA [3 0 1]\nC [0 0 1]\nG [0 0 1]\nU [0 0 0]\n",
    "uniform": ">m\n" + "".join(f"{letter} [{' 2' * 6}]\n" for letter in "ACGT"),
    "huge counts": ">m\nA [1e18 0]\nC [0 1e18]\nG [1 0]\nT [0 0]\n",
    "tiny counts": ">m\nA [1e-320 0]\nC [0 1e-320]\nG [0 0]\nT [0 0]\n",
    "wide": ">m\n" + "".join(f"{letter} [{f' {n}' * 30}]\n" for n, letter in enumerate("ACGT")),
}
NOTHING = {
    "all gaps": fasta("---", "---"),
    "empty records": fasta("", ""),
    "no counts": ">m\nA [0 0]\nC [0 0]\nG [0 0]\nT [0 0]\n",
    "no weights": "site,count\nACGTAC,0\nACGTTC,0\n",
}
COMMANDS = (
    "info IN",
    "convert IN -o OUT.sto",
    "convert IN -o OUT.meme",
    "logo IN -o OUT.svg --json",
    "discover IN -o OUT --width 8 --json",
    "scan IN USUAL -o OUT.tsv --p-value 0.5 --json",
    "scan WIDE IN -o OUT.bed",
    "match IN --library WIDE --json",
    "score IN IN",
    "score IN USUAL --json",
    "search IN IN -o OUT.tsv --json",
    "compare IN --track OUT.bedgraph --json",
    "align IN USUAL --json",
)
FOR_MOTIFS = ("info", "convert", "logo", "scan", "match")
SILLY = re.compile(
    r"(?i)\b(nan|inf)\b|(?<![\d.,–-])\b1 (base|bit|column|letter|row|sequence|site)s"
)


def assert_sound(*sentences):
    for sentence in sentences:
        assert not SILLY.search(sentence)


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize(
    "text",
    [
        pytest.param(t, id=name)
        for group in (SEQUENCES, MOTIFS, NOTHING)
        for name, t in group.items()
    ],
)
def test_commands(text, tmp_path, capsys):
    files = {"IN": text, "USUAL": fasta("ACGTTGCAAC", "ACGATGCTAC"), "WIDE": MOTIFS["wide"]}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    for command in COMMANDS:
        words = [str(tmp_path / w) if w[0].isupper() else w for w in command.split()]
        if text not in SEQUENCES.values() and words[0] not in FOR_MOTIFS:
            continue
        status = main([*words, "--read", "counts=count"])
        out, err = capsys.readouterr()
        if status:
            assert (status, out) == (1, "")
            assert re.fullmatch(r"motifstudio: \w+( and \w+)?: [A-Z“].*\.\n", err)
        else:
            assert text not in NOTHING.values()
            if "--json" in words:
                json.loads(out, parse_constant=pytest.fail)
        assert_sound(out, err)


def attempt(function, *arguments):
    with suppress(UserError):
        return function(*arguments, Progress())
    return None


@pytest.mark.parametrize("name", SEQUENCES)
def test_what_only_the_window_offers(name):
    progress = Progress()
    opened = dataset.prepare(read_text(SEQUENCES[name], name, None, {"counts": "count"}), progress)
    sequences = opened.sequences
    motif = read_text(MOTIFS["one column"], "motif").content
    assert_sound(opened.summary)

    hmm = attempt(build_hmm.run, sequences, build_hmm.HmmSettings())
    found = attempt(discover.run, sequences, discover.DiscoverSettings(sites="one"))
    results = [
        hmm,
        found,
        hmm and attempt(search.run, hmm, sequences, search.HmmSearchSettings()),
        attempt(compare.run, sequences, compare.CompareSettings()),
        attempt(align.run, sequences, sequences, align.AlignSettings()),
        attempt(scan.run, motif, sequences, scan.ScanSettings(p_value=0.5)),
    ]
    if found and found.motifs:
        results += [attempt(edit_motif.resized, found, 0, by, by) for by in (-1, 1)]
        results.append(attempt(refine.run, found, 0))
        with suppress(UserError):
            results.append(edit_motif.flipped(found, 0))
    parent = Item(name, opened)
    items = [parent, *(Item("Result", each, parent.key) for each in results if each is not None)]
    for item in items:
        item.prepare(progress)
        assert_sound(*methods.of_item(Document(tuple(items)), item, Selection()))
        assert_sound(*(report.sentence for report in item.reports))

    places = read_text("s1\t0\t1\ns1\t1\t1\ns2\t0\t500\n", "regions").content
    if cut := attempt(regions.extract, sequences, places, regions.ExtractSettings()):
        assert cut[0].lengths.min() > 0
        assert_sound(*cut[1])

    if opened.tally is None:
        return
    for other in (opened.tally, sequences.without_gaps(progress), Tally.of_matrix(motif[0])):
        if difference := attempt(contrast.run, opened.tally, other):
            assert np.isfinite(difference.heights).all()
            assert_sound(difference.summary)
    if coupled := attempt(dependence.run, sequences):
        assert_sound(coupled.summary)
    if models := attempt(motif_models.run, sequences):
        assert_sound(models.summary)
        for letters in (b"A", b"?" * 30):
            codes = sequences.alphabet.encode(letters)
            tried = trial.run(sequences.alphabet, None, models, codes, None, progress)
            assert np.isfinite(tried.reach).all()
            assert_sound(tried.summary)


@pytest.mark.parametrize("name", MOTIFS)
def test_motifs_against_each_other(name):
    first, *others = (
        Tally.of_matrix(read_text(text, name).content[0])
        for text in (MOTIFS[name], *MOTIFS.values())
    )
    for other in others:
        difference = contrast.run(first, other, Progress())
        assert np.isfinite(difference.heights).all()
        assert_sound(difference.summary)


def test_a_flat_motif_is_not_blamed_on_the_p_value():
    flat = read_text(MOTIFS["uniform"], "flat").content
    sequences = read_text(SEQUENCES["identical rows"], "rows").content
    notices = scan.run(flat, sequences, scan.ScanSettings(), Progress()).notices
    assert "Every window scores the same under the motif, so none stands out." in notices
