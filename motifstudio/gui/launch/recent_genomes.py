"""The genomes that were used before, in any project."""

from pathlib import Path

from PySide6.QtCore import QSettings

KEPT = 8


def _listed() -> list[str]:
    return str(QSettings().value("genomes", "")).splitlines()


def files() -> list[Path]:
    """Those that are still there, the latest first."""
    return [path for path in map(Path, _listed()) if path.is_file()]


def remember(path: Path) -> None:
    latest = dict.fromkeys([str(path.absolute()), *_listed()])
    QSettings().setValue("genomes", "\n".join(list(latest)[:KEPT]))
