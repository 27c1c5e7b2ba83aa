"""A damaged file is refused in one line, or else is fit to show, save and write."""

import random
import re
from contextlib import suppress

import numpy as np
import pytest

from motifstudio.analyses.common.dataset import Dataset, Library, prepare
from motifstudio.core.errors import UserError
from motifstudio.core.progress import Progress
from motifstudio.formats.reading import read_text
from motifstudio.formats.writers import ALIGNMENT_WRITERS, MOTIF_WRITERS, Motifs
from motifstudio.project import file
from motifstudio.project.document import Document, Item
from motifstudio.project.saved import Project

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

XML = (
    '<STREME>\n<letter id="A" symbol="A"/><letter id="C" symbol="C"/>\n'
    '<letter id="G" symbol="G"/><letter id="T" symbol="T"/>\n'
    '<motif id="m" train_pos_count="9">\n<pos A="0.7" C="0.1" G="0.1" T="0.1"/>\n'
    "</motif>\n</STREME>"
)
MEME = "MEME version 4\nMOTIF m\nletter-probability matrix: w= 2 nsites= 9\n1 0 0 0\n0 1 0 0\n"
NEXUS = (
    "#NEXUS\nbegin data; dimensions ntax=2 nchar=4;\nformat gap=- matchchar=. interleave;\n"
    "matrix\n'a b' AC [2]\nc .-\na_b G{AG}\nc G?\n;\nend;\n"
)
EMBL = "ID   X1; SV 1; 8 BP.\nFT   CDS   join(1..3,5..8)\nSQ\n     acgtacgt 8\n//\n"
MSF = "MSF: 4 Type: N\nName: a Len: 4\nName: b Len: 2\n//\na ACGT\nb AC\n"
SAMPLES = [
    XML,
    MEME,
    NEXUS,
    EMBL,
    MSF,
    "2 6\none ACG\ntwo AC-\n\nTGG\nTCC\n",
    "@one\nACGT\n+\nIIII\n",
    "c\t10\t20\tp\t5\t+\t1.0\t2\t3\t4\n",
    "##gff-version 3\nc\ts\tCDS\t1\t5\t.\t+\t0\tID=a\n",
]
ODDITIES = [
    *["", "0", "-1", "nan", "inf", "1e308", "1e-320", "9" * 19, "9" * 400, "9" * 5000, "²", "٣"],
    *"\n\t ,;'\"[>#=\x85",
]


def mutated(text, chance):
    pieces = re.findall(r"\d[\d.]*|[A-Za-z]+|.", text, re.DOTALL)
    at, other = chance.randrange(len(pieces)), chance.randrange(len(pieces))
    match chance.randrange(4):
        case 0:
            del pieces[at:]
        case 1:
            pieces[at:at] = pieces[other : other + 9]
        case _:
            pieces[at] = chance.choice(ODDITIES)
    return "".join(pieces)


def refusal(text, folder):
    """The message, or else None once the content has been through all that follows reading."""
    progress = Progress()
    try:
        content = prepare(read_text(text, "paste"), progress)
    except UserError as error:
        assert re.fullmatch(r"paste: .{10,1000}[.?]", str(error))
        return str(error)
    item, path = Item("paste", content), folder / "saved.motifstudio"
    item.prepare(progress)
    path.write_bytes(file.as_bytes(Project(Document((item,)), item.opening_address), progress))
    assert type(file.load(path, progress).document.items[0].content) is type(content)
    if isinstance(content, Library):
        assert all(np.isfinite(matrix.counts.sum()) for matrix in content.matrices)
        for writer in MOTIF_WRITERS:
            with suppress(UserError):
                assert "".join(writer.write(Motifs(content.matrices)))
    elif isinstance(content, Dataset):
        for writer in ALIGNMENT_WRITERS[: None if content.sequences.is_alignment else 1]:
            assert "".join(writer.write(content.sequences))
    return None


def test_mutations(cases, tmp_path):
    chance = random.Random(1)
    files = [path for path in sorted(cases.iterdir()) if path.name != "EXPECTED.tsv"]
    assert not any(refusal(text, tmp_path) for text in SAMPLES)
    texts = [*SAMPLES, *(path.read_text("utf-8") for path in files if path.suffix != ".2bit")]
    refused = [bool(refusal(mutated(text, chance), tmp_path)) for text in texts * 12]
    assert 0.2 < np.mean(refused) < 0.8


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(MEME.replace("= 9", "= 1e308"), "number over", id="sites overflow"),
        pytest.param(XML.replace("0.7", "9" * 400), "probabilities", id="infinite share"),
        pytest.param(XML.replace('"9"', f'"{"9" * 400}"'), "number of sites", id="infinite sites"),
        pytest.param("AC m\n0\nP0 A C G T\n02 0 0 1 1\n", "Line 2", id="a row above P0"),
        pytest.param("\x85,a\n²\n0\n²\nnKLMtR,,V", "white space", id="space above a table"),
        pytest.param(
            MSF.replace("//", "Name: c Len: 0\n" * 2000 + "//") + "a " + "A" * 600_000,
            "over the limit",
            id="a gigabyte of padding",
        ),
    ],
)
def test_what_once_broke_a_reader(text, cause, tmp_path):
    assert cause in refusal(text, tmp_path)


def test_a_numbered_homer_motif_is_not_bed():
    assert read_text(">A\t1\t0\n1\t0\t0\t0\n", "paste").format == "HOMER"


def test_an_empty_feature_line_is_skipped():
    reading = read_text(EMBL.replace("FT ", "FT\nFT ", 1), "paste")
    assert [(each.start, each.end) for each in reading.content.features] == [(0, 3), (4, 8)]


@pytest.mark.parametrize(
    ("before", "run", "after", "opens"),
    [
        ("ACGTACGT,", "0", "x\nACGTACGA,1\n", True),
        (">m\nA [1]\nC [1]\nG [1]\nT", "\t", "x [1]\n", False),
        (">ACGT m", " ", "x 1\n1 0 0 0\n", False),
        (MSF[:15] + "Name: ", "a", MSF[14:], True),
    ],
)
def test_long_runs_do_not_make_a_pattern_backtrack(before, run, after, opens, tmp_path):
    """A pattern that is quadratic in the run shows as a suite that hangs."""
    assert (refusal(before + run * 120_000 + after, tmp_path) is None) == opens
