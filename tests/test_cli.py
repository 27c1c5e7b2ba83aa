import csv
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from motifstudio.cli import main

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def command(capsys):
    def run(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("fn3.sto", ["alignment", "protein", 98, 117]),
        ("beta_globin.gb.gz", ["sequences", "dna", 1, 73308]),
        ("jaspar2026_core.jaspar.gz", ["motifs", "dna", 2633, 6]),
    ],
)
def test_info(command, examples, file, expected):
    facts = command("info", examples / file)
    assert [facts[key] for key in ("kind", "alphabet", "count", "width")] == expected


def test_info_on_ragged_sequences_has_no_width(command, cases):
    facts = command("info", cases / "08_ragged.fa")
    assert (facts["kind"], facts["width"]) == ("sequences", None)


def test_logo_numbers(command, cases, tmp_path):
    command("logo", cases / "11_small_sample.fa", "-o", tmp_path / "a.tsv", "--no-correction")
    assert table(tmp_path / "a.tsv")[1] == {
        "position": "2", "occupancy": "1", "bits": "2", "A": "0", "C": "1", "G": "0", "T": "0",
    }  # fmt: skip


def test_logo_needs_no_display(examples, tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
    arguments = ["logo", examples / "fn3.sto", "-o", tmp_path / "a.svg", "--width-mm", "85"]
    done = subprocess.run(
        [sys.executable, "-m", "motifstudio", *arguments], env=bare, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert 'width="85mm"' in (tmp_path / "a.svg").read_text()


def test_discover_writes_sites_that_read_back_from_the_input(command, examples, tmp_path):
    found = command(
        "discover", examples / "crp_promoters.fa", "-o", tmp_path / "out", "--motifs", 1
    )
    records = (examples / "crp_promoters.fa").read_text().split(">")[1:]
    letters = {r.split()[0]: "".join(r.splitlines()[1:]) for r in records}
    sites = table(tmp_path / "out" / "sites.tsv")
    for site in sites:
        window = letters[site["sequence"]][int(site["start"]) - 1 : int(site["end"])]
        flipped = window[::-1].translate(str.maketrans("ACGT", "TGCA"))
        assert site["site"] == (window if site["strand"] == "+" else flipped)
    (motif,) = found["motifs"]
    assert len(motif["consensus"]) == motif["width"]
    assert motif["sites"] == sum(site["called"] == "yes" for site in sites) >= 18
    assert command("info", tmp_path / "out" / "motifs.meme")["width"] == motif["width"]
    assert (tmp_path / "out" / "motifs.pdf").read_bytes().startswith(b"%PDF")
    project = command("info", tmp_path / "out" / "run.motifstudio")
    assert (project["kind"], project["alphabet"]) == ("project", "dna")
    assert project["items"] == [{"name": "crp_promoters.fa", "results": ["Search 1"]}]


def test_finding_nothing_is_a_success(command, cases, tmp_path):
    assert command("discover", cases / "17_reverse.fa", "-o", tmp_path)["motifs"] == []
    assert table(tmp_path / "sites.tsv") == []


def test_score(command, examples, tmp_path):
    (tmp_path / "q.fa").write_text(">inserted\nWETIRD\n>short\nWEGH\n")
    inserted, short = command(
        "score", examples / "weird.txt", tmp_path / "q.fa", "--model", "profile"
    )
    assert inserted["path"] == ["M1", "M2", "I2", "M3", "M4", "M5"]
    assert inserted["columns"] == [1, 2, None, 3, 4, 5]
    assert short["name"] == "short"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("info absent.fa", "absent.fa"),
        ("discovr 08_ragged.fa", "discovr: It is neither a file nor one of info, "),
        ("logo 08_ragged.fa -o {out}.svg", "08_ragged.fa: The sequences are not aligned"),
        ("logo 11_small_sample.fa -o {out}.jpg", "out.jpg"),
        ("logo 11_small_sample.fa -o {out}.png --width-mm 0", "out.png: The width"),
        ("discover 11_small_sample.fa -o {out} --width 30", "11_small_sample.fa: A motif"),
        ("discover 11_small_sample.fa -o {out} --motifs 0", "motifstudio: Motifs: Input should be"),
        ("discover 17_reverse.jaspar -o {out}", "17_reverse.jaspar"),
        ("score 08_ragged.fa 08_ragged.fa", "08_ragged.fa"),
    ],
)
def test_a_failure_is_one_line_and_no_output(
    arguments, named, cases, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(cases)
    assert main([word.format(out=tmp_path / "out") for word in arguments.split()]) != 0
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert named in line
    assert (printed.out, list(tmp_path.iterdir())) == ("", [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("logo in.tsv -o in.tsv", "in.tsv: It is also an input"),
        ("scan in.tsv in.tsv -o ./sub/../in.tsv", "in.tsv: It is also an input"),
        ("discover sub/sites.tsv -o sub", "sites.tsv: It is also an input"),
        ("discover in.tsv -o in.tsv/out", "in.tsv: It is a file"),
        ("compare in.tsv --track a --repeats a", "a: It is also another output"),
        ("compare in.tsv --models experts --track a --repeats no/b", "b: It cannot be written"),
        ("search in.tsv in.tsv --save-hmm a -o no/b.tsv", "b.tsv: It cannot be written"),
    ],
)
def test_a_bad_output_changes_no_file(arguments, cause, cases, tmp_path, monkeypatch, capsys):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    monkeypatch.chdir(tmp_path)
    (tmp_path / "sub").mkdir()
    for name in ("in.tsv", "sub/sites.tsv"):
        shutil.copy(cases / "11_small_sample.fa", name)
    before = files()
    assert main(arguments.split()) == 1
    assert cause in capsys.readouterr().err
    assert files() == before


@pytest.mark.parametrize("name", ["score", "align"])
def test_notices_beside_a_json_list_go_to_standard_error(name, tmp_path, capsys):
    path = tmp_path / "two.sto"
    path.write_text("# STOCKHOLM 1.0\na ACGTTGCA\nb ACGTTGCC\n//\n" * 2)
    assert main([name, str(path), str(path), "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)
    assert printed.err == "two.sto: The file holds 2 alignments; this is number 1.\n"


def test_scores_default_follows_an_insertion(examples, tmp_path, capsys):
    (tmp_path / "words.fa").write_text(">a\nWETIRD\n>b\nWEIRD\n")
    assert main(["score", str(examples / "weird.txt"), str(tmp_path / "words.fa")]) == 0
    printed = capsys.readouterr().out
    assert "M2 I2 M3" in printed
    assert "not aligned" not in printed


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_while_writing_leaves_nothing(stop, cases, tmp_path):
    script = f"""
import os, signal
from motifstudio.cli import program
signal.signal(signal.SIGINT, signal.default_int_handler)
os.fsync = lambda file: signal.raise_signal({int(stop)})
program()
"""
    arguments = ["convert", cases / "11_small_sample.fa", "-o", tmp_path / "a.sto"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (128 + stop, b"", [])


def test_convert_says_which_rows_it_renamed(command, tmp_path):
    (source := tmp_path / "in.fa").write_text(">a\nACGT\n>a\nACGA\n")
    assert "“a_2”" in command("convert", source, "-o", tmp_path / "out.sto")["notices"][-1]
    assert "a_2" not in str(command("convert", source, "-o", tmp_path / "out.fa")["notices"])


def test_numpy_is_not_loaded_before_the_program_has_limited_its_threads():
    probe = "import sys, motifstudio.cli; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("arguments", "loaded"), [("info {0}", "[]"), ("scan {0} {0} -o hits.tsv", "['scan']")]
)
def test_a_command_loads_no_other_declaration(arguments, loaded, examples, tmp_path):
    probe = (
        "import sys; from motifstudio.cli import main; assert main() == 0;"
        "print([name.split('.')[2] for name in sys.modules if name.endswith('.declaration')"
        " and '.common.' not in name])"
    )
    words = [word.format(examples / "weird.txt") for word in arguments.split()]
    printed = subprocess.check_output(
        [sys.executable, "-c", probe, *words], cwd=tmp_path, text=True
    )
    assert printed.splitlines()[-1] == loaded
