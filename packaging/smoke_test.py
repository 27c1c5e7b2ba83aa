"""Try a built application as a new user would: no Python, no cache, and away from the checkout.

Give it the console executable. The window opens offscreen unless QT_QPA_PLATFORM says otherwise.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "resources" / "examples"
KERNEL_GROUPS = 5
PATIENCE_SECONDS = 600
SIGNATURES = {"svg": b"<?xml", "pdf": b"%PDF", "png": b"\x89PNG"}


class Trial:
    def __init__(self, executable: Path, home: Path) -> None:
        bundle = next((p for p in executable.parents if p.suffix == ".app"), executable.parent)
        self.home = home
        self.place = home / "first place"
        self.inside = executable.relative_to(bundle.parent)
        shutil.copytree(bundle, self.place / bundle.name, symlinks=True)
        shutil.copytree(EXAMPLES, home, dirs_exist_ok=True)
        kept = ("SYSTEMROOT", "DISPLAY", "XAUTHORITY", "QT_QPA_PLATFORM")
        folders = ("HOME", "USERPROFILE", "TEMP", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
        self.environment = {
            "PATH": "",
            "LANG": "C.UTF-8",
            "QT_QPA_PLATFORM": "offscreen",
            **dict.fromkeys(folders, str(home)),
            **{name: os.environ[name] for name in kept if name in os.environ},
        }

    def start(self, *arguments: str, program: Path | None = None) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [self.place / (program or self.inside), *arguments],
            cwd=self.home,
            env=self.environment,
            stdout=subprocess.PIPE,
        )

    def run(self, *arguments: str) -> bytes:
        print("motifstudio", *arguments, flush=True)
        process = self.start(*arguments)
        output, _ = process.communicate(timeout=PATIENCE_SECONDS)
        assert process.returncode == 0, f"it ended with status {process.returncode}"
        return output

    def ask(self, *arguments: str):
        return json.loads(self.run(*arguments, "--json"))

    def kernels(self) -> dict[Path, int]:
        return {file: file.stat().st_mtime_ns for file in self.home.rglob("*.nb[ic]")}


def window_compiles_in_the_background(trial: Trial) -> None:
    print("motifstudio crp_promoters.fa", flush=True)
    windowed = trial.inside.with_name("Motif Studio.exe") if sys.platform == "win32" else None
    window = trial.start("crp_promoters.fa", program=windowed)
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        # Only the processes that the window starts write these.
        while len(list(trial.home.rglob("*.compiled"))) < KERNEL_GROUPS:
            assert window.poll() is None, "the window closed"
            assert time.monotonic() < deadline, "the kernels were not compiled"
            time.sleep(1)
    finally:
        window.kill()
        window.wait()
    (log,) = trial.home.rglob("motifstudio.log")
    assert " ERROR " not in log.read_text("utf-8"), log.read_text("utf-8")


def moved_copy_does_not_compile_again(trial: Trial) -> None:
    compiled = trial.kernels()
    assert compiled, "no kernel was cached"
    trial.place = trial.place.rename(trial.home / "déplacé")
    for receipt in trial.home.rglob("*.compiled"):
        receipt.unlink()
    trial.run("compile-kernels")
    assert trial.kernels() == compiled, "kernels were compiled again"


def commands_work(trial: Trial) -> None:
    listed = trial.run("--help")  # Which the registry finds in the bundle's archive.
    assert b"discover" in listed and b"motif-models" in listed
    assert trial.ask("info", "beta_globin.gb.gz")["count"] == 1
    assert trial.ask("discover", "crp_promoters.fa", "-o", "crp")["motifs"]
    assert b"TGTGA" in (trial.home / "crp" / "sites.tsv").read_bytes()
    assert trial.ask("info", "crp/run.motifstudio")["kind"] == "project"
    for suffix, signature in SIGNATURES.items():
        trial.run("logo", "fn3.sto", "-o", f"logo.{suffix}")
        assert (trial.home / f"logo.{suffix}").read_bytes().startswith(signature)
    trial.run("scan", "crp/motifs.meme", "crp_promoters.fa", "-o", "hits.bed")
    assert (trial.home / "hits.bed").stat().st_size
    assert trial.ask("match", "crp/motifs.meme")
    assert len(trial.ask("score", "weird.txt", "weird.txt")) == 100
    assert trial.ask("compare", "random_100.fa")["letters"] == 100
    assert trial.ask("align", "low_information.fa", "low_information.fa")[0]["related"]


def main(executable: str) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        trial = Trial(Path(executable).resolve(), Path(home))
        shipped = {file.relative_to(trial.place) for file in trial.place.rglob("*")}
        assert any(file.name == "THIRD-PARTY-NOTICES.txt" for file in shipped)
        window_compiles_in_the_background(trial)
        moved_copy_does_not_compile_again(trial)
        commands_work(trial)
        left = {file.relative_to(trial.place) for file in trial.place.rglob("*")}
        assert left == shipped, f"it wrote into its own folder: {left - shipped}"
    print("The bundle works.")


if __name__ == "__main__":
    main(*sys.argv[1:])
