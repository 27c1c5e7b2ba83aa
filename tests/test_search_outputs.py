"""How a search is told: motifs apart from candidates, and what was set aside."""

import csv
import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest

import motifstudio as ms
from motifstudio.analyses.discover import Discovery, traits
from motifstudio.cli import main
from motifstudio.core.alphabet import DNA
from motifstudio.core.progress import Progress
from motifstudio.core.sequences import Sequences
from motifstudio.project import file, methods
from motifstudio.project.selection import Selection
from tests.gui.everything import dna
from tests.project.test_version_1 import SAMPLE

pytestmark = pytest.mark.usefixtures("qapp")

ADAPTER, WORD, REPEAT = "GGGAGCTCAGAATAAACG", "TGACGGATTC", dna(80, 999)


def reads():
    """Each opens with the adapter. Sixty have the word at 39–48, and ten end in the repeat."""
    return [
        ADAPTER
        + dna(20, i)
        + WORD * (i < 60)
        + dna(150 if i < 60 else 80, 100 + i)
        + REPEAT * (i >= 60)
        for i in range(70)
    ]


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def test_the_command_keeps_candidates_apart_and_lists_what_it_set_aside(tmp_path, capsys):
    (tmp_path / "in.fa").write_text("".join(f">r{i}\n{r}\n" for i, r in enumerate(reads())))
    assert main(["discover", str(tmp_path / "in.fa"), "-o", str(tmp_path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    (motif,), candidates = found["motifs"], found["candidates"]
    assert WORD in motif["consensus"] and motif["e_value"] < 1e-20
    assert (motif["repeat"], motif["spread"]) == (False, "one")
    assert motif["gathers"] == "about 43 bases after the start"
    assert candidates and all(each["e_value"] > 0.05 for each in candidates)
    for listed, matrices, sites in (
        ([motif], "motifs.meme", "sites.tsv"),
        (candidates, "candidates.meme", "candidates.tsv"),
    ):
        headers = re.findall(r"MOTIF (\S+).*\n.* E= (\S+)", (tmp_path / matrices).read_text())
        assert [(name, float(e)) for name, e in headers] == [
            (each["name"], pytest.approx(each["e_value"], rel=0.01, abs=0)) for each in listed
        ]
        called = [row["motif"] for row in table(tmp_path / sites) if row["called"] == "yes"]
        assert called == [str(n) for n, each in enumerate(listed, 1) for _ in range(each["sites"])]

    flank, repeat = found["set_aside"]
    assert (flank["kind"], flank["consensus"], flank["sequences"]) == ("flank", ADAPTER, 70)
    assert (repeat["kind"], repeat["sequences"], repeat["copies"]) == ("repeat", 9, 9)
    places = table(tmp_path / "set_aside.tsv")
    held = [reads()[int(p["sequence"][1:])][int(p["start"]) - 1 : int(p["end"])] for p in places]
    assert held[:70] == [ADAPTER] * 70
    assert len(held) == 79 and all(each.endswith(REPEAT) for each in held[70:])
    assert ADAPTER in (tmp_path / "set_aside.svg").read_text()


def test_python_gives_candidates_only_when_asked(tmp_path):
    found = ms.discover(reads())
    assert len(found.motifs) == 1 and set(found.table()["motif"]) == {"1"}
    assert found.candidates and all("unproven" in each.title for each in found.candidates)
    assert found.motifs[0].e_value < 0.05 < found.candidates[0].e_value
    found.save(tmp_path / "found.meme")
    assert ms.read(tmp_path / "found.meme").names == [found.motifs[0].name]
    text = found.methods()
    assert f"the constant {ADAPTER} at the start of 70 sequences" in text
    assert found.candidates[0].name not in re.search(r"This gave .*?\)\.", text)[0]


def test_an_old_search_claims_nothing_that_it_did_not_do():
    document = file.load(SAMPLE, Progress()).document
    searches = [item for item in document.items if isinstance(item.content, Discovery)]
    assert searches
    for item in searches:
        said = [*methods.of_item(document, item, Selection()), *item.findings.method]
        said += [report.sentence + report.brief for report in item.reports]
        assert not re.search("E-value|E =|interpolated|local composition|gather", " ".join(said))


@pytest.fixture(scope="module")
def fit():
    return ms.discover(reads(), motifs=1, width=10).fits[0]


@pytest.mark.parametrize(
    ("start", "lengths", "place"),
    [
        (240, [500] * 9, "near the middle"),
        (488, [500] * 9, "near the end"),
        (445, [500] * 9, "about 50 bases before the end"),
        (93, [500] * 9, "about 100 bases after the start"),
        (70, [100, 300, 900], "about 75% of the way along"),
    ],
)
def test_where_sites_gather(fit, start, lengths, place):
    """A third of the sites lie elsewhere, and must not drag the place towards them."""
    sequences = Sequences.from_strings(["A" * length for length in lengths], DNA)
    every = np.arange(len(fit.sites))
    sites = replace(fit.sites, sequence=0 * every, start=np.where(every % 3, start, 10))
    assert traits.gathering(replace(fit, sites=sites), sequences) == place


@pytest.mark.parametrize(
    ("saved", "enrichment", "said"),
    [
        (-5, math.inf, "E = 32, 9 bits short of paying"),
        (90, 3, "E = 0.12, 1 bit short of paying against the control"),
        (90, -math.inf, "no commoner than in the control"),
    ],
)
def test_by_how_much_a_candidate_falls_short(fit, saved, enrichment, said):
    assert traits.shortfall(replace(fit, saved_bits=saved, enrichment_bits=enrichment)) == said
