"""Each feature: its inputs, its command, its steps in the window, and its peers."""

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from motifstudio.core.alphabet import DNA
from tests.benchmarks import inputs
from tests.benchmarks.meter import OURS, cost_of

SCANNERS = Path(__file__).with_name("scanners.py")


class Peer(NamedTuple):
    needs: str
    """A program on PATH, or a Python package."""
    line: str
    """For the shell, in the inputs' folder."""
    largest: float = float("inf")
    """Beyond this size it would take many minutes."""


class Feature(NamedTuple):
    unit: str
    sizes: tuple[int, int, int]
    """Small, usual, and ten times that."""
    make: Callable
    """Writes the inputs, given a folder, a generator and a size."""
    command: str
    opened: tuple[str, ...]
    """Files that the window opens before the clock starts."""
    act: Callable | None
    """Given the window's driver and the folder."""
    peers: Mapping[str, Peer] = {}
    before: Callable = lambda app, folder: None


def genome(folder, random, length):
    inputs.genome(folder / "in.fa", random, length)


def peaks(folder, random, count):
    inputs.peaks(folder / "in.fa", random, count)


def proteins(folder, random, count):
    inputs.alignment(folder / "in.fa", random, count)


def sites(folder, random, count):
    for name in ("in.fa", "control.fa"):
        inputs.alignment(folder / name, random, count, 20, DNA)


def wide(folder, random, width):
    inputs.alignment(folder / "in.fa", random, 200, width)


def library_and_genome(folder, random, length):
    genome(folder, random, length)
    inputs.motifs(folder / "motifs.jaspar", random, 500)


def library_and_variants(folder, random, count):
    inputs.write(folder / "in.fa", [codes := random.choice(4, 1_000_000, p=inputs.BASES)])
    inputs.motifs(folder / "motifs.jaspar", random, 500)
    places = sorted(random.integers(len(codes), size=count))
    lines = (f"s0\t{at + 1}\t.\t{'ACGT'[codes[at]]}\t{'GTAC'[codes[at]]}\n" for at in places)
    (folder / "in.vcf").write_text("##fileformat=VCFv4.2\n" + "".join(lines))


def motifs(folder, random, count):
    inputs.motifs(folder / "motifs.jaspar", random, count)


def members(folder, random, count):
    inputs.seed_and_targets(folder, random, count, 1)


def database(folder, random, count):
    inputs.seed_and_targets(folder, random, count, 0.01)


def pairs(folder, random, count):
    for name, rows in (("queries.fa", 10), ("targets.fa", count // 10)):
        inputs.write(folder / name, random.choice(4, (rows, 200), p=inputs.BASES))


def project(folder, random, count):
    peaks(folder, random, count)
    cost_of(*OURS, "discover", "in.fa", "-o", ".", "--motifs", 1, folder=folder)


def opening(name):
    return lambda app, folder: app.window.opener.open_files([folder / name])


def running(command, **settings):
    return lambda app, folder: app.run(command, **settings)


def turning(tab):
    return lambda app, folder: app.turn_to(tab)


def exporting(suffix):
    return lambda app, folder: app.export(folder / f"window{suffix}")


def saving(app, folder):
    assert app.save(folder / "window.motifstudio").exists()


def reporting(app, folder):
    app.command("Export report…")
    app.answer_file_dialog(path := folder / "window.html")
    app.click(app.dialog.run_button)
    app.wait_until(path.exists)


def scan_with_library(app, folder):
    app.command("Scan…")
    app.choose("Motifs", "All of motifs.jaspar")
    app.click(app.dialog.run_button)


def score_variants(app, folder):
    app.command("Score variants…")
    app.choose("Motifs", "All of motifs.jaspar")
    app.click(app.dialog.run_button)


def align_with_targets(app, folder):
    app.command("Align…")
    app.choose("Against", "targets.fa")
    app.click(app.dialog.run_button)


def build_hmm(app, folder):
    app.run("Build HMM…", lanes=1)


def search_targets(app, folder):
    app.command("Search with HMM…")
    app.choose("Search in", "targets.fa")
    app.click(app.dialog.run_button)


def scanner(name):
    return Peer(name, f"{sys.executable} {SCANNERS} {name} motifs.json in.fa 1e-4 peer.tsv")


def weblogo(format):
    """Its EPS stands in for PDF, which it makes from that with Ghostscript, and often fails to."""
    line = f"weblogo -f in.fa -F {format} --resolution 300 -o peer"
    return {f"WebLogo ({format.upper()})": Peer("weblogo", line)}


PARSE = "from Bio import SeqIO; print(len(list(SeqIO.parse('in.fa', 'fasta'))))"
BIOPYTHON = {"Biopython": Peer("Bio", f'{sys.executable} -c "{PARSE}"')}
JALVIEW = "jalview -nodisplay -nonews -nousagestats -noquestionnaire"
HMMBUILD = "hmmbuild --cpu 0 --amino --informat afa peer.hmm family.fa"
ROWS = (20, 2_000, 20_000)
PEAKS = (200, 5_000, 50_000)

FEATURES = {
    "open genome": Feature(
        "bases",
        (10_000, 5_000_000, 50_000_000),
        genome,
        "info in.fa",
        (),
        opening("in.fa"),
        BIOPYTHON,
    ),
    "open alignment": Feature(
        "rows", (20, 20_000, 200_000), proteins, "info in.fa", (), opening("in.fa"), BIOPYTHON
    ),
    "logo png": Feature(
        "sites",
        ROWS,
        sites,
        "logo in.fa -o out.png",
        ("in.fa",),
        exporting(".png"),
        weblogo("png"),
        turning("Logo"),
    ),
    "logo pdf": Feature(
        "columns",
        (20, 100, 1_000),
        wide,
        "logo in.fa -o out.pdf",
        ("in.fa",),
        exporting(".pdf"),
        weblogo("eps"),
        turning("Logo"),
    ),
    "alignment svg": Feature(
        "rows",
        (10, 40, 400),
        proteins,
        "",
        ("in.fa",),
        exporting(".svg"),
        {
            "Jalview": Peer(
                "jalview",
                f"{JALVIEW} -open in.fa -svg peer.svg",
            )
        },
    ),
    "discover": Feature(
        "peaks",
        PEAKS,
        peaks,
        "discover in.fa -o out --motifs 1",
        ("in.fa",),
        running("Find motifs…", motifs=1),
        {
            "STREME": Peer("streme", "streme --dna --nmotifs 1 --text --p in.fa", 5_000),
            "MEME": Peer(
                "meme", "meme in.fa -dna -revcomp -nmotifs 1 -searchsize 10000 -text", 5_000
            ),
        },
    ),
    "scan": Feature(
        "bases",
        (10_000, 3_000_000, 30_000_000),
        library_and_genome,
        "scan motifs.jaspar in.fa -o out.tsv",
        ("motifs.jaspar", "in.fa"),
        scan_with_library,
        {name: scanner(name) for name in ("MOODS", "lightmotif")},
    ),
    "variants": Feature(
        "variants",
        (10, 10_000, 100_000),
        library_and_variants,
        "variants motifs.jaspar in.fa in.vcf -o out.tsv",
        ("motifs.jaspar", "in.fa", "in.vcf"),
        score_variants,
    ),
    "match": Feature("motifs", (1, 10, 100), motifs, "match motifs.jaspar", (), None),
    "known": Feature("sites", ROWS, sites, "", ("in.fa",), turning("Known")),
    "contrast": Feature("sites", ROWS, sites, "", ("control.fa", "in.fa"), turning("Contrast")),
    "dependence": Feature("rows", ROWS, proteins, "", ("in.fa",), turning("Dependence")),
    "motif models": Feature("rows", ROWS, proteins, "compare in.fa", ("in.fa",), turning("Models")),
    "hmm build": Feature(
        "rows",
        ROWS,
        proteins,
        "",
        ("in.fa",),
        build_hmm,
        {"HMMER": Peer("hmmbuild", "hmmbuild --cpu 0 --amino --informat afa peer.hmm in.fa")},
    ),
    "hmm align": Feature(
        "sequences",
        ROWS,
        members,
        "score family.fa targets.fa --model profile --json",
        (),
        None,
        {"HMMER": Peer("hmmalign", f"{HMMBUILD} && hmmalign -o peer.sto peer.hmm targets.fa")},
    ),
    "hmm search": Feature(
        "proteins",
        (100, 5_000, 50_000),
        database,
        "search family.fa targets.fa -o out.tsv",
        ("targets.fa", "family.fa"),
        search_targets,
        {
            "HMMER --max": Peer(
                "hmmsearch", f"{HMMBUILD} && hmmsearch --max --cpu 0 peer.hmm targets.fa"
            ),
            "HMMER": Peer("hmmsearch", f"{HMMBUILD} && hmmsearch --cpu 0 peer.hmm targets.fa"),
        },
        build_hmm,
    ),
    "compare": Feature(
        "bases",
        (10_000, 1_000_000, 10_000_000),
        genome,
        "compare in.fa --models experts",
        ("in.fa",),
        running("Compare models…", models="experts"),
        {
            "JARVIS3": Peer(
                "JARVIS3", "tail -n +2 in.fa | tr -d '\\n' > bases && JARVIS3 -l 27 bases"
            )
        },
    ),
    "align": Feature(
        "pairs",
        (100, 5_000, 50_000),
        pairs,
        "align queries.fa targets.fa",
        ("targets.fa", "queries.fa"),
        align_with_targets,
        {"ssearch36": Peer("ssearch36", "ssearch36 -q -n -T 1 -E 1e9 -d 0 queries.fa targets.fa")},
    ),
    "convert": Feature(
        "rows",
        (20, 20_000, 200_000),
        proteins,
        "convert in.fa -o out.sto",
        ("in.fa",),
        lambda app, folder: app.export_data(
            "Export sequences…", folder / "window.sto", "Stockholm"
        ),
    ),
    "open project": Feature(
        "peaks", PEAKS, project, "info run.motifstudio", (), opening("run.motifstudio")
    ),
    "save project": Feature("peaks", PEAKS, project, "", ("run.motifstudio",), saving),
    "report": Feature("peaks", PEAKS, project, "", ("run.motifstudio",), reporting),
}
